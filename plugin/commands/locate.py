"""`atg-intent locate`: tries a locator on a saved screen dump."""

import argparse
from pathlib import Path

from atg.errors import InputError
from atg.model import Widget
from intention.locators import STRATEGIES, InvalidLocator, match
from intention.model import Locator
from intention.screens.dumps import load_dump

from ..inputs import add_format_option
from ..output import CLEAN, count, print_json
from ..terminal import Line, print_lines

_FIELDS = {
    "resource_id": "resource-id",
    "text": "text",
    "description": "content-desc",
    "bounds": "bounds",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "dump", metavar="DUMP", type=Path, help="a page source, uiautomator dump or DroidBot state"
    )
    parser.add_argument(
        "--by",
        metavar="STRATEGY",
        required=True,
        type=_strategy,
        choices=STRATEGIES,
        help="id, xpath, 'accessibility id', 'class name', uiautomator or 'css selector'",
    )
    parser.add_argument("--selector", metavar="VALUE", required=True)
    add_format_option(parser, ("text", "json"))


def run(arguments: argparse.Namespace) -> int:
    tree = load_dump(arguments.dump)
    try:
        found = match(Locator(arguments.by, arguments.selector), tree, packages=())
    except InvalidLocator as error:
        raise InputError(f"invalid locator: {error.cause}{_advice(error, arguments.by)}") from None
    matches = [_described(each.widget) for each in found]
    if arguments.format == "json":
        print_json({"matches": matches})
    else:
        print_lines([*map(_line, matches), [(f"{count(len(matches), 'widget')} found", "bold")]])
    return CLEAN


def _strategy(written: str) -> str:
    """Clients spell one strategy "ACCESSIBILITY_ID", "accessibility id" or "-android ..."."""
    return written.lower().replace("_", " ").lstrip("-").removeprefix("android ")


def _advice(error: InvalidLocator, by: str) -> str:
    if error.mended is None:
        return ""
    return f"; try {error.mended.selector if error.mended.by == by else f'--by {error.mended.by}'}"


def _described(widget: Widget) -> dict[str, str | None]:
    values = {field: widget.attributes.get(name) or None for field, name in _FIELDS.items()}
    return {"class": widget.cls, **values}


def _line(described: dict[str, str | None]) -> Line:
    pairs = ((name, described[field]) for field, name in _FIELDS.items())
    details = [(f' {name}="{value}"', "") for name, value in pairs if value]
    return [(described["class"] or "", "cyan"), *details]
