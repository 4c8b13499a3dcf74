"""The app's own classes as files of Java, each with its nested classes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from atg.apk.code.closures import Lifter
from atg.apk.code.dex import DAMAGE, Class, Field, Flag
from atg.apk.code.initialisers import take_initialisers
from atg.apk.code.names import Names, ResourceNames, class_name, identifier, modifiers, quoted
from atg.apk.code.printer import STEP, Printer
from atg.apk.code.program import Program
from atg.apk.code.values import OBJECT
from atg.model import COMPILED_CLASS

MAX_HOPS = 2  # from the app's packages to the classes that an obfuscator moved out of them


class Listing:
    def __init__(self, program: Program, own: list[Class], resources: ResourceNames) -> None:
        self._program = program
        self._resources = resources
        self._own = {cls.type: cls for cls in own}
        self._mentioned: dict[str, None] = {}
        self.unread: list[str] = []  # the methods whose bytecode makes no sense

    def files(self) -> dict[str, bytes]:
        """By names such as "org/notes/Note.class"."""
        files: dict[str, bytes] = {}
        wave = list(self._own.values())
        for _ in range(MAX_HOPS + 1):
            nested = defaultdict(list)
            for cls in wave:
                nested[self._outer(cls)].append(cls)
            for cls in nested.pop(None, []):
                *package, name = cls.type[1:-1].split("/")
                path = "/".join([*map(identifier, package), class_name(name) + COMPILED_CLASS])
                files[path] = "\n".join(self._file(cls, nested)).encode(errors="replace")
            wave = self._program.strayed(it for it in self._mentioned if it not in self._own)
            self._own |= {cls.type: cls for cls in wave}
        return dict(sorted(files.items()))

    def _outer(self, cls: Class) -> str | None:
        is_nested = len(self._program.nesting(cls.type[:-1].rpartition("/")[2])) > 1
        return cls.type.rpartition("$")[0] + ";" if is_nested else None

    def _file(self, cls: Class, nested: dict[str | None, list[Class]]) -> list[str]:
        names = Names(self._program, self._resources)
        names.type(cls.type)  # so that no other class takes its simple name
        lines = list(self._class(cls, nested, names, ""))
        package = ".".join(map(identifier, cls.type[1:].split("/")[:-1]))
        imports = [it for it in names.imports() if it.rpartition(".")[0] != package]
        head = [f"package {package};"] if package else []
        return [*head, *(f"import {name};" for name in imports), *lines, ""]

    def _class(
        self, cls: Class, nested: dict[str | None, list[Class]], names: Names, indent: str
    ) -> Iterator[str]:
        lifter = Lifter(self._program, names, cls, self._own)
        inner = indent + STEP
        printer = Printer(names, lifter.this)
        methods, values = self._methods(cls, lifter, printer, inner)
        yield f"{indent}{_header(cls, names)} {{"
        if cls.flags & Flag.ENUM:
            for name, made in lifter.constants.items():
                yield f"{inner}{identifier(name)}{printer.text(made.parts, inner)},"
            yield f"{inner};"
        for field in cls.fields:
            if field.ref.name not in lifter.constants and not field.flags & Flag.SYNTHETIC:
                value = values.get(field.ref.name) or _constant(field, names)
                yield f"{inner}{_field(field, names)}{f' = {value}' if value else ''};"
        yield from methods
        for member in nested.get(cls.type, ()):
            yield from self._class(member, nested, names, inner)
        yield f"{indent}}}"
        self._mentioned |= lifter.mentioned | {cls.base: None}

    def _methods(
        self, cls: Class, lifter: Lifter, printer: Printer, indent: str
    ) -> tuple[list[str], dict[str, str]]:
        """The text of each method, and of each field's initialiser."""
        methods = lifter.written_methods(cls)
        constructors = [
            m for m in methods if m.ref.name == "<init>" and not m.flags & Flag.SYNTHETIC
        ]
        texts, values = [], {}
        for method in methods:
            is_static_block = method.ref.name == "<clinit>"
            try:
                function = lifter.function(method)
                if function.body and (is_static_block or constructors == [method]):
                    for name, value in take_initialisers(function.body, cls.type).items():
                        values[name] = printer.text([value], indent)
                if not (is_static_block and cls.flags & Flag.INTERFACE):
                    texts.append(printer.function(function, indent))
            except DAMAGE:
                self.unread.append(f"{lifter.this.label}.{method.ref.name}")
        return texts, values


def _header(cls: Class, names: Names) -> str:
    declared, supertypes = names.generic(cls.annotations)
    base, *interfaces = supertypes or map(names.type, (cls.base, *cls.interfaces))
    name, listed = names.own(cls.type) + declared, ", ".join(interfaces)
    if cls.flags & Flag.INTERFACE:
        return f"public interface {name}" + (f" extends {listed}" if listed else "")
    head = f"{'abstract ' if cls.flags & Flag.ABSTRACT else ''}class {name}"
    if cls.flags & Flag.ENUM:
        head = f"enum {name}"
    elif cls.base != OBJECT:
        head += f" extends {base}"
    return f"public {head}" + (f" implements {listed}" if listed else "")


def _field(field: Field, names: Names) -> str:
    type = next(iter(names.generic(field.annotations)[1]), None) or names.type(field.ref.type)
    marks = names.marks(field.annotations) + modifiers(field.flags)
    return f"{marks}{type} {identifier(field.ref.name)}"


def _constant(field: Field, names: Names) -> str | None:
    value = field.value
    if isinstance(value, str):
        return quoted(value)
    # A field that the class's initialiser sets has a zero here.
    return names.number(value) if type(value) is int and value else None
