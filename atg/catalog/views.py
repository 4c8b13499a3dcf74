"""What each view class looks like to Appium and to its user."""

from __future__ import annotations

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from atg.model import Role


class ViewClass(Struct, frozen=True):
    name: str  # the catalog's name for it, such as "TabLayout"
    reports: str  # its run-time class
    also: tuple[str, ...] = ()  # its run-time classes under other library versions
    role: Role = Role.CONTAINER
    shows_text: bool = False
    is_open: bool = False  # code supplies its children
    inner: str | None = None  # the template of its own children
    is_guess: bool = False


def qualified(name: str) -> str:
    return name if "." in name else f"android.widget.{name}"


def view_class(name: str) -> ViewClass | None:
    """A framework or library view, by simple or qualified name."""
    return _views().get(name.rpartition(".")[2])


@cache
def guess_view_class(name: str) -> ViewClass:
    """The nearest known view to one that we know only by name, as ClearableEditText is a field."""
    endings = [known for known in _views() if name.endswith(known) and known != "View"]
    if not endings:
        return ViewClass(name, "android.view.ViewGroup", is_open=True, is_guess=True)
    return replace(_views()[max(endings, key=len)], is_guess=True)


def is_unseen(name: str) -> bool:
    return name.rpartition(".")[2] in _data()["unseen"]


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@cache
def _views() -> dict[str, ViewClass]:
    return {
        name: ViewClass(
            name,
            qualified(entry["reports"]),
            tuple(map(qualified, entry.get("also", "").split())),
            Role(entry.get("role", Role.CONTAINER)),
            entry.get("text", False),
            entry.get("open", False),
            entry.get("inner"),
        )
        for entry in _data()["views"]
        for name in entry["names"].split()
    }
