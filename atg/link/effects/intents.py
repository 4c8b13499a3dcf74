"""Where an intent leads."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from atg.holes import could_equal
from atg.link.code import Context, Site, Value
from atg.link.code.patterns import Pattern
from atg.link.effects import vocabulary as words
from atg.link.effects.outcomes import Outcome, opening, operands, verb
from atg.model import HOLE, EffectKind, Screen, ScreenKind
from atg.source.facts import Call, ClassLiteral, Literal, Res
from atg.source.manifest import IntentFilter

if TYPE_CHECKING:
    from atg.app import App

MAX_WRAPPERS = 4
_WEB_SCHEMES = ("http", "https", "file", "content", "geo", "tel", "mailto", "market", "sms")


class Intents:
    def __init__(self, app: App) -> None:
        self._app = app
        self._code = app.code
        self._manifest = app.project.manifest

    def outcomes(self, site: Site, context: Context) -> list[Outcome]:
        """What starting this intent, class or component does. Empty if it is not known as one."""
        found = (
            outcome
            for value in self.unwrapped(site, context)
            for outcome in (
                self.of_intent(value) if is_intent(value.site) else opening(self.named_by(value))
            )
        )
        return list(dict.fromkeys(found))

    def unwrapped(self, site: Site, context: Context, depth: int = 0) -> Iterator[Value]:
        # A link that is not written nearby is data, which would be traced through half of the app.
        is_link = site.passed_to is not None and site.passed_to.name == "parse"
        for value in (self._code.given_values if is_link else self._code.values)(site, context):
            parts = value.site.args or list(filter(None, [value.site.receiver]))
            if is_wrapper(value.site) and value.text is None and parts and depth < MAX_WRAPPERS:
                inner = parts[0] if value.site.name == "createChooser" else parts[-1]
                yield from self.unwrapped(inner, value.context, depth + 1)
            else:
                yield value

    def of_intent(self, intent: Value) -> list[Outcome]:
        arguments = [(site, intent.context) for site in intent.site.args]
        uses = self._code.flow(intent).uses

        def given(setter: Pattern) -> list[tuple[Site, Context]]:
            setting = (use for use in uses if setter.fullmatch(verb(use.site)))
            return [(site, use.context) for use in setting for site in operands(use.site)]

        aimed = self._values(arguments + given(words.AIMS_INTENT))
        targets = self.in_type_arguments(intent.site) + [s for v in aimed for s in self.named_by(v)]
        if targets:
            return [outcome._replace(intent=intent) for outcome in opening(targets)]
        first = arguments[0][0].name if arguments else ""
        has_class = len(arguments) > 1 and re.search(r"(?i)context|ctx|activity|^$", first)
        if has_class and not any(v.text for v in self._values(arguments[:1])):
            return [Outcome(EffectKind.UNKNOWN, detail="Intent")]
        actions = [self._action(v) for v in self._values(arguments[:1] + given(words.SETS_ACTION))]
        links = [self._text(v) for v in self._values(arguments[1:2] + given(words.SETS_DATA))]
        found = []
        for action in filter(None, actions):
            own = [s for link in links or [None] for s in self.answering(action, link)]
            found += opening(own) or [Outcome(EffectKind.LEAVE, detail=action)]
        return found or [Outcome(EffectKind.UNKNOWN, detail="Intent")]

    def _values(self, sites: Iterable[tuple[Site, Context]]) -> list[Value]:
        return [value for site, context in sites for value in self.unwrapped(site, context)]

    def _text(self, value: Value) -> str | None:
        if isinstance(value.node, Res):
            return self._app.project.resources.string(value.node.name)
        return value.text

    def _action(self, value: Value) -> str | None:
        name, holder = value.site.name, value.site.receiver
        if text := self._text(value):
            return text
        if not name.isupper():
            return None
        area = {"Settings": "settings", "MediaStore": "media.action"}
        prefix = area.get(holder.name if holder else "", "intent.action")
        return f"android.{prefix}.{name.removeprefix('ACTION_')}"

    def named_by(self, value: Value) -> list[Screen]:
        """The activity that a class literal or a class's name stands for."""
        if isinstance(value.node, ClassLiteral):
            return self.of_type(value.node.type, value.site)
        return self.called(value.text) if value.text and "." in value.text else []

    def in_type_arguments(self, call: Site) -> list[Screen]:
        written = call.node.type_args if isinstance(call.node, Call) else ()
        return [screen for name in written[:1] for screen in self.of_type(name, call)]

    def of_type(self, written: str, site: Site) -> list[Screen]:
        name = self._code.qualify(written, site)
        if "." in name:
            return self.called(name)
        packages = (site.unit.facts.package, *site.unit.facts.wildcards)
        return [screen for package in packages for screen in self.called(f"{package}.{name}")]

    def called(self, name: str) -> list[Screen]:
        """The activity with this name, which may be an alias's or lack its package."""
        name = name.replace("$", ".")
        if name.startswith((".", HOLE + ".")):
            names = [n for n in self._declared if n.endswith(name.lstrip(HOLE))][:1]
        else:
            names = [name]
        screens = (
            self._app.screens.of_class(declared.name)
            for declared in map(self._manifest.activity, names)
            if declared
        )
        return [screen for screen in screens if screen and screen.kind is ScreenKind.ACTIVITY]

    @cached_property
    def _declared(self) -> list[str]:
        return [*self._manifest.activities, *self._manifest.aliases]

    def filters(self, activity: str) -> list[IntentFilter]:
        """Its own filters, and those of its aliases."""
        aliases = [a for a in self._manifest.aliases.values() if a.target == activity]
        own = self._manifest.activities.get(activity)
        return [found for entry in filter(None, [own, *aliases]) for found in entry.filters]

    def answering(self, action: str, link: str | None) -> list[Screen]:
        """The app's activities that take an implicit intent which is surely meant for them."""
        return [
            screen
            for name, intent_filter in self._filters
            if any(could_equal(action, own) for own in intent_filter.actions)
            and action != HOLE
            and (is_private(action) or (link or "").startswith(own_links(intent_filter)))
            for screen in self.called(name)
        ]

    @cached_property
    def _filters(self) -> list[tuple[str, IntentFilter]]:
        return [(name, found) for name in self._manifest.activities for found in self.filters(name)]


def is_intent(site: Site) -> bool:
    """Whether a call makes a new intent, where `getIntent()` and the like find one."""
    if not isinstance(site.node, Call) or not words.MAKES_INTENT.fullmatch(site.name):
        return False
    return site.name == "Intent" or site.name.startswith("make") or bool(site.node.type_args)


def is_wrapper(site: Site) -> bool:
    """Whether it stands for what it is made from, as an app's own `Next::class.intent` does."""
    is_of_class = site.receiver is not None and isinstance(site.receiver.node, ClassLiteral)
    return bool(words.WRAPS.fullmatch(site.name)) or (is_of_class and "intent" in site.name.lower())


def is_private(action: str) -> bool:
    return not action.startswith(("android.", "com.android.", "com.google."))


def own_links(intent_filter: IntentFilter) -> tuple[str, ...]:
    """How the links begin that only this app would take."""
    schemes = [data["scheme"] for data in intent_filter.data if "scheme" in data]
    hosts = [data["host"] for data in intent_filter.data if "host" in data]
    own = (scheme for scheme in schemes if not scheme.startswith(_WEB_SCHEMES))
    return tuple(f"{s}://{host}" if host else f"{s}:" for s in own for host in hosts or [""])


def is_null(value: Value) -> bool:
    return isinstance(value.node, Literal) and value.node.value is None
