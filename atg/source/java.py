"""The facts of a Java file."""

from __future__ import annotations

from functools import cache

import tree_sitter_java
from tree_sitter import Language, Tree
from tree_sitter import Node as Syntax

from atg.source.facts import CONSTRUCTOR, Call, Class, Method, Variable
from atg.source.java_bodies import JavaBodies
from atg.source.syntax import child, end, first, line, named, text, type_text

_CLASS_KINDS = {
    "class_declaration": "class",
    "record_declaration": "class",
    "interface_declaration": "interface",
    "enum_declaration": "enum",
    "annotation_type_declaration": "annotation",
}
_METHODS = ("method_declaration", "constructor_declaration", "compact_constructor_declaration")


@cache
def _language() -> Language:
    return Language(tree_sitter_java.language())


class JavaReader(JavaBodies):
    def parse(self) -> Tree:
        return self.parser(_language()).parse(self.source)

    def fill(self, cls: Class, body: Syntax | None) -> Class:
        fields, methods, classes = list(cls.fields), [], []
        pending = named(body)[::-1]
        while pending:
            node = pending.pop()
            kind = node.type
            if kind in _METHODS:
                methods.append(self._method(node))
            elif kind in ("field_declaration", "constant_declaration"):
                fields += self.variables(node)
            elif kind in _CLASS_KINDS:
                classes.append(self.on_class_declaration(node))
            elif kind == "enum_constant":
                fields.append(self._constant(node, cls.name))
            elif kind in ("block", "static_initializer"):
                block = self.block(child(node, "block") if kind != "block" else node)
                methods.append(Method(line(node), end(node), CONSTRUCTOR, lowered=block))
            elif kind in ("enum_body_declarations", "ERROR"):
                pending += named(node)[::-1]
        cls.fields, cls.methods, cls.classes = tuple(fields), tuple(methods), tuple(classes)
        return cls

    def on_class_declaration(self, node: Syntax) -> Class:
        field = node.child_by_field_name
        supertypes = named(field("superclass"))
        supertypes += named(first(named(child(node, "super_interfaces", "extends_interfaces"))))
        name = field("name") or node
        cls = Class(
            line(name),
            end(node),
            text(name),
            _CLASS_KINDS[node.type],
            tuple(map(type_text, supertypes)),
            *self.modifiers(node),
            fields=self.parameters(field("parameters")),
            type_params=_type_params(node),
        )
        return self.fill(cls, field("body"))

    on_enum_declaration = on_interface_declaration = on_record_declaration = on_class_declaration

    def _method(self, node: Syntax) -> Method:
        field = node.child_by_field_name
        name, body = field("name") or node, field("body")
        method = Method(
            line(name),
            end(node),
            text(name) if node.type == "method_declaration" else CONSTRUCTOR,
            self.parameters(field("parameters")),
            type_text(field("type")) or None,
            None,
            *self.modifiers(node),
            type_params=_type_params(node),
        )
        return self.with_body(method, body)

    def _constant(self, node: Syntax, enum: str) -> Variable:
        field = node.child_by_field_name
        name = field("name") or node
        value = Call(line(name), enum, args=self.each(named(field("arguments"))), constructs=enum)
        value.body = self.anonymous(field("body"), enum)
        return Variable(line(name), text(name), enum, value, (), ("enum", "static", "final"))


def _type_params(node: Syntax) -> tuple[str, ...]:
    declared = named(node.child_by_field_name("type_parameters"))
    return tuple(text(child(parameter, "type_identifier")) for parameter in declared)
