"""The file of an LLM's answers. Once committed, it gives the same comments with no server."""

import hashlib
import json
import os
from pathlib import Path

import msgspec

from atg.errors import InputError

from .questions import Question

VERSION = 1


class _Entry(msgspec.Struct):
    draft: str  # for whoever reviews the file
    answer: str | None  # None where no answer fitted, so that the question is not asked again


class _Version(msgspec.Struct):
    version: int


class _Document(_Version):
    answers: dict[str, _Entry]


class Answers:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._entries = self._read() if path.exists() else {}
        self._is_changed = False

    def __contains__(self, question: Question) -> bool:
        return _key(question) in self._entries

    def to(self, question: Question) -> str | None:
        """Checked again, since anyone may have edited the file."""
        entry = self._entries.get(_key(question))
        return entry.answer if entry and entry.answer and question.fits(entry.answer) else None

    def add(self, question: Question, answer: str | None) -> None:
        self._entries[_key(question)] = _Entry(question.draft, answer)
        self._is_changed = True

    def save(self) -> None:
        """Sorted, so that branches merge, and in one step, so that no answer can be lost."""
        if not self._is_changed:
            return
        document = msgspec.json.encode(_Document(VERSION, self._entries), order="deterministic")
        partial = self._path.with_name(f"{self._path.name}.{os.getpid()}.partial")
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            partial.write_bytes(msgspec.json.format(document) + b"\n")
            partial.replace(self._path)
        except OSError as error:
            raise self._error(f"cannot be written: {error.strerror}") from error

    def _read(self) -> dict[str, _Entry]:
        try:
            text = self._path.read_text(encoding="utf-8-sig")
            if (version := msgspec.json.decode(text, type=_Version).version) != VERSION:
                raise self._error(f"has version {version}, and this release reads only {VERSION}")
            return msgspec.json.decode(text, type=_Document).answers
        except OSError as error:
            raise self._error(f"cannot be read: {error.strerror}") from error
        except (ValueError, RecursionError, msgspec.DecodeError) as error:
            raise self._error(f"is not a file of LLM answers: {error}") from error

    def _error(self, cause: str) -> InputError:
        return InputError(f"{os.path.relpath(self._path)} {cause}")


def _key(question: Question) -> str:
    """Of the evidence alone: neither the server nor the model is known where the file is read."""
    evidence = json.dumps([question.draft, question.facts, question.longest])
    return hashlib.sha256(evidence.encode()).hexdigest()[:20]
