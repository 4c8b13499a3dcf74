"""The manifests of an app's modules and variants, merged into one."""

from __future__ import annotations

import re
from collections.abc import Iterable

from msgspec import Struct

from atg.model import HOLE, Place
from atg.source.files import ANDROID, TOOLS, Element, attributes_of, line_of

_LAUNCHER_CATEGORIES = (
    "android.intent.category.LAUNCHER",
    "android.intent.category.LEANBACK_LAUNCHER",
)


class IntentFilter(Struct, frozen=True):
    actions: tuple[str, ...]
    categories: tuple[str, ...]
    data: tuple[dict[str, str], ...]  # scheme, host, path, mimeType and their kin

    @property
    def is_launcher(self) -> bool:
        is_main = "android.intent.action.MAIN" in self.actions
        return is_main and any(name in self.categories for name in _LAUNCHER_CATEGORIES)


class Activity(Struct):
    """An <activity> or <activity-alias>. Labels and themes are as written: "@string/title"."""

    name: str
    place: Place
    target: str | None = None  # the activity that an alias stands for
    parent: str | None = None
    attributes: dict[str, str] = {}
    filters: list[IntentFilter] = []
    metadata: dict[str, str] = {}

    @property
    def runtime_name(self) -> str:
        """As Android knows it, with "$" in a nested class."""
        return "$".join(self.name.rsplit(".", self.attributes.get("name", "").count("$")))

    @property
    def label(self) -> str | None:
        return self.attributes.get("label")

    @property
    def theme(self) -> str | None:
        return self.attributes.get("theme")

    @property
    def is_exported(self) -> bool:
        return self.attributes.get("exported", "true" if self.filters else "false") != "false"

    @property
    def has_no_history(self) -> bool:
        return self.attributes.get("noHistory") == "true"

    @property
    def is_launcher(self) -> bool:
        return any(intent_filter.is_launcher for intent_filter in self.filters)


class Manifest(Struct):
    package: str = ""
    application: dict[str, str] = {}  # label, theme, name
    metadata: dict[str, str] = {}
    activities: dict[str, Activity] = {}  # by qualified name
    aliases: dict[str, Activity] = {}

    @property
    def launchers(self) -> list[Activity]:
        """The activities that the home screen starts, directly or through an alias."""
        declared = [*self.activities.values(), *self.aliases.values()]
        entries = [entry for entry in declared if entry.is_launcher]
        enabled = [entry for entry in entries if entry.attributes.get("enabled") != "false"]
        names = dict.fromkeys(entry.target or entry.name for entry in enabled or entries)
        return [self.activities[name] for name in names if name in self.activities]

    def activity(self, name: str) -> Activity | None:
        """The activity with this qualified name, or the one that an alias of that name opens."""
        alias = self.aliases.get(name)
        return self.activities.get(alias.target or name if alias else name)


def merge(manifests: Iterable[tuple[str, Element, str]]) -> Manifest:
    """Merge (file, root element, namespace) triples. An earlier one wins where they differ."""
    merged = Manifest()
    removed = set()
    for file, root, namespace in manifests:
        merged.package = merged.package or namespace
        for application in root.iterfind("application"):
            merged.application = {**attributes_of(application), **merged.application}
            merged.metadata = {**_metadata(application), **merged.metadata}
            for element in application.iterchildren("activity", "activity-alias"):
                name = _qualified(element.get(f"{ANDROID}name"), namespace)
                if name is None or name in removed:
                    continue
                if element.get(f"{TOOLS}node") == "remove":
                    removed.add(name)
                    continue
                table = merged.activities if element.tag == "activity" else merged.aliases
                activity = table.setdefault(name, Activity(name, Place(file, line_of(element))))
                _extend(activity, element, namespace)
    return merged


def _extend(activity: Activity, element: Element, namespace: str) -> None:
    own = attributes_of(element)
    activity.attributes = {**own, **activity.attributes}
    is_overriding = "exported" in own.get("tools:replace", "") or own.get("tools:node") == "replace"
    if is_overriding and own.get("exported", "false") != "false":
        activity.attributes["exported"] = "true"  # in some variant, which may be the one under test
    activity.metadata = {**_metadata(element), **activity.metadata}
    activity.filters += map(_intent_filter, element.iterfind("intent-filter"))
    parent = activity.attributes.get("parentActivityName")
    parent = parent or activity.metadata.get("android.support.PARENT_ACTIVITY")
    activity.parent = activity.parent or _qualified(parent, namespace)
    target = activity.attributes.get("targetActivity")
    activity.target = activity.target or _qualified(target, namespace)


def _intent_filter(element: Element) -> IntentFilter:
    def names(tag: str) -> tuple[str, ...]:
        written = (child.get(f"{ANDROID}name", "") for child in element.iterfind(tag))
        return tuple(re.sub(r"\$\{\w+\}", HOLE, name) for name in written)

    data = tuple(map(attributes_of, element.iterfind("data")))
    return IntentFilter(names("action"), names("category"), data)


def _metadata(element: Element) -> dict[str, str]:
    entries = map(attributes_of, element.iterfind("meta-data"))
    return {e.get("name", ""): e.get("value") or e.get("resource", "") for e in entries}


def _qualified(name: str | None, namespace: str) -> str | None:
    """Nested classes are joined by a dot, as source code writes them."""
    if not name:
        return None
    name = re.sub(r"^\$\{\w+\}", "", name.strip())
    if name.startswith(".") or "." not in name:
        name = f"{namespace}.{name.removeprefix('.')}".removeprefix(".")
    return name.replace("$", ".")
