"""The bodies of methods, listeners and branches in a Java or Kotlin file, as snippets."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from tree_sitter import Node as Syntax

from atg.source.java import JavaReader
from atg.source.kotlin import KotlinReader
from atg.source.syntax import child, end, line, named, text
from atg.words import split_words

from .paths import LEAF_WORDS, Snippet

MOST_NODES = 250  # what follows is left out

METHODS = ("method_declaration", "function_declaration")
LISTENERS = (*METHODS, "lambda_expression", "lambda_literal")
CASES = ("switch_block_statement_group", "switch_rule", "when_entry")
CONDITIONALS = ("if_statement", "if_expression")
_BLOCKS = ("block", "function_body")
_HEADS = ("switch_label", "lambda_parameters")


class Source:
    def __init__(self, file: str, content: bytes) -> None:
        self.content = content
        self._tree = (KotlinReader if file.endswith(".kt") else JavaReader)(content).tree
        self.root = self._tree.root_node

    @cached_property
    def methods(self) -> dict[str, Syntax]:
        """Those that are not inside another. Of overloads, the last."""
        found = (node for node in descend(self.root, METHODS) if node.type in METHODS)
        return {text(node.child_by_field_name("name")): node for node in found}

    def unit_at(self, number: int) -> Syntax | None:
        """The method, listener or branch that starts on a line, or else the innermost around it."""
        pending, around = [self.root], None
        while pending:
            node = pending.pop()
            if node.type in (*LISTENERS, *CASES) or _tests_id(node):
                if line(node) == number:
                    return node
                around = node
            pending += (it for it in reversed(named(node)) if line(it) <= number <= end(it))
        return around

    def method(self, name: str) -> Snippet | None:
        """A method's body, in which nothing gives its name away."""
        return _snippet(body_of(self.methods[name]), hidden=name)

    def handler(self, unit: Syntax) -> Snippet | None:
        """A handler's body, then those of the file's methods that it names: many only delegate."""
        own = body_of(unit)
        leaves = (it for node in own for it in descend(node) if it.type == "identifier")
        called = [self.methods[it] for it in dict.fromkeys(map(text, leaves)) if it in self.methods]
        return _snippet([*own, *(node for it in called if it != unit for node in body_of(it))])


def descend(top: Syntax, closed: tuple[str, ...] = ()) -> Iterator[Syntax]:
    """A node and those below it in document order, but not the inside of the `closed` kinds."""
    pending = [top]
    while pending:
        node = pending.pop()
        yield node
        if node.type not in closed:
            pending += reversed(node.named_children)


def body_of(unit: Syntax) -> list[Syntax]:
    """The statements of a method, listener or branch, without the id that selects the branch."""
    parts = [part for part in named(unit) if part.type not in _HEADS]
    if unit.type in METHODS:
        parts = named(child(unit, *_BLOCKS))
    elif unit.type in CONDITIONALS:
        parts = parts[1:2]
    elif unit.type in ("lambda_expression", "when_entry"):
        parts = parts[-1:]
    return [it for part in parts for it in (named(part) if part.type in _BLOCKS else [part])]


def _tests_id(node: Syntax) -> bool:
    return node.type in CONDITIONALS and any("R.id." in text(it) for it in named(node)[:1])


def _snippet(statements: list[Syntax], hidden: str = "") -> Snippet | None:
    # A leaf that stands for the name gives even a one-word body a path.
    depths, kinds, words = [0, 1], ["body", "name"], ["", ""]
    pending = [(1, node) for node in reversed(statements)]
    while pending and len(depths) < MOST_NODES:
        depth, node = pending.pop()
        if node.is_extra:
            continue
        children = node.named_children
        written = "" if children else text(node)[:80]
        depths.append(depth)
        kinds.append(node.type)
        words.append("" if written == hidden else _words(written))
        if children:
            pending += [(depth + 1, it) for it in reversed(children)]
    return Snippet(depths, kinds, words) if any(words) else None


@lru_cache(maxsize=50_000)
def _words(written: str) -> str:
    return " ".join(split_words(written)[:LEAF_WORDS])
