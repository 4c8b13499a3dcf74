"""Java source to the IR: files, classes and their members."""

import re
from collections.abc import Iterator
from functools import cache

import tree_sitter_java
from tree_sitter import Language, Node, Parser

from intention.scripts import ir
from intention.scripts.lower import java_code as code
from intention.scripts.lower.java_nodes import child, children, line_of, text, type_name

_BACKEND = re.compile(rb"import (static )?(okhttp3|io\.restassured|org\.apache\.http|java\.sql)")
_FRONTEND = re.compile(rb"(?i)appium|selen|driver|page|screen|click|cucumber|junit|testng")
_CLASSES = {"class_declaration", "interface_declaration", "enum_declaration", "record_declaration"}


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_java.language()))


def lower(source: bytes) -> ir.Unit:
    """Raises SyntaxError for a file that does not parse."""
    root = _parser().parse(source).root_node
    if root.has_error:
        raise SyntaxError("invalid syntax", ("", _error_line(root), 0, ""))
    body: list[ir.Statement] = []
    package = ""
    for node in children(root):
        if node.type == "package_declaration":
            package = text(children(node)[-1])
        elif node.type == "import_declaration":
            body.append(_import(node))
        elif node.type in _CLASSES:
            body.append(ir.Define(line_of(node), _class(node)))
    if _BACKEND.search(source) and not _FRONTEND.search(source):
        for statement in body:
            if isinstance(statement, ir.Define) and isinstance(statement.definition, ir.ClassDef):
                _drop_bodies(statement.definition)
    return ir.Unit(tuple(body), package)


def _drop_bodies(client: ir.ClassDef) -> None:
    """A client that prepares data on a server is often most of a test's code, and has no steps."""
    for group in client.methods.values():
        for method in group:
            method.body = (ir.Return(0, ir.NOTHING_KNOWN),)


def _error_line(node: Node) -> int:
    while faulty := next((each for each in node.children if each.has_error), None):
        node = faulty
    return line_of(node)


def _import(node: Node) -> ir.Import:
    parts = children(node)
    path = text(parts[0])
    if parts[-1].type == "asterisk":
        return ir.Import(line_of(node), "*", path)
    owner, _, name = path.rpartition(".")
    if any(each.type == "static" for each in node.children):
        return ir.Import(line_of(node), name, owner, name)
    return ir.Import(line_of(node), name, path)


def _modifiers(node: Node) -> tuple[set[str], tuple[ir.Call, ...]]:
    first = node.child(0)
    parts = first.children if first and first.type == "modifiers" else []
    annotations = (code.annotation(each) for each in parts if each.type.endswith("annotation"))
    return {each.type for each in parts}, tuple(annotations)


def _bases(node: Node) -> Iterator[ir.Expr]:
    for part in children(node):
        if part.type == "superclass":
            yield code.type_reference(children(part)[0])
        elif part.type in {"super_interfaces", "extends_interfaces"}:
            yield from map(code.type_reference, children(children(part)[0]))
    if node.type == "enum_declaration":
        yield ir.Name("Enum")


def _class(node: Node) -> ir.ClassDef:
    keywords, annotations = _modifiers(node)
    result = ir.ClassDef(text(child(node, "name")), tuple(_bases(node)), annotations)
    result.is_abstract = "abstract" in keywords or node.type == "interface_declaration"
    result.fields += [each.name for each in code.parameters(child(node, "parameters"))]
    for member in children(child(node, "body")):
        for each in children(member) if member.type == "enum_body_declarations" else [member]:
            _add_member(result, each)
    return result


def _add_member(owner: ir.ClassDef, node: Node) -> None:
    match node.type:
        case "method_declaration" | "constructor_declaration":
            method = _method(node)
            if child(node, "body"):
                owner.methods.setdefault(method.name, []).append(method)
        case "field_declaration" | "constant_declaration":
            _add_fields(owner, node)
        case "static_initializer":
            owner.static_body += code.block(children(node)[0])
        case "block":
            owner.instance_body += code.block(node)
        case "enum_constant":
            value = ir.Call(ir.Name(owner.name), "__call__", code.arguments(node))
            name = text(child(node, "name"))
            owner.static_body.append(ir.Declare(line_of(node), name, None, value))
        case kind if kind in _CLASSES:
            inner = _class(node)
            owner.classes[inner.name] = inner


def _add_fields(owner: ir.ClassDef, node: Node) -> None:
    keywords, annotations = _modifiers(node)
    is_static = "static" in keywords or node.type == "constant_declaration"
    for field in code.declarations(node):
        if field.value is None and not is_static:
            owner.fields.append(field.name)
        if annotations and (field.value is None or field.value == ir.Const(None)):
            kind = (("type", ir.Name(field.type or "Object")),)
            field.value = ir.Call(None, "annotated_field", annotations, kind, field.line)
        (owner.static_body if is_static else owner.instance_body).append(field)


def _method(node: Node) -> ir.Function:
    keywords, annotations = _modifiers(node)
    name = child(node, "name")
    return ir.Function(
        text(name) if node.type == "method_declaration" else ir.CONSTRUCTOR,
        code.parameters(child(node, "parameters")),
        lambda: code.block(child(node, "body")),
        annotations,
        line_of(name or node),
        line_of(node),
        type_name(child(node, "type")),
        "public" in keywords,
    )
