"""The words in which an app is described."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from enum import StrEnum
from itertools import islice
from operator import attrgetter

from msgspec import Struct

# Stands for the part of a string that only the running program knows, as in "row_" + HOLE.
HOLE = "\ufffc"
# The attribute of a row that shows only after a tap on another: their titles, one to a line.
NESTED_IN = "nestedIn"
STAYS_OPEN = "stays_open"  # an attribute of an item whose tap may not close its menu or dialog
COMPILED_CLASS = ".class"  # how the files that are made from an APK's classes end


@dataclass(frozen=True, slots=True, order=True)
class Place:
    """A line of a file. Paths use "/" and lines start at 1."""

    file: str
    line: int
    cls: str | None = field(default=None, compare=False)  # with `method`, set for an APK's code
    method: str | None = field(default=None, compare=False)

    @property
    def known_line(self) -> int | None:
        """An APK's code has only the lines of the text made from it, and its XML may have 0."""
        return None if self.cls else self.line or None

    @property
    def cited(self) -> str:
        """As a report shows it."""
        if self.cls:
            return ".".join(filter(None, (self.cls, self.method)))
        return f"{self.file}:{self.line}" if self.known_line else self.file

    def document(self) -> dict[str, object]:
        """As JSON reports show it."""
        member = {"class": self.cls, "method": self.method} if self.cls else {}
        return {"file": self.file, "line": self.known_line, **member}


class Role(StrEnum):
    """What a widget is to its user, whatever its class."""

    BUTTON = "button"
    FIELD = "field"
    TOGGLE = "toggle"
    RADIO = "radio"
    DROPDOWN = "dropdown"
    SLIDER = "slider"
    TEXT = "text"
    IMAGE = "image"
    LIST = "list"
    ROW = "row"
    PAGER = "pager"
    TAB = "tab"
    TOOLBAR = "toolbar"
    MENU_ITEM = "menu item"
    PREFERENCE = "preference"
    OVERFLOW = "overflow"  # "More options"
    UP = "up"  # the toolbar's arrow
    DRAWER_BUTTON = "drawer button"
    CONFIRM = "confirm"  # a dialog's positive button
    CANCEL = "cancel"  # a dialog's negative button
    WEB = "web"
    CONTAINER = "container"


@dataclass(eq=False, slots=True)
class Widget:
    """A node of a statically inflated screen or of a recorded dump.

    Texts are in the default locale, and hold HOLE where the running app fills them in.
    """

    cls: str  # the run-time class, as Appium reports it
    role: Role = Role.CONTAINER
    declared: str | None = None  # the tag or composable as the app wrote it
    id: str | None = None  # the bare name
    id_package: str | None = None  # None for the app's own, "android", or "" for a Compose tag
    text: str | None = None
    description: str | None = None
    hint: str | None = None
    other_labels: tuple[str, ...] = ()  # further texts or descriptions that code may set
    icon: str | None = None  # the drawable's name
    is_password: bool = False
    repeats: bool = False  # a template that stands for any number of rows
    is_open: bool = False  # may have children that could not be read
    key: str | None = None  # what code knows it by, where that is not `id`: a menu id, a setting
    position: int | None = None  # its index in a fixed list of choices, from 0
    attributes: dict[str, str] = field(default_factory=dict)  # such as onClick, labelFor, bounds
    resource: str | None = None  # what declares it: "layout/list", "menu/main", "xml/settings"
    place: Place | None = None  # None for a widget of the framework or a library
    children: list[Widget] = field(default_factory=list, repr=False)
    parent: Widget | None = field(default=None, repr=False)

    def add(self, *children: Widget) -> Widget:
        for child in children:
            child.parent = self
        self.children.extend(children)
        return self

    def copy(self, originals: dict[Widget, Widget] | None = None) -> Widget:
        """With all below it. `originals` is told which widget each copy is made from."""
        copies: dict[Widget | None, Widget] = {}
        for original in self.walk():
            copy = copies[original] = Widget(*_PLAIN_FIELDS(original))
            copy.attributes = dict(original.attributes)
            if original is not self:
                copies[original.parent].add(copy)
            if originals is not None:
                originals[copy] = original
        return copies[self]

    @property
    def row(self) -> Widget | None:
        """The template for a list's rows that this widget is part of."""
        widget: Widget | None = self
        while widget is not None and not widget.repeats:
            widget = widget.parent
        return widget

    @property
    def text_before(self) -> Widget | None:
        """The text view that stands just before it, and so may be its label."""
        for part in islice(self.lineage(), 3):
            siblings = part.parent.children if part.parent else [part]
            if before := siblings[: siblings.index(part)][-1:]:
                return before[0] if before[0].role is Role.TEXT else None
        return None

    @property
    def root(self) -> Widget:
        return list(self.lineage())[-1]

    def walk(self) -> Iterator[Widget]:
        """This widget and all below it, in document order."""
        pending = [self]
        while pending:
            widget = pending.pop()
            yield widget
            if widget.children:
                pending += widget.children[::-1]

    def lineage(self) -> Iterator[Widget]:
        """This widget, then each one above it."""
        widget: Widget | None = self
        while widget is not None:
            yield widget
            widget = widget.parent


# All but `children` and `parent`, which come last.
_PLAIN_FIELDS = attrgetter(*(it.name for it in fields(Widget) if it.repr))


class ScreenKind(StrEnum):
    ACTIVITY = "activity"
    FRAGMENT = "fragment"
    COMPOSABLE = "composable"
    DIALOG = "dialog"
    MENU = "menu"
    DRAWER = "drawer"


CONTENT = (ScreenKind.FRAGMENT, ScreenKind.COMPOSABLE)
_OVERLAYS = (ScreenKind.DIALOG, ScreenKind.MENU, ScreenKind.DRAWER)


@dataclass(frozen=True, slots=True, order=True)
class Screen:
    """Something that a user can be looking at.

    The name is the qualified class or composable. A dialog, menu or drawer with no class of its
    own is named after the class that builds it, as in "org.notes.ListActivity#options".
    """

    name: str
    kind: ScreenKind = field(compare=False)
    place: Place | None = field(default=None, compare=False)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Screen) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def owner(self) -> str:
        """Its qualified class or composable, or the one that builds it."""
        return self.name.partition("#")[0]

    @property
    def file(self) -> str:
        """What a problem with it is filed under."""
        return self.place.file if self.place else self.name

    @property
    def short_owner(self) -> str:
        return self.owner.rpartition(".")[2]

    @property
    def part(self) -> str:
        """What tells it from its owner, as in "options". Empty if it has a class of its own."""
        return self.name.partition("#")[2]

    @property
    def is_overlay(self) -> bool:
        return self.kind in _OVERLAYS


class EffectKind(StrEnum):
    OPEN = "open"  # `screen` appears
    LEAVE = "leave"  # another app opens; `detail` is the intent's action
    CLOSE = "close"  # finish, dismiss, back or a popped back stack; `detail` is the call
    MESSAGE = "message"  # a toast, snackbar or field error; `detail` is its text
    CALL = "call"  # any other named work; `detail` is the call, as in "notes.delete"
    UNKNOWN = "unknown"  # navigation whose target could not be followed


class Effect(Struct, frozen=True):
    """One thing that a piece of code does."""

    kind: EffectKind
    place: Place
    screen: Screen | None = None
    detail: str | None = None
    depth: int = 0  # calls between the handler and the effect
    is_conditional: bool = False


class Event(StrEnum):
    TAP = "tap"
    LONG_PRESS = "long press"
    TEXT = "text"


class Handler(Struct, frozen=True):
    """The code that responds to an event on a widget."""

    place: Place  # inside the listener's body, the branch for this id, or the named method
    template: str
    owner: str  # the qualified class or file
    name: str | None = None  # the method's name, where the app chose it
    effects: tuple[Effect, ...] = ()


class TransitionKind(StrEnum):
    LAUNCH = "launch"
    RETURN = "return"


class Origin(StrEnum):
    STATIC = "static"
    OBSERVED = "observed"
    PREDICTED = "predicted"


@dataclass(frozen=True, slots=True)
class Transition:
    source: Screen
    target: Screen
    kind: TransitionKind = TransitionKind.LAUNCH
    origin: Origin = Origin.STATIC
    probability: float = 1.0
    trigger: Widget | None = field(default=None, compare=False)
    place: Place | None = None
    is_automatic: bool = False  # needs no gesture: lifecycle code, a start destination, a callback
