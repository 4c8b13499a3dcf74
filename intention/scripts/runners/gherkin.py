"""Scenarios in feature files."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from gherkin.errors import ParserError
from gherkin.parser import Parser
from msgspec import Struct, structs

from atg.paths import relative
from intention.model import Call, Script
from intention.scripts.clients.cucumber import DataTable
from intention.scripts.evaluator import calls, expressions, objects
from intention.scripts.project import shared_depth
from intention.scripts.run import Run
from intention.scripts.runners import step_definitions
from intention.scripts.runners.fixtures import Fixtures, frame_of, module_fixtures, requested_by
from intention.scripts.runners.session import Prepared, Session
from intention.scripts.runners.step_definitions import Definition, Steps
from intention.scripts.values import (
    Closure,
    Module,
    Native,
    Table,
    Text,
    named,
    text_of,
)

Node = Mapping[str, Any]
_BEHAVE_HOOKS = ("before_all", "before_feature", "before_scenario")
_NOT_RUN = frozenset({"@ignore", "@ignored", "@skip", "@disabled", "@xfail"})
_KINDS = {"Context": "given", "Action": "when", "Outcome": "then"}


class _Glue(Struct):
    steps: Steps
    hooks: list[Closure]


_GLUE: WeakKeyDictionary[Run, _Glue] = WeakKeyDictionary()


def _glue(run: Run) -> _Glue:
    """The project's steps and hooks."""
    if run not in _GLUE:
        modules = step_definitions.glue_modules(run)
        functions = [each for m in modules for each in step_definitions.functions(run, m)]
        _GLUE[run] = _Glue(
            Steps([each for m in modules for each in step_definitions.definitions(run, m)]),
            [each for each in functions if each.function.decorator("Before", "BeforeAll")],
        )
    return _GLUE[run]


def read(session: Session, path: Path) -> Iterator[Script | None]:
    run = session.run
    source = run.project.read(path)
    try:
        document: Node = Parser().parse((source or b"").decode("utf-8-sig", "replace"))
    except ParserError as error:
        line = re.search(r"\((\d+):", str(error))
        run.project.report(path, f"does not parse at line {line[1] if line else 1}")
        return
    feature = document.get("feature")
    if not feature:
        return
    glue = _glue(run)
    for scenario, background, tags in _scenarios(feature, [], []):
        line = scenario["location"]["line"]
        first_line = min(each["location"]["line"] for each in (scenario, *scenario["tags"]))
        header = Script(
            relative(path),
            scenario["name"],
            line,
            first_line,
            (),
            group=feature["name"],
            is_excused=not _NOT_RUN.isdisjoint(map(str.lower, tags)),
        )
        hooks = tuple(hook for hook in glue.hooks if _applies(run, hook, tags))
        # Python's steps keep their state in the world, so theirs is never shared.
        key = (hooks, tuple(map(id, background)), 0 if glue.steps.are_java else line)
        world = _World(run, glue, path)
        set_up = partial(world.set_up, hooks, background)
        yield session.read(header, key, set_up, partial(world.play, scenario))


def _applies(run: Run, hook: Closure, tags: list[str]) -> bool:
    mark = hook.function.decorator("Before", "BeforeAll")
    wanted = expressions.first_argument(frame_of(run, hook), mark) if mark else None
    terms = re.findall(r"(not )?(@[\w-]+)", wanted) if isinstance(wanted, str) else []
    answers = [(tag in tags) != bool(negation) for negation, tag in terms]
    return any(answers) if " or " in text_of(wanted) else all(answers)


def _scenarios(
    parent: Node, background: list[Node], tags: list[str]
) -> Iterator[tuple[Node, list[Node], list[str]]]:
    tags = tags + [tag["name"] for tag in parent["tags"]]
    for child in parent["children"]:
        if "background" in child:
            background = background + child["background"]["steps"]
        elif "rule" in child:
            yield from _scenarios(child["rule"], background, tags)
        else:
            own = [tag["name"] for tag in child["scenario"]["tags"]]
            yield child["scenario"], background, tags + own


def _cells(row: Node) -> list[str]:
    return [cell["value"] for cell in row["cells"]]


@dataclass
class _World:
    """What the steps of one scenario share."""

    run: Run
    glue: _Glue
    path: Path
    example: dict[str, str] = field(default_factory=dict)
    context: Table = field(default_factory=lambda: Table(is_open=True))
    fixtures: Fixtures | None = None
    produced: dict[str, object] = field(default_factory=dict)

    def set_up(self, hooks: tuple[Closure, ...], background: list[Node]) -> Prepared:
        run = self.run
        self.context.entries["execute_steps"] = Native(self._execute_steps)
        for hook in hooks:
            calls.call(run, self._bound(hook), [], {})
        shared_sessions = self._run_environment()
        self._play_steps(background)
        return Prepared(None, "function" if run.trace.sessions > shared_sessions else None)

    def _run_environment(self) -> int:
        """Run behave's hooks, and say how many sessions start before the scenario's own."""
        run = self.run
        folders = (f for f in self.path.parents if f.is_relative_to(run.project.root))
        path = next((p for f in folders if (p := f / "environment.py").is_file()), None)
        module = run.project.module(path) if path else None
        shared_sessions = 0
        for name in _BEHAVE_HOOKS if module else ():
            shared_sessions = run.trace.sessions
            if isinstance(hook := objects.attribute(run, module, name), Closure):
                calls.call(run, hook, [self.context], {})
        return shared_sessions

    def play(self, scenario: Node, _: Prepared) -> None:
        for examples in scenario["examples"]:
            if examples["tableBody"] and not self.example:
                header, row = examples["tableHeader"], examples["tableBody"][0]
                self.example = dict(zip(_cells(header), _cells(row), strict=False))
        self._play_steps(scenario["steps"])

    def _play_steps(self, steps: list[Node]) -> None:
        kind = "given"
        for step in steps:
            kind = _KINDS.get(step.get("keywordType", ""), kind)
            self.run.trace.line = step["location"]["line"]
            attachment: object = None
            if "dataTable" in step:
                rows = (map(self._filled, _cells(row)) for row in step["dataTable"]["rows"])
                attachment = DataTable(tuple(tuple(row) for row in rows))
            elif "docString" in step:
                attachment = Text(self._filled(step["docString"]["content"]))
            self._play_step(kind, self._filled(step["text"]), attachment)

    def _filled(self, text: str) -> str:
        return re.sub(r"<([^<>]*)>", lambda match: self.example.get(match[1], match[0]), text)

    def _execute_steps(self, args: list[object]) -> None:
        for line in text_of(args[0]).splitlines():
            keyword, _, text = line.strip().partition(" ")
            if text:
                self._play_step(keyword.lower(), text, None)

    def _play_step(self, kind: str, text: str, attachment: object) -> None:
        trace = self.run.trace
        matches = self.glue.steps.matching(text)
        if not matches:
            trace.lose_track()
            return
        definition, match = min(matches, key=lambda found: self._distance(found[0], kind))
        args, keywords = definition.arguments(match)
        args = [self._from_example(value) for value in args]
        keywords = {name: self._from_example(value) for name, value in keywords.items()}
        outer = trace.calls
        trace.calls += (Call(kind, title=text),)
        result = self._call(definition, args, keywords, attachment)
        trace.calls = outer
        if definition.target_fixture:
            self.produced[definition.target_fixture] = result

    def _distance(self, definition: Definition, kind: str) -> tuple[bool, bool, int]:
        """Least for a step of the right keyword, for Android and near the feature."""
        module = definition.closure.module
        return (
            not module.is_java and definition.keyword != kind,
            "ios" in map(str.lower, module.path.parts),
            -shared_depth(module.path, self.path),
        )

    def _from_example(self, value: object) -> object:
        columns = (column for column, cell in self.example.items() if cell == value)
        return named(value, next(columns, ""))

    def _call(
        self,
        definition: Definition,
        args: list[object],
        keywords: dict[str, object],
        attachment: object,
    ) -> object:
        closure = definition.closure
        parameters = closure.function.parameters
        if closure.module.is_java:
            args = [*args, attachment] if attachment else args
            args = [_converted(v, p.type) for v, p in zip(args, parameters, strict=False)]
            return calls.call(self.run, self._bound(closure), args, {})
        if parameters and parameters[0].name in {"context", "ctx"} and not self._is_bdd(closure):
            self.context.entries |= {
                "table": attachment.as_maps() if isinstance(attachment, DataTable) else None,
                "text": attachment,
            }
            return calls.call(self.run, closure, [self.context, *args], keywords)
        fixtures = self._fixtures(closure.module)
        rows = attachment.as_lists() if isinstance(attachment, DataTable) else None
        fixtures.parameters |= {name: Text(cell) for name, cell in self.example.items()}
        fixtures.parameters |= {"datatable": rows, "docstring": attachment, **self.produced}
        wanted = {
            name: fixtures.value(name) for name in requested_by(closure) if name not in keywords
        }
        return calls.call(self.run, closure, [], wanted | keywords)

    def _is_bdd(self, closure: Closure) -> bool:
        return closure.module.path in self.run.project.containing(".py", "pytest_bdd")

    def _fixtures(self, module: Module) -> Fixtures:
        if self.fixtures is None:
            self.fixtures = Fixtures(self.run, module_fixtures(self.run, module), None)
            for name in self.fixtures.in_order([]):
                self.fixtures.value(name)
        return self.fixtures

    def _bound(self, method: Closure) -> Closure:
        return (
            structs.replace(method, this=objects.inject(self.run, method.owner))
            if method.owner
            else method
        )


def _converted(value: object, declared: str | None) -> object:
    if isinstance(value, DataTable) and declared != "DataTable":
        return value.as_map() if declared == "Map" else value.as_list_or_maps()
    if isinstance(value, str) and declared in {"int", "Integer", "long"} and value.isdecimal():
        return int(value[:18])
    return value
