"""Whether an app has an id or a text anywhere at all."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import cache, cached_property

from atg import catalog
from atg.app import App
from atg.catalog.libraries import Libraries, Verdict
from atg.link.screens.compose import is_composable
from atg.link.screens.draft import labels_of
from atg.link.screens.search import TAG_START
from atg.model import HOLE, Widget
from atg.words import split_words
from intention.locators.query import Compare, Op
from intention.locators.values import satisfies

_DATA_FILE = re.compile(r"(^|/)(assets|res/raw[^/]*)/.*\.(json|html?|xml|txt|csv|md|ya?ml|js)$")


class Presence(Enum):
    OWN = auto()
    LIBRARY = auto()
    UNUSED = auto()  # declared only in resources that nothing loads
    ABSENT = auto()
    CANNOT_TELL = auto()  # not the app's, which has libraries whose widgets are not known

    @property
    def is_there(self) -> bool:
        return self in (Presence.OWN, Presence.LIBRARY)


class Inventory:
    def __init__(self, app: App) -> None:
        self._app = app
        self._project = app.project
        self._resources = app.project.resources
        self.of_id = cache(self._of_id)
        self.of_text = cache(self._of_text)
        self.code_holds = cache(self._code_holds)

    @cached_property
    def libraries(self) -> Libraries:
        project = self._project
        return Libraries(project.dependencies, project.are_dependencies_certain, project.packed_ids)

    def is_own_package(self, package: str) -> bool:
        """Whether it is the app's, or looks like that of a variant of it."""
        known = (*self._project.application_ids, self._project.namespace)
        return any(
            f"{package}.".startswith(f"{own}.")
            or (own.startswith(f"{package}.") and "." in package)
            for own in known
            if own
        )

    @cached_property
    def has_tags(self) -> bool:
        return bool(self._app.code.files_naming("testTag"))

    def may_be_tag(self, name: str) -> bool:
        """Whether the code writes this Compose tag, or the start of one that it may complete."""
        starts = {found.decode() for found in self._template_starts}
        return self.code_holds(f'"{name}"') or name.startswith(tuple(starts))

    @cached_property
    def _template_starts(self) -> set[bytes]:
        contents = self._app.code.sources.contents
        files = self._app.code.files_naming("testTag")
        return {found for file in files for found in TAG_START.findall(contents[file])}

    @property
    def has_unread_strings(self) -> bool:
        """Whether a text that has left the app may have gone into one of its libraries."""
        return bool(self.libraries.unknown)

    def declarations(self, name: str) -> list[Widget]:
        return [it for it in self._app.screens.unplaced(id=name) if it.id_package != "android"]

    def _of_id(self, name: str) -> Presence:
        """For a bare name in the app's own package."""
        declared = self.declarations(name)
        if any(it.resource and self._app.screens.is_used(it.resource) for it in declared):
            return Presence.OWN
        if self._resources.place_of("id", name) or (not declared and self._is_mentioned(name)):
            return Presence.OWN
        if self.code_holds(f'id/{name}"'):  # a tag, or a name for accessibility, written in full
            return Presence.OWN
        verdict = self.libraries.of_id(name).verdict
        if verdict is Verdict.LIBRARY or (not declared and self.code_holds(f"R.id.{name}")):
            return Presence.LIBRARY
        if declared:
            return Presence.UNUSED
        return Presence.ABSENT if verdict is Verdict.NO_LIBRARY else Presence.CANNOT_TELL

    def has_kin(self, name: str) -> bool:
        """Whether it is named as the app names its own ids, which a library's hardly ever is.

        Several of them begin with its first two words, or one does and none of its words is new.
        """
        words, own = split_words(name), list(map(split_words, self._resources.names("id")))
        kin = sum(it[:2] == words[:2] for it in own)
        is_familiar = {*words} <= {word for it in own for word in it}
        return len(words) > 2 and kin + is_familiar > 1

    def may_declare(self, name: str) -> bool:
        """Whether the app or a known library has the id at all. Far cheaper than `of_id`."""
        is_named = self._resources.declares_id(name) or self.is_library_id(name)
        return is_named or self.code_holds(name)

    def is_library_id(self, name: str) -> bool:
        return self.libraries.of_id(name).verdict is Verdict.LIBRARY

    def _is_mentioned(self, name: str) -> bool:
        """As the `id` of something that is not inflated, and not just in a sibling's constraint."""
        declaring = re.compile(
            rf"""[:\s](?:id|inflatedId)\s*=\s*["']@\+?id/{re.escape(name)}["']"""
        )
        return any(
            declaring.search(self._project.files.text(file))
            for resource in self._resources.naming_id(name)
            for file in self._resources.files(*resource.split("/", 1))
        )

    def _code_holds(self, text: str) -> bool:
        sources = self._app.code.sources
        return any(sources.holds(file, text) for file in sources.naming(text))

    def _of_text(self, compare: Compare) -> Presence:
        """In any case and any language. A text that is absent may still be a server's."""
        text = compare.value.strip()
        if any(satisfies(own.strip(), compare, any_case=True) for own in self._texts_like(text)):
            return Presence.OWN
        folded = text.lower().encode(errors="replace")
        quoted = b'"%b"' % folded if compare.op is Op.EQUALS else folded
        if quoted in self._folded_code or folded in self._folded_data:
            return Presence.OWN
        if self.is_stock_text(text):
            return Presence.LIBRARY
        is_translated = not self._texts_like(text) and self._resources.translations_of(text)
        return Presence.OWN if is_translated else Presence.ABSENT

    def is_stock_text(self, text: str) -> bool:
        is_library = self.libraries.of_text(text).verdict is Verdict.LIBRARY
        return is_library or catalog.widget_for(None, text, text) is not None

    def is_peculiar_to(self, text: str, widgets: Sequence[Widget]) -> bool:
        """Whether it is a phrase that the app writes for these widgets and for nothing else.

        No code can then put it into a list, and data is unlikely to read the same.
        """
        if len(text.split()) < 2 or self.is_stock_text(text):
            return False
        code, resources = self._app.code, self._resources
        keys = [
            (kind, name)
            for kind, name in resources.holding(text)
            if kind != "string" or (resources.string(name) or "").casefold() == text.casefold()
        ]
        if any(kind != "string" for kind, _ in keys):
            return False
        if any(b'@string/%b"' % name.lower().encode() in self._folded_data for _, name in keys):
            return False
        if b'"%b"' % text.lower().encode(errors="replace") in self._folded_code:
            return False
        users = {user for key in keys for user in resources.mentioning(*key)}
        users.update(resources.with_value(text))
        uses = [use for key in keys for use in code.resource_uses(*key)]
        if not users and len(uses) == 1 and is_composable(uses[0].method):
            return True
        places = {it.place for it in widgets}
        is_placed = all(any(it.place in places for it in use.lineage() if it.args) for use in uses)
        return bool(users or uses) and is_placed and users <= {it.resource for it in widgets}

    def _texts_like(self, text: str) -> list[str]:
        resources = self._resources
        read = {"string": resources.string_variants, "array": resources.array}
        texts = [
            own
            for kind, name in resources.holding(text)
            for own in read.get(kind, resources.plural)(name)
        ]
        if not any(own.casefold() == text.casefold() for own in texts):
            texts += [own for it in self._app.screens.unplaced(text=text) for own in labels_of(it)]
        return [own for own in texts if own != HOLE]

    @cached_property
    def _folded_code(self) -> bytes:
        return b"\n".join(self._app.code.sources.contents.values()).lower()

    @cached_property
    def _folded_data(self) -> bytes:
        project = self._project
        files = [*filter(_DATA_FILE.search, project.source_files), *project.manifest_files]
        return b"\n".join(map(project.files.read, files)).lower()
