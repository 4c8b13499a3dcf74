"""Writes the page. Users' text enters it only as JSON, which the script shows only as text."""

import base64
import hashlib
import mimetypes
from collections.abc import Collection, Mapping
from importlib.resources import files
from pathlib import Path
from string import Template

import msgspec

from atg.errors import InputError

from ...inputs import Inputs
from ...memory import rare_collections
from ...repeats import Repeats
from .model import Report

_SCRIPTS = ("dom.js", "map.js", "viewport.js", "details.js", "lists.js", "main.js")


def ask_report(
    repeats: Repeats, *, predicts: bool = True, only: Collection[object] | None = None
) -> Report:
    def work(inputs: Inputs) -> Report:
        from .build import build  # a repeated run does without the analysis

        with rare_collections():
            return build(inputs, predicts=predicts, only=only)

    return repeats.answer(("report", predicts, only), Report, work)


def require_page_name(file: Path) -> None:
    """A test's path, taken for the option's value by mistake, must not be overwritten."""
    if file.suffix.lower() not in (".html", ".htm") or file.is_dir():
        raise InputError(f"{file}: the report needs a file name that ends in .html")


def write_page(
    report: Report, file: Path, *, with_pictures: bool = True, outcomes: Mapping[int, str] = {}
) -> None:
    """`outcomes` says how each test ended, by its position."""
    data = {
        "page": report.page,
        "coverage": report.summary.coverage,
        "pictures": [_embedded(Path(it)) for it in report.pictures if with_pictures],
        "outcomes": outcomes,
    }
    script = "".join(map(_asset, _SCRIPTS))
    style = _asset("report.css")
    text = Template(_asset("report.html")).substitute(
        script=script,
        style=style,
        script_hash=_hash(script),
        style_hash=_hash(style),
        # With no "<" in it, nothing in the data can end its element.
        data=msgspec.json.encode(data).decode().replace("<", "\\u003c"),
    )
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text.encode())


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def _embedded(picture: Path) -> str:
    kind = mimetypes.guess_type(picture.name)[0] or "image/png"
    return f"data:{kind};base64,{base64.b64encode(picture.read_bytes()).decode()}"
