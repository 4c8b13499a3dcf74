"""Compose content becomes a widget tree. A shared composable is read once for each call of it."""

from __future__ import annotations

import re

from msgspec import Struct

from atg.catalog.widgets import ALSO_CLASS, ALSO_ID
from atg.inflate.views import hidden
from atg.link.code import Context, Site, Value, idioms
from atg.link.code.patterns import Pattern
from atg.link.screens.draft import Draft, container, label
from atg.link.screens.flags import add_openers
from atg.link.screens.reading import Reader, argument_of, known, names, target_of
from atg.model import HOLE, Role, ScreenKind, Widget
from atg.source.facts import Assign, Call, If, Lambda, Loop, Method, Switch, Variable

MAX_WIDGETS = 3000
MAX_CALLS = 12

SHOWS_TAGS = "testTagsAsResourceId"  # an attribute of the widget that sets it
DESTINATIONS = names("composable animatedComposable bottomSheet entry")
_CONTROLS = [
    (Pattern(pattern), cls, role)
    for pattern, cls, role in (
        (r"(Basic|Clickable)?Text", "android.widget.TextView", Role.TEXT),
        (r"\w*TextField|SearchBar", "android.widget.EditText", Role.FIELD),
        (r"RadioButton", "android.widget.RadioButton", Role.RADIO),
        (r"\w*Checkbox", "android.widget.CheckBox", Role.TOGGLE),
        (r"Switch", "android.view.View", Role.TOGGLE),
        (r"\w*(Button|Chip)", "android.widget.Button", Role.BUTTON),
        (r"\w*Slider", "android.widget.SeekBar", Role.SLIDER),
        (r"Icon|\w*Image", "android.widget.ImageView", Role.IMAGE),
        (r"\w*Tab|\w*Navigation(Bar|Rail)?Item", "android.view.View", Role.TAB),
        (r"\w*(Menu|Drawer)Item", "android.view.View", Role.MENU_ITEM),
        (r"Lazy\w+", "android.view.View", Role.LIST),
        (r"\w*Pager", "android.view.View", Role.PAGER),
        (r"\w*TopAppBar", "android.view.View", Role.TOOLBAR),
    )
]
_OVERLAY = Pattern(r"\w*Dialog|ModalBottomSheet|\w*DropdownMenu")
_DRAWS_NOTHING = Pattern(r"\w*Effect|Spacer|\w*Divider|\w*Handler|Canvas|remember\w*|launch")
_NO_SLOT = Pattern(r"(on[A-Z]|modifier|color|style|factory|update).*")
_WITHOUT_CONTENT = Pattern(r"Switch|\w*Checkbox|RadioButton|ClickableText")
_CLICKS = names("clickable combinedClickable selectable toggleable")
_LISTENERS = names("onClick onValueChange onCheckedChange")
_SLOT_ROLES = {"confirmButton": Role.CONFIRM, "dismissButton": Role.CANCEL}
_HINT_SLOTS = ("label", "placeholder", "decorationBox")


class _Modifiers(Struct):
    tags: list[Value] = []
    descriptions: list[str] = []
    click: Value | None = None
    shows_tags: bool = False
    seen: set[tuple[Site, Context]] = set()  # `m = m.padding()` is a loop


class Composer:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._code = reader.code
        self._count = 0
        self._overlays: list[tuple[Draft, Value]] = []

    def fill(self, draft: Draft, host: Widget, content: Site | None, context: Context) -> None:
        """Add what a lambda or a composable function draws."""
        self._count, self._overlays = 0, []
        body = content.part("body") if content else None
        if body:
            host.is_open = False
            self._visit(draft, host, body, context)
        for popup, call in self._overlays:
            add_openers(self._code, draft, popup, call)

    def _visit(self, draft: Draft, parent: Widget, site: Site, context: Context) -> None:
        if self._count > MAX_WIDGETS or len(context.calls) > MAX_CALLS:
            parent.is_open = True
        elif isinstance(site.node, Call):
            self._call(draft, parent, site, context)
        elif not isinstance(site.node, (Variable, Assign, Method)):
            start = len(parent.children)
            is_branching = isinstance(site.node, (If, Switch, Loop))
            for child in site.children[isinstance(site.node, If) :]:
                self._visit(draft, parent, child, context)
            for widget in parent.children[start:] if is_branching else ():
                if isinstance(site.node, Loop):
                    widget.repeats = True
                else:
                    hidden(widget)

    def _call(self, draft: Draft, parent: Widget, call: Site, context: Context) -> None:
        if _DRAWS_NOTHING.fullmatch(call.name):
            return
        if call.name in DESTINATIONS:
            parent.is_open = True
            return
        functions = [f for f in self._code.callees(call, context.this) if _draws(f)]
        if functions and call not in context.calls:
            has_block = any(isinstance(arg.node, Lambda) for arg in call.args)
            overload = max(functions, key=lambda f: has_block and len(f.parts("params")))
            self._enter(draft, parent, overload, context.enter(call))
        elif functions:
            return
        elif slots := [f for f in self._code.invoked(call, context) if isinstance(f.node, Lambda)]:
            for slot in slots[:1]:
                self._enter(draft, parent, slot.site, slot.context)
        elif call.name[:1].isupper() and not self._code.constructed_by(call):
            self._control(draft, parent, call, context)
        else:
            declared = self._code.declaration(call)
            parent.is_open |= declared is not None and declared.name.lower().endswith("content")
            start = len(parent.children)
            for block in (arg for arg in call.args if isinstance(arg.node, Lambda)):
                self._enter(draft, parent, block, context)
            for widget in parent.children[start:] if call.name in idioms.VISITS_ELEMENTS else ():
                widget.repeats = True
                widget.role = Role.ROW if widget.role is Role.CONTAINER else widget.role

    def _enter(self, draft: Draft, parent: Widget, function: Site, context: Context) -> None:
        self._count += 1
        if body := function.part("body"):
            self._visit(draft, parent, body, context)

    def _control(self, draft: Draft, parent: Widget, call: Site, context: Context) -> None:
        self._count += 1
        kinds = ((cls, role) for name, cls, role in _CONTROLS if name.fullmatch(call.name))
        cls, role = next(kinds, ("android.view.View", Role.CONTAINER))
        widget = Widget(cls, role, call.name, place=call.place, attributes={"call": call.name})
        widget.attributes[ALSO_CLASS] = "android.view.View"
        widget.is_open = call.name.startswith("AndroidView")
        self._describe(widget, call, context)
        if listener := self._modify(widget, call, context):
            draft.listeners[widget] = listener
            widget.role = Role.BUTTON if role is Role.CONTAINER else role
        if _OVERLAY.fullmatch(call.name):
            self._add_overlay(draft, widget, call, context)
            return
        self._fill_slots(draft, widget, call, context)
        is_marked = widget.id or widget.description or SHOWS_TAGS in widget.attributes
        is_mere_layout = widget.role is Role.CONTAINER and not (is_marked or widget.is_open)
        parent.add(*widget.children if is_mere_layout else [widget])

    def _add_overlay(self, draft: Draft, widget: Widget, call: Site, context: Context) -> None:
        kind = ScreenKind.MENU if "Menu" in call.name else ScreenKind.DIALOG
        line = (context.calls[-1] if context.calls else call).node.line
        popup = draft.add_popup(f"compose-{kind}:{line}", kind, container().add(widget))
        self._overlays.append((popup, Value(call, context)))
        self._fill_slots(popup, widget, call, context)
        texts = known(inner.text or "" for inner in widget.walk())
        popup.title = texts[0] if texts and kind is ScreenKind.DIALOG else None

    def _fill_slots(self, draft: Draft, widget: Widget, call: Site, context: Context) -> None:
        slots = getattr(call.node, "arg_names", ()) or [None] * len(call.args)
        for slot, given in zip(slots, call.args, strict=True):
            is_positional = slot is None and (given is not call.args[-1] or not _has_content(call))
            if is_positional or _NO_SLOT.fullmatch(slot or ""):
                continue
            start = len(widget.children)
            for block in self._blocks(given, context):
                self._enter(draft, widget, block.site, block.context)
            added = [inner for child in widget.children[start:] for inner in child.walk()]
            if slot in _HINT_SLOTS and widget.role is Role.FIELD:
                label(widget, "hint", [inner.text for inner in added if inner.text])
            for button in (inner for inner in added if inner.role is Role.BUTTON):
                button.role = _SLOT_ROLES.get(slot or "", button.role)

    def _blocks(self, given: Site, context: Context) -> list[Value]:
        declared = self._code.declaration(given)
        is_slot = declared is not None and "->" in (getattr(declared.node, "type", None) or "")
        if not (is_slot or isinstance(given.node, (Lambda, If))):
            return []
        return [v for v in self._code.values(given, context) if isinstance(v.node, Lambda)][:2]

    def _describe(self, widget: Widget, call: Site, context: Context) -> None:
        reader = self._reader
        if widget.role is Role.TEXT:
            label(widget, "text", reader.texts(call.arg(0, "text"), context) or [HOLE])
        elif widget.role is Role.FIELD:
            widget.text = HOLE
            widget.is_password = self._is_masked(call, context)
        elif widget.role is Role.IMAGE:
            label(widget, "description", reader.texts(call.arg(1, "contentDescription"), context))
            images = (value.site for value in self._code.values(argument_of(call), context))
            widget.icon = next(filter(None, map(reader.icon, images)), None)

    def _is_masked(self, field: Site, context: Context) -> bool:
        given = self._code.values(field.arg(None, "visualTransformation"), context)
        masks = (it.site for it in given if not _is_for_some_type(it.site))
        parts = (part for site in (field, *masks) for part in site.walk())
        return "Secure" in field.name or any("Password" in it.name for it in parts)

    def _modify(self, widget: Widget, call: Site, context: Context) -> Value | None:
        """Apply the call's modifier. Gives the widget's listener."""
        modifiers = _Modifiers()
        unnamed = (arg for arg in call.args if _root_of(arg).name.lower() == "modifier")
        self._read(modifiers, call.arg(None, "modifier") or next(unnamed, None), context)
        label(widget, "description", modifiers.descriptions)
        if modifiers.tags:
            self._tag(widget, modifiers.tags)
        if modifiers.shows_tags:
            widget.attributes[SHOWS_TAGS] = "true"
        given = [call.arg(None, name) for name in _LISTENERS]
        given.append(call.arg(0) if widget.role is Role.BUTTON else None)
        return next((Value(site, context) for site in given if site), modifiers.click)

    def _read(
        self, found: _Modifiers, chain: Site | None, context: Context, depth: int = 0
    ) -> None:
        """Read a modifier chain from its start, since the first tag wins."""
        if chain is None or depth > 40 or (chain, context) in found.seen:
            return
        found.seen.add((chain, context))
        if not isinstance(chain.node, Call):
            if chain.name != "Modifier":
                for value in self._code.values(chain, context):
                    if isinstance(value.node, Call):
                        self._read(found, value.site, value.context, depth + 1)
            return
        self._read(found, chain.receiver, context, depth + 1)
        if chain.name == "testTag" and chain.args:
            found.tags.append(Value(chain.args[0], context))
        elif chain.name == "then":
            self._read(found, chain.arg(0), context, depth + 1)
        elif chain.name in _CLICKS or "lickable" in chain.name:
            found.click = Value(chain.arg(-1, "onClick") or chain, context)
        elif chain.name in ("semantics", "clearAndSetSemantics") and chain.args:
            for setter in (s for s in chain.args[-1].walk() if isinstance(s.node, Assign)):
                name, given = target_of(setter).name, setter.children[1]
                found.shows_tags |= name == SHOWS_TAGS
                found.tags += [Value(given, context)] * (name == "testTag")
                if name == "contentDescription":
                    found.descriptions += self._reader.texts(given, context)

    def _tag(self, widget: Widget, tags: list[Value]) -> None:
        texts = [text for tag in tags for text in self._reader.texts(tag.site, tag.context)]
        guesses = [guess for tag in tags for guess in self._guesses(tag)]
        first, *others = known(texts) or [HOLE]
        # A tag that is written like one of the app's ids is found like one.
        _, is_full, widget.id = first.rpartition(":id/")
        widget.id_package = None if is_full else ""
        if others or guesses:
            widget.attributes[ALSO_ID] = "|".join(dict.fromkeys(guesses + others))

    def _guesses(self, tag: Value) -> list[str]:
        """What "btn_${text.slug()}" probably is, where the text is known."""
        parts = tag.site.parts("operands")
        holes = [part for part in parts if not Value(part).text]
        if len(holes) != 1:
            return []
        sources = (_root_of(holes[0]), holes[0].receiver)
        given = (text for site in sources for text in self._reader.texts(site, tag.context))
        texts = [text for text in given if HOLE not in text]
        fillings = [*(re.sub(r"\W", "_", text.lower()) for text in texts), *texts]
        return ["".join(Value(part).text or filling for part in parts) for filling in fillings]


def is_composable(function: Site | None) -> bool:
    return function is not None and function.annotation("Composable") is not None


def _draws(function: Site) -> bool:
    extended = getattr(function.node, "extends", None) or ""
    return is_composable(function) or extended.startswith("Lazy")


def _is_for_some_type(mask: Site) -> bool:
    """Whether a comparison chooses it, as in the one field that serves a whole form."""
    fork = mask.within(If)
    tests = fork.children[0].walk() if fork else ()
    return any(getattr(it.node, "op", "") == "==" for it in tests)


def _has_content(call: Site) -> bool:
    return not _WITHOUT_CONTENT.fullmatch(call.name)


def _root_of(chain: Site) -> Site:
    while chain.receiver is not None and isinstance(chain.node, Call):
        chain = chain.receiver
    return chain
