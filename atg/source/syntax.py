"""What the Java and Kotlin readers share in turning a syntax tree into facts."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cached_property

from tree_sitter import Language, Parser, Range, Tree
from tree_sitter import Node as Syntax

from atg.source import header
from atg.source.facts import Block, Class, Expr, File, Literal, Member, Method, Op, Res, dotted

MAX_NESTING = 150  # what lies deeper is left out

_NO_END = 2**32 - 1
_ESCAPE = re.compile(r"\\(u+[0-9a-fA-F]{4}|.)")
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "s": " ", "0": "\0"}


class Reader(ABC):
    """Reads one file. The method `on_<type>` lowers a syntax node of that type."""

    def __init__(self, source: bytes) -> None:
        self.source = source
        self.depth = 0

    @abstractmethod
    def parse(self) -> Tree: ...

    @abstractmethod
    def fill(self, cls: Class, body: Syntax | None) -> Class:
        """Add the members that this body declares."""

    @cached_property
    def tree(self) -> Tree:
        return self.parse()

    def parser(self, language: Language) -> Parser:
        """One that starts after the header."""
        start = header.length(self.source)
        row, column = (
            self.source.count(b"\n", 0, start),
            start - self.source.rfind(b"\n", 0, start) - 1,
        )
        rest = Range((row, column), (_NO_END, _NO_END), start, _NO_END)
        return Parser(language, included_ranges=[rest])

    def outline(self) -> File:
        """The declarations, with the span of each method's body."""
        root = self.tree.root_node
        top = self.fill(Class(1, end(root), "", "file"), root)
        return File(header.package(self.source), *header.imports(self.source), top, root.has_error)

    def anonymous(self, body: Syntax | None, *supertypes: str) -> Class | None:
        if body is None:
            return None
        self.depth += 1
        cls = self.fill(Class(line(body), end(body), "", supertypes=supertypes), body)
        self.depth -= 1
        return cls

    def with_body(self, method: Method, body: Syntax | None) -> Method:
        """Lower the body now if the method is inside an expression, and otherwise note its span."""
        if body is not None and self.depth:
            method.lowered = self.block(body)
        elif body is not None:
            method.span = body.byte_range
        return method

    def body_at(self, span: tuple[int, int]) -> Block:
        node = self.tree.root_node.descendant_for_byte_range(*span)
        while node and node.parent and node.parent.byte_range == span:
            node = node.parent
        return self.block(node)

    def lower(self, node: Syntax | None) -> Expr:
        if node is None:
            return Op(1, "missing")
        if self.depth > MAX_NESTING:
            return Op(line(node), "too deep")
        self.depth += 1
        lowered: Expr = getattr(self, "on_" + node.type, self.other)(node)
        self.depth -= 1
        return lowered

    def optional(self, node: Syntax | None) -> Expr | None:
        return None if node is None else self.lower(node)

    def each(self, nodes: Iterable[Syntax]) -> tuple[Expr, ...]:
        return tuple([self.lower(node) for node in nodes])

    def other(self, node: Syntax) -> Expr:
        return Op(line(node), node.type.partition("_")[0], self.each(named(node)))

    def block(self, node: Syntax | None) -> Block:
        lowered = self.lower(node)
        if isinstance(lowered, Block):
            return lowered
        return Block(line(node), end(node), (lowered,)) if node else Block(1, 1)

    def on_parenthesized_expression(self, node: Syntax) -> Expr:
        return self.lower(first(named(node)))


def line(node: Syntax) -> int:
    return node.start_point[0] + 1


def end(node: Syntax) -> int:
    return node.end_point[0] + 1


def text(node: Syntax | None) -> str:
    return (node.text or b"").decode("utf-8", "replace") if node else ""


def type_text(node: Syntax | None) -> str:
    return "".join(text(node).split())


def named(node: Syntax | None) -> list[Syntax]:
    """The children that carry meaning: no punctuation and no comments."""
    if node is None:
        return []
    return [child for child in node.named_children if not child.is_extra or child.is_error]


def first(nodes: list[Syntax]) -> Syntax | None:
    return nodes[0] if nodes else None


def child(node: Syntax | None, *types: str) -> Syntax | None:
    for candidate in node.children if node else ():
        if candidate.type in types:
            return candidate
    return None


def unescape(written: str) -> str:
    def replace(escape: re.Match[str]) -> str:
        code = escape[1]
        return chr(int(code[-4:], 16)) if len(code) > 1 else _ESCAPED.get(code, code)

    if "\\" not in written:
        return written
    # Escapes are UTF-16 units, so a pair of them may be one character.
    return (
        _ESCAPE.sub(replace, written).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    )


def number(node: Syntax) -> Expr:
    written = text(node).lower().rstrip("lu")
    try:
        if not written.startswith(("0x", "0b")) and not written.replace("_", "").isdigit():
            return Literal(line(node), float(written.rstrip("fd")))
        value = int(written, 0)
    except ValueError:
        return Op(line(node), "number")
    return Literal(line(node), value) if value < 2**63 else Op(line(node), "number")


def member(at: int, receiver: Expr, name: str) -> Expr:
    """`receiver.name`, which is a resource where the receiver is `R.type`."""
    if isinstance(receiver, Member) and receiver.name.islower():
        package, _, last = (dotted(receiver.receiver) or "").rpartition(".")
        if last in ("R", "R2") or (last.endswith("R") and last[-2].islower() and not package):
            return Res(at, receiver.name, name, package or None)
    return Member(at, receiver, name)


def operation(at: int, op: str, left: Expr, right: Expr) -> Expr:
    if op == "+" and isinstance(left, Op) and left.op == "+":
        return Op(left.line, op, (*left.operands, right))
    return Op(at, op, (left, right))
