"""The calls that build a dialog or a popup, and the screen that each one stands for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from atg.link.code import ANYWHERE, Context, Site, Value
from atg.link.code.calls import is_parameter
from atg.link.screens.reading import Reader, Scope, argument_of, names, setter_name
from atg.link.screens.roster import Roster
from atg.model import Screen, ScreenKind
from atg.source.facts import CONSTRUCTOR, Call, Lambda, Method, Name, Res, simple_name

MAX_CALLERS = 60

_DIALOG = re.compile(
    r"(.*\.)?(\w*(Dialog|Picker|BottomSheet)\w*\.Builder|\w*(Dialog|Alert)Builder|\w*Dialog)"
)
_POPUP = re.compile(r"(.*\.)?\w*Popup(Menu|Window)")
_MAKER_ENDING = re.compile(rb"(?:Builder|Dialog|PopupMenu|PopupWindow)(?=\s*[(<])")
_WORD_START = re.compile(rb"\w*\Z")
_MAKING_FUNCTIONS = names("alert selector datePicker dateRangePicker")
_OWN_BUILDERS = ("onCreateDialog", "setupDialog")
_TAKE_VIEWS = names(
    "setView customView setContentView contentView setCustomTitle setAdapter setSingleChoiceItems "
    "PopupWindow ListPopupWindow"
)
_TELLING = names("setTitle title setMessage content message setItems items inflate setView")


class Overlays:
    """A helper that takes its title or message from its caller is one screen for each caller."""

    def __init__(self, reader: Reader, roster: Roster) -> None:
        self._reader = reader
        self._code = reader.code
        self._roster = roster
        self.origins: dict[Screen, Value] = {}
        self.kind_made_by = cache(self._kind_made_by)
        self._is_shared = cache(self._find_is_shared)
        self._makers = cache(self._find_makers)

    def _kind_made_by(self, call: Site) -> ScreenKind | None:
        if not isinstance(call.node, Call):
            return None
        written = call.node.constructs
        if written is None:
            return ScreenKind.DIALOG if self._is_making_function(call) else None
        if not written.endswith(("Builder", "Dialog", "Menu", "Window")):
            return None
        if cls := self._code.constructed_by(call):
            bases = self._code.library_bases(cls)
            is_builder = any(b.endswith("Builder") and _DIALOG.fullmatch(b) for b in bases)
            return ScreenKind.DIALOG if is_builder else None
        qualified = self._code.qualify(written, call)
        is_composable = qualified.startswith("androidx.compose") or (
            call.is_kotlin and ("onDismissRequest" in call.node.arg_names or _in_composable(call))
        )
        if _DIALOG.fullmatch(qualified) and not is_composable and not self._code.targets(call):
            return ScreenKind.DIALOG
        return ScreenKind.MENU if _POPUP.fullmatch(qualified) else None

    def _is_making_function(self, call: Site) -> bool:
        last = call.arg(-1)
        if call.name in ("alert", "selector"):
            is_maker = call.is_kotlin and last is not None and isinstance(last.node, Lambda)
        else:
            is_maker = call.name in _MAKING_FUNCTIONS or call.name.endswith("DialogBuilder")
        return is_maker and not self._code.targets(call)

    def may_be_in(self, file: str) -> bool:
        content = self._code.sources.contents[file]
        return any(sign in content for sign in (b"Dialog", b"Popup", b"Picker", b"alert"))

    def makers(self, scope: Scope) -> list[Site]:
        return [call for part in scope for call in self._makers(part)]

    def _find_makers(self, part: Site) -> list[Site]:
        words = _making_words(self._reader.content(part))
        return list(filter(self.kind_made_by, self._reader.calls((part,), words)))

    def near(self, site: Site) -> list[Site]:
        """The makers in the method that holds a site."""
        return self.makers((site.method,)) if site.method else []

    def claims(self, site: Site) -> bool:
        """Whether the view that is inflated or made here is probably for an overlay."""
        method = site.method
        if method is None or method.name in ("onCreateView", *_OWN_BUILDERS):
            return False
        if re.search("Dialog|Popup|Toast|Tooltip|Notification", method.name):
            return self._roster.kind_of(site.owner) is None
        call = site.passed_to if isinstance(site.node, Res) else None
        is_helper = call is not None and re.search("Dialog|Alert|Popup|^show", call.name)
        helpers = self._code.targets(call) if call and is_helper else []
        return any(map(self._builds_with_view, (method, *helpers)))

    def _builds_with_view(self, method: Site) -> bool:
        makers = [maker for maker in self.makers((method,)) if not self.is_own(maker)]
        return bool(makers) and self.takes_a_view(method)

    def takes_a_view(self, method: Site) -> bool:
        """Whether a method that builds an overlay gives it more than texts."""
        return bool(self._reader.sites((method,), _TAKE_VIEWS))

    def is_own(self, maker: Site) -> bool:
        """Whether this builds the dialog that its class stands for."""
        cls, method = maker.cls, maker.method
        if method is None or self._roster.kind_of(cls) is not ScreenKind.DIALOG:
            return False
        if self.kind_made_by(maker) is not ScreenKind.DIALOG:
            return False
        if method.name in _OWN_BUILDERS:
            return maker.within(Lambda) is None or maker is self.near(maker)[0]
        builders = tuple(self._code.methods(cls, "onCreateDialog")[:1])
        return not self.makers(builders) and bool(self._reader.calls(builders, [method.name]))

    def screen(self, maker: Site, context: Context = ANYWHERE) -> Screen | None:
        kind = self.kind_made_by(maker)
        if kind is None:
            return None
        if self.is_own(maker):
            this = context.this
            is_concrete = this is not None and maker.cls in self._code.ancestors(this)
            return self._roster.of_class(this if this and is_concrete else maker.cls)
        suffix = "dialog" if kind is ScreenKind.DIALOG else "popup"
        name = f"{maker.owner.qualified}#{suffix}:{maker.node.line}"
        place, entered = maker.place, ANYWHERE
        if (caller := self._caller(maker, context)) and self._is_shared(maker):
            name = f"{caller.owner.qualified}#{suffix}:{caller.node.line}:{maker.node.line}"
            place, entered = caller.place, self._entering(caller)
        screen = Screen(name, kind, place)
        self.origins.setdefault(screen, Value(maker, entered))
        return screen

    def screens(self, maker: Site) -> Iterator[Screen]:
        """All that a call builds: one, or one for each caller of a shared helper."""
        method = _outermost_method(maker)
        is_shared = method and not self.is_own(maker) and self._is_shared(maker)
        callers = self._code.callers(method)[:MAX_CALLERS] if method and is_shared else []
        contexts = [ANYWHERE.enter(call) for call in callers] or [ANYWHERE]
        yield from filter(None, (self.screen(maker, context) for context in contexts))

    def _caller(self, maker: Site, context: Context) -> Site | None:
        method = _outermost_method(maker)
        calls = (call for call in reversed(context.calls) if isinstance(call.node, Call))
        return next((call for call in calls if method in self._code.callees(call)), None)

    def _entering(self, caller: Site) -> Context:
        """The call, after the construction of its receiver, whose arguments may be the texts."""
        made = (value.site for value in self._code.values(self._code.receiver_of(caller)))
        constructions = [site for site in made if self._code.constructed_by(site)][:1]
        for call in constructions:
            bodies = (method.part("body") for method in self._code.targets(call))
            first = (site for body in bodies if body for site in body.children[:1])
            chained = [site for site in first if site.name in ("this", "super")]
            constructions += [site for site in chained if site not in constructions]
        return Context((*constructions, caller))

    def _find_is_shared(self, maker: Site) -> bool:
        method = _outermost_method(maker)
        if method is None or method.name.startswith("on"):
            return False
        if simple_name(self._code.type_of(method) or "").endswith("Builder"):
            return True
        setters = self._reader.setters((method,), _TELLING)
        given = (argument_of(setter) for setter in setters if setter_name(setter) in _TELLING)
        is_helper = not self._roster.stands_apart(maker.owner) or method.name == CONSTRUCTOR
        return any(self._comes_from_outside(site, is_helper) for site in given if site)

    def _comes_from_outside(self, given: Site, is_helper: bool) -> bool:
        while given.name in ("getString", "getText") and given.args:
            given = given.args[0]
        if getattr(given.node, "op", "") == "index":
            given = given.children[0]
        declared = self._code.declaration(given) if isinstance(given.node, Name) else None
        if declared is None:
            return False
        is_set_later = declared.is_field and is_helper and not declared.part("value")
        return is_parameter(declared) or is_set_later


@lru_cache(maxsize=256)
def _making_words(content: bytes) -> tuple[str, ...]:
    words = dict.fromkeys(_MAKING_FUNCTIONS)
    for ending in _MAKER_ENDING.finditer(content):
        start = _WORD_START.search(content, max(ending.start() - 60, 0), ending.start())
        words[((start[0] if start else b"") + ending[0]).decode()] = None
    words.pop("StringBuilder", None)
    return tuple(words)


def _outermost_method(site: Site) -> Site | None:
    """The member of a named class that holds a site, whatever listeners lie between."""
    methods = (above for above in site.lineage() if isinstance(above.node, Method))
    return next((m for m in methods if m.parent and (m.parent.name or not m.parent.parent)), None)


def _in_composable(site: Site) -> bool:
    return site.method is not None and site.method.annotation("Composable") is not None
