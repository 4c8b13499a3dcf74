"""What a dialog or popup shows, from the calls made on its builder."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from atg.catalog import part, template
from atg.inflate import menus
from atg.link.code import Context, Site, Value
from atg.link.screens.draft import Draft, container, detach, keep_open, label, made_at, with_role
from atg.link.screens.entries import has_words, listed
from atg.link.screens.furnishing import Furnisher
from atg.link.screens.lists import fixed_rows
from atg.link.screens.menus import add_submenus
from atg.link.screens.overlays import Overlays
from atg.link.screens.reading import (
    Reader,
    Scope,
    Use,
    argument_of,
    is_self,
    known,
    names,
    setter_name,
)
from atg.link.screens.roster import Roster
from atg.model import HOLE, Role, Screen, Widget
from atg.source.facts import Lambda

_SLOTS = {
    name: slot
    for slot, written in {
        "title": "setTitle title setTitleText setTitleResource setDialogTitle",
        "message": "setMessage content message setMessageResource setContentText",
        "positive": "setPositiveButton positiveText positiveButton yesButton okButton",
        "negative": "setNegativeButton negativeText negativeButton noButton cancelButton",
        "neutral": "setNeutralButton neutralText neutralButton neutralPressed",
        "button": "setButton",
        "input": "input",
        "items": "setItems setSingleChoiceItems setMultiChoiceItems items listItems setAdapter "
        "adapter listItemsSingleChoice listItemsMultiChoice",
        "view": "setView customView setContentView setCustomView setCustomTitle",
    }.items()
    for name in names(written)
}
_BUTTONS = ("positive", "negative", "neutral")
_DEFAULT_TEXTS = {"positive": "OK", "negative": "Cancel"}
_PARTS = {
    "alert_dialog": {
        "title": "alertTitle",
        "message": "message",
        "positive": "button1",
        "negative": "button2",
        "neutral": "button3",
        "view": "custom",
    },
    "material_dialog": {
        "title": "md_title",
        "message": "md_content",
        "positive": "md_buttonDefaultPositive",
        "negative": "md_buttonDefaultNegative",
        "neutral": "md_buttonDefaultNeutral",
        "input": "input",
        "view": "md_customViewFrame",
    },
}
_PICKERS = {
    "MaterialDatePicker": "material_date_picker",
    "MaterialTimePicker": "material_time_picker",
    "DatePickerDialog": "date_picker",
    "TimePickerDialog": "time_picker",
}


class Dialogs:
    def __init__(
        self, reader: Reader, roster: Roster, overlays: Overlays, furnisher: Furnisher
    ) -> None:
        self._reader = reader
        self._code = reader.code
        self._roster = roster
        self._overlays = overlays
        self._furnisher = furnisher

    def built(self, screen: Screen, origin: Value) -> Draft:
        """The dialog or popup that one call builds."""
        maker, context = origin.site, origin.context
        written = self._written(maker)
        scope = self._scope(maker)
        if "PopupMenu" in written:
            return self._popup_menu(screen, origin, scope)
        uses = self._uses(origin)
        if cls := self._code.constructed_by(maker):
            inner = context.enter(maker)
            uses += self._own_setters(self._roster.lineage(cls), inner)
        draft = Draft(screen, _frame(written))
        content = self._fill(draft, uses, written, maker)
        self._finish_elsewhere(draft, content, origin)
        if not content.children:
            layouts = self._reader.uses(scope, "layout")
            has_items = any(self._slot(use) == "items" for use in uses)
            is_own = scope[0].kind or (self._overlays.takes_a_view(scope[0]) and not has_items)
            loose = [use for use in layouts if is_own and not _is_main_layout(use.site)]
            content.add(*filter(None, map(self._furnisher.views.inflater.layout, _names(loose))))
        if content.children:
            self._furnisher.furnish(draft, content, scope, context)
        return draft

    def _finish_elsewhere(self, draft: Draft, content: Widget, origin: Value) -> None:
        """A library function that is handed the dialog also takes its view and its title."""
        calls = (holder.site.passed_to for holder in self._code.flow(origin).holders)
        for call in calls:
            if call is None or "Dialog" not in call.name or self._code.targets(call):
                continue
            for given in (arg for arg in call.args if not isinstance(arg.node, Lambda)):
                if not has_words(given):
                    layouts = _names(self._reader.inflated(given, origin.context))
                    content.add(*filter(None, map(self._furnisher.views.inflater.layout, layouts)))
                elif draft.title is None:
                    draft.title = next(iter(known(self._reader.near_texts(given))), None)

    def of_class(self, screen: Screen, cls: Site) -> tuple[Draft, Widget]:
        """The frame of a dialog class, and the place in it for the class's own layout."""
        scope, context = self._roster.lineage(cls), Context(this=cls)
        views = self._furnisher.views
        makers = [m for m in self._overlays.makers(scope) if self._overlays.is_own(m)]
        makers = [maker for maker in makers if views.belongs(maker, scope, cls)]
        uses = [use for maker in makers for use in self._uses(Value(maker, context))]
        uses += self._own_setters(scope, context)
        written = " ".join([*map(self._written, makers), *self._code.library_bases(cls)])
        if "Fragment" not in written:
            made = self._code.calls(cls.name)
            uses += [use for call in made for use in self._code.flow(call).uses]
        draft = Draft(screen, _frame(written))
        return draft, self._fill(draft, uses, written, makers[0] if makers else cls)

    def _written(self, maker: Site) -> str:
        """The names that tell which library's dialog this is."""
        if cls := self._code.constructed_by(maker):
            return " ".join(self._code.library_bases(cls))
        constructs = getattr(maker.node, "constructs", None)
        if constructs:
            return self._code.qualify(constructs, maker)
        return " ".join(site.name for site in (maker.receiver or maker).walk())

    def _scope(self, maker: Site) -> Scope:
        """The method that builds it, or the whole class if that does nothing else."""
        owner = maker.owner
        is_wrapper = owner.parent and not self._roster.stands_apart(owner)
        if is_wrapper and len(self._overlays.makers((owner,))) == 1 and "Dialog" in owner.name:
            return (owner,)
        return (maker.method or maker,)

    def _uses(self, origin: Value) -> list[Value]:
        uses = list(self._code.flow(origin).uses)
        block = origin.site.arg(-1)
        if block and isinstance(block.node, Lambda) and origin.site.name == "alert":
            uses += self._own_setters((block,), origin.context)
        elif len(self._overlays.near(origin.site)) == 1 and origin.site.method:
            buttons = [name for name, slot in _SLOTS.items() if slot in _BUTTONS]
            calls = self._reader.calls((origin.site.method,), buttons)
            followed = {use.site for use in uses}
            uses += [Value(call, origin.context) for call in calls if call not in followed]
        return uses

    def _own_setters(self, scope: Scope, context: Context) -> Iterator[Value]:
        for setter in self._reader.setters(scope, tuple(_SLOTS)):
            receiver = self._reader.receiver(setter)
            is_given = receiver is not None and receiver.name in ("getDialog", "dialog", "builder")
            if is_self(receiver) or (is_given and not self._overlays.near(setter)):
                yield Value(setter, context)

    def _slot(self, use: Value) -> str | None:
        slot = _SLOTS.get(setter_name(use.site))
        if slot != "button":
            return slot
        which = use.site.args[0].name.lower() if use.site.args else ""
        return next((name for name in _BUTTONS if name in which), "positive")

    def _fill(self, draft: Draft, uses: list[Value], written: str, maker: Site) -> Widget:
        """Gives the widget that holds the dialog's own views."""
        ids = _PARTS.get(_style(written), {})
        parts = {slot: part(draft.tree, name) for slot, name in ids.items()}
        content = parts.pop("view", None) or list(draft.tree.walk())[-1]
        for use in uses:
            slot = self._slot(use)
            if slot == "view":
                content.add(*self._views(argument_of(use.site), use.context, content))
                content.is_open = not content.children
            elif slot == "items":
                self._add_items(draft, content.parent or content, use)
            elif slot in parts and slot:
                self._label(draft, parts[slot], slot, use)
        if "PopupWindow" in written and maker.args:
            content.add(*self._views(maker.args[0], Context(), content))
        if picker := next((name for cls, name in _PICKERS.items() if cls in written), None):
            content.add(template(picker))
        has_buttons = picker in ("date_picker", "time_picker") or "Preference" in written
        for slot, widget in parts.items():
            if widget.place is None and has_buttons and slot in _DEFAULT_TEXTS:
                widget.text = _DEFAULT_TEXTS[slot]
            elif widget.place is None and slot != "title":
                detach(widget)
        if "positive" in parts and parts["positive"].parent:
            lists = with_role(draft.tree, Role.LIST)
            for choices in (it for it in lists if "Choice" in it.attributes.get("call", "")):
                keep_open(choices)
        if "title" in parts:
            draft.title = next(iter(known([parts["title"].text or ""])), None)
        made_at(draft.tree, maker)
        return content

    def _label(self, draft: Draft, widget: Widget, slot: str, use: Value) -> None:
        setter = use.site
        given = argument_of(setter, 1 if setter.name == "setButton" and len(setter.args) > 2 else 0)
        is_worded = given is not None and not isinstance(given.node, Lambda)
        texts = self._reader.texts(given, use.context) if is_worded else []
        if not is_worded and slot in _DEFAULT_TEXTS:
            texts = [_DEFAULT_TEXTS[slot]]
        label(widget, "hint" if slot == "input" else "text", texts)
        if widget.place is None:
            made_at(widget, setter, setter_name(setter))
            draft.listeners |= _listener([widget], use)

    def _views(self, given: Site | None, context: Context, content: Widget) -> list[Widget]:
        inflater = self._furnisher.views.inflater
        present = {widget.resource for widget in content.children}
        layouts = _names(self._reader.inflated(given, context))
        if layouts:
            unread = (name for name in layouts if f"layout/{name}" not in present)
            return list(filter(None, map(inflater.layout, unread)))
        values = self._code.values(given, context)
        return [widget for value in values for widget in self._furnisher.made(value.site)]

    def _add_items(self, draft: Draft, parent: Widget, use: Value) -> None:
        call = use.site
        given = call.arg(0, "items") or call.arg(None, "res") or argument_of(call)
        if given is None:
            return
        choices = template("choices")
        row = detach(choices.children[0])
        if "dapter" in call.name + (self._code.type_of(given) or ""):
            for adapter in self._furnisher.lists.adapters(given, use.context):
                self._furnisher.add_adapter(draft, choices, adapter)
        if not choices.children:
            row.repeats, row.role, row.text = True, Role.ROW, HOLE
            choices.add(*fixed_rows(row, listed(self._reader, given, use.context)))
        parent.add(made_at(choices, call, setter_name(call)))
        draft.listeners |= _listener(choices.walk(), use)

    def _popup_menu(self, screen: Screen, origin: Value, scope: Scope) -> Draft:
        fillers = self._furnisher.menus.fillers(scope)
        makers = self._overlays.makers(scope)
        later = [maker.node.line for maker in makers if maker.node.line > origin.node.line]
        fillers = [s for s in fillers if origin.node.line <= s.node.line < min(later, default=1e9)]
        for call in self._reader.calls(scope, ["inflate"]):
            fillers += [use.site for use in self._reader.named(call.arg(0), "menu", origin.context)]
        for use in self._code.flow(origin).uses:
            given = (self._reader.named(arg, "menu", use.context) for arg in use.site.args[:1])
            fillers += [
                found.site for uses in given if use.site.name == "inflate" for found in uses
            ]
        items = self._furnisher.menus.items(list(dict.fromkeys(fillers)), scope, origin.context)
        draft = Draft(screen, menus.popup(items))
        draft.tree.is_open = not items
        add_submenus(draft, [draft.tree], items)
        return draft


def _listener(widgets: Iterable[Widget], use: Value) -> dict[Widget, Value]:
    *others, last = use.site.args or [use.site]
    is_listener = bool(others) or isinstance(last.node, Lambda)
    return dict.fromkeys(widgets, Value(last, use.context)) if is_listener else {}


def _style(written: str) -> str:
    if "MaterialDialog" in written and "Wrapper" not in written:
        return "material_dialog"
    if "Sheet" in written:
        return "bottom_sheet"
    return "" if "Popup" in written else "alert_dialog"


def _frame(written: str) -> Widget:
    return template(style) if (style := _style(written)) else container()


def _names(uses: Iterable[Use]) -> list[str]:
    return list(dict.fromkeys(use.name for use in uses if use.package is None))


def _is_main_layout(site: Site) -> bool:
    """Whether it is named where a screen names its own layout, or an adapter its rows'."""
    method = site.method
    is_lifecycle = method is not None and method.name in ("onCreate", "onCreateView", "getView")
    return is_lifecycle or any("Adapter" in above.name for above in site.lineage() if above.args)
