"""The operations of one test, as the evaluator meets them."""

from __future__ import annotations

import dataclasses
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from atg.model import Place
from intention.model import Action, Call, Expectation, Locator, Operation
from intention.scripts import naming
from intention.scripts.entries import SHOWN, Entry, blend, is_same
from intention.scripts.values import (
    Claims,
    Element,
    Elements,
    Found,
    Module,
    Reading,
    Text,
    text_of,
)

_place = lru_cache(maxsize=4096)(Place)


class Trace(Struct):
    entries: list[Entry] = []
    line: int = 0
    module: Module | None = None  # where the evaluator is now
    module_line: int = 0
    calls: tuple[Call, ...] = ()
    moment: int = 0  # how many actions there have been
    in_webview: bool = False
    has_switched: bool = False  # its context
    capabilities: dict[str, str] = {}
    sessions: int = 0
    is_lazy: bool = False  # a session is started only if there is none yet
    is_foreign: bool = False  # drives a desktop browser or an iOS device
    unfollowed: tuple[int, ...] = ()

    def __len__(self) -> int:
        return len(self.entries)

    def act(
        self,
        action: Action,
        api: str,
        target: Found | None = None,
        content: object = None,
        package: str | None = None,
    ) -> None:
        text = None if content is None else text_of(content)
        operation = self._operation(action, target, api, None, text, package)
        self._use(target)
        self.moment += 1
        self.entries.append(Entry(operation))

    def look_up(self, found: Found) -> Found:
        """Note a search that fails the test if it finds nothing, and return what it finds."""
        if found.locator is None:
            return found
        if isinstance(found, Elements) or (isinstance(found, Element) and found.is_lazy):
            found = type(found)(found.locator, found.apis)  # other steps share the original
        self._use(found)
        operation = self._operation(Action.CHECK, found, expectation=SHOWN)
        found.lookup = Entry(operation, found, is_lookup=True)
        self.entries.append(found.lookup)
        return found

    def read(self, source: Found | None, subject: str) -> Reading:
        if isinstance(source, Element) and source.is_lazy:
            source = self.look_up(source)
        return Reading(source, Expectation(subject), self.moment)

    def check(self, claim: Reading | Claims | None) -> None:
        if claim is None:
            return
        readings = claim.readings if isinstance(claim, Claims) else (claim,)
        for reading in readings:
            # What was read before the last action need not be on the screen any more.
            is_old = reading.moment not in {None, self.moment}
            if not is_old:
                self._use(reading.source)
            is_choice = isinstance(claim, Claims) and not claim.needs_all
            operation = self._operation(Action.CHECK, reading.source, None, reading.expectation)
            operation = replace(operation, is_alternative=True) if is_choice else operation
            self.entries.append(Entry(operation, reading.source, doubts=int(is_old or is_choice)))

    def lose_track(self) -> None:
        self.unfollowed += (self.line,)

    def doubt(self, start: int, end: int | None = None, by: int = 1) -> None:
        for entry in self.entries[start:end]:
            entry.doubts = max(entry.doubts + by, 0)

    def doubt_lookups(self, start: int) -> None:
        for entry in self.entries[start:]:
            entry.doubts += entry.is_lookup

    def allow_empty(self, source: object, start: int) -> None:
        """The entries since `start` are a loop's over a list, which may have no members."""
        if not isinstance(source, Elements) or self._is_required(source, start):
            return
        for entry in self.entries[start:]:
            # A member that is sought by its text has a locator of its own, and is counted on.
            if (locator := entry.operation.locator) and locator == source.locator:
                locator = dataclasses.replace(locator, may_miss=True)
                entry.operation, entry.found = replace(entry.operation, locator=locator), None

    def _is_required(self, members: Elements, end: int) -> bool:
        """Whether a wait or an assertion has already asked for them."""
        checks = (
            it.operation for it in self.entries[:end] if it.found is members and not it.doubts
        )
        return members.lookup is not None or any(not it.may_not_happen for it in checks)

    def has_actions(self, start: int, end: int | None = None) -> bool:
        return any(entry.acts for entry in self.entries[start:end])

    def expect_failure(self, start: int) -> None:
        """The code since `start` is meant to raise, so its last search is meant to fail."""
        self.doubt(start)
        searches = [e for e in self.entries[start:] if e.operation.locator and not e.is_dropped]
        if searches and not searches[-1].acts:
            last = searches[-1]
            last.operation = replace(last.operation, expectation=Expectation(is_negated=True))
            last.is_lookup, last.doubts = False, 0

    def drop_repeats(self, start: int, middle: int, end: int | None, *, is_fallback: bool) -> None:
        """Of two alternative runs of entries, drop from the second what the first already does."""
        first = [entry for entry in self.entries[start:middle] if not entry.is_dropped]
        for entry in self.entries[middle:end]:
            twin = next((e for e in first if is_same(e.operation, entry.operation)), None)
            if twin and not entry.is_dropped and twin.is_lookup == entry.is_lookup:
                twin.doubts = min(twin.doubts, max(entry.doubts - 1, 0))
                entry.is_dropped = True
                # A client call that only one alternative makes is not needed for the step.
                needed = tuple(it for it in twin.operation.apis if it in entry.operation.apis)
                twin.operation = replace(twin.operation, apis=needed)
            elif is_fallback:
                entry.is_dropped |= any(
                    e.operation.action is entry.operation.action or (e.acts and entry.is_lookup)
                    for e in first
                )

    def fold_pass(self, start: int, middle: int) -> None:
        """Count a loop's body once: drop its second pass, leaving holes where the two differ."""
        first, second = self.entries[start:middle], self.entries[middle:]
        del self.entries[middle:]
        if len(first) != len(second):
            first, second = [e for e in first if e.acts], [e for e in second if e.acts]
        for entry, other in zip(first, second, strict=False):
            if blended := blend(entry.operation, other.operation):
                entry.operation, entry.found = blended, None
            else:  # the first pass is told, and the others may lead anywhere
                self.lose_track()

    def mark_secret(self, start: int) -> None:
        """A function named after a secret, which types one text, types that secret."""
        typed = [e for e in self.entries[start:] if e.operation.action is Action.TYPE]
        if len(typed) == 1 and not naming.is_public(typed[0].operation.content_name or ""):
            typed[0].operation = replace(typed[0].operation, is_secret=True)

    def _use(self, found: Found | None) -> None:
        if found and found.lookup and found.lookup.is_lookup:
            found.lookup.is_dropped = True

    def _operation(
        self,
        action: Action,
        target: Found | None,
        api: str | None = None,
        expectation: Expectation | None = None,
        text: Text | None = None,
        package: str | None = None,
    ) -> Operation:
        locator = target.locator if target else None
        return Operation(
            action,
            self.line,
            locator,
            content=None if text is None else str(text),
            content_name=text.name if text else None,
            is_secret=action is Action.TYPE and _is_secret(text, target),
            in_webview=self.in_webview and not (locator and is_native_locator(locator)),
            expectation=expectation,
            calls=self.calls,
            apis=(*(target.apis if target else ()), *([api] if api else ())),
            place=_place(self.module.file, self.module_line) if self.module else None,
            package=package,
        )


def is_native_locator(locator: Locator) -> bool:
    is_named = ":id/" in locator.selector or "android.widget." in locator.selector
    return is_named or locator.by in {"uiautomator", "accessibility id"}


def _is_secret(text: Text | None, target: Found | None) -> bool:
    locator = target.locator if isinstance(target, Element) else None
    names = [locator.name or "", locator.selector.rpartition(":id/")[2]] if locator else []
    return (text is not None and text.is_secret) or any(map(naming.is_secret, names))
