"""The widgets that the framework and common libraries put on screen."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from lxml import etree

from atg.catalog.views import qualified, view_class
from atg.model import HOLE, Role, Widget
from atg.source.files import Element, attributes_of

# Keys of Widget.attributes that widen what a locator may call a widget. Lists are joined by "|".
ALSO_CLASS = "also_class"  # its run-time classes under other versions; "*" if it is not known
ALSO_ID = "also_id"
ANY_PACKAGE = "any_package"  # its id may be the framework's or the app's

_KEPT = (ALSO_ID, ANY_PACKAGE, "label", "purpose", "visibility")


def template(name: str) -> Widget:
    """A fresh copy of one of the trees in widgets.xml."""
    return _prototype(name).copy()


def has_template(name: str) -> bool:
    return name in _templates()


def part(tree: Widget, id: str) -> Widget:
    """The widget with this id in a template."""
    return next(widget for widget in tree.walk() if widget.id == id)


def widget_for(
    id: str | None = None, description: str | None = None, text: str | None = None
) -> Widget | None:
    """The stock widget with this id (bare, or "android:id/button1"), description or text.

    It stands alone. Its attributes hold a plain "label" and, for a control, a "purpose".
    """
    package, _, name = (id or "").rpartition(":id/")
    keys = [("id", name), ("description", description), ("text", text and text.casefold())]
    candidates = (element for key in keys for element in _index().get(key, []))
    widgets = sorted(map(_widget, candidates), key=lambda widget: bool(name) and widget.id != name)
    return next((widget for widget in widgets if _may_be_in(widget, package)), None)


def ids_of(widget: Widget) -> list[str]:
    """Its id, then those that other versions of its library give it."""
    own = [widget.id] if widget.id else []
    return own + also.split("|") if (also := widget.attributes.get(ALSO_ID)) else own


def _may_be_in(widget: Widget, package: str) -> bool:
    if not package or ANY_PACKAGE in widget.attributes:
        return True
    if widget.id_package in (None, "android"):
        return (package == "android") == (widget.id_package == "android")
    # Each maker of phones has its own name for the system's apps.
    return "android" in package or "permission" in package


@cache
def _templates() -> dict[str, Element]:
    parser = etree.XMLParser(remove_comments=True)
    root = etree.fromstring(Path(__file__).with_suffix(".xml").read_bytes(), parser)
    return {element.get("template", ""): element for element in root}


@cache
def _index() -> dict[tuple[str, str | None], list[Element]]:
    index: dict[tuple[str, str | None], list[Element]] = {}
    for root in _templates().values():
        for element in root.iter():
            for key in _keys(_widget(element)):
                index.setdefault(key, []).append(element)
    return index


def _keys(widget: Widget) -> Iterator[tuple[str, str]]:
    yield from (("id", name) for name in ids_of(widget))
    if widget.description:
        yield from (("description", text) for text in (widget.description, *widget.other_labels))
    elif widget.text not in (None, HOLE):
        yield from (("text", text.casefold()) for text in (widget.text, *widget.other_labels))


@cache
def _prototype(name: str) -> Widget:
    return _tree(_templates()[name])


def _tree(element: Element) -> Widget:
    return _widget(element).add(*map(_tree, element))


def _widget(element: Element) -> Widget:
    given = attributes_of(element)
    own_package, _, name = given.get("id", "").rpartition(":")
    packages = (above.get("package") for above in [element, *element.iterancestors()])
    view = view_class(element.tag)
    shows_text = element.tag == "Toast" or (view is not None and view.shows_text)
    attributes = {key: given[key] for key in _KEPT if key in given}
    if ALSO_CLASS in given:
        attributes[ALSO_CLASS] = "|".join(map(qualified, given[ALSO_CLASS].split("|")))
    return Widget(
        cls=qualified(element.tag),
        role=Role(given.get("role", Role.CONTAINER)),
        id=name or None,
        id_package=own_package or next(filter(None, packages), None),
        text=given.get("text", HOLE if shows_text else None),
        description=given.get("description"),
        other_labels=tuple(filter(None, given.get("other_labels", "").split("|"))),
        repeats="repeats" in given,
        is_open="open" in given,
        key=given.get("key"),
        attributes=attributes,
    )
