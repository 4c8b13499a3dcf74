"""Resources as things that change and that name each other. A key is "kind/name"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from lxml import etree

from atg.app import App
from atg.source.files import Element
from atg.source.resources import binding_class

_FILE = re.compile(r"(?:^|/)res[^/]*/(?:.*/)?([a-z]+)(?:-[^/]*)?/([^/.]+)\.[^/]*$")
_MENTION = re.compile(rb"@\+?\*?(?:[\w.]+:)?(\w+)/([\w.]+)")
_KINDS = {"string-array": "array", "integer-array": "array", "declare-styleable": "styleable"}


def key_of(file: str) -> str | None:
    """None for a file that is no resource. A file of values has the kind "values"."""
    found = _FILE.search(file)
    is_resource = found and "/assets/" not in f"/{file}" and not file.endswith((".java", ".kt"))
    return f"{found[1]}/{found[2]}" if found and is_resource else None


def changed_values(file: str, base: App, app: App) -> list[str]:
    """The keys whose declarations differ. Adding, deleting or breaking a file changes them all."""
    old, new = (
        {(key, etree.tostring(it, with_tail=False)) for key, it in _declarations(file, version)}
        for version in (base, app)
    )
    return sorted({key for key, _ in old ^ new})


def _declarations(file: str, app: App) -> Iterator[tuple[str, Element]]:
    root = app.project.files.xml(file) if app.project.files.has(file) else None
    for element in () if root is None else root.iterchildren("*"):
        kind = element.get("type") if element.tag == "item" else str(element.tag)
        yield f"{_KINDS.get(kind or '', kind)}/{element.get('name')}", element


class Mentions:
    def __init__(self, app: App) -> None:
        self._app = app

    def resources_using(self, key: str) -> list[str]:
        return list(self._users.get(key, ()))

    def is_in_manifest(self, key: str) -> bool:
        return key in _mentioned(self.manifests)

    def code_using(self, key: str) -> list[str]:
        kind, _, name = key.partition("/")
        code = self._app.code
        binding = binding_class(name)
        name = name.replace(".", "_")
        # The name may be imported, or given as a string to be looked up.
        use = re.compile(rf'\b{kind}\.(?:{re.escape(name)}\b|\*)|"{re.escape(name)}"'.encode())
        files = [it for it in code.files_naming(name) if use.search(code.sources.contents[it])]
        if kind == "layout":
            files += code.files_naming(binding) + code.files_naming(f"synthetic {name}")
        return files

    @cached_property
    def manifests(self) -> bytes:
        project = self._app.project
        return b"".join(map(project.files.read, project.manifest_files))

    @cached_property
    def _users(self) -> dict[str, dict[str, None]]:
        users: dict[str, dict[str, None]] = defaultdict(dict)
        for user, content in self._contents():
            for key in _mentioned(content):
                users[key][user] = None
        return users

    def _contents(self) -> Iterator[tuple[str, bytes]]:
        project = self._app.project
        for file in project.source_files:
            if not (file.endswith(".xml") and (key := key_of(file))):
                continue
            content = project.files.read(file)
            if not key.startswith("values/"):
                yield key, content
            elif b"<style" in content or _MENTION.search(content):
                for name, element in _declarations(file, self._app):
                    yield name, etree.tostring(element, with_tail=False) + _parent(name, element)


def _mentioned(content: bytes) -> set[str]:
    return {b"/".join(found).decode() for found in _MENTION.findall(content)}


def _parent(key: str, element: Element) -> bytes:
    """A style extends the one that it names, or else the one that its own name begins with."""
    parent = element.get("parent", key.partition("/")[2].rpartition(".")[0])
    return f" @style/{parent.rpartition('/')[2]}".encode() if element.tag == "style" else b""
