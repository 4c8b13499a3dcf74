"""The words in which a suite and its meaning are described."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from msgspec import Struct

from atg.errors import Problem
from atg.model import Event, Handler, Place, Screen, Widget


class Action(StrEnum):
    TAP = "tap"
    LONG_PRESS = "long_press"
    TYPE = "type"
    CLEAR = "clear"
    BACK = "back"
    KEY = "key"
    SWIPE = "swipe"
    LAUNCH = "launch"
    CHECK = "check"
    DEVICE = "device"


GESTURES = (Action.TAP, Action.LONG_PRESS)
EVENTS = {Action.TAP: Event.TAP, Action.LONG_PRESS: Event.LONG_PRESS, Action.TYPE: Event.TEXT}


@dataclass(frozen=True, slots=True)
class Locator:
    """How a test finds a widget."""

    by: str  # id, xpath, accessibility id, class name, uiautomator, or the strategy as written
    selector: str  # holds HOLE where a part is not known
    within: Locator | None = None  # the element that the search starts from
    index: int | None = None  # the position picked from the list of matches; -1 is the last
    text: str | None = None  # the text by which it is picked from that list
    name: str | None = field(default=None, compare=False)  # its constant, field or getter
    place: Place | None = field(default=None, compare=False)  # where the selector is written
    may_miss: bool = field(default=False, compare=False)  # a loop's, which an empty list passes
    others: tuple[Locator, ...] = field(default=(), compare=False)  # that may serve in its place


class Expectation(Struct, frozen=True):
    """What a check asks of its widget or of the app."""

    subject: str = "shown"  # shown, text, count, activity, or an attribute such as enabled
    relation: str = "is"  # is, contains, more than, less than
    value: str | None = None
    is_negated: bool = False


class Call(Struct, frozen=True):
    """A function of the suite through which an operation was reached."""

    name: str
    owner: str | None = None  # its class
    title: str | None = None  # a reporting step's text or a Gherkin step, arguments filled in


class Operation(Struct, frozen=True):
    """The paper's (type, selector, operation, content), and where it came from."""

    action: Action
    line: int  # of the innermost statement in the test's own body that causes it
    locator: Locator | None = None
    # The typed text, the key's name, the swipe's direction, the activity launched, or the device
    # command in snake case. Holds HOLE where a part is not known.
    content: str | None = None
    content_name: str | None = None  # the variable, key or function that the content came from
    is_secret: bool = False
    is_optional: bool = False
    is_alternative: bool = False  # a check of which the statement needs only one of several
    in_webview: bool = False
    expectation: Expectation | None = None
    calls: tuple[Call, ...] = ()  # outermost first
    apis: tuple[str, ...] = ()  # the client calls that found the element and acted
    place: Place | None = None  # the client call that acts, often in a page object
    package: str | None = None  # of the app that a launch or a device command names

    @property
    def may_not_happen(self) -> bool:
        return self.is_optional or (self.expectation is not None and self.expectation.is_negated)


class Script(Struct, frozen=True):
    """One test as it was read, before the app is consulted."""

    file: str  # relative to the current folder
    name: str
    line: int  # of its name
    first_line: int  # of its first decorator or annotation
    operations: tuple[Operation, ...]
    setup: tuple[Operation, ...] = ()
    group: str | None = None  # its class or feature
    title: str | None = None  # a display name given by a decorator or annotation
    capabilities: dict[str, str] = {}  # without "appium:"; the key HOLE stands for unread ones
    has_own_session: bool = False  # known to start the app afresh, not where a test left it
    is_excused: bool = False  # skipped, expected to fail, or not all of its steps are in this app
    unfollowed: tuple[int, ...] = ()  # lines whose calls may drive the app but could not be read
    files: tuple[str, ...] = ()  # the suite's files that it rests on, relative like `file`


def stand_in(line: int) -> str:
    """The name of a test whose own holds a secret. Whoever runs the test can work it out too."""
    return f"<test:{line}>"


class Reach(StrEnum):
    """How a step's widget relates to where the steps before it left the app."""

    SHOWN = "shown"  # on a screen that is showing
    NEAR = "near"  # on a screen that the app may have moved to by itself
    ELSEWHERE = "elsewhere"  # only on screens that the steps before do not lead to
    UNPLACED = "unplaced"  # known, but not on which screen
    UNKNOWN = "unknown"  # not found, or the step has no widget


PLACED = (Reach.SHOWN, Reach.NEAR, Reach.ELSEWHERE)  # the widget's screen is known


class Age(StrEnum):
    """How a saved screen relates to today's app."""

    CURRENT = "current"
    UNKNOWN = "unknown"
    OUTDATED = "outdated"


class Seen(Struct, frozen=True):
    """A saved screen on which a step's locator matched."""

    file: str  # relative to the current folder
    age: Age = Age.UNKNOWN
    is_in_order: bool = False  # recorded from this test, which was the same up to this step


class Step(Struct, eq=False):
    """An operation with what the walk learnt about it."""

    operation: Operation
    intention: str = ""
    activity: Screen | None = None
    screen: Screen | None = None  # the innermost one that holds the widget
    widget: Widget | None = None
    handler: Handler | None = None
    opens: Screen | None = None  # another activity that the step launches
    shows: Screen | None = None  # the innermost screen that it leads to
    opener: Step | None = None  # the step that brought up `screen`
    goes_back: bool = False  # `shows` is a screen that was open before
    reach: Reach = Reach.UNKNOWN
    text: str | None = None  # the text or description asked for, in the default locale
    is_data: bool = False  # that text is the user's or a server's, not the app's own
    position: int | None = None  # the row asked for in a list, from 0; -1 is the last
    stack: tuple[Screen, ...] = ()  # what the steps before left open, from the bottom up
    doubt: int = 0  # how much the matcher had to assume about `widget`
    seen: Seen | None = None
    is_masked: bool = False  # the app's code makes `widget` a password field

    @property
    def is_on_password(self) -> bool:
        return self.is_masked or (self.widget is not None and self.widget.is_password)


class Statement(Struct, frozen=True):
    line: int
    intention: str


class Test(Struct):
    """An explained test. It holds no secret."""

    __test__ = False  # keeps pytest from collecting this class where it is imported

    script: Script
    intention: str
    setup: list[Step]
    steps: list[Step]
    statements: list[Statement]
    widgets_found: int = 0  # of its own steps
    as_read: Test | None = None  # from source alone and unworded, where saved screens were used


class Suite(Struct):
    tests: list[Test]
    problems: list[Problem]
    conceal: Callable[[str], str] = str  # takes the suite's secrets out of a text

    def as_read(self) -> Suite:
        """Without what saved screens added, for questions about the source."""
        return Suite([it.as_read or it for it in self.tests], self.problems, self.conceal)


class Severity(StrEnum):
    ERROR = "error"  # proved
    WARNING = "warning"  # likely
    NOTE = "note"  # cannot tell


class Evidence(Struct, frozen=True):
    """A place in the app that a finding rests on."""

    place: Place
    label: str  # what is there, as in "the likely replacement"
    is_in_base: bool = False  # in the earlier version, so the app may no longer have this file


class Finding(Struct, frozen=True):
    """A step that cannot happen, or may not. Its texts may hold HOLE, and never a secret."""

    rule: str
    severity: Severity
    file: str
    line: int  # the step's; the test's own for its set-up and its capabilities
    test: str
    message: str
    fix: str | None = None
    locator: Locator | None = None
    place: Place | None = None  # where the suite writes the locator or call: often a page object
    evidence: tuple[Evidence, ...] = ()
    is_unused: bool = False  # no test uses the locator; `test` is one that rests on its file
