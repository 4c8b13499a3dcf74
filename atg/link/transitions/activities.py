"""The code that starts an activity, found by following each mention of it forward."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from atg.link.code import Context, Site, Value, glance
from atg.link.effects import vocabulary as words
from atg.link.effects.intents import is_intent, is_private, is_wrapper, own_links
from atg.link.effects.navigation import helper_names
from atg.link.effects.outcomes import operands, verb
from atg.link.screens.reading import target_of
from atg.link.transitions.links import Opening
from atg.model import HOLE, Screen
from atg.source.facts import Assign, Call, ClassLiteral, Lambda, Literal, Return

if TYPE_CHECKING:
    from atg.app import App

MAX_CARRIERS = 150  # for one mention


class ActivityOpenings:
    def __init__(self, app: App) -> None:
        self._app = app
        self._code = app.code
        self._navigation = app.effects.navigation
        self._intents = self._navigation.intents

    def of(self, activity: Screen) -> Iterator[Opening]:
        for mention in self._mentions(activity):
            if isinstance(mention.node, Call) and self._navigation.starts(mention):
                yield Opening((mention,))
            else:
                yield from self._followed(mention)
        for mention in self._implicit_mentions(activity):
            for opening in self._followed(mention):
                outcomes = self._intents.of_intent(Value(opening.made)) if opening.made else []
                if any(outcome.screen in (activity, None) for outcome in outcomes):
                    yield opening
        yield from self._listings(activity)
        if not self._code.class_named(activity.name):
            calls = self._code.calls(*helper_names(activity.name))
            yield from (Opening((call,)) for call in calls if self._navigation.starts(call))

    def _mentions(self, activity: Screen) -> Iterator[Site]:
        aliases = self._app.project.manifest.aliases.values()
        names = [activity.name, *(alias.name for alias in aliases if alias.target == activity.name)]
        for word in dict.fromkeys(name.rpartition(".")[2] for name in names):
            for site in self._code.sites(word, None, glance.is_given_as_class):
                if isinstance(site.node, (ClassLiteral, Literal)):
                    is_tested = getattr(site.parent and site.parent.node, "op", "").endswith("is")
                    named = [] if is_tested else self._intents.named_by(Value(site))
                elif words.STARTS_TYPE.fullmatch(site.name) or is_intent(site):
                    named = self._intents.in_type_arguments(site)
                else:
                    continue
                if activity in named:
                    yield site

    def _implicit_mentions(self, activity: Screen) -> Iterator[Site]:
        """The strings that name an action or a link of its own."""
        for intent_filter in self._intents.filters(activity.name):
            actions = [action.rpartition(HOLE)[2] for action in intent_filter.actions]
            for text in (*filter(is_private, actions), *own_links(intent_filter)):
                yield from self._strings(text)

    def _strings(self, text: str) -> Iterator[Site]:
        """The literals that end with an action or category, or that start with a link."""
        word = "".join(re.findall(r"\w+", text)[-1:])
        files = [f for f in self._code.files_naming(text) if self._code.sources.holds(f, text)]
        for site in self._code.sites(word, files):
            own = Value(site).text or ""
            if own.startswith(text) if ":" in text else own.endswith(text):
                yield site

    def _listings(self, activity: Screen) -> Iterator[Opening]:
        """The code that asks the package manager for all activities of the app's own category."""
        filters = self._intents.filters(activity.name)
        entries = (found for found in filters if "android.intent.action.MAIN" in found.actions)
        categories = (name for found in entries for name in found.categories)
        for category in dict.fromkeys(filter(is_private, categories)):
            holders = (h.site for s in self._strings(category) for h in self._code.flow(s).holders)
            for method in filter(None, (site.method for site in holders)):
                queries = self._code.sites_under(method, "queryIntentActivities")
                yield from (Opening((query,)) for query in queries)

    def is_fired(self, activity: Screen) -> bool:
        """Whether a PendingIntent for it may fire with no tap."""
        takers = (it for mention in self._mentions(activity) for it in self._takers(mention))
        return any(self._navigation.is_fired(use, given.context) for use, given, _ in takers)

    def _followed(self, mention: Site) -> Iterator[Opening]:
        """The calls that start what is named here. Failing that, a library call that takes it."""
        found: list[Opening] = []
        lost: list[Opening] = []
        is_kept = False
        for use, given, made in self._takers(mention):
            path = (*given.context.calls, use)
            opening = Opening(path, self._family(mention, path[0]), made)
            if self._navigation.starts(use):
                found.append(opening)
            elif words.KEEPS.fullmatch(verb(use)):
                is_kept = True
            elif made and given.site.passed_to and not self._code.targets(use):
                lost.append(opening)
        yield from found or ([] if is_kept else lost[:1])

    def _takers(self, mention: Site) -> Iterator[tuple[Site, Value, Site | None]]:
        """Each use of what is named here, with what it is given and the intent that is made."""
        carriers: list[tuple[Value, Site | None]] = [(Value(mention), None)]
        for carrier, made in carriers:
            made = carrier.site if is_intent(carrier.site) else made
            for holder in self._code.flow(carrier).holders:
                if use := self._use_of(holder.site):
                    yield use, holder, made
                for further in self._carrying(holder, use):
                    is_new = all(further != known for known, _ in carriers)
                    if is_new and len(carriers) < MAX_CARRIERS:
                        carriers.append((further, made))

    def _use_of(self, holder: Site) -> Site | None:
        """The call or assignment that takes a value, or the call that is made on it."""
        parent = holder.parent
        if parent is None or not isinstance(parent.node, (Call, Assign)):
            return None
        is_extended = parent.receiver is holder and words.MAY_START.fullmatch(parent.name)
        return parent if holder in operands(parent) or is_extended else None

    def _carrying(self, holder: Value, use: Site | None) -> Iterator[Value]:
        """The further values that lead to the same activity as this one."""
        site, context = holder.site, holder.context
        parent = site.parent
        if parent is None:
            return
        is_joined = getattr(parent.node, "op", "") in ("+", "template", "array")
        if is_joined or is_wrapper(parent) or (use and is_intent(use)):
            yield Value(parent, context)
        elif use and any(setter.fullmatch(verb(use)) for setter in _SETTERS):
            target = self._code.receiver_of(target_of(use))
            made = [v for v in self._code.values(target, context) if is_intent(v.site)]
            yield from made or self._code.values(target, context)[:1]
        elif use and site.passed_to:
            yield from self._lambda_parameters(site, use, context)
        elif isinstance(parent.node, Return) and parent.method and not context.calls:
            # A factory has any number of callers, and each of them gets this target.
            yield from map(Value, self._code.callers(parent.method))

    def _lambda_parameters(self, argument: Site, call: Site, context: Context) -> Iterator[Value]:
        functions = self._code.invoked(call, context)
        if words.CALLS_BACK.fullmatch(call.name) and not functions:
            functions = self._code.values(call.receiver, context)
        position = call.args.index(argument)
        for function in (f.site for f in functions if isinstance(f.node, Lambda)):
            for parameter in (function.parts("params") or [function])[position : position + 1]:
                uses = self._code.references(parameter)
                yield from (Value(use, context.enter(call)) for use in uses)

    def _family(self, mention: Site, start: Site) -> Site | None:
        cls = mention.owner
        return cls if start.owner in self._code.ancestors(cls)[1:] else None


_SETTERS = (words.AIMS_INTENT, words.SETS_ACTION, words.SETS_DATA)
