"""What the walk found about a step, in words."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from atg.catalog.widgets import ids_of
from atg.model import HOLE, Effect, EffectKind, Handler, Role, Screen, ScreenKind, Widget
from intention.locators import clues
from intention.model import Step

from . import lexicon
from .grammar import (
    Words,
    command_in,
    is_english,
    meaningful,
    tidy,
    without,
)
from .labels import LABEL_WORDS, described, own_label
from .places import Titles, place_name, screen_words, thing_in
from .sentence import Sentence
from .trust import is_arbitrary, is_stray

Guesser = Callable[[Handler], Words]  # what a model reads in a handler's code

_OWN_BUSINESS = frozenset({Role.LIST, Role.PAGER, Role.TOOLBAR, Role.WEB})
_CONTROLS = frozenset({Role.MENU_ITEM, Role.PREFERENCE, Role.TAB})
_FINDING = frozenset({"find", "get", "locate", "safe", "to", "and", "try", "if", "present", "for"})
_SAYING_NOTHING = lexicon.MOVING_VERBS | lexicon.SMALL_WORDS | {"keys", "send", "step"}
_ROW_NOISE = frozenset(
    {"adapter", "cursor", "data", "row", "cell", "card", "holder", "entry", "line", "description"}
)


def _is_users(thing: Words) -> bool:
    return lexicon.CODE_NOUNS.isdisjoint(thing) and not set(thing[-1:]) & lexicon.PREPOSITIONS


@dataclass
class Evidence:
    step: Step
    titles: Titles
    opener: Sentence | None  # what was said of the step that brought up this screen
    query: str | None  # what the test has just searched for
    previous: Sentence | None  # what was said of the last step that acted
    is_lost: bool  # the step's screen is a guess, and so is where it leads
    guesser: Guesser | None = None

    @cached_property
    def widget(self) -> Widget | None:
        """The step's widget, unless nothing about it fits the locator."""
        return None if is_stray(self.step) or is_arbitrary(self.step) else self.step.widget

    @cached_property
    def control(self) -> Widget | None:
        """The widget that takes the gesture: the menu item, not the text view inside it."""
        widget = self.widget
        if widget is None or widget.role not in (Role.TEXT, Role.IMAGE, Role.CONTAINER):
            return widget
        return next((w for w in widget.lineage() if w.role in _CONTROLS), widget)

    @property
    def role(self) -> Role | None:
        return self.control.role if self.control else None

    @cached_property
    def row(self) -> Widget | None:
        return self.widget.row if self.widget else None

    @cached_property
    def label(self) -> str | None:
        """What the user reads on the widget."""
        asked = self.step.text
        if self._is_description:
            asked = described(asked)
        if text := tidy(asked):
            return text
        if self.widget and HOLE in (self.widget.id or "") and not self._is_id_known(self.widget):
            return None  # one of many widgets that share a template, and only the id says which
        if (
            self.row
            and self.role is Role.TEXT
            and self.step.position is not None
            and self.widget
            and self.widget.position is None
        ):
            return None  # a row's text in the layout is only a sample
        label = next(filter(None, map(own_label, self._labelling())), None)
        is_symbol = label is not None and len(label) <= 2 and label.lower() not in ("ok", "no")
        return None if is_symbol and self.id_words and not (label or "").isdigit() else label

    @property
    def _is_description(self) -> bool:
        locator, asked = self.step.operation.locator, self.step.text
        return bool(asked and locator and asked in clues(locator).descriptions)

    def _is_id_known(self, widget: Widget) -> bool:
        return not set(self._asked_ids).isdisjoint(ids_of(widget))

    @cached_property
    def _asked_ids(self) -> list[str]:
        locator = self.step.operation.locator
        return [name.rpartition("/")[2] for name in clues(locator).ids[:1]] if locator else []

    def _labelling(self) -> Iterator[Widget]:
        widget, control = self.widget, self.control
        if widget is None or control is None:
            return
        yield widget
        if widget.role not in _OWN_BUSINESS:
            inside = list(control.walk())
            if len(inside) <= LABEL_WORDS or control.role in _CONTROLS:
                yield from (w for w in inside if w.role is not Role.IMAGE)
                yield from inside

    @cached_property
    def neighbour_label(self) -> str | None:
        """The text that stands just before an unlabelled widget."""
        before = self.widget.text_before if self.widget else None
        return own_label(before) if before else None

    @cached_property
    def ids(self) -> list[str]:
        widgets = filter(None, (self.control, self.widget))
        names = [*(name for w in widgets for name in (w.key, w.id)), *self._asked_ids]
        names += [self.step.text] * (self._is_description and not described(self.step.text))
        return [name for name in names if name and HOLE not in name]

    @cached_property
    def id_words(self) -> Words:
        return next(filter(None, map(meaningful, self.ids)), ())

    @cached_property
    def icon_words(self) -> Words:
        icon = self.widget.icon if self.widget else None
        return without(meaningful(icon), lexicon.ICON_NOISE)

    @cached_property
    def locator_words(self) -> Words:
        """The suite's own name for the widget."""
        locator = self.step.operation.locator
        return without(meaningful(locator.name if locator else None), ("get", "find"))

    @cached_property
    def call_words(self) -> Words:
        """The innermost name in the suite that says more than "click"."""
        for call in reversed(self.step.operation.calls):
            words = meaningful(call.name)
            if words[:1] and words[0] in lexicon.GESTURE_VERBS | {"wait", "find"}:
                words = without(words, lexicon.GESTURE_VERBS | _FINDING | {"wait"})
            if without(words, _SAYING_NOTHING):
                return words
        return ()

    @cached_property
    def handler_commands(self) -> list[Words]:
        """What the handler's name and its own calls say that it does."""
        handler = self.step.handler
        if handler is None:
            return []
        calls = [e.detail or "" for e in self.effects(EffectKind.CALL) if not e.depth]
        names = [handler.name or "", *(call.rpartition(".")[2] for call in calls)]
        found = (command_in(without(meaningful(name), ("on",))) for name in names)
        changes = (words for words in found if words and words[0] in lexicon.CHANGING_VERBS)
        return [words for words in changes if is_english(words) and _is_users(words[1:])]

    def effects(self, kind: EffectKind) -> list[Effect]:
        return [e for e in self.step.handler.effects if e.kind is kind] if self.step.handler else []

    @cached_property
    def subject(self) -> Words:
        """The thing that the screen is about: "note" on EditNoteFragment."""
        step = None if self.is_lost else self.step
        while step and step.screen:
            if not step.screen.is_overlay or not step.screen.part:
                return thing_in(screen_words(step.screen))
            step = step.opener
        return ()

    @cached_property
    def row_noun(self) -> Words:
        """What one row of the list stands for."""
        row = self.row
        adapter = row.attributes.get("adapter", "").rpartition(".")[2] if row else ""
        names = [adapter, (row.resource or "").partition("/")[2]] if row else []
        nouns = (thing_in(without(meaningful(name), _ROW_NOISE)) for name in names)
        return next(filter(None, nouns), self.subject)

    @property
    def row_kind(self) -> str:
        """The same as a sentence would say it. Empty if it is not known."""
        noun = ("search", "result") if self.query else self.row_noun
        return " ".join((*noun, "item") if lexicon.COLLECTIONS.intersection(noun[-1:]) else noun)

    def name(self, screen: Screen | None) -> str | None:
        """A screen as a sentence would name it."""
        return place_name(screen, self.title(screen)) if screen and not self.is_lost else None

    def title(self, screen: Screen | None) -> str | None:
        title = self.titles(screen) if screen else None
        return tidy(title) if title and HOLE not in title else None

    @property
    def here(self) -> str | None:
        """The screen that the step is on, seen past a menu."""
        step = self.step
        while step.screen and step.screen.kind is ScreenKind.MENU and step.opener:
            step = step.opener
        return self.name(step.screen)

    @property
    def at(self) -> str | None:
        """Where the step is, as the end of a sentence."""
        is_inside = self.here and self.here.endswith(("dialog", "menu", "drawer"))
        return self.here and f"{'in' if is_inside else 'on'} {self.here}"

    @property
    def destination(self) -> str | None:
        return self.name(self.step.shows)

    @property
    def in_dialog(self) -> bool:
        return self.step.screen is not None and self.step.screen.kind is ScreenKind.DIALOG

    @property
    def menu(self) -> str | None:
        """The menu or drawer that the widget is in."""
        opener = self.step.opener
        screens = (self.step.screen, opener.shows if opener else None)
        kinds = (ScreenKind.MENU, ScreenKind.DRAWER)
        return self.name(next((it for it in screens if it and it.kind in kinds), None))

    @property
    def outcome(self) -> str | None:
        """Where the step leads, as the end of a sentence."""
        if self.destination in (None, self.here):
            return None
        if not self.step.goes_back:
            return f", which opens {self.destination}"
        left = self.step.screen
        return None if left is None or left.is_overlay else f"and return to {self.destination}"
