"""The tree of an activity, fragment or dialog class."""

from __future__ import annotations

import re
from collections.abc import Iterator

from atg.catalog import part, template
from atg.inflate.views import hidden
from atg.link.code import Context, Site
from atg.link.screens.chrome import Chrome
from atg.link.screens.dialogs import Dialogs
from atg.link.screens.draft import Draft, container, with_role
from atg.link.screens.furnishing import Furnisher
from atg.link.screens.reading import Reader, Scope, Use, is_self, setter_name
from atg.link.screens.roster import Roster
from atg.link.screens.stock import add_stock_popups
from atg.model import Role, Screen, ScreenKind, Widget
from atg.source.facts import CONSTRUCTOR, Return

_FOR_SETTINGS = re.compile(r"(Preference|Settings)\w*(Activity|Fragment|Controller)")
_LOADS_HEADERS = "loadHeadersFromResource"
_PREFERENCE_LOADERS = ("addPreferencesFromResource", "setPreferencesFromResource", _LOADS_HEADERS)


class Pages:
    def __init__(
        self, reader: Reader, roster: Roster, furnisher: Furnisher, dialogs: Dialogs
    ) -> None:
        self._reader = reader
        self._code = reader.code
        self._roster = roster
        self._furnisher = furnisher
        self._views = furnisher.views
        self._dialogs = dialogs
        self._chrome = Chrome(reader, furnisher)

    def build(self, screen: Screen, cls: Site | None) -> Draft:
        if screen.is_overlay and cls:
            draft, content = self._dialogs.of_class(screen, cls)
        elif screen.kind is ScreenKind.ACTIVITY:
            draft = Draft(screen, template("decor"))
            content = part(draft.tree, "content")
        else:
            draft = Draft(screen, content := container())
        if cls is None:
            content.is_open = True
            return draft
        helpers = self._roster.helpers(cls)
        plain = (helper for helper in helpers if not self._roster.stands_apart(helper))
        scope = (*self._roster.lineage(cls), *plain)
        context = Context(this=cls)
        content.add(*self._contents(cls, scope, content))
        if not content.children:
            views = filter(self._roster.is_view, helpers)
            content.add(*(self._views.of_class(view, view) for view in views))
        self._add_setting_layouts(content)
        holder = next((it for it in content.children if it.role is Role.CONTAINER), content)
        holder.add(*self._views.late_layouts(scope, cls))
        self._furnisher.furnish(draft, content, scope, context)
        content.is_open |= not content.children and not screen.is_overlay
        content.is_open |= any(map(self._adds_unknown_views, scope))
        if screen.kind is ScreenKind.FRAGMENT and len(content.children) == 1:
            draft.tree = content.children[0]
            draft.tree.parent, draft.tree.is_open = None, draft.tree.is_open or content.is_open
        self._chrome.add(draft, cls, tuple(dict.fromkeys((*scope, *draft.classes))))
        add_stock_popups(draft, self._reader, self._views.inflater)
        return draft

    def _contents(self, cls: Site, scope: Scope, content: Widget) -> Iterator[Widget]:
        inflater, context = self._views.inflater, Context(this=cls)
        given = list(self._content_views(cls))
        main = [use for view in given for use in self._reader.inflated(view, context)]
        loose = self._views.loose_layouts(scope, cls)
        main = main or [use for use in loose if _is_declared(use)][:1] or loose[:1]
        content.is_open |= any(not self._reader.resources.has("layout", use.name) for use in main)
        present = {widget.resource for widget in content.walk()}
        for use in (*main, *loose):
            if f"layout/{use.name}" not in present and (root := inflater.layout(use.name)):
                yield hidden(root) if present - {None} else root
                present |= {widget.resource for widget in root.walk()}
        if not main:
            values = (value for view in given for value in self._code.values(view, context))
            yield from (widget for value in values for widget in self._furnisher.made(value.site))
        settings = [
            root for name in self._settings(cls, scope) if (root := inflater.preferences(name))
        ]
        yield from (hidden(root) if number else root for number, root in enumerate(settings))
        bases = " ".join(self._code.library_bases(cls))
        if not main and not settings and ("ListActivity" in bases or "ListFragment" in bases):
            yield template("list_content")
        elif "Intro" in bases or "Onboarder" in bases:
            yield template("intro")

    def _content_views(self, cls: Site) -> Iterator[Site]:
        """The expressions that give the class its main view."""
        lineage = self._roster.lineage(cls)
        for call in self._reader.calls(lineage, ["setContentView"]):
            receiver = self._code.receiver_of(call)
            is_own = is_self(receiver) or (receiver and receiver.name == "DataBindingUtil")
            is_relay = call.method is not None and call.method.name == call.name
            if is_own and not is_relay and self._views.belongs(call, lineage, cls):
                yield from call.args[not is_self(receiver) :][:1]
        yield from self._code.methods(cls, "onCreateView")[:1]

    def _settings(self, cls: Site, scope: Scope) -> list[str]:
        uses = self._reader.uses(scope, "xml")
        uses.sort(key=lambda use: (use.site.passed_to or use.site).name != _LOADS_HEADERS)
        for call in self._reader.calls(scope, _PREFERENCE_LOADERS):
            if self._views.belongs(call, scope, cls):
                uses += self._reader.named(call.arg(0), "xml", Context(this=cls))
        is_for_settings = any(map(_FOR_SETTINGS.search, self._code.library_bases(cls)))
        own = (
            use.name
            for use in uses
            if is_for_settings
            and not reads_defaults(use.site)
            and (use.site.owner not in scope or self._views.belongs(use.site, scope, cls))
            and not (use.site.owner is not cls and use.site.owner.parent is cls)
        )
        return list(dict.fromkeys(own))

    def _add_setting_layouts(self, content: Widget) -> None:
        """The app's own kinds of setting name their layouts in code."""
        for row in with_role(content, Role.PREFERENCE):
            cls = self._views.class_of(row) if row.children else None
            if cls and self._roster.kind_of(cls) is None:
                uses = self._reader.uses(self._roster.lineage(cls), "layout")
                own = (use.name for use in uses if _is_for_setting(use.site))
                row.add(*filter(None, map(self._views.inflater.layout, dict.fromkeys(own))))

    def _adds_unknown_views(self, cls: Site) -> bool:
        content = self._reader.content(cls)
        return any(sign in content for sign in (b"addView(", b"getIdentifier(", b"addPreference("))


def reads_defaults(settings: Site) -> bool:
    """Whether a file of settings is named for its default values, and not to be shown."""
    return settings.passed_to is not None and settings.passed_to.name == "setDefaultValues"


def _is_declared(use: Use) -> bool:
    """Whether a layout is named in an annotation, a supertype, a delegate or a getter."""
    method, parent = use.site.method, use.site.parent
    is_returned = parent is not None and isinstance(parent.node, Return)
    return method is None or method.name == CONSTRUCTOR or is_returned


def _is_for_setting(layout: Site) -> bool:
    name = setter_name(layout.parent) if layout.parent else ""
    return name in ("setLayoutResource", "setWidgetLayoutResource")
