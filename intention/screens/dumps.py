"""Page sources, `uiautomator dump` files and DroidBot states, as widget trees."""

from __future__ import annotations

import codecs
import re
from pathlib import Path

import msgspec
from lxml import etree

from atg.catalog import guess_view_class, widget_for
from atg.errors import InputError
from atg.model import Role, Widget
from atg.source.files import MAX_FILE_BYTES, NOT_XML, Element, attributes_of
from intention.locators.query import DUMP_ROOT

MAX_DEPTH = 250

# Devices write an emoji as references to its two halves, and control characters as references
# too. XML allows neither.
_REFERENCES = re.compile(rb"(?:&#(?:[0-9]{1,7}|x[0-9a-fA-F]{1,6});)+")
# What `uiautomator dump /dev/tty` prints after the document.
_TRAILER = re.compile(rb"(?<=</hierarchy>)\s*UI hier\w+ dumped to.*", re.DOTALL)


class _View(msgspec.Struct):
    cls: str | None = msgspec.field(name="class", default=None)
    children: list[int] = []
    bounds: tuple[tuple[int, int], tuple[int, int]] = ((0, 0), (0, 0))
    package: str | None = None
    resource_id: str | None = None
    text: str | None = None
    content_description: str | None = None
    visible: bool = True
    enabled: bool = True
    is_password: bool = False
    checkable: bool = False
    checked: bool = False
    clickable: bool = False
    focusable: bool = False
    focused: bool = False
    long_clickable: bool = False
    scrollable: bool = False
    selected: bool = False


class _State(msgspec.Struct):
    views: list[_View]
    foreground_activity: str | None = None


def load_dump(path: Path) -> Widget:
    """The "hierarchy" root. Each widget's `attributes` are those that XPath would see."""
    try:
        with path.open("rb") as stream:
            return parse_dump(stream.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def parse_dump(data: bytes) -> Widget:
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB")
    data = data.removeprefix(codecs.BOM_UTF8).lstrip()
    return _from_droidbot(data) if data.startswith(b"{") else _from_xml(data)


def activity_of(tree: Widget) -> str | None:
    """The qualified activity, which only DroidBot writes down."""
    package, _, name = (tree.key or "").rpartition("/")
    return qualified_activity(name, package)


def qualified_activity(name: str, package: str | None) -> str | None:
    """Android leaves out the package where it is the app's: ".Main"."""
    return f"{package or ''}{name}" if name.startswith(".") else name or None


def _from_xml(data: bytes) -> Widget:
    parser = etree.XMLParser(remove_comments=True, remove_pis=True, no_network=True)
    try:
        root = etree.fromstring(_REFERENCES.sub(_legal, _TRAILER.sub(b"", data)), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"not a screen dump: {error.msg}") from None
    if root.tag != DUMP_ROOT:
        raise InputError(f"not an Android screen dump: its root is <{root.tag}>, not <hierarchy>")
    return Widget(DUMP_ROOT, attributes=attributes_of(root)).add(*map(_tree, root))


def _legal(references: re.Match[bytes]) -> bytes:
    numbers = references[0][2:-1].split(b";&#")
    codes = (int(number[1:], 16) if number[:1] == b"x" else int(number) for number in numbers)
    halves = "".join(chr(code) if code <= 0x10FFFF else "?" for code in codes)
    text = halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return b"".join(b"&#%d;" % ord(character) for character in NOT_XML.sub("?", text))


def _tree(element: Element) -> Widget:
    attributes = attributes_of(element)
    if element.tag != "node":
        attributes.setdefault("class", element.tag)
    return _widget(attributes).add(*map(_tree, element))


def _from_droidbot(data: bytes) -> Widget:
    try:
        state = msgspec.json.decode(data, type=_State)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"not a DroidBot state: {error}") from None
    views = state.views
    children = [child for view in views for child in view.children]
    tops = sorted(set(range(len(views))) - set(children))
    if not tops or sorted(tops + children) != list(range(len(views))):
        raise InputError("not a DroidBot state: its views do not form a tree")

    def trees(numbers: list[int], depth: int) -> list[Widget]:
        if depth > MAX_DEPTH:
            raise InputError(f"nested more than {MAX_DEPTH} deep")
        # Appium leaves out what cannot be seen, but still counts it in `index`.
        return [
            _widget(_attributes(views[number], index)).add(
                *trees(views[number].children, depth + 1)
            )
            for index, number in enumerate(numbers)
            if views[number].visible
        ]

    return Widget(DUMP_ROOT, key=state.foreground_activity).add(*trees(tops, 0))


def _attributes(view: _View, index: int) -> dict[str, str]:
    states = ("checkable", "checked", "clickable", "enabled", "focusable", "focused")
    values = {
        "index": str(index),
        "package": view.package,
        "class": view.cls,
        "text": view.text or "",
        "content-desc": view.content_description,
        "resource-id": view.resource_id,
        "password": str(view.is_password).lower(),
        "displayed": "true",
        "bounds": "".join(f"[{x},{y}]" for x, y in view.bounds),
    } | {
        state.replace("_", "-"): str(getattr(view, state)).lower()
        for state in (*states, "long_clickable", "scrollable", "selected")
    }
    return {name: value for name, value in values.items() if value is not None}


def _widget(attributes: dict[str, str]) -> Widget:
    cls = attributes.get("class") or "android.view.View"
    full_id = attributes.get("resource-id", "")
    package, _, name = full_id.rpartition(":id/")
    description = attributes.get("content-desc") or None
    return Widget(
        cls=cls,
        role=_role(cls, full_id, description),
        id=name or None,
        id_package=None if not name or package == attributes.get("package") else package,
        text=attributes.get("text") or None,
        description=description,
        hint=attributes.get("hint") or None,
        is_password=attributes.get("password") == "true",
        attributes=attributes,
    )


def _role(cls: str, full_id: str, description: str | None) -> Role:
    stock = widget_for(full_id, description)
    if stock and stock.role in (
        Role.OVERFLOW,
        Role.UP,
        Role.DRAWER_BUTTON,
        Role.CONFIRM,
        Role.CANCEL,
    ):
        return stock.role
    return guess_view_class(cls).role
