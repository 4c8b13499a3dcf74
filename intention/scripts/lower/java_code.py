"""Java statements and expressions to the IR."""

from collections.abc import Iterator

from msgspec.structs import replace
from tree_sitter import Node

from intention.scripts import ir
from intention.scripts.lower.java_nodes import (
    child,
    children,
    line_of,
    number_value,
    string_value,
    text,
    type_name,
)

_OPERATORS = {"&&": "and", "&": "and", "||": "or", "!": "not"}
_LITERALS = {"true": True, "false": False, "null_literal": None}
_JUMPS = {"throw_statement": "raise", "break_statement": "break", "continue_statement": "continue"}


def block(node: Node | None) -> ir.Block:
    return tuple(_statements(node)) if node else ()


def _statements(node: Node) -> Iterator[ir.Statement]:
    line = line_of(node)
    match node.type:
        case "expression_statement":
            value = _expr(children(node)[0])
            yield _assumption(line, value) or ir.effect(line, value)
        case "local_variable_declaration":
            yield from declarations(node)
        case "block" | "constructor_body" | "labeled_statement" | "synchronized_statement":
            for each in children(node):
                yield from _statements(each)
        case "return_statement" | "yield_statement":
            yield ir.Return(line, _expr(next(iter(children(node)), None)))
        case "if_statement":
            then, otherwise = block(child(node, "consequence")), block(child(node, "alternative"))
            yield ir.If(line, _field(node, "condition"), then, otherwise)
        case "assert_statement":
            yield ir.Assert(line, _expr(children(node)[0]))
        case "try_statement" | "try_with_resources_statement":
            yield from _try(node)
        case "switch_expression":
            yield from _switch(node, yields=False)
        case "explicit_constructor_invocation":
            receiver = ir.Name(text(child(node, "constructor")))
            yield ir.Do(line, ir.Call(receiver, ir.CONSTRUCTOR, arguments(node), line=line))
        case kind if kind in _JUMPS:
            yield ir.Jump(line, _JUMPS[kind])
        case _:
            yield from _loop(node)


def _assumption(line: int, value: ir.Expr) -> ir.If | None:
    """JUnit's, as the `if` that it amounts to. Its message may come first or last."""
    if not isinstance(value, ir.Call) or value.name not in ("assumeTrue", "assumeFalse"):
        return None
    test = next((it for it in value.args if not isinstance(it, ir.Const)), ir.NOTHING_KNOWN)
    skip = (ir.Do(line, ir.Call(ir.Name("Assume"), "skipTest", line=line)),)
    return ir.If(line, test, (), skip) if value.name == "assumeTrue" else ir.If(line, test, skip)


def _loop(node: Node) -> Iterator[ir.Statement]:
    line, body = line_of(node), block(child(node, "body"))
    match node.type:
        case "enhanced_for_statement":
            name = text(child(node, "name"))
            yield ir.Declare(line, name, None, None)
            yield ir.ForEach(line, ir.Name(name), _field(node, "value"), body)
        case "for_statement":
            for start in node.children_by_field_name("init"):
                for counter in declarations(start):
                    yield ir.Declare(line, counter.name, None, ir.NOTHING_KNOWN)
            yield ir.While(line, ir.Const(True), body)
        case "while_statement":
            yield ir.While(line, _field(node, "condition"), body)
        case "do_statement":
            again = ir.If(line, _field(node, "condition"), ())
            yield ir.While(line, ir.Const(True), (*body, again))


def declarations(node: Node) -> Iterator[ir.Declare]:
    kind = type_name(child(node, "type"))
    for each in node.children_by_field_name("declarator"):
        value = _field(each, "value") if child(each, "value") else None
        yield ir.Declare(line_of(node), text(child(each, "name")), kind, value)


def _try(node: Node) -> Iterator[ir.Statement]:
    line, parts = line_of(node), children(node)
    for resource in children(child(node, "resources")):
        yield ir.Declare(line, text(child(resource, "name")), None, _field(resource, "value"))
    handlers = tuple(block(child(each, "body")) for each in parts if each.type == "catch_clause")
    final = block(children(parts[-1])[0]) if parts[-1].type == "finally_clause" else ()
    yield ir.Try(line, block(child(node, "body")), handlers, final=final)


def _switch(node: Node, *, yields: bool) -> ir.Block:
    line, subject = (0 if yields else line_of(node)), ir.Name("switch subject")
    cases: list[tuple[list[ir.Expr], ir.Block]] = []
    labels: list[ir.Expr] = []
    for group in children(child(node, "body")):
        body: list[ir.Statement] = []
        for part in children(group):
            if part.type == "switch_label":
                tests = [ir.Op("==", (subject, _expr(each))) for each in children(part)]
                labels += tests or [ir.Const(True)]
            else:
                body += _statements(part)
        if not body:
            continue
        last = body[-1]
        if isinstance(last, ir.Jump) and last.kind == "break":
            body.pop()
        elif yields and isinstance(last, ir.Do):
            body[-1] = ir.Return(last.line, last.value)
        cases.append((labels, tuple(body)))
        labels = []
    rest: ir.Block = ()
    for tests_of_case, then in reversed(cases):
        rest = (ir.If(line, ir.Op("or", tuple(tests_of_case)), then, rest),)
    return (ir.Declare(line, subject.name, None, _field(node, "condition")), *rest)


def parameters(node: Node | None) -> tuple[ir.Parameter, ...]:
    nodes = [node] if node and node.type == "identifier" else children(node)
    return tuple(map(_parameter, nodes))


def _parameter(node: Node) -> ir.Parameter:
    if node.type == "spread_parameter":
        return ir.Parameter(text(child(children(node)[-1], "name")), stars=1)
    return ir.Parameter(text(child(node, "name") or node), type=type_name(child(node, "type")))


def arguments(node: Node) -> tuple[ir.Expr, ...]:
    return tuple(map(_expr, children(child(node, "arguments"))))


def annotation(node: Node) -> ir.Call:
    """A call on the receiver `@`, which no class of the suite can shadow."""
    parts = children(child(node, "arguments"))
    pairs = [each for each in parts if each.type == "element_value_pair"]
    keywords = tuple((text(child(each, "key")), _field(each, "value")) for each in pairs)
    name = type_name(child(node, "name")) or ""
    return ir.Call(ir.Name("@"), name, () if pairs else arguments(node), keywords, line_of(node))


def type_reference(node: Node | None) -> ir.Expr:
    first, *rest = text(node).partition("<")[0].strip().split(".")
    result: ir.Expr = ir.Name(first)
    for name in rest:
        result = ir.Attribute(result, name)
    return result


def _field(node: Node, name: str) -> ir.Expr:
    return _expr(child(node, name))


def _op(operator: str, node: Node, *fields: str) -> ir.Op:
    return ir.Op(_OPERATORS.get(operator, operator), tuple(_field(node, f) for f in fields))


def _expr(node: Node | None) -> ir.Expr:
    if node is None:
        return ir.Const(None)
    match node.type:
        case "identifier" | "this" | "super":
            return ir.Name(text(node))
        case "method_invocation":
            target, name = child(node, "object"), child(node, "name")
            receiver = _expr(target) if target else None
            return ir.Call(receiver, text(name), arguments(node), line=line_of(name or node))
        case "string_literal" | "character_literal":
            return ir.Const(string_value(node), line_of(node))
        case "field_access":
            return ir.Attribute(_field(node, "object"), text(child(node, "field")))
        case "decimal_integer_literal" | "decimal_floating_point_literal":
            return ir.Const(number_value(node))
        case "binary_expression":
            return _op(text(child(node, "operator")), node, "left", "right")
        case "unary_expression":
            return _op(text(child(node, "operator")).replace("-", "negative"), node, "operand")
        case "parenthesized_expression":
            return _expr(children(node)[0])
        case "cast_expression":
            return _field(node, "value")
        case "assignment_expression":
            operator = text(child(node, "operator")).removesuffix("=")
            value = _op(operator, node, "left", "right") if operator else _field(node, "right")
            return ir.Assign(_field(node, "left"), value)
        case "object_creation_expression":
            return _creation(node)
        case kind if kind in _LITERALS:
            return ir.Const(_LITERALS[kind])
    return _rare_expr(node)


def _rare_expr(node: Node) -> ir.Expr:
    match node.type:
        case "lambda_expression":
            return _lambda(node)
        case "method_reference":
            owner, name = children(node)[0], text(node.children[-1])
            return ir.Op(
                "reference",
                (type_reference(owner) if "type" in owner.type else _expr(owner), ir.Const(name)),
            )
        case "ternary_expression":
            return _op("choose", node, "condition", "consequence", "alternative")
        case "array_access":
            return _op("index", node, "array", "index")
        case "array_creation_expression" if child(node, "value"):
            return _field(node, "value")
        case "array_initializer" | "element_value_array_initializer":
            return ir.Op("list", tuple(map(_expr, children(node))))
        case "update_expression":
            return ir.Assign(_expr(children(node)[0]), ir.NOTHING_KNOWN)
        case "instanceof_expression":
            operands = (_field(node, "left"), type_reference(child(node, "right")))
            return ir.Call(None, "isinstance", operands)
        case "class_literal":
            return type_reference(children(node)[0])
        case "annotation" | "marker_annotation":
            return annotation(node)
        case "switch_expression":
            return ir.Call(ir.Function("", (), lambda: _switch(node, yields=True)), "__call__")
    return ir.NOTHING_KNOWN


def _lambda(node: Node) -> ir.Function:
    def lower_body() -> ir.Block:
        body = child(node, "body")
        return block(body) if body and body.type == "block" else (ir.Return(0, _expr(body)),)

    return ir.Function("", parameters(child(node, "parameters")), lower_body)


def _creation(node: Node) -> ir.Expr:
    last = children(node)[-1]
    members = children(last) if last.type == "class_body" else []
    if method := next((each for each in members if each.type == "method_declaration"), None):
        return _lambda(method)  # an anonymous class stands for its method
    kind = type_reference(child(node, "type"))
    made = ir.Call(kind, "__call__", arguments(node), line=line_of(node))
    for statement in block(members[0]) if members else ():  # new HashMap<>() {{ put(k, v); }}
        if isinstance(statement, ir.Do) and isinstance(statement.value, ir.Call):
            made = replace(statement.value, receiver=made)
    return made
