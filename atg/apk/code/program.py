"""The classes of all dex files: which are the app's own, and which the compiler made."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from atg.apk.code.bytecode import read_code
from atg.apk.code.dex import Class, Dex, FieldRef, Flag, Method, MethodRef
from atg.apk.code.overrides import Overrides
from atg.apk.code.values import OBJECT

_LIBRARIES = tuple(
    f"L{package}/"
    for package in Path(__file__).with_name("libraries.txt").read_text("utf-8").split()
)
_GENERATED = re.compile(
    r"/(?:R2?|BR|BuildConfig|Manifest|Dagger\w+|DataBinder\w+|\w+Directions|databinding/\w+Binding\w*"
    r"|\w+_(?:\w*Factory|MembersInjector|Impl|HiltModules\w*|HiltComponents|GeneratedInjector))[$;]"
)
_ANONYMOUS = re.compile(r"\$\d+;|\$\$(?:ExternalSynthetic)?Lambda")
_FORWARDER = re.compile(r"access\$|-\$\$Nest\$|\$r8\$lambda\$|lambda\$|.*\$lambda[$-]")
_RENAMED = re.compile(r"L(?:.*[/$])?[a-zA-Z]\w?\d?;|L(?:\w\w?\d?/)?\w{1,3};")
_SHARED_DOMAIN = re.compile(r"L\w+/(?:github|gitlab|codeberg|google|android|com?|org|net|ac|gov)/")
_LISTENER = re.compile(r"(?:Listener|Callback|Runnable|TextWatcher);")


class Program:
    def __init__(self, dexes: Iterable[Dex]) -> None:
        self.classes: dict[str, Class] = {}
        for dex in dexes:
            for cls in dex.classes():
                self.classes.setdefault(cls.type, cls)
        self.anonymous = cache(self._anonymous)
        self.numbers = cache(self._numbers)
        self.finds_view = cache(self._finds_view)
        self.overrides = Overrides(self.classes).includes

    def own(self, application_id: str, components: Sequence[str]) -> list[Class]:
        """The named classes of the app's publisher, and of the packages of its other components.

        The first component is the one that the app starts with.
        """
        types = [f"L{name.replace('.', '/')};" for name in components]
        types = [type for type in types if not type.startswith(_LIBRARIES)]
        stem = f"L{application_id.replace('.', '/')}/"
        leading = (f"{stem};", *types[:1])
        roots = (*(_root(it, 0) for it in leading), *(_root(it, 1) for it in types))
        return [
            cls
            for type, cls in self.classes.items()
            if type.startswith(roots) and (type.startswith(stem) or not type.startswith(_LIBRARIES))
            if self.is_written(cls)
        ]

    def is_written(self, cls: Class) -> bool:
        """Whether a person wrote it as a class with a name."""
        is_made = cls.flags & Flag.SYNTHETIC or _GENERATED.search(cls.type)
        return not (is_made or _ANONYMOUS.search(cls.type) or self.anonymous(cls.type))

    def strayed(self, types: Iterable[str]) -> list[Class]:
        """Those that an obfuscator has renamed, and so may have moved out of the app's packages."""
        renamed = (it for it in types if self.is_renamed(it) and not it.startswith(_LIBRARIES))
        found = (self.classes.get(type) for type in renamed if "$" not in type)
        return [cls for cls in found if cls and self.is_written(cls)]

    @staticmethod
    def is_renamed(type: str) -> bool:
        return bool(_RENAMED.fullmatch(type)) and not type.endswith("/R;")

    def _anonymous(self, type: str) -> Class | None:
        """The class, if it is to be written where it is made."""
        cls = self.classes.get(type)
        if cls is None or type in (cls.base, *cls.interfaces):
            return None
        if _ANONYMOUS.search(type) or (cls.flags & Flag.SYNTHETIC and cls.interfaces):
            return cls
        is_plain = cls.base == OBJECT and len(cls.interfaces) == 1 and self.is_renamed(type)
        return cls if is_plain and _LISTENER.search(cls.interfaces[0]) else None

    @staticmethod
    def face_of(anonymous: Class) -> str:
        """The type after `new`."""
        is_plain = anonymous.base == OBJECT or anonymous.base.startswith("Lkotlin/")
        return anonymous.interfaces[0] if is_plain and anonymous.interfaces else anonymous.base

    @staticmethod
    def nesting(name: str) -> list[str]:
        """The names in "Outer$Inner". Generated classes may have a `$` in a name of their own."""
        names = name.split("$")
        return names if all(names) else [name]

    def method(self, ref: MethodRef) -> Method | None:
        cls = self.classes.get(ref.owner)
        return cls.methods.get(ref) if cls else None

    def _numbers(self, type: str) -> dict[FieldRef, int]:
        """The ints that a class's static fields start with."""
        fields = self.classes[type].fields if type in self.classes else []
        return {field.ref: field.value for field in fields if isinstance(field.value, int)}

    def _finds_view(self, ref: MethodRef) -> bool:
        """Whether it is the cache that Kotlin's synthetic properties put around findViewById."""
        method = self.method(ref)
        if method is None or not method.code_offset:
            return "findCachedViewById" in ref.name
        instructions = (it for run in read_code(method).runs.values() for it in run.instructions)
        called = {method.dex.method(it[1]).name for it in instructions if it[0] == "invoke"}
        return {"findViewById", "put"} <= called

    @staticmethod
    def is_forwarder(ref: MethodRef) -> bool:
        """Whether the compiler made it, for a lambda's body or to reach a private member."""
        return "$" in ref.name and bool(_FORWARDER.match(ref.name))


def _root(type: str, depth: int) -> str:
    """The package that is this far below its publisher's."""
    package = type.split("/")[:-1]
    length = depth + (3 if _SHARED_DOMAIN.match(type) else 2)
    return "/".join(package[:length]) + "/" if package else type[:-1]
