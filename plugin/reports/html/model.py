"""What the page's script is given. Screens, transitions, tests and steps go by their position.

It can be cached, so it holds no secret.
"""

import msgspec

from atg.errors import Problem

from ..coverage import Summary


class Record(msgspec.Struct, frozen=True, rename="camel"):
    pass


class LegData(Record, frozen=True, array_like=True):
    source: int | None
    target: int
    words: str


class ScreenData(Record, frozen=True):
    name: str
    label: str
    caption: str
    kind: str
    place: str | None
    is_launcher: bool
    tests: list[int]
    route: list[LegData]
    returns_to: list[int]
    focus: int  # the layout of it and its neighbours


class TransitionData(Record, frozen=True):
    source: int
    target: int
    origin: str
    probability: float
    place: str | None
    tests: list[int]
    route: list[LegData]


class Arrow(Record, frozen=True, array_like=True):
    source: int
    target: int
    transitions: list[int]  # those that it stands for
    path: str | None  # in SVG's notation; None for a side way, which the script draws on demand


class Layout(Record, frozen=True):
    nodes: list[tuple[int, int, int]]  # a screen and its centre
    arrows: list[Arrow]


class Level(Record, frozen=True):
    name: str
    layout: int
    folded: dict[int, list[int]]  # each screen that is not drawn, and those that stand for it


class StepData(Record, frozen=True):
    action: str
    intention: str
    brief: str
    facts: tuple[tuple[str, str], ...]
    is_unresolved: bool
    picture: int | None
    outline: tuple[int, int, int, int] | None


class FindingData(Record, frozen=True):
    severity: str
    rule: str
    message: str
    fix: str | None
    places: list[tuple[str, str]]
    tests: list[int]


class Beat(Record, frozen=True, array_like=True):
    """A step where a test takes it."""

    step: int
    line: int | None  # None in the set-up
    statement: str | None  # on the first step of a statement that has a sentence of its own
    findings: list[int]


class Scene(Record, frozen=True):
    screen: int | None
    activity: int | None
    by: list[int]
    goes_back: bool
    is_evident: bool
    beats: list[Beat]


class TestData(Record, frozen=True):
    __test__ = False

    file: str
    group: str | None
    name: str
    line: int
    intention: str
    doubt: str | None
    findings: list[int]  # all of its own, whether or not a step has them
    scenes: list[Scene]
    focus: int


class Page(Record, frozen=True):
    app: str
    node_size: tuple[int, int]
    screens: list[ScreenData]
    transitions: list[TransitionData]
    levels: list[Level]
    layouts: list[Layout]
    tests: list[TestData]
    steps: list[StepData]
    findings: list[FindingData]


class Report(Record, frozen=True):
    summary: Summary
    page: Page
    keys: list[tuple[str, str | None, str]]  # each test's real path, group and name
    pictures: list[str]  # their files, which are read only when the page is written
    problems: list[Problem]
