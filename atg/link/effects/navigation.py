"""Recognising the calls that move between screens or speak to the user."""

from __future__ import annotations

from functools import cache, cached_property
from typing import TYPE_CHECKING

from atg.link.code import Context, Site, Value
from atg.link.effects import vocabulary as words
from atg.link.effects.destinations import Destinations
from atg.link.effects.intents import Intents, is_null
from atg.link.effects.outcomes import Outcome, opening, operands, verb
from atg.link.effects.routes import Routes
from atg.link.screens.reading import target_of
from atg.model import EffectKind, Screen, ScreenKind
from atg.source.facts import Call, ClassLiteral, Lambda, Res

if TYPE_CHECKING:
    from atg.app import App

MAX_FILES = 20  # a class with no file of its own is not named by more


class Navigation:
    def __init__(self, app: App) -> None:
        self._app = app
        self._code = app.code
        self.intents = Intents(app)
        self.destinations = Destinations(app)
        self.routes = Routes(app)
        self._may_be_screen = cache(self._is_named_like_screen)

    def outcomes(self, use: Site, context: Context) -> list[Outcome]:
        """What a call or an assignment does by itself, without looking into the app's methods."""
        name = verb(use)
        if words.CLOSES.fullmatch(name):
            return self._closing(use)
        if self.starts(use) and not words.ATTACHES.fullmatch(name):
            return self._starting(use, context)
        if name in words.OPENS_POPUP and not self._code.targets(use):
            return opening(self._popups(use, context, words.OPENS_POPUP[name]))
        is_snackbar = name == "make" and "Snack" in _name_of(use.receiver)
        if words.NAVIGATES.fullmatch(name) and not self._code.targets(use):
            return self.navigating(use, context) or [Outcome(EffectKind.UNKNOWN, detail=name)]
        if (is_snackbar or words.SAYS.fullmatch(name)) and not self._code.targets(use):
            return self._saying(use, context)
        if name in words.LEAVES and not self._code.targets(use):
            return [Outcome(EffectKind.LEAVE, detail=words.LEAVES[name])]
        if words.TURNS_PAGE.fullmatch(name) and operands(use):
            return [Outcome(EffectKind.UNKNOWN, detail=name)]
        if self.is_fired(use, context):
            return [Outcome(EffectKind.UNKNOWN, detail="PendingIntent")]
        if name == "add" and words.BACK_STACK.fullmatch(_name_of(use.receiver)):
            return self.navigating(use, context) or [Outcome(EffectKind.UNKNOWN, detail=name)]
        if words.PLACES_FRAGMENT.fullmatch(name):
            return self._placing(use, context)
        return opening(self.made_by(use, context))

    def is_fired(self, pending: Site, context: Context) -> bool:
        """Whether a call makes a PendingIntent whose activity may come up by itself, some time."""
        is_getter = pending.name == "getActivity"
        if not (is_getter and _name_of(pending.receiver).startswith("PendingIntent")):
            return False
        users = (it.site.parent for it in self._code.flow(Value(pending, context)).holders)
        return any(words.FIRES.fullmatch(it.name) for it in users if it)

    def attached(self, use: Site, context: Context) -> list[Outcome]:
        """What a tap does on the setting or menu item to which this gives an intent."""
        is_attaching = words.ATTACHES.fullmatch(verb(use)) and self.starts(use)
        return self._starting(use, context) if is_attaching else []

    def showing(self, use: Site, context: Context) -> list[Outcome]:
        """Of a call's outcomes, the fragments that it makes or places."""
        if use.name != "show" and words.PLACES_FRAGMENT.fullmatch(use.name):
            return self._placing(use, context)
        return opening(self._of_class(use))

    def starts(self, use: Site) -> bool:
        """Whether a call may start the activity that an argument or a type argument names."""
        name = verb(use)
        if words.STARTS_ACTIVITY.fullmatch(name):
            # The app's own method of that name is followed like any other.
            return all(map(_overrides, self._code.targets(use)))
        if getattr(use.node, "type_args", ()) and words.STARTS_TYPE.fullmatch(name):
            return bool(self.intents.in_type_arguments(use))
        if words.KEEPS.fullmatch(name) or not words.MAY_START.fullmatch(name):
            return False
        if words.ATTACHES.fullmatch(name):
            return self._is_attached(use)
        return isinstance(use.node, Call) and not self._code.targets(use)

    def _is_attached(self, use: Site) -> bool:
        """Whether an intent is given to a widget, and not kept as a variable or an activity's."""
        target = target_of(use)
        if self._code.targets(use) or self._code.declaration(target):
            return False
        if any("Shortcut" in site.name for site in _surroundings(target)):
            return False
        is_extension = target.method and getattr(target.method.node, "extends", None)
        return bool(self._code.receiver_of(target) or is_extension)

    def _starting(self, call: Site, context: Context) -> list[Outcome]:
        found = opening(self.intents.in_type_arguments(call) + self.library_activities(call))
        given = [site for site in operands(call) if not isinstance(site.node, Lambda)]
        for site in given[:3]:
            found = found or self.intents.outcomes(site, context)
        if call.name == "launch" and given and not found:
            return self._contracted(call, context)
        if words.STARTS_ACTIVITY.fullmatch(call.name):
            return found or [Outcome(EffectKind.UNKNOWN, detail=call.name)]
        return found or opening(self._popups(call, context, popup_opened_by(call)))

    def library_activities(self, call: Site) -> list[Screen]:
        """A library's activity that the manifest declares, by the name of its helper."""
        named = self._by_helper.get(call.name, ())
        return [s for n in named if not self._code.class_named(n) for s in self.intents.called(n)]

    @cached_property
    def _by_helper(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for activity in self._app.project.manifest.activities:
            for helper in helper_names(activity):
                found.setdefault(helper, []).append(activity)
        return found

    def _contracted(self, launch: Site, context: Context) -> list[Outcome]:
        """What a result launcher does, by its contract."""
        found = []
        for launcher in self._code.values(launch.receiver, context):
            if not words.REGISTERS_LAUNCHER.fullmatch(launcher.site.name):
                continue
            for contract in self._code.values(launcher.site.arg(0, "contract"), launcher.context):
                cls = contract.site.part("body") or self._code.class_of(contract.site)
                for method in self._code.methods(cls, "createIntent")[:1] if cls else []:
                    found += self.intents.outcomes(method, context)
                if action := words.CONTRACTS.get(contract.site.name):
                    found.append(Outcome(EffectKind.LEAVE, detail=action))
            found = found or [Outcome(EffectKind.UNKNOWN, detail=launch.name)]
        return found

    def _closing(self, call: Site) -> list[Outcome]:
        holder = _name_of(call.receiver)
        if not isinstance(call.node, Call) or words.NOT_A_SCREEN.fullmatch(holder):
            return []
        if not all(map(_overrides, self._code.targets(call))):
            return []
        return [Outcome(EffectKind.CLOSE, detail=call.name)]

    def navigating(self, call: Site, context: Context) -> list[Outcome]:
        """Where `navigate` goes, in a Navigation graph or by a Compose route."""
        given = call.arg(0, "route") or call.arg(None, "resId") or call.arg(None, "directions")
        found = []
        for value in self._code.values(given, context) if self.destinations.graphs else []:
            for way in self.destinations.reached_by(value):
                screen = self.destinations.screen(way)
                found += opening([screen]) if screen else []
                found += [] if way else [Outcome(EffectKind.CLOSE, detail="popBackStack")]
        return list(dict.fromkeys(found)) or opening(self.routes.reached_by(given, context))

    def made_by(self, call: Site, context: Context) -> list[Screen]:
        """The fragment, dialog or menu that a call makes, which is taken as showing it."""
        built = self._app.screens.of_site(call, context)
        is_overlay = built and built.is_overlay
        return [built] if built and is_overlay else self._of_class(call)

    def _of_class(self, call: Site) -> list[Screen]:
        is_new = getattr(call.node, "constructs", None) and self._may_be_screen(call.name)
        return self._of_type(getattr(call.node, "constructs", ""), call) if is_new else []

    def _is_named_like_screen(self, name: str) -> bool:
        """Whether some file declares such a class with a base that a screen may have."""
        files = self._code.files_naming(name)
        own = [file for file in files if file.rpartition(".")[0].endswith("/" + name)]
        return bool(self._code.sources.showing(name, _declares_screen, own or files[:MAX_FILES]))

    def _placing(self, call: Site, context: Context) -> list[Outcome]:
        """A fragment or dialog that is shown here, wherever it was made."""
        in_transaction = any(words.TRANSACTION.fullmatch(s.name) for s in _surroundings(call))
        if not in_transaction and call.name in ("add", "replace", "attach"):
            return []
        if self._code.targets(call):
            return []
        given = [call.receiver] if call.name == "show" and not in_transaction else call.args[:2]
        values = (value for site in given for value in self._code.values(site, context))
        written = call.node.type_args if isinstance(call.node, Call) else ()
        screens = [screen for name in written for screen in self._of_type(name, call)]
        screens += [screen for value in values for screen in self.fragments_in(value)]
        if screens or call.name != "replace":
            return opening(screens or self.made_by(call, context))
        return [Outcome(EffectKind.UNKNOWN, detail=call.name)]

    def fragments_in(self, value: Value) -> list[Screen]:
        if isinstance(value.node, ClassLiteral):
            return self._of_type(value.node.type, value.site)
        if value.text:
            return self._of_type(value.text, value.site) if "." in value.text else []
        return self.made_by(value.site, value.context) if isinstance(value.node, Call) else []

    def _of_type(self, written: str, site: Site) -> list[Screen]:
        cls = self._code.find_class(written, site)
        screen = cls and self._app.screens.of_class(cls)
        return [screen] if screen and screen.kind is not ScreenKind.ACTIVITY else []

    def _popups(self, call: Site, context: Context, suffix: str | None) -> list[Screen]:
        if suffix is None:
            return []
        screens = self._app.screens
        own = context.this and screens.of_class(context.this)
        holders = [own] if own else screens.around(call)
        holders += [host for holder in holders for host in self._app.graph.hosts(holder)]
        return [p for holder in holders for p in screens.popups(holder) if p.name.endswith(suffix)]

    def _saying(self, use: Site, context: Context) -> list[Outcome]:
        if use.name == "error":
            return []
        given = operands(use)[1:2] if use.name.startswith("make") else operands(use)[:2]
        values = [value for site in given for value in self._code.given_values(site, context)]
        if values and all(map(is_null, values)):
            return []
        resources = self._app.project.resources
        texts = [
            resources.string(v.node.name) if isinstance(v.node, Res) else v.text for v in values
        ]
        known = [*dict.fromkeys(filter(None, texts))][:3]
        return [Outcome(EffectKind.MESSAGE, detail=t) for t in known] or [
            Outcome(EffectKind.MESSAGE)
        ]


def _declares_screen(content: bytes, start: int, end: int) -> object:
    is_class = content[max(start - 20, 0) : start].rstrip().endswith(b"class")
    return is_class and words.SCREEN_BASE.match(content, end)


def popup_opened_by(call: Site) -> str | None:
    """How the name of that popup ends."""
    is_drawer = call.name == "open" and "drawer" in _name_of(call.receiver).lower()
    return "#drawer" if is_drawer else words.OPENS_POPUP.get(call.name)


def helper_names(activity: str) -> tuple[str, ...]:
    name = activity.rpartition(".")[2]
    return f"start{name}", f"launch{name}", f"open{name}"


def _name_of(site: Site | None) -> str:
    return site.name if site else ""


def _overrides(method: Site) -> bool:
    return "override" in method.modifiers or method.annotation("Override") is not None


def _surroundings(call: Site) -> list[Site]:
    """The chain that a call is part of, and that of the call whose lambda holds it."""
    block = call.within(Lambda)
    found = []
    for start in (call.receiver, block and not call.receiver and block.passed_to):
        site = start or None
        while site:
            found.append(site)
            site = site.receiver
    return found
