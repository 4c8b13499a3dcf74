"""Reading tree-sitter's Java nodes."""

import re
import textwrap

from tree_sitter import Node

from atg.source.syntax import unescape

_CONTINUATION = re.compile(r"(\\\\)|\\\n")


def text(node: Node | None) -> str:
    return node.text.decode(errors="replace") if node and node.text else ""


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def child(node: Node, field: str) -> Node | None:
    return node.child_by_field_name(field)


def children(node: Node | None) -> list[Node]:
    """The named children, without comments."""
    return [each for each in node.named_children if not each.is_extra] if node else []


def type_name(node: Node | None) -> str | None:
    """`List` for `java.util.List<Row>`."""
    return text(node).partition("<")[0].rpartition(".")[2].strip() or None


def string_value(node: Node) -> str:
    literal = text(node).replace("\r\n", "\n")
    if not literal.startswith('"""'):
        return unescape(literal[1:-1])
    return unescape(_CONTINUATION.sub(r"\1", textwrap.dedent(literal[3:-3].partition("\n")[2])))


def number_value(node: Node) -> int | float | None:
    digits = text(node).replace("_", "").rstrip("lLfFdD")
    try:
        return int(digits) if node.type == "decimal_integer_literal" else float(digits)
    except ValueError:
        return None
