"""Locators and data kept in JSON, YAML, TOML, ini and properties files."""

import json
import re
import tomllib
from collections.abc import Callable
from itertools import count
from pathlib import Path

from atg.model import HOLE, Place
from atg.paths import relative
from atg.source.syntax import unescape
from intention.scripts import ir
from intention.scripts.project import nearest
from intention.scripts.values import UNKNOWN, Items, Module, Table, Text, text_of
from intention.scripts.vocabulary import DECLINED, LIBRARY_PACKAGES, Invocation, word

LIBRARY_PACKAGES |= {"yaml", "dotenv", "org.json", "org.yaml", "com.fasterxml", "com.google"}

MAX_VALUES = 50_000  # YAML's aliases can make a small file huge
_MAX_SEARCHED = 100_000  # characters in which a value's line is looked for
_PROPERTY = re.compile(r"^[ \t]*([^#!\s=:][^\s=:]*)[ \t]*[=:]?[ \t]*(.*?)\r?$", re.MULTILINE)


def _yaml(text: str) -> object:
    import yaml

    try:
        return yaml.safe_load(text)
    except yaml.YAMLError as error:
        raise ValueError from error


def _ini(text: str) -> object:
    import configparser

    parser = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        parser.read_string(text)
    except configparser.Error as error:
        raise ValueError from error
    return {name: dict(section) for name, section in parser.items()}


def _properties(text: str) -> object:
    pairs = _PROPERTY.findall(re.sub(r"\\\r?\n[ \t]*", "", text))
    return {key: unescape(value) for key, value in pairs}


_FORMATS: dict[str, Callable[[str], object]] = {
    ".json": json.loads, ".yaml": _yaml, ".yml": _yaml, ".toml": tomllib.loads, ".ini": _ini,
    ".cfg": _ini, ".conf": _ini, ".properties": _properties,
}  # fmt: skip


def _as_value(data: object, file: str, text: str, *, is_open: bool) -> object:
    counter = count()

    def convert(item: object) -> object:
        if next(counter) > MAX_VALUES:
            raise ValueError
        if isinstance(item, dict):
            entries = {convert(k) if isinstance(k, str) else k: convert(v) for k, v in item.items()}
            return Table(entries, is_open=is_open)
        if isinstance(item, list):
            return Items(tuple(map(convert, item)))
        if isinstance(item, str):
            value = Text(item)
            start = text.find(item, 0, _MAX_SEARCHED)
            value.place = Place(file, text.count("\n", 0, max(start, 0)) + 1)
            return value
        return item if item is None or isinstance(item, int | float) else UNKNOWN

    return convert(data)


def _locate(call: Invocation, written: str) -> Path | None:
    """The project's file that shares the longest tail with a path that may be partly unknown."""
    parts = [p for p in re.split(r"[\\/]", written.rpartition(HOLE)[2]) if p not in {"", ".", ".."}]
    folder = call.trace.module.folder if call.trace.module else call.run.project.root
    tails = (call.run.project.ending_with(parts[start:]) for start in range(len(parts)))
    return nearest(next(filter(None, tails), []), folder)


def load(call: Invocation, written: object) -> object:
    """The contents of the data file that a value names, or None if it names none."""
    name = text_of(written)
    parse = _FORMATS.get(name[name.rfind(".") :].lower())
    if parse is None:
        return None
    project = call.run.project
    if (path := _locate(call, name)) is None:
        return Table(is_open=True)
    if path not in project.data:
        module = project.data[path] = Module(path, relative(path), ir.Unit(()))
        text = (project.read(path) or b"").decode("utf-8-sig", "replace")
        try:
            value = _as_value(parse(text), module.file, text, is_open=parse in {_ini, _properties})
        except (ValueError, RecursionError):
            project.report(path, "is not a data file that can be read")
            value = Table(is_open=True)
        module.variables["contents"] = value
    call.run.touched.add(project.data[path])
    return project.data[path].variables["contents"]


@word("open load safe_load full_load loads read_text read_string read_all_bytes read_tree parse")
@word(
    "read_value from_json FileInputStream FileReader InputStreamReader BufferedReader JSONTokener"
)
@word("get_resource_as_stream get_resource new_input_stream new_buffered_reader parse_reader")
@word("open read_text read_bytes", on=str)
def _open(call: Invocation) -> object:
    given = call.receiver if isinstance(call.receiver, str) else next(iter(call.values), None)
    if isinstance(given, Table | Items):
        return given
    contents = load(call, given)
    return DECLINED if contents is None else contents


@word("get_bundle")
def _bundle(call: Invocation) -> object:
    return load(call, text_of(call.arg(0)).replace(".", "/") + ".properties")


@word("Properties ConfigParser RawConfigParser SafeConfigParser")
def _settings(call: Invocation) -> object:
    return Table(is_open=True) if call.name[0].isupper() else DECLINED


@word("load read read_file", on=(Table, Items))
def _read_into(call: Invocation) -> object:
    given = call.arg(0)
    contents = given if isinstance(given, Table) else load(call, given)
    if isinstance(contents, Table) and isinstance(call.receiver, Table):
        for key, value in contents.entries.items():
            call.run.heap.set(call.receiver.entries, key, value)
    return call.receiver
