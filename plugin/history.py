"""An earlier commit of a git repository, read without touching the work tree or the index."""

import os
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Self

from msgspec import Struct

from atg.errors import InputError

_LINK, _SUBMODULE = b"120000", b"160000"
_BATCH = 500  # files that are held in memory at once
# Git sets these for its hooks, relative to a folder that need not be ours.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX")
# A partial clone would otherwise download what it lacks.
_QUIET = {"GIT_ALLOW_PROTOCOL": "", "GIT_OPTIONAL_LOCKS": "0"}


class _GitError(InputError):
    """Git ran, and refused."""


class Commit(Struct, frozen=True):
    top: Path  # of the work tree
    name: str  # the full hash

    @classmethod
    def find(cls, ref: str, folder: Path) -> Self:
        """What the ref means in the repository that holds the folder."""
        if not ref or ref.startswith(("-", "^")) or "\0" in ref:
            raise InputError(f"`{ref}` is not a git ref")
        try:
            top = Path(os.fsdecode(_git(folder, "rev-parse", "--show-toplevel").rstrip(b"\r\n")))
        except _GitError as error:
            raise InputError(f"{folder} is not in a usable git repository ({error})") from error
        try:
            name = _git(top, "rev-parse", "--verify", f"{ref}^{{commit}}").decode().strip()
        except _GitError as error:
            raise InputError(f"git knows no commit `{ref}`{_advice(top)}") from error
        return cls(top.resolve(), name)

    def export(self, wanted: Iterable[Path], target: Path) -> None:
        """Write these files and folders to the same places below `target`, which stands for `top`.

        `git archive` would leave out and rewrite files as .gitattributes tells it to.
        """
        tops = {path.relative_to(self.top) for path in wanted}
        entries = [entry for entry in self._entries() if _is_among(entry[2], tops)]
        links = []
        blobs = [it for it in entries if it[0] != _SUBMODULE]
        for start in range(0, len(blobs), _BATCH):
            batch = blobs[start : start + _BATCH]
            contents = self._read([blob for _, blob, _ in batch])
            for (mode, _, name), content in zip(batch, contents, strict=True):
                (target / name).parent.mkdir(parents=True, exist_ok=True)
                if mode == _LINK:
                    links.append((target / name, os.fsdecode(content)))
                else:
                    (target / name).write_bytes(content)
        for mode, commit, name in entries:
            if mode == _SUBMODULE and (self.top / name / ".git").exists():
                Commit(self.top / name, commit.decode()).export([self.top / name], target / name)
        for link, pointee in links:  # last, so that nothing is written through one
            link.symlink_to(pointee)

    def suspects(self) -> list[Path]:
        """The tracked files that may differ from the work tree's. A submodule counts as one."""
        return self._paths("diff-index", "--name-only", "-z", self.name, "--")

    def untracked(self) -> list[Path]:
        return self._paths("ls-files", "--others", "--exclude-standard", "-z")

    def _entries(self) -> Iterator[tuple[bytes, bytes, Path]]:
        """The mode, object and name of each file."""
        for row in _git(self.top, "ls-tree", "-r", "-z", self.name).split(b"\0")[:-1]:
            head, _, name = row.partition(b"\t")
            mode, _, identity = head.split()
            yield mode, identity, Path(os.fsdecode(name))

    def _paths(self, *arguments: str) -> list[Path]:
        names = _git(self.top, *arguments).split(b"\0")
        return [self.top / os.fsdecode(name) for name in names if name]

    def _read(self, blobs: list[bytes]) -> list[bytes]:
        lacking = InputError(f"this clone lacks files of commit {self.name[:12]}; fetch it in full")
        try:
            stream = _git(self.top, "cat-file", "--batch", given=b"\n".join(blobs) + b"\n")
        except _GitError as error:
            raise lacking from error
        contents, start = [], 0
        for _ in blobs:
            end = stream.index(b"\n", start)
            size = stream[start:end].split()[-1]
            if not size.isdigit():
                raise lacking
            start = end + 1 + int(size) + 1
            contents.append(stream[end + 1 : start - 1])
        return contents


def _is_among(name: Path, tops: set[Path]) -> bool:
    is_inside = not (name.anchor or ".." in name.parts)
    return is_inside and (name in tops or not tops.isdisjoint(name.parents))


def _advice(top: Path) -> str:
    if _git(top, "rev-parse", "--is-shallow-repository").strip() == b"true":
        return (
            " in this shallow clone; run `git fetch --unshallow`, "
            "or set `fetch-depth: 0` in GitHub Actions"
        )
    return "; check its spelling, or fetch it"


def _git(folder: Path, *arguments: str, given: bytes = b"") -> bytes:
    environment = {key: it for key, it in os.environ.items() if key not in _HOOK_VARIABLES}
    try:
        done = subprocess.run(
            ["git", "-C", folder, *arguments],
            input=given,
            capture_output=True,
            env=environment | _QUIET,
        )
    except FileNotFoundError as error:
        raise InputError("git is not installed, and is needed to read an earlier commit") from error
    if done.returncode:
        raise _GitError(f"git: {done.stderr.decode(errors='replace').partition(chr(10))[0]}")
    return done.stdout
