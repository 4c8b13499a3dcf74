"""The facts of Java's statements and expressions."""

from __future__ import annotations

from tree_sitter import Node as Syntax

from atg.source import facts, syntax
from atg.source.facts import Block, Call, Case, Expr, Literal, Op, Variable, simple_name
from atg.source.syntax import Reader, child, end, first, line, named, text, type_text


class JavaBodies(Reader):
    def modifiers(self, node: Syntax) -> tuple[tuple[Call, ...], tuple[str, ...]]:
        """A declaration's annotations and keywords."""
        holder = node.child(0)
        if holder is None or holder.type != "modifiers":
            return (), ()
        annotations, words = [], []
        for item in holder.children:
            if not item.is_named:
                words.append(item.type)
            elif not item.is_extra:
                annotations.append(self._annotation(item))
        return tuple(annotations), tuple(words)

    def _annotation(self, node: Syntax) -> Call:
        values, names = [], []
        for item in named(node.child_by_field_name("arguments")):
            key = item.child_by_field_name("key")
            names.append(text(key) or None)
            values.append(self.lower(item.child_by_field_name("value") if key else item))
        name = simple_name(text(node.child_by_field_name("name")))
        return Call(line(node), name, None, tuple(values), tuple(names) if any(names) else ())

    def variables(self, node: Syntax) -> list[Variable]:
        declared = type_text(node.child_by_field_name("type"))
        modifiers = self.modifiers(node)
        return [
            Variable(
                line(item),
                text(item.child_by_field_name("name")),
                None if declared == "var" else declared,
                self.optional(item.child_by_field_name("value")),
                *modifiers,
            )
            for item in node.children_by_field_name("declarator") or [node]
        ]

    def parameters(self, node: Syntax | None) -> tuple[Variable, ...]:
        items = [node] if node and node.type == "identifier" else named(node)
        return tuple(map(self._parameter, items))

    def _parameter(self, node: Syntax) -> Variable:
        if node.type == "identifier":
            return Variable(line(node), text(node))
        if node.type == "spread_parameter":
            declared = first([item for item in named(node) if item.type != "modifiers"])
            name = text(child(node, "variable_declarator"))
            return Variable(line(node), name, type_text(declared) + "[]", modifiers=("vararg",))
        return self.variables(node)[0]

    def statements(self, nodes: list[Syntax]) -> tuple[Expr, ...]:
        lowered: list[Expr] = []
        for node in nodes:
            if node.type == "local_variable_declaration":
                lowered += self.variables(node)
            else:
                lowered.append(self.lower(node))
        return tuple(lowered)

    def on_block(self, node: Syntax) -> Expr:
        return Block(line(node), end(node), self.statements(named(node)))

    on_constructor_body = on_block
    on_expression_statement = on_yield_statement = Reader.on_parenthesized_expression

    def on_resource(self, node: Syntax) -> Expr:
        return self.variables(node)[0]

    def on_catch_clause(self, node: Syntax) -> Expr:
        return self.lower(node.child_by_field_name("body"))

    def on_return_statement(self, node: Syntax) -> Expr:
        return facts.Return(line(node), self.optional(first(named(node))))

    def on_if_statement(self, node: Syntax) -> Expr:
        field = node.child_by_field_name
        condition, then = self.lower(field("condition")), self.lower(field("consequence"))
        return facts.If(line(node), condition, then, self.optional(field("alternative")))

    on_ternary_expression = on_if_statement

    def on_switch_expression(self, node: Syntax) -> Expr:
        cases: list[Case] = []
        labels: list[Expr] = []
        for group in named(node.child_by_field_name("body")):
            body = []
            for item in named(group):
                if item.type == "switch_label":
                    labels += self.each(named(item))
                else:
                    body.append(item)
            if body:
                block = Block(line(body[0]), end(body[-1]), self.statements(body))
                cases.append(Case(labels[0].line if labels else line(group), tuple(labels), block))
                labels = []
        subject = self.lower(node.child_by_field_name("condition"))
        return facts.Switch(line(node), subject, tuple(cases))

    def on_enhanced_for_statement(self, node: Syntax) -> Expr:
        field = node.child_by_field_name
        variable = Variable(line(node), text(field("name")), type_text(field("type")))
        over, body = self.lower(field("value")), self.lower(field("body"))
        return facts.Loop(line(node), variable, over, body)

    def on_for_statement(self, node: Syntax) -> Expr:
        field = node.child_by_field_name
        start = self.statements(node.children_by_field_name("init"))
        steps = self.each(node.children_by_field_name("update"))
        loop = facts.Loop(
            line(node), None, self.optional(field("condition")), self.lower(field("body"))
        )
        return Block(line(node), end(node), (*start, loop, *steps)) if start or steps else loop

    on_while_statement = on_do_statement = on_for_statement

    def on_identifier(self, node: Syntax) -> Expr:
        return facts.Name(line(node), text(node))

    on_type_identifier = on_identifier

    def on_this(self, node: Syntax) -> Expr:
        return facts.This(line(node))

    def on_super(self, node: Syntax) -> Expr:
        return facts.This(line(node), is_super=True)

    def on_string_literal(self, node: Syntax) -> Expr:
        written = text(node).replace("\r\n", "\n")
        quotes = 3 if written.startswith('"""') else 1
        return Literal(line(node), syntax.unescape(written[quotes:-quotes]))

    on_character_literal = on_string_literal

    def on_decimal_integer_literal(self, node: Syntax) -> Expr:
        return syntax.number(node)

    on_hex_integer_literal = on_decimal_floating_point_literal = on_decimal_integer_literal

    def on_true(self, node: Syntax) -> Expr:
        return Literal(line(node), {"true": True, "false": False}.get(node.type))

    on_false = on_null_literal = on_true

    def on_class_literal(self, node: Syntax) -> Expr:
        return facts.ClassLiteral(line(node), type_text(node.child(0)))

    def on_field_access(self, node: Syntax) -> Expr:
        owner, name = node.child_by_field_name("object"), node.child_by_field_name("field") or node
        if name.type == "this":
            return facts.This(line(node), simple_name(text(owner)))
        return syntax.member(line(name), self.lower(owner), text(name))

    def on_method_invocation(self, node: Syntax) -> Expr:
        field = node.child_by_field_name
        name = field("name") or field("constructor") or node
        receiver = self.optional(field("object"))
        return Call(line(name), text(name), receiver, self.each(named(field("arguments"))))

    on_explicit_constructor_invocation = on_method_invocation

    def on_object_creation_expression(self, node: Syntax) -> Expr:
        written = type_text(node.child_by_field_name("type"))
        return Call(
            line(node),
            simple_name(written),
            args=self.each(named(node.child_by_field_name("arguments"))),
            type_args=facts.type_arguments(written),
            constructs=facts.raw_type(written),
            body=self.anonymous(child(node, "class_body"), written),
        )

    def on_method_reference(self, node: Syntax) -> Expr:
        return facts.MethodRef(line(node), text(node.children[-1]), self.lower(node.child(0)))

    def on_lambda_expression(self, node: Syntax) -> Expr:
        params = self.parameters(node.child_by_field_name("parameters"))
        return facts.Lambda(line(node), params, self.block(node.child_by_field_name("body")))

    def on_assignment_expression(self, node: Syntax) -> Expr:
        field = node.child_by_field_name
        op, left, right = text(field("operator")), *map(self.lower, (field("left"), field("right")))
        if op == "=":
            return facts.Assign(line(node), left, right)
        return syntax.operation(line(node), op, left, right)

    on_binary_expression = on_assignment_expression

    def on_unary_expression(self, node: Syntax) -> Expr:
        operand = self.lower(node.child_by_field_name("operand"))
        return Op(line(node), text(node.child(0)), (operand,))

    def on_cast_expression(self, node: Syntax) -> Expr:
        field = node.child_by_field_name
        return facts.Cast(line(node), self.lower(field("value")), type_text(field("type")))

    def on_instanceof_expression(self, node: Syntax) -> Expr:
        tested = facts.ClassLiteral(line(node), type_text(node.child_by_field_name("right")))
        return Op(line(node), "is", (self.lower(node.child_by_field_name("left")), tested))

    def on_array_access(self, node: Syntax) -> Expr:
        return Op(line(node), "index", self.each(named(node)))

    def on_array_creation_expression(self, node: Syntax) -> Expr:
        return Op(line(node), "array", self.each(named(node.child_by_field_name("value"))))

    def on_element_value_array_initializer(self, node: Syntax) -> Expr:
        return Op(line(node), "array", self.each(named(node)))
