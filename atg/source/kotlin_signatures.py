"""The facts of Kotlin's modifiers, variables, parameters and arguments."""

from __future__ import annotations

from tree_sitter import Node as Syntax

from atg.source import facts
from atg.source.facts import Call, Expr, Variable
from atg.source.syntax import (
    Reader,
    child,
    line,
    named,
    text,
    type_text,
)

TYPES = ("user_type", "nullable_type", "function_type", "parenthesized_type")
Arguments = tuple[tuple[Expr, ...], tuple[str | None, ...]]


def after(node: Syntax | None, token: str) -> Syntax | None:
    """The first child with meaning that follows this token."""
    found = child(node, token)
    while found and (found := found.next_named_sibling) and found.is_extra:
        pass
    return found


class KotlinSignatures(Reader):
    def modifiers(self, node: Syntax) -> tuple[tuple[Call, ...], tuple[str, ...]]:
        """A declaration's annotations and keywords."""
        annotations, words = [], []
        for item in named(child(node, "modifiers")):
            if item.type == "annotation":
                annotations.append(self._invocation(named(item)[-1]))
            else:
                words.append(text(item))
        return tuple(annotations), tuple(words)

    def _invocation(self, node: Syntax) -> Call:
        name = facts.simple_name(text(child(node, "user_type") or node))
        return Call(line(node), name, None, *self.arguments(child(node, "value_arguments")))

    def supertypes(self, node: Syntax) -> tuple[tuple[str, ...], Call | None]:
        """The supertypes as written, and the call of the base class's constructor."""
        types, base = [], None
        for item in named(child(node, "delegation_specifiers")):
            inner = child(item, "constructor_invocation", "explicit_delegation")
            types.append(type_text(child(inner or item, *TYPES)))
            if inner and inner.type == "constructor_invocation":
                base = self._invocation(inner)
        return tuple(types), base

    def variable(self, node: Syntax) -> Variable:
        declared = child(node, "variable_declaration", "multi_variable_declaration") or node
        annotations, words = self.modifiers(node)
        if keyword := child(node, "val", "var"):
            words += (keyword.type,)
        value = after(node, "=")
        if delegate := child(node, "property_delegate"):
            value, words = after(delegate, "by"), (*words, "by")
        name, written = child(declared, "identifier"), type_text(child(declared, *TYPES)) or None
        at = line(name or declared)
        return Variable(at, text(name), written, self.optional(value), annotations, words)

    on_property_declaration = variable

    def parameters(self, function: Syntax) -> tuple[Variable, ...]:
        params: list[Variable] = []
        words: tuple[str, ...] = ()
        for item in named(child(function, "function_value_parameters")):
            if item.type == "parameter_modifiers":
                words = tuple(map(text, named(item)))
            elif item.type == "parameter":
                params.append(self.variable(item))
                params[-1].modifiers, words = words, ()
            elif params:
                params[-1].value = self.lower(item)
        return tuple(params)

    def arguments(self, node: Syntax | None) -> Arguments:
        values, names = [], []
        self.depth += 1  # an argument takes twice the stack that other nesting does
        for argument in named(node):
            items = named(argument)
            values.append(self.lower(items[-1] if items else None))
            names.append(text(items[0]) if len(items) > 1 else None)
        self.depth -= 1
        return tuple(values), tuple(names) if any(names) else ()
