"""Which test, as it was read from source, a pytest item runs."""

import inspect
import sys
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from os.path import realpath
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import pytest

from intention.model import stand_in

T = TypeVar("T")
Key = tuple[str, str | None, str | None]  # a test's real path, group and name


class _Origin(NamedTuple):
    files: set[Path]
    keys: list[Key]  # the likeliest first


_ORIGIN = pytest.StashKey[_Origin]()
_REAL_PATHS = pytest.StashKey[dict[Path, str]]()


def functions_in(items: Sequence[pytest.Item]) -> list[pytest.Function]:
    return [item for item in items if isinstance(item, pytest.Function)]


def files_of(item: pytest.Function) -> set[Path]:
    """An inherited test and a scenario are written in another file than the one that runs them."""
    return _origin(item).files


def keys_of(item: pytest.Function) -> list[Key]:
    return _origin(item).keys


def key_among(item: pytest.Function, known: Container[Key]) -> Key | None:
    return next((key for key in keys_of(item) if key in known), None)


def entry_for(item: pytest.Function, entries: Mapping[Key, T]) -> T | None:
    return entries[key] if (key := key_among(item, entries)) else None


def shown_id(item: pytest.Item, key: Key | None) -> str:
    """Its node id without parameters, which may be secrets, and without a name that holds one."""
    file, separator, names = item.nodeid.partition("::")
    *groups, name = names.partition("[")[0].split("::")
    if key and key[2] and key[2].startswith("<"):
        name = key[2]
    return file + separator + "::".join([*groups, name])


def _origin(item: pytest.Function) -> _Origin:
    if _ORIGIN not in item.stash:
        scenario = _scenario_of(item)
        item.stash[_ORIGIN] = _of_scenario(item, scenario) if scenario else _of_function(item)
    return item.stash[_ORIGIN]


def _scenario_of(item: pytest.Function) -> Any:
    """Older releases of pytest-bdd keep it on the function."""
    registry = getattr(
        sys.modules.get("pytest_bdd.scenario"), "scenario_wrapper_template_registry", {}
    )
    return registry.get(item.function) or getattr(item.function, "__scenario__", None)


def _of_scenario(item: pytest.Function, scenario: Any) -> _Origin:
    file = Path(scenario.feature.filename)
    names = (scenario.name, stand_in(scenario.line_number))
    path = _real_path(item.config, file)
    return _Origin({item.path, file}, [(path, scenario.feature.name, name) for name in names])


def _of_function(item: pytest.Function) -> _Origin:
    files, names = {item.path}, [item.originalname]
    with suppress(AttributeError, ValueError):  # not a plain function
        code = inspect.unwrap(item.function).__code__
        names.append(stand_in(code.co_firstlineno))
        if code.co_filename != str(item.path) and _is_own(item, Path(code.co_filename)):
            files.add(Path(code.co_filename))
    paths = sorted(_real_path(item.config, file) for file in files)
    groups = [cls.__name__ for cls in item.cls.__mro__] if item.cls else [None]
    return _Origin(files, [(it, group, name) for name in names for group in groups for it in paths])


def _is_own(item: pytest.Item, file: Path) -> bool:
    is_installed = "site-packages" in file.parts
    return file.is_relative_to(item.config.rootpath) and not is_installed and file.is_file()


def _real_path(config: pytest.Config, file: Path) -> str:
    known = config.stash.setdefault(_REAL_PATHS, {})
    if file not in known:
        known[file] = realpath(file)
    return known[file]
