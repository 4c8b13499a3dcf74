"""The words by which an app calls an activity or a fragment."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from atg.inflate.navigation import read_navigation
from atg.link.code import Context, Site
from atg.link.screens.reading import Reader, argument_of, is_self
from atg.link.screens.roster import Roster
from atg.model import Role, Screen, Widget
from atg.source.facts import Lambda

_TITLED = re.compile(r"(?i).*(bar|activity|toolbarLayout|act)")
_OF_DIALOG = re.compile(r"setMessage|setIcon|set(Positive|Negative|Neutral)Button")


class Titles:
    def __init__(self, reader: Reader, roster: Roster) -> None:
        self._reader = reader
        self._roster = roster

    def declared(self, screen: Screen, cls: Site | None) -> Iterator[str | None]:
        """Candidates from the class's code, the manifest and navigation graphs, best first."""
        reader = self._reader
        if cls:
            yield from self._set_in(cls, cls)
        manifest = reader.project.manifest
        activity = manifest.activities.get(screen.name)
        if activity and activity.label != manifest.application.get("label"):
            *folders, leaf = (reader.resources.text(activity.label) or "").split("/")
            yield leaf if len(folders) > 1 else "/".join([*folders, leaf])
        yield self._navigation_labels.get(screen.name.rpartition(".")[2])
        for base in self._roster.lineage(cls)[1:] if cls else ():
            yield from self._set_in(base, cls)

    def _set_in(self, part: Site, cls: Site | None) -> Iterator[str | None]:
        reader, context = self._reader, Context(this=cls)
        for setter in reader.setters((part,), ["setTitle", "setToolbarTitle", "setActionBarTitle"]):
            receiver, given = reader.receiver(setter), argument_of(setter)
            is_own = is_self(receiver) and setter.owner is part and not _may_be_dialogs(setter)
            is_titled = is_own or (receiver is not None and _TITLED.fullmatch(receiver.name))
            if is_titled and given:
                texts = reader.near_texts(given, context)
                yield texts[0] if texts and (len(texts) == 1 or part is cls) else None

    @cached_property
    def _navigation_labels(self) -> dict[str, str]:
        """Android Studio fills in a file's name, which is no title."""
        resources = self._reader.resources
        graphs = (read_navigation(resources, name) for name in resources.names("navigation"))
        return {
            node.cls.rpartition(".")[2]: node.label
            for graph in filter(None, graphs)
            for node in graph.destinations
            if node.cls and node.label and not re.search(r"_|[a-z][A-Z]|\{", node.label)
        }


def _may_be_dialogs(setter: Site) -> bool:
    """In a Kotlin block that goes on to set a message or a button, the title is a builder's."""
    block = setter.within(Lambda) if setter.is_kotlin else None
    return block is not None and any(_OF_DIALOG.fullmatch(it.name) for it in block.walk())


def shown_in(tree: Widget) -> Iterator[str | None]:
    """Candidates from a screen's own toolbar or settings file."""
    for widget in tree.walk():
        if widget.role is Role.TOOLBAR and widget.place:
            yield widget.attributes.get("title")
            yield from (inner.text for inner in widget.walk() if inner.role is Role.TEXT)
        elif widget.role is Role.LIST and (widget.resource or "").startswith("xml/"):
            yield widget.attributes.get("title")
