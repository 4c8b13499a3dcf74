"""From a changed file or resource, through all that names it, to the screens that it may alter.

It goes by names and not by resolved calls, so it may reach too much but hardly too little.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from atg.app import App
from atg.link.code import Site, Value
from atg.model import Screen, ScreenKind
from atg.words import pascal_case

from .footprints import is_a_choice
from .resources import Mentions

MAX_REACHED = 300
# Members by which code only opens a screen. A test that does so is then on that screen.
_OPENING = re.compile(
    rb"class|this|Companion|TAG|(?:EXTRA_|ARG_)\w*|\w*[iI]ntent\w*"
    rb"|(?:start|launch|open|show)(?:[A-Z]\w*)?"
    rb"|(?:new|create)(?:\w*(?:Instance|Fragment|Dialog|Args|Bundle)\w*)?"
)
_PROVIDES = re.compile(rb"@(?:Provides|Binds)\b|\bmodule\s*\{")
_THEMED = ("attr", "styleable")


@dataclass(slots=True)
class Reached:
    screens: set[str] = field(default_factory=set)
    files: set[str] = field(default_factory=set)
    is_everywhere: bool = False


class Spread:
    def __init__(self, app: App) -> None:
        self._app = app
        self._code = app.code
        self._mentions = Mentions(app)
        self._users = cache(self._find_users)

    def of(self, start: str) -> Reached:
        """`start` is a code file or a resource's key."""
        reached, pending, seen = Reached(), [start], {start}
        for item in pending:
            for user in self._users(item, item == start):
                if user is None or len(seen) > MAX_REACHED:
                    return Reached(is_everywhere=True)
                if isinstance(user, Screen):
                    reached.screens |= {it.name for it in self._with_openers(user)}
                elif user not in seen:
                    seen.add(user)
                    pending.append(user)
        reached.files = seen
        reached.is_everywhere = not reached.screens
        return reached

    def _find_users(self, item: str, is_changed: bool) -> list[str | Screen | None]:
        """None stands for the app as a whole."""
        if item in self._code.sources.contents:
            return list(self._of_file(item, is_changed))
        mentions = self._mentions
        if mentions.is_in_manifest(item) or item.partition("/")[0] in _THEMED:
            return [None]
        return [*mentions.resources_using(item), *mentions.code_using(item)]

    def _of_file(self, file: str, is_changed: bool) -> Iterator[str | Screen | None]:
        top = self._code.top(file)
        if is_changed and _PROVIDES.search(self._code.sources.contents[file]):
            yield None  # whatever is injected anywhere
        yield from self._bound_layouts(file)
        for member in (*top.parts("methods"), *top.parts("fields")):
            yield from self._code.files_naming(member.name)
        for member in top.parts("fields"):  # as Java reads them
            yield from self._code.files_naming(f"get{pascal_case(member.name)}")
        for cls in top.parts("classes"):
            if screen := self._app.screens.of_class(cls):
                yield from self._of_screen(cls, screen, is_changed)
            elif re.search(rb'[."]%b"' % re.escape(cls.name.encode()), self._mentions.manifests):
                yield None  # the application, a service, a receiver or a provider
            else:
                # Its users may know it only by an interface.
                bases = [it for it in self._code.ancestors(cls)[1:] if _is_abstract(it)]
                for named in (cls, *([] if self._is_base_of_screens(cls) else bases)):
                    yield from self._code.files_naming(named.name)
                yield from self._app.project.resources.containing(cls.qualified)

    def _bound_layouts(self, file: str) -> Iterator[str]:
        """Those with an attribute that one of the file's binding adapters serves."""
        marks = self._code.sites("BindingAdapter", [file])
        for name in filter(None, (Value(it).text for mark in marks for it in mark.walk())):
            yield from self._app.project.resources.containing(f":{name.rpartition(':')[2]}")

    def _is_base_of_screens(self, cls: Site) -> bool:
        return any(it.endswith(("Activity", "Fragment")) for it in self._code.library_bases(cls))

    def _of_screen(
        self, cls: Site, screen: Screen, is_changed: bool
    ) -> Iterator[str | Screen | None]:
        is_placed = screen.kind is ScreenKind.ACTIVITY or self._app.graph.into(screen)
        yield screen
        yield from (heir.file for heir in self._code.subclasses(cls))
        if not is_placed:  # the walk cannot know when it is showing
            yield from self._code.files_naming(cls.name)
        else:
            # A change that only reaches the screen can show through its methods alone.
            used = rb"(\w+)" if is_changed else rb"(\w+)\("
            member = re.compile(rb"\b%b(?:\.Companion)?\.%b" % (re.escape(cls.name.encode()), used))
            for file in self._code.files_naming(cls.name):
                if not all(
                    map(_OPENING.fullmatch, member.findall(self._code.sources.contents[file]))
                ):
                    yield file

    def _with_openers(self, screen: Screen) -> list[Screen]:
        """A screen that appears with no gesture may do so between any two steps."""
        found = [screen]
        for target in found:
            entries = (it for it in self._app.graph.into(target) if it.is_automatic)
            sources = (it.source for it in entries if not is_a_choice(it, self._app))
            found += [source for source in dict.fromkeys(sources) if source not in found]
        return found


def _is_abstract(cls: Site) -> bool:
    return cls.kind == "interface" or not {"abstract", "open", "sealed"}.isdisjoint(cls.modifiers)
