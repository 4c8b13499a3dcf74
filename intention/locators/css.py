"""The CSS selectors that the driver turns into UiSelectors."""

import re

from intention.locators.query import (
    CLASS,
    DESCRIPTION,
    ID,
    TEXT,
    Axis,
    Compare,
    Hop,
    InvalidLocator,
    Op,
    Path,
    Position,
)

_WORD = r"(?:\\.|[^\s\\#.\[\]:,>()*+~\"'=^$])+"
_PART = re.compile(
    rf"""(?P<separator>\s*[>,]\s*|\s+)
    |\#(?P<id>{_WORD})
    |(?P<cls>\*|\.?{_WORD}(?:\.{_WORD})*)
    |\[\s*(?P<name>[\w-]+)\s*(?:(?P<op>[*^$~]?)=\s*(?P<value>"(?:\\.|[^"\\])*"|'[^']*'|[^\]]*)\s*)?\]
    |:(?P<pseudo>[\w-]+)(?:\(\s*(?P<argument>[^)]*)\))?""",
    re.VERBOSE,
)
_OPS = {"": Op.EQUALS, "*": Op.CONTAINS, "~": Op.CONTAINS, "^": Op.STARTS_WITH, "$": Op.ENDS_WITH}
_ALIASES = {
    "id": ID,
    "name": TEXT,
    "class-name": CLASS,
    "package-name": "package",
    "nth-child": "index",
    **dict.fromkeys(
        ("description", "content-description", "desc", "accessibility-id"), DESCRIPTION
    ),
}


def parse_css(source: str) -> tuple[Path, ...]:
    source = source.strip()
    paths: list[Path] = [(Hop(Axis.DESCENDANT),)]
    offset = 0
    while offset < len(source):
        part = _PART.match(source, offset)
        if part is None:
            raise InvalidLocator(f"not a CSS selector that Appium takes, from {source[offset:]}")
        offset = part.end()
        if part["separator"] is None:
            paths[-1] = _narrowed(paths[-1], _filter(part))
        elif "," in part["separator"]:
            paths.append((Hop(Axis.DESCENDANT),))
        else:
            paths[-1] += (Hop(Axis.DESCENDANT),)
    return tuple(paths)


def _narrowed(path: Path, item: Compare | Position) -> Path:
    if isinstance(item, Position):
        return (*path, Hop(Axis.FOUND, (item,)))
    return (*path[:-1], Hop(path[-1].axis, (*path[-1].filters, item)))


def _filter(part: re.Match[str]) -> Compare | Position:
    if part["id"]:
        return Compare(ID, Op.NAMES, _plain(part["id"]))
    if part["cls"] == "*":
        return Compare(CLASS, Op.EXISTS)
    if part["cls"]:
        name = _plain(part["cls"].removeprefix("."))
        return Compare(CLASS, Op.EQUALS, name if "." in name else f"android.widget.{name}")
    name = part["name"] or part["pseudo"]
    value = _plain(part["value"] or part["argument"] or "true")
    if name == "instance" and re.fullmatch("[0-9]{1,9}", value):
        return Position(int(value))
    attribute, op = _ALIASES.get(name, name), _OPS[part["op"] or ""]
    if (attribute, op) == (ID, Op.EQUALS):
        return Compare(ID, Op.NAMES, value)
    return Compare(attribute, op, value, ignores_case=op in (Op.CONTAINS, Op.STARTS_WITH))


def _plain(written: str) -> str:
    unquoted = written[1:-1] if written[0] in "'\"" else written
    return re.sub(r"\\(.)", r"\1", unquoted)
