"""OCR on real screenshots: each widget's text is hidden, and read back from its bounds."""

import json
import random
import time
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path

from harness import Bench, Tally

ALIKE = 0.9  # of letters and digits, in any case
COMPARED_SCREENS = 6  # EasyOCR is too slow for them all


def run(bench: Bench) -> dict[str, float]:
    """The default engine on every screen, and on icons, in which it should find no text."""
    from intention.vision.engines import DEFAULT_ENGINE
    from intention.vision.images import Box, load_image
    from intention.vision.ocr import TextReader

    tally, reader = Tally(), TextReader()
    score(bench, DEFAULT_ENGINE, screens(bench), tally)
    for path in sorted(bench.folder_of("icons").glob("*.png")):
        if bench.only not in path.name:
            continue
        icon = load_image(path)
        said = reader.text_at(icon, Box(0, 0, *icon.size))
        tally.add("icon_read_as_text", said is not None)
        if said:
            bench.miss(f"{path.name} read as {said!r}")
    return tally.report()


def compare(bench: Bench) -> dict[str, float]:
    """Every engine on the same few screens."""
    from intention.vision.engines import ENGINES

    tally, found = Tally(), screens(bench)
    chosen = random.Random(0).sample(found, min(len(found), COMPARED_SCREENS))
    for engine in ENGINES:
        score(bench, engine, chosen, tally)
    return tally.report()


def screens(bench: Bench) -> list[tuple[Path, Path]]:
    folder = bench.folder_of("screens")
    index = json.loads((folder / "index.json").read_text(encoding="utf-8"))
    return [
        (folder / s["dump"], folder / s["screenshot"]) for s in index if bench.only in s["dump"]
    ]


def score(bench: Bench, engine: str, chosen: list[tuple[Path, Path]], tally: Tally) -> None:
    from intention.vision.images import load_image
    from intention.vision.ocr import TextReader

    reader = TextReader(engine)
    for dump, picture in chosen:
        screenshot = load_image(picture)
        for text, box, is_covered in hidden_texts(dump):
            start = time.process_time()
            said = reader.text_at(screenshot, box) or ""
            tally.add(f"{engine}_cpu_seconds_a_text", time.process_time() - start)
            likeness = SequenceMatcher(None, plain(text), plain(said), autojunk=False).ratio()
            tally.add(f"{engine}_recovered", likeness >= ALIKE)
            if not is_covered:
                tally.add(f"{engine}_recovered_uncovered", likeness >= ALIKE)
            tally.add(f"{engine}_exact", likeness == 1)
            if likeness < ALIKE:
                bench.miss(
                    f"{dump.parent.name}/{dump.name} {tuple(box)}: {text!r} read as {said!r}"
                )


def hidden_texts(dump: Path) -> Iterator[tuple[str, tuple[int, ...], bool]]:
    """Each text, its bounds, and whether an open drawer covers most of it."""
    from intention.screens.dumps import load_dump
    from intention.vision.images import Box

    widgets = list(load_dump(dump).walk())
    drawers = [w.children[-1] for w in widgets if "DrawerLayout" in w.cls and w.children[1:]]
    for widget in widgets:
        box = Box.parse(widget.attributes.get("bounds"))
        is_readable = plain(widget.text or "") and not (widget.children or widget.is_password)
        if box and box.area and is_readable:
            above = (d for d in drawers if d not in widget.lineage())
            covers = (box.within(Box.parse(drawer.attributes["bounds"])) for drawer in above)
            yield widget.text, box, any(cover.area * 2 > box.area for cover in covers)


def plain(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
