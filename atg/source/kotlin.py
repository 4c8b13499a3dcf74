"""The facts of a Kotlin file."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache
from itertools import count

import tree_sitter_kotlin
from tree_sitter import Language, Parser, Tree
from tree_sitter import Node as Syntax

from atg.source.facts import CONSTRUCTOR, Block, Call, Class, Expr, Method, Variable
from atg.source.kotlin_bodies import KotlinBodies
from atg.source.kotlin_signatures import TYPES, after
from atg.source.syntax import child, end, first, line, named, text, type_text

# The parser reports its progress about once in a hundred bytes. This allows ten times as much.
_BYTES_A_REPORT = 8
_MOST_REPORTS = 100
_CHUNK = 1024

_CLASSES = ("class_declaration", "object_declaration", "companion_object")
# Valid Kotlin that the grammar misreads. Each repair keeps every offset and line.
_REPAIRS: tuple[tuple[bytes, Callable[[re.Match[bytes]], bytes]], ...] = (
    # A class body that ends on the line of its last member.
    (
        rb"(\b(?:class|object|interface)\b[^{\n]*\{[^{}\n]*(?:\{[^{}\n]*\})?) \}",
        lambda found: found[1] + b";}",
    ),
    # A top-level annotation's arguments, which it takes for an expression.
    (rb"(?m)^(@\w+)\(.*\)(?=\r?$)", lambda found: found[1].ljust(len(found[0]))),
    (
        rb"(?m)^(@\w+)(\(\r?\n(?:[ \t].*\n)++\))",
        lambda found: found[1] + _blank(found[2]),
    ),
    # A modifier after a top-level annotation, as if "private fun Row" were an infix call.
    (
        rb"(?m)^(@\w+\s+)([a-z]+ )(?=fun |class |object |interface )",
        lambda found: found[2] + found[1],
    ),
    # An annotation on a function type in parentheses.
    (rb"(?<=[:<, ])@Composable(?= ?\((?:\(|[\w.]+\.\())", lambda found: _blank(found[0])),
    # A comma after the last type argument.
    (rb",(\s++>)", lambda found: b" " + found[1]),
    # A guard in a branch of `when`.
    (rb"(?m)^([ \t]*is [\w.]+)( if .*?)(?= ->)", lambda found: found[1] + _blank(found[2])),
    # A primary constructor on a later line than the name of its class.
    (
        rb"(\bclass \w+)((?:\s|/\*(?:[^*]|\*(?!/))*\*/)+)\(",
        lambda found: found[1] + b"(" + found[2],
    ),
    # A statement that starts on the last line of a comment.
    (
        rb"(?m)^[ \t]*/\*(?:[^*]|\*(?!/))*\*/(?=[ \t]*\w)",
        lambda found: _blank(found[0]),
    ),
    # A modifier used as a name.
    (rb"(?<== )suspend(?= (?:\w+@ )?\{)", lambda found: found[0].upper()),
    (
        rb"(?<![.\w:])(?<!fun )(open|final|external|internal|public|private|dynamic)(?=[(.]| = )",
        lambda found: found[1].upper(),
    ),
)
# By indentation: a function's first line, its body and its closing brace.
_FUNCTION = re.compile(rb"(?m)^(([ \t]*)(?:\w+ )*fun .*\{\r?\n)((?:\2[ \t].*\n|\r?\n)*)(\2\})")


def _blank(source: bytes) -> bytes:
    return re.sub(rb"[^\n]", b" ", source)


@cache
def _language() -> Language:
    return Language(tree_sitter_kotlin.language())


def _parsed(parser: Parser, source: bytes) -> Tree:
    """The grammar can loop for ever on a syntax error. Such a file is read as one error."""
    ended, reports = source + b"\n", count()
    most = _MOST_REPORTS + len(source) // _BYTES_A_REPORT
    try:
        tree = parser.parse(
            lambda at, _: ended[at : at + _CHUNK], progress_callback=lambda *_: next(reports) > most
        )
    except ValueError:
        parser.reset()  # or its next parse would go on with this one
        return Parser(_language()).parse(b")\n")
    # Only a tree that was given bytes has each node's text at hand. A sound one is reused whole.
    return tree if tree.root_node.has_error else parser.parse(ended, tree)


class KotlinReader(KotlinBodies):
    def parse(self) -> Tree:
        parser = self.parser(_language())
        tree = _parsed(parser, self.source)
        if not tree.root_node.has_error and not child(tree.root_node, "annotated_expression"):
            return tree
        source = self.source
        for pattern, repair in _REPAIRS:
            source = re.sub(pattern, repair, source)
        tree = _parsed(parser, source)
        if not tree.root_node.is_error and not child(tree.root_node, "ERROR"):
            return tree

        def keep_if_sound(function: re.Match[bytes]) -> bytes:
            is_broken = _parsed(Parser(_language()), function[0]).root_node.has_error
            return function[1] + _blank(function[3]) + function[4] if is_broken else function[0]

        # One body that cannot be read must not take its class with it.
        return _parsed(parser, _FUNCTION.sub(keep_if_sound, source))

    def fill(self, cls: Class, body: Syntax | None) -> Class:
        fields, methods, classes = list(cls.fields), list(cls.methods), []
        pending = named(body)[::-1]
        while pending:
            node = pending.pop()
            kind = node.type
            if kind == "function_declaration":
                methods.append(self.on_function_declaration(node))
            elif kind == "property_declaration":
                fields.append(self.variable(node))
                methods += self._accessors(node, fields[-1])
            elif kind in _CLASSES:
                classes.append(self.on_class_declaration(node))
            elif kind == "enum_entry":
                fields.append(self._constant(node, cls.name))
            elif kind in ("anonymous_initializer", "secondary_constructor"):
                methods.append(self._constructor(node))
            elif kind == "ERROR":
                pending += named(node)[::-1]
        cls.fields, cls.methods, cls.classes = tuple(fields), tuple(methods), tuple(classes)
        return cls

    def on_class_declaration(self, node: Syntax) -> Class:
        name = child(node, "identifier")
        annotations, words = self.modifiers(node)
        supertypes, base = self.supertypes(node)
        cls = Class(
            line(name or node),
            end(node),
            text(name) or "Companion",
            _kind(node, words),
            supertypes,
            annotations,
            words,
            type_params=_type_params(node),
        )
        declared = named(child(child(node, "primary_constructor"), "class_parameters"))
        params = tuple(map(self.variable, declared))
        cls.fields = tuple(
            Variable(param.line, param.name, param.type, None, (), param.modifiers)
            for param in params
            if {"val", "var"} & set(param.modifiers)
        )
        if params or base:
            last = end(child(node, "delegation_specifiers") or declared[-1])
            calls = (Call(base.line, "super", None, base.args, base.arg_names),) if base else ()
            body = Block(cls.line, last, calls)
            cls.methods = (Method(cls.line, last, CONSTRUCTOR, params, lowered=body),)
        return self.fill(cls, child(node, "class_body", "enum_class_body"))

    on_object_declaration = on_class_declaration

    def on_function_declaration(self, node: Syntax) -> Method:
        name = node.child_by_field_name("name") or node
        extends = first([item for item in named(node) if item.type in TYPES])
        method = Method(
            line(name),
            end(node),
            text(name).strip("`"),
            self.parameters(node),
            type_text(after(node, ":")) or None,
            type_text(extends) if extends and extends.start_byte < name.start_byte else None,
            *self.modifiers(node),
            type_params=_type_params(node),
        )
        return self.with_body(method, child(node, "function_body"))

    def _accessors(self, node: Syntax, field: Variable) -> list[Method]:
        methods = []
        extends = type_text(child(node, *TYPES)) or None
        for keyword in ("get", "set"):
            accessor = child(node, keyword + "ter")
            if accessor and (body := child(accessor, "function_body")):
                method = Method(line(accessor), end(accessor), field.name, extends=extends)
                method.modifiers = (*field.modifiers, keyword)
                if keyword == "get":
                    method.returns = field.type
                else:
                    name = text(child(accessor, "identifier"))
                    method.params = (Variable(method.line, name, field.type),)
                methods.append(self.with_body(method, body))
        return methods

    def _constructor(self, node: Syntax) -> Method:
        statements: tuple[Expr, ...] = ()
        if other := child(node, "constructor_delegation_call"):
            arguments = self.arguments(child(other, "value_arguments"))
            statements = (Call(line(other), text(other.child(0)), None, *arguments),)
        statements += self.each(named(child(node, "block")))
        body = Block(line(node), end(node), statements)
        return Method(line(node), end(node), CONSTRUCTOR, self.parameters(node), lowered=body)

    def _constant(self, node: Syntax, enum: str) -> Variable:
        name = child(node, "identifier") or node
        arguments = self.arguments(child(node, "value_arguments"))
        value = Call(line(name), enum, None, *arguments, constructs=enum)
        value.body = self.anonymous(child(node, "class_body"), enum)
        return Variable(line(name), text(name), enum, value, (), ("enum", "val"))


def _kind(node: Syntax, words: tuple[str, ...]) -> str:
    if node.type != "class_declaration":
        return node.type.partition("_")[0]
    if child(node, "interface"):
        return "interface"
    return next((word for word in ("enum", "annotation") if word in words), "class")


def _type_params(node: Syntax) -> tuple[str, ...]:
    return tuple(text(child(item, "identifier")) for item in named(child(node, "type_parameters")))
