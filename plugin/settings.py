"""A project's settings, found and validated once."""

import difflib
import os
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin

import msgspec

from atg.errors import InputError
from atg.paths import folders_up_to_repository

TABLE = "atg-intent"
OWN_FILE = "atg-intent.toml"
CACHE_VARIABLE = "ATG_INTENT_CACHE"


class Settings(msgspec.Struct, frozen=True, kw_only=True, rename="kebab"):
    """One field a setting. A path is relative to the file that gives it."""

    app: Path | None = None
    paths: tuple[Path, ...] = ()
    comments: Literal["all", "tests"] = "all"
    comment_width: Annotated[int, msgspec.Meta(ge=40)] = 88
    screens: Path | None = None
    record_pictures: bool = True
    ocr: Literal["off", "rapidocr", "easyocr"] = "off"
    caption_icons: bool = False
    caption_drawables: bool = False
    llm_url: str | None = None
    llm_model: str | None = None
    llm_answers: Path | None = None
    rules: dict[str, Literal["error", "warning", "note", "off"]] = {}
    strict: bool = False
    baseline: Path | None = None


def load_settings(start: Path) -> Settings:
    """The nearest settings at or above `start`, within its repository."""
    for folder in folders_up_to_repository(start):
        for file in (folder / OWN_FILE, folder / "pyproject.toml"):
            if file.is_file() and (table := _read_table(file)) is not None:
                return _validate(table, file)
    return Settings()


def cache_folder() -> Path:
    if named := os.environ.get(CACHE_VARIABLE):
        return Path(named).expanduser()
    import platformdirs

    return platformdirs.user_cache_path(TABLE, appauthor=False)


def _read_table(file: Path) -> object:
    try:
        document = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{os.path.relpath(file)}: not valid UTF-8 TOML: {error}") from error
    tools = document.get("tool")
    if isinstance(tools, dict) and TABLE in tools:
        return tools[TABLE]
    return document.get(TABLE, document) if file.name == OWN_FILE else None


def _validate(table: object, file: Path) -> Settings:
    name = os.path.relpath(file)
    if not isinstance(table, dict):
        raise InputError(f"{name}: `{TABLE}` must be a table")

    def to_path(_: type, value: Any) -> Path:
        if not isinstance(value, str) or "\0" in value:
            raise TypeError("Expected a path in quotes")
        return file.parent / os.path.expanduser(value.replace("\\", "/"))  # noqa: PTH111

    fields = {field.encode_name: field for field in msgspec.structs.fields(Settings)}
    values = {}
    for key, value in table.items():
        if key not in fields:
            raise InputError(f"{name}: unknown setting `{key}`; {suggest(key, list(fields))}")
        kind = fields[key].type
        try:
            values[fields[key].name] = msgspec.convert(value, kind, dec_hook=to_path)
        except msgspec.ValidationError as error:
            raise InputError(f"{name}: setting `{key}`: {_advise(kind, value, error)}") from error
    return Settings(**values)


def _advise(kind: object, value: object, error: Exception) -> str:
    if get_origin(kind) is Literal:
        return f"`{value}` is not a choice; {suggest(str(value), list(get_args(kind)))}"
    if get_origin(kind) is dict and isinstance(value, dict):
        choices = get_args(get_args(kind)[1])
        for key in (key for key, it in value.items() if it not in choices):
            return f"`{key}`: {_advise(get_args(kind)[1], value[key], error)}"
    if get_origin(kind) is tuple and isinstance(value, str):
        return f'expected a list; did you mean ["{value}"]?'
    return str(error)


def suggest(word: str, known: list[str]) -> str:
    if close := difflib.get_close_matches(word.lower(), known, n=1):
        return f"did you mean `{close[0]}`?"
    return f"use one of {', '.join(known)}"
