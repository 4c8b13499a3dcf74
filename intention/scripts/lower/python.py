"""Python source to the IR."""

import ast
import warnings
from collections.abc import Iterator, Sequence

from intention.scripts import ir

_OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%",
    ast.BitOr: "|", ast.Eq: "==", ast.NotEq: "!=", ast.Is: "==", ast.IsNot: "!=", ast.Lt: "<",
    ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.In: "in", ast.NotIn: "not in", ast.And: "and",
    ast.Or: "or", ast.Not: "not", ast.USub: "negative",
}  # fmt: skip


def lower(source: bytes) -> ir.Unit:
    """Raises SyntaxError or ValueError for a file that Python would refuse."""
    with warnings.catch_warnings(action="ignore"):  # the suite's odd escapes are not our news
        return ir.Unit(_block(ast.parse(source).body))


def _block(nodes: Sequence[ast.stmt]) -> ir.Block:
    return tuple(statement for node in nodes for statement in _statements(node))


def _statements(node: ast.stmt) -> Iterator[ir.Statement]:
    line = node.lineno
    match node:
        case ast.Expr(ast.Constant()):
            pass
        case ast.Expr(ast.Yield(value)) | ast.Assign(value=ast.Yield(value)) | ast.Return(value):
            # What follows a yield is tear-down.
            yield ir.Return(line, _expr(value))
        case ast.Expr(value):
            yield ir.effect(line, _expr(value))
        case ast.Assign(targets, value):
            assigned = _expr(value)
            for target in targets:
                assigned = ir.Assign(_expr(target), assigned)
            yield ir.Do(line, assigned)
        case ast.AnnAssign(ast.Name(name), annotation, value):
            yield ir.Declare(line, name, _type(annotation), _expr(value) if value else None)
        case ast.AnnAssign(target, _, value) if value:
            yield ir.Do(line, ir.Assign(_expr(target), _expr(value)))
        case ast.AugAssign(target, op, value):
            yield ir.Do(line, ir.Assign(_expr(target), _op(op, target, value)))
        case ast.Assert(ast.Constant(False)) | ast.Raise():
            yield ir.Jump(line, "raise")
        case ast.Assert(test):
            yield ir.Assert(line, _expr(test))
        case ast.Break() | ast.Continue():
            yield ir.Jump(line, type(node).__name__.lower())
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            yield ir.Define(line, _function(node))
        case ast.ClassDef():
            yield ir.Define(line, _class(node))
        case ast.Import(names):
            for alias in names:
                module = alias.name if alias.asname else alias.name.partition(".")[0]
                yield ir.Import(line, alias.asname or module, module)
        case ast.ImportFrom(module, names, level):
            origin = "." * level + (module or "")
            yield from (ir.Import(line, a.asname or a.name, origin, a.name) for a in names)
        case ast.Global(names):
            yield ir.Global(line, tuple(names))
        case _:
            yield from _compound(node)


def _compound(node: ast.stmt) -> Iterator[ir.Statement]:
    line = node.lineno
    match node:
        case ast.If(test, body, orelse):
            yield ir.If(line, _expr(test), _block(body), _block(orelse))
        case ast.For(target, source, body) | ast.AsyncFor(target, source, body):
            yield ir.ForEach(line, _expr(target), _expr(source), _block(body))
        case ast.While(test, body):
            yield ir.While(line, _expr(test), _block(body))
        case ast.Try(body, handlers, orelse, final) | ast.TryStar(body, handlers, orelse, final):
            caught = tuple(_block(handler.body) for handler in handlers)
            yield ir.Try(line, _block(body), caught, _block(orelse), _block(final))
        case ast.With(items, body) | ast.AsyncWith(items, body):
            inner = _block(body)
            for item in reversed(items):
                name = _expr(item.optional_vars) if item.optional_vars else None
                inner = (ir.With(line, _expr(item.context_expr), name, inner),)
            yield from inner
        case ast.Match(subject, cases):
            rest: ir.Block = ()
            for case in reversed(cases):
                rest = (ir.If(line, _matches(subject, case.pattern), _block(case.body), rest),)
            yield from rest


def _matches(subject: ast.expr, pattern: ast.pattern) -> ir.Expr:
    match pattern:
        case ast.MatchValue(value):
            return _op(ast.Eq(), subject, value)
        case ast.MatchOr(patterns):
            return ir.Op("or", tuple(_matches(subject, each) for each in patterns))
        case ast.MatchAs(None):
            return ir.Const(True)
    return ir.NOTHING_KNOWN


def _function(node: ast.FunctionDef | ast.AsyncFunctionDef) -> ir.Function:
    return ir.Function(
        node.name,
        _parameters(node.args),
        lambda: _block(node.body),
        _decorators(node.decorator_list),
        node.lineno,
        min(each.lineno for each in (node, *node.decorator_list)),
        _type(node.returns),
    )


def _parameters(args: ast.arguments) -> tuple[ir.Parameter, ...]:
    def parameter(arg: ast.arg, default: ast.expr | None) -> ir.Parameter:
        return ir.Parameter(arg.arg, _expr(default) if default else None, _type(arg.annotation))

    positional = args.posonlyargs + args.args
    defaults = [None] * (len(positional) - len(args.defaults)) + args.defaults
    return (
        *map(parameter, positional, defaults),
        *([ir.Parameter(args.vararg.arg, stars=1)] if args.vararg else []),
        *map(parameter, args.kwonlyargs, args.kw_defaults),
        *([ir.Parameter(args.kwarg.arg, stars=2)] if args.kwarg else []),
    )


def _decorators(nodes: Sequence[ast.expr]) -> tuple[ir.Call, ...]:
    calls = (_call(n if isinstance(n, ast.Call) else ast.Call(n, [], []), n.lineno) for n in nodes)
    return tuple(calls)


def _class(node: ast.ClassDef) -> ir.ClassDef:
    bases = (base.value if isinstance(base, ast.Subscript) else base for base in node.bases)
    result = ir.ClassDef(node.name, tuple(map(_expr, bases)), _decorators(node.decorator_list))
    for statement in _block(node.body):
        match statement:
            case ir.Define(_, ir.Function() as method):
                name = f"{method.name}.setter" if method.decorator("setter") else method.name
                result.methods[name] = [method]
            case ir.Define(_, ir.ClassDef() as inner):
                result.classes[inner.name] = inner
            case _:
                result.static_body.append(statement)
                if isinstance(statement, ir.Declare):
                    result.fields.append(statement.name)
    return result


def _type(node: ast.expr | None) -> str | None:
    match node:
        case ast.Name(name) | ast.Constant(str(name)):
            return name
        case ast.BinOp(left) | ast.Subscript(ast.Name("Optional"), left):
            return _type(left)
    return None


def _op(operator: ast.AST | str, *operands: ast.expr | None) -> ir.Op:
    name = operator if isinstance(operator, str) else _OPERATORS.get(type(operator), "unknown")
    return ir.Op(name, tuple(map(_expr, operands)))


def _call(node: ast.Call, line: int) -> ir.Call:
    args = tuple(map(_expr, node.args))
    keywords = tuple((keyword.arg, _expr(keyword.value)) for keyword in node.keywords)
    match node.func:
        case ast.Name(name):
            return ir.Call(None, name, args, keywords, line)
        case ast.Attribute(target, name):
            return ir.Call(_expr(target), name, args, keywords, line)
    return ir.Call(_expr(node.func), "__call__", args, keywords, line)


def _expr(node: ast.expr | None) -> ir.Expr:
    match node:
        case None:
            return ir.Const(None)
        case ast.Name(name):
            return ir.Name(name)
        case ast.Constant(value):
            return ir.Const(value, node.lineno)
        case ast.Attribute(target, name):
            return ir.Attribute(_expr(target), name)
        case ast.Call(func):
            return _call(node, func.end_lineno or node.lineno)
        case ast.Tuple(items) | ast.List(items) | ast.Set(items):
            return _op("list", *items)
        case ast.Subscript(target, ast.Slice(start, stop, step)):
            return _op("slice", target, start, stop, step)
        case ast.Subscript(target, index):
            return _op("index", target, index)
        case ast.JoinedStr(parts):
            return _op("text", *parts)
        case ast.FormattedValue(value, conversion) if conversion == ord("r"):
            return ir.Op("text", (ir.Const("'"), _expr(value), ir.Const("'")))
        case ast.FormattedValue(value) | ast.Await(value):
            return _expr(value)
        case ast.BinOp(left, op, right) | ast.Compare(left, [op, *_], [right, *_]):
            return _op(op, left, right)
        case ast.BoolOp(op, values):
            return _op(op, *values)
        case ast.UnaryOp(op, operand):
            return _op(op, operand)
        case ast.Starred(value):
            return _op("spread", value)
        case ast.IfExp(test, body, orelse):
            return _op("choose", test, body, orelse)
        case ast.Dict(keys, values):
            pairs = zip(keys, values, strict=True)
            return ir.Op("dict", tuple(_op("list", k, v) if k else _expr(v) for k, v in pairs))
        case ast.NamedExpr(target, value):
            return ir.Assign(_expr(target), _expr(value))
        case ast.Lambda(args, body):
            return ir.Function("", _parameters(args), lambda: (ir.Return(0, _expr(body)),))
        case ast.ListComp(item, loops) | ast.SetComp(item, loops) | ast.GeneratorExp(item, loops):
            return _comprehension(_expr(item), loops)
        case ast.DictComp(key, value, loops):
            return ir.Op(
                "dict", (ir.Op("spread", (_comprehension(_op("list", key, value), loops),)),)
            )
    return ir.NOTHING_KNOWN


def _comprehension(item: ir.Expr, loops: Sequence[ast.comprehension]) -> ir.Expr:
    for loop in reversed(loops):
        conditions = tuple(map(_expr, loop.ifs))
        item = ir.Comprehension(item, _expr(loop.target), _expr(loop.iter), conditions)
    return item
