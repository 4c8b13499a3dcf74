"""How one file spells types, members and constants."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from functools import cache
from zlib import crc32

from atg.apk.code.dex import Annotations, Flag, MethodRef
from atg.apk.code.program import Program

_PRIMITIVES = {
    "V": "void", "Z": "boolean", "B": "byte", "S": "short", "C": "char",
    "I": "int", "J": "long", "F": "float", "D": "double",
}  # fmt: skip
_KEYWORDS = re.compile(
    "abstract|assert|boolean|break|byte|case|catch|char|class|continue|default|do|double|else|enum"
    "|extends|false|final|finally|float|for|if|implements|import|instanceof|int|interface|long"
    "|native|new|null|package|private|protected|public|return|short|static|super|switch|this"
    "|synchronized|throw|throws|transient|true|try|void|volatile|while"
)
_MODIFIERS = (Flag.PUBLIC, Flag.PRIVATE, Flag.PROTECTED, Flag.STATIC, Flag.FINAL)
_BINDING_MARK = re.compile(r"/(?:On[A-Z]\w*|Bind\w*|InjectViews?|Subscribe);")
_RENAMED_METHOD = re.compile(r"[a-zA-Z]\d*")
_SIGNATURE = "Ldalvik/annotation/Signature;"
_SIGNATURE_TOKEN = re.compile(r"[LT][^<;]*|\.[^<;]*|.")
_TYPE_PARAMETER = re.compile(r"(?:^|;)(\w+):")
_ARGUMENTS = re.compile(r"<[^<>]*>")

ResourceNames = Callable[[int], str | None]  # from an id to "R.id.save"


@cache
def identifier(name: str) -> str:
    """Compilers and obfuscators use names that Java does not allow."""
    name = re.sub(r"[^\w$]", "_", name)
    return f"_{name}" if not name or name[0].isdigit() or _KEYWORDS.fullmatch(name) else name


def class_name(name: str) -> str:
    """Linking tells a class from a variable by its capital, which an obfuscator's names lack."""
    return identifier(f"Class_{name}" if len(name) <= 2 and name[:1].islower() else name)


@cache
def modifiers(flags: int) -> str:
    return "".join(f"{flag.name.lower()} " for flag in _MODIFIERS if flags & flag)


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


class Names:
    def __init__(self, program: Program, resources: ResourceNames) -> None:
        self._program = program
        self._resources = resources
        self._imports: dict[str, str] = {}
        self.type = cache(self._type)

    def imports(self) -> list[str]:
        return sorted(name for name in self._imports.values() if "." in name)

    def number(self, number: int) -> str:
        return self._resources(number) or str(number)

    def method(self, ref: MethodRef) -> str:
        """An obfuscator calls most methods `a`, so the types have to tell them apart."""
        if not (_RENAMED_METHOD.fullmatch(ref.name) and ref.owner in self._program.classes):
            return identifier(ref.name.removesuffix("$default"))
        return f"{ref.name}_{crc32(''.join((*ref.params, ref.returns)).encode()) % 1000}"

    def own(self, type: str) -> str:
        """The name that a class is declared with."""
        return self.type(type).rpartition(".")[2]

    def _type(self, type: str) -> str:
        if type[0] != "L":
            return self.type(type[1:]) + "[]" if type[0] == "[" else _PRIMITIVES[type]
        if anonymous := self._program.anonymous(type):
            return self.type(self._program.face_of(anonymous))
        package, _, name = type[1:-1].rpartition("/")
        top, *nested = map(class_name, self._program.nesting(name))
        qualified = ".".join([*map(identifier, filter(None, package.split("/"))), top])
        is_imported = self._imports.setdefault(top, qualified) == qualified
        return ".".join([top if is_imported else qualified, *nested])

    def marks(self, annotations: Annotations) -> str:
        """The annotations by which libraries bind views and listeners."""
        written = []
        for type, arguments in annotations.items():
            if _BINDING_MARK.search(type):
                value = arguments.get("value")
                given = value if isinstance(value, list) else [value]
                ids = ", ".join(self.number(it) for it in given if isinstance(it, int))
                ids = f"{{{ids}}}" if len(given) > 1 else ids
                written.append(f"@{self.own(type)}({ids}) ")
        return "".join(written)

    def generic(self, annotations: Annotations) -> tuple[str, list[str]]:
        """The type parameters that a class or field declares, as "<T>", and its generic types."""
        pieces = annotations.get(_SIGNATURE, {}).get("value")
        signature = "".join(map(str, pieces)) if isinstance(pieces, list) else ""
        declared = ""
        if signature.startswith("<"):
            flat = signature[1:]
            end = _closing(flat)
            flat, signature = flat[:end], flat[end + 1 :]
            while _ARGUMENTS.search(flat):
                flat = _ARGUMENTS.sub("", flat)
            declared = f"<{', '.join(_TYPE_PARAMETER.findall(flat))}>"
        return declared, list(self._types(iter(_SIGNATURE_TOKEN.findall(signature))))

    def _types(self, tokens: Iterator[str]) -> Iterator[str]:
        dimensions = ""
        for token in tokens:
            if token == ">":
                return
            if token in "[+-":
                dimensions += "[]" * (token == "[")
                continue
            yield ("?" if token == "*" else self._generic_type(token, tokens)) + dimensions
            dimensions = ""

    def _generic_type(self, head: str, tokens: Iterator[str]) -> str:
        if head in _PRIMITIVES:
            return _PRIMITIVES[head]
        arguments = ""
        while (token := next(tokens, ";")) != ";":
            is_nested = token[0] == "."
            head += f"${token[1:]}" if is_nested else ""
            arguments = "" if is_nested else f"<{', '.join(self._types(tokens))}>"
        return head[1:] if head[0] == "T" else self.type(f"{head};") + arguments


def _closing(text: str) -> int:
    depth = 1
    for position, character in enumerate(text):
        depth += (character == "<") - (character == ">")
        if not depth:
            return position
    return len(text)
