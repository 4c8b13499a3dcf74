"""The earlier version of the app that `--base` or `--since` names."""

from __future__ import annotations

import argparse
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct
from msgspec.structs import replace

from atg.errors import InputError

from .history import Commit
from .inputs import Inputs

if TYPE_CHECKING:
    from atg.app import App
    from intention.affected import Difference

_OF_AN_APP = re.compile(r"(^|/)(res|assets)/|\.(java|kts?|gradle|groovy|xml|toml|properties|aar)$")
# A suite may keep the app itself among its resources.
_OF_TESTS = re.compile(r"(^|/)src/(test|androidTest)/(?!.*/(src|res|assets)/)")


class Earlier(Protocol):
    """Its repr holds all that it knows from elsewhere than files."""

    def load(self, app: App) -> AbstractContextManager[App]: ...

    def may_differ(self) -> bool:
        """False if the app is known to be the same, as on a commit that changes only tests."""

    def for_comparing(self) -> Earlier:
        """The same, with what `difference` needs to know."""

    def difference(self, base: App, app: App) -> Difference: ...


def add_earlier_options(parser: argparse.ArgumentParser, *, required: bool = False) -> None:
    group = parser.add_mutually_exclusive_group(required=required)
    group.add_argument("--base", type=Path, metavar="OLD_APP", help="an earlier version of the app")
    group.add_argument("--since", metavar="GIT_REF", help="the commit that holds that version")


def earlier_of(inputs: Inputs, base: Path | None, since: str | None) -> Earlier | None:
    if since is not None:
        if not inputs.app_path.is_dir():
            raise InputError("a git ref needs the app's source; compare two APKs with --base")
        return Committed(since, Commit.find(since, inputs.app_path))
    return Copy(base) if base else None


class Copy(Struct, frozen=True):
    path: Path

    @contextmanager
    def load(self, app: App) -> Iterator[App]:
        yield app.version_at(self.path)

    def may_differ(self) -> bool:
        return True

    def for_comparing(self) -> Copy:
        return self

    def difference(self, base: App, app: App) -> Difference:
        from intention.affected import Difference

        return Difference.between(base, app)


class Committed(Struct, frozen=True):
    ref: str
    commit: Commit
    suspects: Sequence[Path] = ()
    untracked: Sequence[Path] = ()

    def may_differ(self) -> bool:
        changed = (*self.commit.suspects(), *self.commit.untracked())  # a folder is a submodule
        return any(it.is_dir() or _may_be_apps(it.relative_to(self.commit.top)) for it in changed)

    def for_comparing(self) -> Committed:
        return replace(self, suspects=self.commit.suspects(), untracked=self.commit.untracked())

    @contextmanager
    def load(self, app: App) -> Iterator[App]:
        from atg.source.modules import build_root

        top, root = self.commit.top, app.project.root
        with tempfile.TemporaryDirectory(prefix="atg-intent-") as scratch:
            copy = Path(scratch, top.name)  # a module is known by its folder's name
            (copy / ".git").mkdir(parents=True)  # ends every search upwards
            self.commit.export([build_root(root), *self.suspects], copy)
            place = root.relative_to(top)
            try:
                base = app.version_at(copy / place)
            except InputError as error:
                message = f"`{self.ref}` has no Android project in {place.as_posix()}/"
                raise InputError(message) from error
            yield base

    def difference(self, base: App, app: App) -> Difference:
        from intention.affected import Difference

        return Difference.among(base, app, self.suspects, self.untracked)


def _may_be_apps(path: Path) -> bool:
    return bool(_OF_AN_APP.search(path.as_posix())) and not _OF_TESTS.search(path.as_posix())
