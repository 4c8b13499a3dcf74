"""The classes of all dex files: which are the app's own, and which the compiler made."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache

from atg.apk.code.dex import Class, Dex, Flag, Method, MethodRef
from atg.apk.code.values import OBJECT

_LIBRARY = re.compile(
    r"L(?:android|androidx|java|javax|j\$|kotlin|kotlinx|dagger|butterknife|okhttp3|okio|retrofit2"
    r"|rx|io/(?:reactivex|flutter|sentry|realm)|leakcanary|timber"
    r"|com/google/(?:android/(?!apps/)[\w/]+|firebase|common|gson|protobuf|zxing|ads)"
    r"|com/(?:facebook|squareup|bumptech|afollestad|mikepenz|journeyapps|yalantis|stripe|onesignal"
    r"|applovin|unity3d|ironsource|mbridge|vungle|inmobi|braintreepayments|getcapacitor"
    r"|android/billingclient|github/(?:paolorotolo|appintro)|theartofdev|canhub|jakewharton)"
    r"|org/(?:acra|apache|chromium|jetbrains|json|jsoup|koin|greenrobot))/"
)
_GENERATED = re.compile(
    r"/(?:R2?|BR|BuildConfig|Manifest|Dagger\w+|DataBinder\w+|databinding/\w+Binding\w*"
    r"|\w+_(?:\w*Factory|MembersInjector|Impl|HiltModules\w*|HiltComponents|GeneratedInjector))[$;]"
)
_ANONYMOUS = re.compile(r"\$\d+;|\$\$(?:ExternalSynthetic)?Lambda")
_FORWARDER = re.compile(r"access\$|-\$\$Nest\$|\$r8\$lambda\$|lambda\$|.*\$lambda[$-]")
_RENAMED = re.compile(r"L(?:.*/)?[a-zA-Z]\w?\d?;|L(?:\w\w?\d?/)?\w{1,3};")
_LISTENER = re.compile(r"(?:Listener|Callback|Runnable|TextWatcher);")


class Program:
    def __init__(self, dexes: Iterable[Dex]) -> None:
        self.classes: dict[str, Class] = {}
        for dex in dexes:
            for cls in dex.classes():
                self.classes.setdefault(cls.type, cls)
        self.anonymous = cache(self._anonymous)

    def own(self, application_id: str, components: Iterable[str]) -> list[Class]:
        """The named classes in the packages of the app's id and of its own components."""
        types = [f"L{name.replace('.', '/')};" for name in components]
        declared = [type for type in types if not _LIBRARY.match(type)]
        stem = f"L{application_id.replace('.', '/')}/"
        roots = (stem, *(_root(type) for type in declared))
        found = {
            type: cls
            for type, cls in self.classes.items()
            if type.startswith(roots) and (type.startswith(stem) or not _LIBRARY.match(type))
        }
        return [cls for cls in found.values() if self.is_written(cls)]

    def is_written(self, cls: Class) -> bool:
        """Whether a person wrote it as a class with a name."""
        is_made = cls.flags & Flag.SYNTHETIC or _GENERATED.search(cls.type)
        return not (is_made or _ANONYMOUS.search(cls.type) or self.anonymous(cls.type))

    def strayed(self, type: str) -> Class | None:
        """The class, if an obfuscator has renamed it and so may have moved it out of the app."""
        cls = self.classes.get(type)
        is_renamed = cls and self.is_renamed(type) and not _LIBRARY.match(type)
        return cls if cls and is_renamed and self.is_written(cls) else None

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

    @staticmethod
    def is_forwarder(ref: MethodRef) -> bool:
        """Whether the compiler made it, for a lambda's body or to reach a private member."""
        return "$" in ref.name and bool(_FORWARDER.match(ref.name))


def _root(type: str) -> str:
    """The package that an app's modules are likely to share."""
    package = type.split("/")[:-1]
    if not package:
        return type[:-1]
    is_screens = package[-1] in ("ui", "activity", "activities", "app", "view", "views")
    length = 4 if package[1:2] in (["github"], ["gitlab"], ["google"]) else 3
    return "/".join(package[: min(length, max(len(package) - is_screens, 2))]) + "/"
