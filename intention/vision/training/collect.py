"""Gathers labelled pictures from icon sets, apps and fonts, and draws them as glyphs."""

from __future__ import annotations

import random
import string
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from atg.errors import InputError, Problem
from atg.source.files import attributes_of
from atg.source.project import Project
from atg.source.resources import name_in

from ..drawables import draw_drawable, draw_svg
from ..images import load_image
from .glyphs import Glyphs, glyph_of
from .labels import NO_CAPTION, Label, label_of, subject_of

_BITMAPS = (".png", ".webp")
_TEXT = "text"  # the source of drawn words
_HELD_OUT = 6  # one app in so many
_SETS_FOR_A_SUBJECT = 6  # so many sets must draw a thing for it to get a caption of its own
_MOST_DOUBTFUL = 6  # pictures of one caption that a source adds on a guess
_MOST_UNKNOWN = 150  # pictures with no caption that a source adds
_NO_CAPTION_SHARE = 0.14
_FONT_SIZE = 40
# The rest look like icons.
_LETTERS = "".join(sorted(set(string.ascii_letters + string.digits) - set("xXiIlvVoO0")))

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


class Picture(NamedTuple):
    source: str  # the icon set or app
    name: str
    label: Label
    draw: Callable[[], Image.Image | None]
    is_held_out: bool = False


def collect(
    sets: Sequence[Path],
    apps: Sequence[Path],
    fonts: Sequence[Path],
    seed: int,
    advance: Callable[[int, int], None],
) -> tuple[Glyphs, list[Problem]]:
    chance = random.Random(seed)
    problems: list[Problem] = []
    pictures = list(_of_sets(sets))
    for done, app in enumerate(apps):
        advance(done, len(apps))
        try:
            pictures += _of_app(Project.load(app), app.name)
        except InputError as error:
            problems.append(Problem(str(app), str(error)))
    pictures = _thinned(pictures, chance)
    pictures += _of_fonts(fonts, [picture.name for picture in pictures], chance)
    drawn, pixels = [], []
    for done, picture in enumerate(pictures):
        advance(done, len(pictures))
        try:
            if (image := picture.draw()) and (glyph := glyph_of(image)) is not None:
                drawn.append(picture)
                pixels.append(glyph)
        except InputError as error:
            problems.append(Problem(f"{picture.source}/{picture.name}", str(error)))
    if not any(picture.label.caption for picture in drawn):
        raise InputError("found no icon whose name or description is a known one")
    glyphs = Glyphs(
        pixels=np.stack(pixels),
        captions=np.array([picture.label.caption for picture in drawn]),
        weights=np.array(_weights(drawn), dtype=np.float32),
        is_held_out=np.array([picture.is_held_out for picture in drawn]),
        is_text=np.array([picture.source == _TEXT for picture in drawn]),
    )
    return glyphs, problems


def _of_sets(sets: Sequence[Path]) -> Iterator[Picture]:
    files = [
        (str(folder), file, subject_of(file.stem))
        for folder in sets
        for file in sorted(folder.rglob("*"))
        if file.suffix in (".svg", *_BITMAPS)
    ]
    sets_with = Counter(subject for _, subject in {(source, each) for source, _, each in files})
    for source, file, subject in files:
        label = label_of(file.stem)
        if label is None and subject:
            is_common = sets_with[subject] >= _SETS_FOR_A_SUBJECT and subject.count(" ") < 2
            label = Label(subject, 0.15) if is_common else Label(NO_CAPTION, 0.5)
        if label:
            yield Picture(source, file.stem, label, partial(_draw_file, file))


def _draw_file(file: Path) -> Image.Image:
    if file.suffix in _BITMAPS:
        return load_image(file)
    return draw_svg(file.read_text(encoding="utf-8-sig", errors="replace"))


def _of_app(project: Project, source: str) -> Iterator[Picture]:
    described = dict(_descriptions(project))
    is_held_out = zlib.crc32(source.encode()) % _HELD_OUT == 0
    for name in sorted({*project.resources.names("drawable"), *project.resources.names("mipmap")}):
        # A name says what is drawn. A description says what it is for, which varies more.
        if label := label_of(name) or described.get(name):
            yield Picture(source, name, label, partial(draw_drawable, project, name), is_held_out)


def _descriptions(project: Project) -> Iterator[tuple[str, Label]]:
    """Drawables' names, each with what a widget or menu item that shows it is called."""
    resources = project.resources
    for kind in ("layout", "menu"):
        for name in resources.names(kind):
            for element in (e for _, root in resources.documents(kind, name) for e in root.iter()):
                given = attributes_of(element)
                drawable = name_in(given.get("src") or given.get("srcCompat") or given.get("icon"))
                said = drawable and given.get("contentDescription", given.get("title"))
                label = label_of(resources.text(said) or "") if said else None
                if drawable and label and label.caption:
                    yield drawable, Label(label.caption, label.trust / 2)


def _thinned(pictures: list[Picture], chance: random.Random) -> list[Picture]:
    """Leaves out most of the doubtful pictures, which would otherwise be most of the set."""
    groups = defaultdict(list)
    for picture in pictures:
        groups[picture.source, picture.label].append(picture)
    kept = []
    for (_, label), group in groups.items():
        most = _MOST_DOUBTFUL if label.caption else _MOST_UNKNOWN
        is_sure = label.caption and label.trust == 1
        kept += group if is_sure else chance.sample(group, min(len(group), most))
    return kept


def _of_fonts(fonts: Sequence[Path], names: list[str], chance: random.Random) -> Iterator[Picture]:
    """Words, numbers and letters, which a widget shows as often as it shows an icon."""
    faces = list(map(_font, fonts)) or [ImageFont.load_default(_FONT_SIZE)]
    for number in range(len(names) // 12 + 1):
        words = " ".join(chance.choice(names or ["ok"]).replace("_", "-").split("-")[-2:])
        word = max(words.split() or ["ok"], key=len).ljust(2, "a")
        digits = str(chance.randrange(10, 10 ** chance.randint(2, 4)))
        short = chance.choice(["OK", "No", "ON", word[:2], word[:3]])
        text = chance.choice(
            [words.ljust(2, "a"), word.title(), word.upper(), digits, short]
            + [chance.choice(_LETTERS)] * 2
        )
        draw = partial(_draw_text, text, chance.choice(faces))
        yield Picture(_TEXT, text, Label(NO_CAPTION, 2), draw, number % 20 == 19)


def _font(file: Path) -> Font:
    try:
        return ImageFont.truetype(file, _FONT_SIZE)
    except OSError:
        raise InputError(f"{file} is not a font") from None


def _draw_text(text: str, font: Font) -> Image.Image:
    image = Image.new("LA", (round(font.getlength(text)) + 16, 72))
    ImageDraw.Draw(image).text((8, 4), text, fill=(0, 255), font=font)
    return image


def _weights(pictures: list[Picture]) -> list[float]:
    """Evens out sources and captions, but leaves what apps use most the commonest."""
    variants = Counter((picture.source, picture.label) for picture in pictures)
    weights = [
        p.label.trust / (variants[p.source, p.label] ** 0.6 if p.label.caption else 1)
        for p in pictures
    ]
    totals: defaultdict[str, float] = defaultdict(float)
    for picture, weight in zip(pictures, weights, strict=True):
        totals[picture.label.caption] += weight
    shares = {caption: total**0.85 for caption, total in totals.items() if caption}
    shares[NO_CAPTION] = sum(shares.values()) * _NO_CAPTION_SHARE / (1 - _NO_CAPTION_SHARE)
    captions = (picture.label.caption for picture in pictures)
    return [w * shares[c] / totals[c] for c, w in zip(captions, weights, strict=True)]
