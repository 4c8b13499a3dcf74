"""What a Gradle script says about its module, read without running it."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import product
from typing import Any

from msgspec import Struct

from atg.model import HOLE

MAX_VARIANTS = 256
_LIBRARY_PLUGIN = r"android[.\-]?(library|dynamic.?feature)"

_STRING = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
_STRING_OR_COMMENT = re.compile(rf"({_STRING})|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_STRING_OR_BRACE = re.compile(rf"{_STRING}|[{{}}]")
_CONSTANT = re.compile(rf"(\w+)['\"]?\s*(?::\s*String\s*=|[=:])\s*({_STRING})")
_VARIABLE = re.compile(r"\$\{([^}]*)\}|\$([\w.]*\w)")
_PROJECT = re.compile(
    r"""project\s*\(\s*(?:path\s*[:=]\s*)?["']([^"']+)["']|\bprojects\.([\w.]+)"""
)
_DEPENDENCY = re.compile(
    r"""(?:^|[{;])[ \t]*["']?(\w*(?:[iI]mplementation|[aA]pi|[cC]ompile))["']?[ \t(]+([^\n;]+)""",
    re.MULTILINE,
)
_COORDINATE = re.compile(r"""["']([\w.\-]+:[\w.\-]+)[:"'@]""")
_GROUP_AND_NAME = re.compile(r"""group\s*[:=]\s*["'](.+?)["']\s*,\s*name\s*[:=]\s*["'](.+?)["']""")
_SETS_ID = re.compile(
    r"""\b(?:setA|a)pplicationId(?:Suffix)?(?:\.set\b|[ \t]*(?:\+?=(?!=)|[("'])|[ \t]+\w)"""
)
_APPLIED = re.compile(r"""\bapply[\s(]+from\b[^\n]*?["'}/]([\w.][\w./-]*\.gradle(?:\.kts)?)["']""")
_RES_VALUE = re.compile(
    rf"""resValue[\s(]+["']string["']\s*,\s*["'](\w+)["']\s*,\s*({_STRING}|[^\n]+)"""
)


def key_of(name: str) -> str:
    """One spelling for a module's or library's name and for its type-safe accessor."""
    return re.sub(r"[^a-z0-9]", "", name.lower())


def constants_in(script: str) -> dict[str, str]:
    """Names that a script binds to a plain string."""
    return {name: literal[1:-1] for name, literal in reversed(_CONSTANT.findall(script))}


def catalog_versions(toml: str) -> dict[str, str]:
    """The plain strings of a version catalog, by accessor. Some builds keep their id there."""
    found = re.findall(r'(?m)^([\w.-]+)\s*=\s*"(.*)"', toml)
    return {f"versions.{key_of(name)}": value for name, value in found}


def catalog_libraries(toml: str) -> dict[str, tuple[str, ...]]:
    """The coordinates behind each accessor of a version catalog. Raises TOMLDecodeError."""
    catalog = tomllib.loads(toml)
    libraries: dict[str, tuple[str, ...]] = {
        key_of(alias): (_coordinate(entry),)
        for alias, entry in catalog.get("libraries", {}).items()
    }
    for bundle, aliases in catalog.get("bundles", {}).items():
        members = (libraries.get(key_of(alias), ()) for alias in aliases)
        libraries[f"bundles{key_of(bundle)}"] = sum(members, ())
    return libraries


def _coordinate(entry: Any) -> str:
    if isinstance(entry, dict):
        entry = entry.get("module") or f"{entry.get('group')}:{entry.get('name')}"
    return ":".join(str(entry).split(":")[:2])


class BuildScript(Struct, frozen=True, dict=True):
    """Values hold HOLE where only Gradle could work them out."""

    source: str
    inherited: Mapping[str, str]  # constants of the root project

    @cached_property
    def _code(self) -> str:
        return _STRING_OR_COMMENT.sub(lambda found: found[1] or "", self.source)

    @cached_property
    def _constants(self) -> dict[str, str]:
        return {**self.inherited, **constants_in(self._code)}

    @property
    def is_application(self) -> bool:
        plugin = r"(?i)android[.\-]?application|plugin:\s*.android['\"]|\bapplicationId\s*[=(\"']"
        return bool(re.search(plugin, self._code)) and not self.is_library

    @property
    def is_library(self) -> bool:
        # A helper that modules of both kinds call may be named after libraries.
        is_named_app = re.search(r"com\.android\.application(?!.*apply.false)", self._code)
        plugin = r"com\.android\.library" if is_named_app else _LIBRARY_PLUGIN
        return bool(re.search(rf"(?i){plugin}(?!.*apply.false)", self._code))

    @property
    def is_test(self) -> bool:
        return bool(re.search(r"com\.android\.test\b|plugins\.android\.test\b", self._code))

    @property
    def namespace(self) -> str | None:
        found = self._setting("namespace", self._code)
        return None if found is None or HOLE in found else found

    @property
    def projects(self) -> list[str]:
        """The modules that it depends on, as written."""
        lines = (line for line in self._code.split("\n") if not re.match(r"\s*\w*[tT]est", line))
        return [path or accessor for line in lines for path, accessor in _PROJECT.findall(line)]

    @property
    def source_folders(self) -> list[str]:
        """Folders that it adds to its source sets, from the module."""
        return [
            literal[1:-1].removeprefix("$projectDir/")
            for body in _bodies("sourceSets", self._code)
            for name, source_set in [*_blocks(body), ("", _outside_blocks(body))]
            for line in re.findall(r".*srcDirs?\b\s*\+?=?\s*(?:\[[^\]]*|\([^)]*|.*)", source_set)
            if "test" not in f"{name} {line.partition('srcDir')[0]}".lower()
            for literal in re.findall(_STRING, line.partition("srcDir")[2])
        ]

    @property
    def strings(self) -> dict[str, str]:
        """String resources that it generates."""
        return {name: self._value(value) for name, value in _RES_VALUE.findall(self._code)[::-1]}

    def application_ids(self, default: str | None) -> list[str]:
        """The id of every variant, the plainest first."""
        config = "\n".join(_bodies("defaultConfig", self._code))
        base = self._setting("applicationId", config) or default or HOLE
        base_suffix = self._suffix(config)
        build_types = [""] + [self._suffix(body) for body in self._variants("buildTypes")]
        ids = [
            flavour_id + build_type
            for flavour_id in self._flavour_ids(base, base_suffix)
            for build_type in build_types
        ]
        return list(dict.fromkeys(ids))

    @property
    def sets_ids_otherwise(self) -> bool:
        """Whether it sets an id or a suffix in a way that `application_ids` does not read."""
        variants = (*self._variants("buildTypes"), *self._variants("productFlavors"))
        bodies = (*_bodies("defaultConfig", self._code), *variants)
        names = ("applicationId", "applicationIdSuffix")
        read = sum(self._setting(name, body) is not None for body in bodies for name in names)
        return len(_SETS_ID.findall(self._code)) > read

    @property
    def applied(self) -> list[str]:
        """The scripts that it includes, from its module or from the root of the build."""
        return _APPLIED.findall(self._code.replace("$rootDir", "").replace("$projectDir", ""))

    def dependencies(self, catalog: Mapping[str, tuple[str, ...]]) -> list[str]:
        """Each library as "group:artifact", or HOLE for one that cannot be named."""
        return [
            coordinate
            for body in _bodies("dependencies", self._code)
            for configuration, argument in _DEPENDENCY.findall(body)
            if "test" not in configuration.lower()
            for coordinate in self._coordinates(argument, catalog)
        ]

    def _coordinates(self, argument: str, catalog: Mapping[str, tuple[str, ...]]) -> list[str]:
        if re.match(r"(?i)(enforced)?platform\b|kotlin\s*\(|projects?\b", argument):
            return []
        if argument.startswith("file"):
            return [HOLE] if "aar" in argument else []
        if named := _GROUP_AND_NAME.search(argument):
            return [":".join(named.groups())]
        if written := _COORDINATE.findall(argument):
            return written
        accessor = re.match(r"\w+\.([\w.]+)", argument)
        if accessor and key_of(accessor[1]) in catalog:
            return list(catalog[key_of(accessor[1])])
        return _COORDINATE.findall(f'"{self._value(argument)}"') or [HOLE]

    def _flavour_ids(self, base: str, base_suffix: str) -> list[str]:
        dimensions: dict[str | None, list[tuple[str | None, str]]] = {}
        for body in self._variants("productFlavors"):
            choice = (self._setting("applicationId", body), self._suffix(body))
            dimensions.setdefault(self._setting("dimension", body), []).append(choice)
        combinations = zip(range(MAX_VARIANTS), product(*dimensions.values()), strict=False)
        return [
            next((own for own, _ in flavours if own), base)
            + base_suffix
            + "".join(suffix for _, suffix in flavours)
            for _, flavours in combinations
        ]

    def _variants(self, section: str) -> list[str]:
        return [body for outer in _bodies(section, self._code) for _, body in _blocks(outer)]

    def _suffix(self, body: str) -> str:
        suffix = self._setting("applicationIdSuffix", body)
        return f".{suffix.removeprefix('.')}" if suffix else ""

    def _setting(self, name: str, body: str) -> str | None:
        pattern = rf"(?:^|[{{;])\s*{name}\b[ \t=(]+((?:{_STRING}|[^\n;}}])+)"
        found = re.search(pattern, body, re.MULTILINE)
        return self._value(found[1]) if found else None

    def _value(self, expression: str) -> str:
        parts = (part.strip(" \t\r)") for part in expression.split("+"))
        return "".join(
            _VARIABLE.sub(lambda name: self._constant(name[1] or name[2]), part[1:-1])
            if re.fullmatch(_STRING, part)
            else self._constant(part)
            for part in parts
        )

    def _constant(self, expression: str) -> str:
        if version := re.fullmatch(r"\w+\.versions\.([\w.]+)\.get\(\)?(\.toString\()?", expression):
            return self._constants.get(f"versions.{key_of(version[1])}", HOLE)
        if not re.fullmatch(r"[\w.]+", expression):
            return HOLE
        return _VARIABLE.sub(HOLE, self._constants.get(expression.rpartition(".")[2], HOLE))


def _bodies(name: str, code: str) -> Iterator[str]:
    """The body of each block with this name, at any depth."""
    for opening in re.finditer(rf"\b{name}(?:\.(?:with|apply))?\s*(?=\{{)", code):
        yield next((body for _, body in _blocks(code[opening.end() :])), "")


def _blocks(code: str) -> Iterator[tuple[str, str]]:
    """The heading and the body of each outermost block."""
    depth = start = end = 0
    for token in _STRING_OR_BRACE.finditer(code):
        if token[0] == "{":
            depth += 1
            if depth == 1:
                start = token.end()
        elif token[0] == "}" and depth:
            depth -= 1
            if depth == 0:
                yield code[end : start - 1].rpartition("\n")[2].strip(), code[start : token.start()]
                end = token.end()


def _outside_blocks(code: str) -> str:
    for _, body in list(_blocks(code)):
        code = code.replace(body, "", 1)
    return code
