"""An app's vector and bitmap drawables, as pictures."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING

import resvg_py
from lxml import etree
from PIL import Image

from atg.errors import InputError
from atg.source.files import Element, attributes_of
from atg.source.resources import reference

from .images import load_image

if TYPE_CHECKING:
    from atg.source.project import Project

SIDE = 96
_MAX_FILES = 8  # that one drawable may lead to
_PATH_ATTRIBUTES = {
    "pathData": "d",
    "strokeWidth": "stroke-width",
    "strokeLineCap": "stroke-linecap",
    "strokeLineJoin": "stroke-linejoin",
    "fillAlpha": "fill-opacity",
    "strokeAlpha": "stroke-opacity",
}
_NAMED_COLOURS = {"transparent": "none", "white": "#fff"}


def draw_drawable(project: Project, name: str) -> Image.Image | None:
    """None if the app has no such picture. A bad file becomes one of the project's problems."""
    pending = [name]
    for _ in range(_MAX_FILES):
        if not pending:
            break
        name = pending.pop()
        files = project.resources.files("drawable", name) or project.resources.files("mipmap", name)
        if not files:
            continue
        try:
            if not files[0].endswith(".xml"):
                return _bitmap(project.files.read(files[0]), files[0])
            if (root := project.files.xml(files[0])) is None:
                continue
            if (vector := next(root.iter("vector"), None)) is not None:
                return draw_svg(_svg(vector))
            pending += _wrapped(root)
        except InputError as error:
            project.files.report(files[0], str(error))
    return None


def draw_svg(svg: str) -> Image.Image:
    try:
        png = resvg_py.svg_to_bytes(svg, width=SIDE, height=SIDE, skip_system_fonts=True, dpi=96)
    except ValueError as error:
        raise InputError(f"cannot be drawn: {error}") from None
    return load_image(io.BytesIO(bytes(png)))


def _bitmap(data: bytes, file: str) -> Image.Image:
    image = load_image(io.BytesIO(data))
    if file.endswith(".9.png") and min(image.size) > 2:  # its rim says how to stretch it
        return image.crop((1, 1, image.width - 1, image.height - 1))
    return image


def _wrapped(root: Element) -> list[str]:
    """What a selector, inset or layer list shows. The default state and top layer come last."""
    values = (attributes_of(each).get(key) for each in root.iter() for key in ("drawable", "src"))
    return [found[2] for value in values if (found := reference(value)) and not found[0]]


def _svg(vector: Element) -> str:
    given = attributes_of(vector)
    view = f"0 0 {given.get('viewportWidth', 24)} {given.get('viewportHeight', 24)}"
    svg = etree.Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=view)
    _add_shapes(vector, svg)
    return etree.tostring(svg, encoding="unicode")


def _add_shapes(group: Element, target: Element) -> None:
    for child in group:
        given = attributes_of(child)
        if child.tag == "group":
            _add_shapes(child, etree.SubElement(target, "g", transform=_transform(given)))
        elif child.tag == "path":
            style = {ours: given[key] for key, ours in _PATH_ATTRIBUTES.items() if key in given}
            style["fill-rule"] = given.get("fillType", "nonZero").lower()
            # A child element of a path is a gradient.
            style["fill"] = _colour(given.get("fillColor", "#888" if len(child) else None))
            style["stroke"] = _colour(given.get("strokeColor"))
            etree.SubElement(target, "path", style)


def _transform(given: dict[str, str]) -> str:
    def pair(name: str, default: int) -> str:
        return f"{given.get(f'{name}X', default)} {given.get(f'{name}Y', default)}"

    return (
        f"translate({pair('translate', 0)}) translate({pair('pivot', 0)}) "
        f"rotate({given.get('rotation', 0)}) scale({pair('scale', 1)}) "
        f"scale(-1) translate({pair('pivot', 0)}) scale(-1)"
    )


def _colour(value: str | None) -> str:
    """Android writes the opacity first, and SVG last. Only shapes matter, so themes are black."""
    if value is None or value == "@null":
        return "none"
    if not value.startswith("#"):
        return _NAMED_COLOURS.get(value.rpartition("/")[2], "#000")
    opacity = {5: 1, 9: 2}.get(len(value), 0)
    return f"#{value[1 + opacity :]}{value[1 : 1 + opacity]}"
