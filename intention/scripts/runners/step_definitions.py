"""The step definitions of Cucumber, behave and pytest-bdd, and the texts that they match."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import cast

from msgspec import Struct

from intention.scripts import ir
from intention.scripts.evaluator import expressions, names, objects
from intention.scripts.run import Frame, Run
from intention.scripts.runners.fixtures import frame_of
from intention.scripts.values import Class, Closure, Module, Term, Text, known_text

KEYWORDS = frozenset({"given", "when", "then", "and", "but", "step"})
_PYTHON_SIGNS = r"behave|pytest_bdd|@(?:given|when|then)\b"
_CUCUMBER_TYPES = {
    "string": r"""(?:"([^"]*)"|'([^']*)')""",
    "int": r"(-?\d+)",
    "long": r"(-?\d+)",
    "float": r"(-?[\d.,]+)",
    "double": r"(-?[\d.,]+)",
    "word": r"(\S+)",
}
_CUCUMBER_PART = re.compile(r"\\(.)|\{(\w*)\}|\(([^)]*)\)|(\w+(?:/\w+)+)|(.)", re.DOTALL)
_PARSE_PART = re.compile(r"\{(\w*)(?::([^}]*))?\}|<(\w+)>|(.)", re.DOTALL)
_REPEATED_GROUP = re.compile(r"(?<!\\)\)[+*{]")  # such a pattern may never finish
MAX_STEP_TEXT = 500


class Definition(Struct, frozen=True):
    keyword: str
    pattern: re.Pattern[str]
    closure: Closure
    target_fixture: str | None = None

    def arguments(self, match: re.Match[str]) -> tuple[list[object], dict[str, object]]:
        if match.groupdict() and not self.closure.module.is_java:
            return [], {name: _value(group) for name, group in match.groupdict().items()}
        is_expression = self.pattern.pattern.startswith("(?#cucumber)")
        return [_value(g) for g in match.groups() if g is not None or not is_expression], {}


class Steps:
    """Which definitions match a text. Scenarios repeat their steps, so each is tried once."""

    def __init__(self, definitions: list[Definition]) -> None:
        self.are_java = all(each.closure.module.is_java for each in definitions)
        self._matchers = [(each, _matcher(each.pattern)) for each in definitions]
        self._found: dict[str, list[tuple[Definition, re.Match[str]]]] = {}

    def matching(self, text: str) -> list[tuple[Definition, re.Match[str]]]:
        text = text[:MAX_STEP_TEXT]
        if text not in self._found:
            self._found[text] = [(d, m) for d, matcher in self._matchers if (m := matcher(text))]
        return self._found[text]


def _matcher(pattern: re.Pattern[str]) -> Callable[[str], re.Match[str] | None]:
    is_risky = _REPEATED_GROUP.search(pattern.pattern)
    return partial(_match_in_time, pattern) if is_risky else pattern.fullmatch


def _match_in_time(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    from intention.locators import InvalidLocator, patterns

    try:
        return cast("re.Match[str] | None", patterns.run(pattern.pattern, "fullmatch", text))
    except InvalidLocator:
        return None


def _value(group: str | None) -> object:
    return None if group is None else Text(group)


def _cucumber_part(part: re.Match[str]) -> str:
    escaped, kind, optional, choices, plain = part.groups()
    if kind is not None:
        return _CUCUMBER_TYPES.get(kind, "(.*)")
    if optional is not None:
        return f"(?:{re.escape(optional)})?"
    return f"(?:{choices.replace('/', '|')})" if choices else re.escape(escaped or plain)


def _parse_part(part: re.Match[str]) -> str:
    name, kind, column, plain = part.groups()
    if plain is not None:
        return re.escape(plain)
    body = r"-?\d+" if kind == "d" else ".*?"
    return f"(?P<{name or column}>{body})" if name or column else f"({body})"


def _compile(written: str, *, is_java: bool, is_regex: bool) -> re.Pattern[str] | None:
    if is_java and re.search(r"^\^|\$$|\(\.[*+]|\(\[|\(\\[dwsS]|\(\?", written):
        source = re.sub(r"\(\?<(?=\w)", "(?P<", written)
    elif is_java:
        source = "(?#cucumber)" + _CUCUMBER_PART.sub(_cucumber_part, written)
    else:
        source = written if is_regex or "(?P<" in written else _PARSE_PART.sub(_parse_part, written)
    try:
        return re.compile(source)
    except (re.error, OverflowError):
        return None


def glue_modules(run: Run) -> list[Module]:
    project = run.project
    paths = [*project.containing(".java", "cucumber"), *project.containing(".py", _PYTHON_SIGNS)]
    modules = map(project.module, paths)
    return [names.load(run, module) for module in modules if module]


def functions(run: Run, module: Module) -> Iterator[Closure]:
    for value in list(module.variables.values()):
        if isinstance(value, Class) and value.module is module and module.is_java:
            objects.prepare(run, value)
            for group in value.definition.methods.values():
                yield from (Closure(method, module, value) for method in group)
    for statement in module.unit.body:  # step functions often share one name
        if isinstance(statement, ir.Define) and isinstance(statement.definition, ir.Function):
            yield Closure(statement.definition, module)


def _marked(closure: Closure) -> Iterator[tuple[ir.Call, Closure]]:
    is_java = closure.module.is_java
    for mark in closure.function.decorators:
        source = closure.module.variables.get(mark.name)
        is_translated = isinstance(source, ir.Import) and "cucumber" in source.module
        is_hook = mark.name.startswith(("Before", "After", "Parameter", "DataTable"))
        is_report = mark.name == "Step" if is_java else mark.receiver == ir.Name("allure")
        if (mark.name.lower() in KEYWORDS or is_translated) and not is_hook and not is_report:
            yield mark, closure
    if is_java and closure.function.name == ir.CONSTRUCTOR:  # cucumber-java8
        for statement in closure.function.body:
            match statement:
                case ir.Do(_, ir.Call(None, name, (_, ir.Function() as body)) as mark):
                    if name.lower() in KEYWORDS:
                        yield mark, Closure(body, closure.module, closure.owner)


def definitions(run: Run, module: Module) -> Iterator[Definition]:
    is_regex = any(_switches_to_regex(statement) for statement in module.unit.body)
    for function in functions(run, module):
        frame = frame_of(run, function)
        for mark, closure in _marked(function):
            if pattern := _pattern(frame, mark, is_regex=is_regex):
                target = known_text(expressions.keyword(frame, mark, "target_fixture"))
                yield Definition(mark.name.lower(), pattern, closure, target)


def _pattern(frame: Frame, mark: ir.Call, *, is_regex: bool) -> re.Pattern[str] | None:
    match mark.args:
        case (ir.Call(_, parser, (inner, *_)), *_) if not frame.module.is_java:
            written, is_regex = expressions.evaluate(frame, inner), parser in {"re", "compile"}
        case _:
            written = expressions.first_argument(frame, mark)
    text = None if isinstance(written, Term) else known_text(written)
    return _compile(text, is_java=frame.module.is_java, is_regex=is_regex) if text else None


def _switches_to_regex(statement: ir.Statement) -> bool:
    match statement:
        case ir.Do(_, ir.Call(_, "use_step_matcher", (ir.Const("re"),))):
            return True
    return False
