"""Which classes are screens, and which other classes work for them."""

from __future__ import annotations

import re
from functools import cache, cached_property

from atg.catalog import guess_view_class, view_class
from atg.link.code import Site, glance
from atg.link.code.patterns import Pattern
from atg.link.screens.reading import Reader, Scope
from atg.model import Screen, ScreenKind
from atg.source.facts import Call, simple_name

MAX_USERS = 8  # a class that more files name is a utility, and no one screen's helper
MAX_HELPERS = 24

_KINDS = (
    (
        Pattern(r".*(Dialog(Fragment)?(Compat)?|DialogPreference|BottomSheet(Fragment)?)"),
        ScreenKind.DIALOG,
    ),
    (Pattern(r".*Fragment(Compat|X)?|(Lifecycle)?Controller"), ScreenKind.FRAGMENT),
    (Pattern(r".*Popup(Window|Menu)"), ScreenKind.MENU),
)
_LISTS_ROWS = Pattern(r".*(Adapter|ViewHolder|ViewBinder|Epoxy\w+|BindableItem|AbstractItem)")
_HOSTS_CONTENT = ("View", "Activity", "Fragment", "Dialog", "GlanceAppWidget")
_CLASS_NAME = re.compile(rb"[A-Z](?<!\w.)\w+")
_UI_WORDS = (b"R.layout.", b"R.menu.", b"R.id.", b"Binding", b"MenuItem", b"Adapter", b".widget.")
_VIEW_SIGN = re.compile(rb"(?:extends|\)\s*:)\s+\w*(?:View|Layout|Button|Text|Chip|Box|Group)\b")
_OVERLAY_NAME = Pattern(r".*(Dialog|Popup|Sheet|Notif|Widget(Provider|Service)).*")


class Roster:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._code = reader.code
        self._activities = reader.project.manifest.activities
        self.of_class = cache(self._of_class)
        self.kind_of = cache(self._kind_of)
        self.stands_apart = cache(self._stands_apart)
        self._bases = cache(self._find_bases)
        self.may_draw = cache(self._may_draw)
        self.helpers = cache(self._helpers)
        self._may_help = cache(self._judge_help)
        self._held_by = cache(self._find_held)

    def activity(self, name: str) -> Screen:
        return Screen(name, ScreenKind.ACTIVITY, self._activities[name].place)

    def _of_class(self, cls: Site) -> Screen | None:
        if not cls.name or cls.kind not in ("class", "object"):
            return None
        if cls.qualified in self._activities:
            return self.activity(cls.qualified)
        kind = self.kind_of(cls)
        if kind is None or ("abstract" in cls.modifiers and kind is not ScreenKind.DIALOG):
            return None
        return Screen(cls.qualified, kind, cls.place)

    def _kind_of(self, cls: Site) -> ScreenKind | None:
        """The kind of screen, other than an activity, that a class or its subclasses are."""
        bases = self._bases(cls)
        if self.content_of(cls) and not any(base.endswith(_HOSTS_CONTENT) for base in bases):
            return ScreenKind.COMPOSABLE
        return next((kind for name, kind in _KINDS if any(map(name.fullmatch, bases))), None)

    def content_of(self, cls: Site) -> Site | None:
        """The composable by which a class draws itself, as in Voyager or an AbstractComposeView."""
        methods = self._code.methods(cls, "Content") if cls.is_kotlin else []
        return next((m for m in methods if m.annotation("Composable") and m.part("body")), None)

    def is_screen_like(self, cls: Site) -> bool:
        """Whether it is a screen or a base class of screens."""
        is_activity = any(base.endswith("Activity") for base in self._bases(cls))
        return is_activity or cls.qualified in self._activities or self.kind_of(cls) is not None

    def lists_rows(self, cls: Site) -> bool:
        """Whether it is an adapter, a view holder or the like."""
        names = [base.name for base in self._code.ancestors(cls)[1:]] + self._bases(cls)
        return cls.name.endswith("ViewHolder") or any(map(_LISTS_ROWS.fullmatch, names))

    def is_view(self, cls: Site) -> bool:
        bases = [base for base in self._bases(cls) if "." not in base]
        return any(view_class(base) or guess_view_class(base).name != base for base in bases)

    def _find_bases(self, cls: Site) -> list[str]:
        return [simple_name(base) for base in self._code.library_bases(cls)]

    def lineage(self, cls: Site) -> Scope:
        return tuple(base for base in self._code.ancestors(cls) if base.kind != "interface")

    def _helpers(self, cls: Site) -> Scope:
        """The classes with views of their own that a class makes or holds, near or far."""
        own = self.lineage(cls)
        found = [*own, *self._namesakes(cls)]
        for user in found:
            if len(found) < MAX_HELPERS and (user in own or not self.stands_apart(user)):
                found += [held for held in self._held_by(user) if held not in found]
        return tuple(found[len(own) :])

    def _namesakes(self, cls: Site) -> list[Site]:
        """Of a screen that names no layout, classes such as NoteRootView beside NoteActivity."""
        stem = re.sub("(Activity|Fragment)$", "", cls.name)
        if stem in ("", cls.name) or re.search(rb"layout\.|Binding", self._reader.content(cls)):
            return []
        words = (word for word in self._files if word.startswith(stem) and self._may_help(word))
        package = cls.unit.facts.package
        found = (self._code.class_named(f"{package}.{word}") for word in words)
        return [it for it in found if it and it.kind == "class" and not self.is_screen_like(it)]

    def _stands_apart(self, cls: Site) -> bool:
        """Whether its code is about views of its own, and not about its user's."""
        return self.lists_rows(cls) or self.is_view(cls) or self.is_screen_like(cls)

    def _find_held(self, user: Site) -> list[Site]:
        words = map(bytes.decode, dict.fromkeys(_CLASS_NAME.findall(self._reader.content(user))))
        siblings = [cls.name for cls in self._code.top(user.file).parts("classes")]
        types = " ".join(getattr(f.node, "type", None) or "" for f in user.parts("fields"))
        types += " ".join(getattr(user.node, "supertypes", ()))
        held = set(re.findall(r"\w+", types))
        found = []
        for word in words:
            if word == user.name or not (word in siblings or self._may_help(word)):
                continue
            is_held = word in held or self._is_made(word, user)
            cls = self._code.find_class(word, user) if is_held else None
            if cls and cls.kind == "class" and not self.is_screen_like(cls):
                found.append(cls)
        return found

    def _is_made(self, word: str, user: Site) -> bool:
        if not self._code.sources.offsets(user.file, word, glance.is_called):
            return False
        return any(isinstance(site.node, Call) for site in self._reader.sites((user,), [word]))

    def _judge_help(self, word: str) -> bool:
        """Judged from the bytes of the class's file, so that most files are never parsed."""
        file = self._files.get(word)
        if file is None or _OVERLAY_NAME.fullmatch(word) or word.endswith(("Activity", "Fragment")):
            return False
        content = self._code.sources.contents[file]
        if not any(sign in content for sign in _UI_WORDS):
            return False
        return len(self._code.files_naming(word)) <= MAX_USERS or bool(_LISTS_ROWS.fullmatch(word))

    def _may_draw(self, word: str) -> bool:
        """Whether a class of this name may be one of the app's views."""
        file = self._files.get(word)
        return file is not None and bool(_VIEW_SIGN.search(self._code.sources.contents[file]))

    @cached_property
    def _files(self) -> dict[str, str]:
        files = self._reader.project.code_files
        return {file.rpartition("/")[2].rpartition(".")[0]: file for file in files}

    def all(self) -> list[Screen]:
        contents = self._code.sources.contents
        signs = (b"Fragment", b"Dialog", b"Sheet", b"Popup", b"Controller", b"fun Content(")
        files = (file for file, text in contents.items() if any(sign in text for sign in signs))
        classes = [cls for file in files for cls in self._code.classes_in(file)]
        found = [*map(self.activity, self._activities), *filter(None, map(self.of_class, classes))]
        return list(dict.fromkeys(found))
