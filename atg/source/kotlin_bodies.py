"""The facts of Kotlin's statements and expressions.

The grammar reads `f<T>(x)` as two comparisons and `!a.b` as `(!a).b`; both are put right here.
"""

from __future__ import annotations

import re
from collections.abc import Callable

from tree_sitter import Node as Syntax

from atg.source import facts, syntax
from atg.source.facts import Block, Call, Expr, Literal, Member, Name, Op
from atg.source.kotlin_signatures import TYPES, KotlinSignatures, after
from atg.source.syntax import child, end, first, line, named, text, type_text

_CONSTANTS = {"true": True, "false": False, "null": None}
_SHORT_INTERPOLATION = re.compile(r"\\.|\$([^\W\d]\w*)")
_TYPE_NAME = re.compile(r"(?:\w+\.)*[A-Z]\w*[a-z]\w*|[A-Z]")


class KotlinBodies(KotlinSignatures):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self._generic_calls: dict[int, Expr] = {}  # by the id of the node that each replaces

    def on_block(self, node: Syntax) -> Expr:
        return Block(line(node), end(node), self.each(named(node)))

    def on_function_body(self, node: Syntax) -> Expr:
        value = self.lower(first(named(node)))
        return facts.Return(line(node), value) if child(node, "=") else value

    def on_annotated_expression(self, node: Syntax) -> Expr:
        return self.lower(named(node)[-1])

    on_labeled_expression = on_spread_expression = on_annotated_expression
    on_annotated_lambda = on_catch_block = on_finally_block = on_annotated_expression

    def on_return_expression(self, node: Syntax) -> Expr:
        values = named(node)[1 if child(node, "return@") else 0 :]
        return facts.Return(line(node), self.optional(first(values)))

    def on_if_expression(self, node: Syntax) -> Expr:
        condition = self.lower(node.child_by_field_name("condition"))
        then, otherwise = self.lower(after(node, ")")), self.optional(after(node, "else"))
        return facts.If(line(node), condition, then, otherwise)

    def on_when_expression(self, node: Syntax) -> Expr:
        head = child(node, "when_subject")
        has_variable = head and child(head, "val")
        subject = (
            self.variable(head) if head and has_variable else self.optional(first(named(head)))
        )
        cases = [
            facts.Case(
                line(entry),
                self.each(entry.children_by_field_name("condition")),
                self.block(after(entry, "->")),
            )
            for entry in node.named_children
            if entry.type == "when_entry"
        ]
        return facts.Switch(line(node), subject, tuple(cases))

    def on_for_statement(self, node: Syntax) -> Expr:
        over, body = self.lower(after(node, "in")), self.block(after(node, ")"))
        return facts.Loop(line(node), self.variable(node), over, body)

    def on_while_statement(self, node: Syntax) -> Expr:
        condition = self.lower(node.child_by_field_name("condition"))
        body = self.block(after(node, "do") or after(node, ")"))
        return facts.Loop(line(node), None, condition, body)

    on_do_while_statement = on_while_statement

    def on_identifier(self, node: Syntax) -> Expr:
        # The tree may be of a repaired text, so the name is taken from the original.
        name = self.source[node.start_byte : node.end_byte].decode(errors="replace").strip("`")
        return (
            Literal(line(node), _CONSTANTS[name]) if name in _CONSTANTS else Name(line(node), name)
        )

    def on_this_expression(self, node: Syntax) -> Expr:
        label = text(child(node, "identifier")) or None
        return facts.This(line(node), label, node.type == "super_expression")

    on_super_expression = on_this_expression

    def on_number_literal(self, node: Syntax) -> Expr:
        return syntax.number(node)

    on_float_literal = on_number_literal

    def on_character_literal(self, node: Syntax) -> Expr:
        return Literal(line(node), syntax.unescape(text(node)[1:-1]))

    def on_string_literal(self, node: Syntax) -> Expr:
        at, quotes = line(node), 1 if node.type == "string_literal" else 3
        parts: list[Expr] = []
        start = node.start_byte + quotes
        for item in node.named_children:
            if item.type == "interpolation":
                parts += _string_parts(at, self.source[start : item.start_byte])
                parts.append(self.lower(first(named(item))))
                start = item.end_byte
        parts += _string_parts(at, self.source[start : node.end_byte - quotes])
        if len(parts) > 1 or (parts and not isinstance(parts[0], Literal)):
            return Op(at, "template", tuple(parts))
        return parts[0] if parts else Literal(at, "")

    on_multiline_string_literal = on_string_literal

    def on_navigation_expression(self, node: Syntax) -> Expr:
        items = node.children
        at, name, is_reference = line(items[-1]), text(items[-1]).strip("`"), child(node, "::")

        def select(receiver: Expr) -> Expr:
            if isinstance(receiver, facts.ClassLiteral) and name == "java":
                return receiver
            if not is_reference:
                return syntax.member(at, receiver, name)
            if name == "class" and (written := facts.dotted(receiver)):
                return facts.ClassLiteral(at, written)
            return facts.MethodRef(at, name, receiver)

        return _under_prefix(items[0], self.lower(items[0]), select)

    def on_callable_reference(self, node: Syntax) -> Expr:
        owner, name = type_text(child(node, *TYPES)), text(node.children[-1])
        if name == "class":
            return facts.ClassLiteral(line(node), owner)
        return facts.MethodRef(line(node), name, Name(line(node), owner) if owner else None)

    def on_call_expression(self, node: Syntax) -> Expr:
        head = node.children[0]
        listed, trailing = child(node, "value_arguments"), child(node, "annotated_lambda")
        type_args = tuple(map(type_text, named(child(node, "type_arguments"))))

        def call(callee: Expr) -> Expr:
            made = callee if isinstance(callee, Call) and not listed else _call_of(callee)
            if listed:
                made.args, made.arg_names = self.arguments(listed)
            if trailing:
                made.args += (self.lower(trailing),)
                made.arg_names += (None,) if made.arg_names else ()
            made.type_args = type_args or made.type_args
            return made

        return _under_prefix(head, self.lower(head), call)

    def on_object_literal(self, node: Syntax) -> Expr:
        supertypes, base = self.supertypes(node)
        written = supertypes[0] if supertypes else "Any"
        made = base or Call(line(node), facts.simple_name(written))
        made.constructs = facts.raw_type(written)
        made.body = self.anonymous(child(node, "class_body"), *supertypes)
        return made

    def on_lambda_literal(self, node: Syntax) -> Expr:
        if node.id in self._generic_calls:
            return self._generic_calls.pop(node.id)
        items, params = named(node), []
        if items and items[0].type == "lambda_parameters":
            params = [self.variable(item) for item in named(items.pop(0))]
        return facts.Lambda(
            line(node), tuple(params), Block(line(node), end(node), self.each(items))
        )

    def on_anonymous_function(self, node: Syntax) -> Expr:
        body = self.block(child(node, "function_body"))
        return facts.Lambda(line(node), self.parameters(node), body)

    def on_parenthesized_expression(self, node: Syntax) -> Expr:
        return self._generic_calls.pop(node.id, None) or super().on_parenthesized_expression(node)

    def on_assignment(self, node: Syntax) -> Expr:
        field = node.child_by_field_name
        left, op, right = field("left"), text(field("operator")), field("right")
        if op == ">" and left and right and self._note_generic_call(left, right):
            return self.lower(right)
        if op == "=":
            return facts.Assign(line(node), self.lower(left), self.lower(right))
        return syntax.operation(line(node), op, self.lower(left), self.lower(right))

    on_binary_expression = on_assignment

    def _note_generic_call(self, left: Syntax, right: Syntax) -> bool:
        """Where `left > right` is really `f<T>(x)...`, put the call in the place of `(x)`."""
        written = type_text(left.child_by_field_name("right"))
        if not child(left, "<") or not _TYPE_NAME.fullmatch(written):
            return False
        while right.type not in ("parenthesized_expression", "lambda_literal"):
            if not right.children:
                return False
            right = right.children[0]
        outer = callee = self.lower(left.child_by_field_name("left"))
        holder = None
        while isinstance(callee, Op) and callee.operands:
            holder, callee = callee, callee.operands[-1]
        made = _call_of(callee)
        made.args, made.type_args = (self.lower(right),), (written,)
        if holder:
            holder.operands = (*holder.operands[:-1], made)
        self._generic_calls[right.id] = outer if holder else made
        return True

    def on_unary_expression(self, node: Syntax) -> Expr:
        op, operand = text(node.child_by_field_name("operator")), self.lower(first(named(node)))
        return operand if op == "!!" else Op(line(node), op, (operand,))

    def on_infix_expression(self, node: Syntax) -> Expr:
        left, name, *right = named(node)
        return Call(line(name), text(name), self.lower(left), self.each(right))

    def on_as_expression(self, node: Syntax) -> Expr:
        field = node.child_by_field_name
        return facts.Cast(line(node), self.lower(field("left")), type_text(field("right")))

    def on_is_expression(self, node: Syntax) -> Expr:
        *value, written = named(node)
        tested = facts.ClassLiteral(line(node), type_text(written))
        return Op(line(node), "is" if child(node, "is") else "!is", (*self.each(value), tested))

    on_type_test = on_is_expression

    def on_collection_literal(self, node: Syntax) -> Expr:
        return Op(line(node), "array", self.each(named(node)))


def _call_of(callee: Expr) -> Call:
    if not isinstance(callee, (Name, Member)):
        return Call(callee.line, "invoke", callee)
    if callee.name[:1].isupper() and (written := facts.dotted(callee)):
        return Call(callee.line, callee.name, constructs=written)
    return Call(callee.line, callee.name, callee.receiver if isinstance(callee, Member) else None)


def _under_prefix(node: Syntax, operand: Expr, apply: Callable[[Expr], Expr]) -> Expr:
    """Apply a suffix to the operand, beneath a `!` or `-` that stands before it."""
    is_prefixed = (
        isinstance(operand, Op) and operand.op in ("!", "-") and len(operand.operands) == 1
    )
    if isinstance(operand, Op) and is_prefixed and node.type != "parenthesized_expression":
        return Op(operand.line, operand.op, (apply(operand.operands[0]),))
    return apply(operand)


def _string_parts(at: int, source: bytes) -> list[Expr]:
    written = source.decode(errors="replace").replace("\r\n", "\n")
    parts: list[Expr] = []
    start = 0
    for found in _SHORT_INTERPOLATION.finditer(written):
        if found[1]:
            parts += (
                Literal(at, syntax.unescape(written[start : found.start()])),
                Name(at, found[1]),
            )
            start = found.end()
    parts.append(Literal(at, syntax.unescape(written[start:])))
    return [part for part in parts if not isinstance(part, Literal) or part.value]
