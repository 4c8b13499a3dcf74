"""The file of an LLM's answers. Once committed, it gives the same comments with no server."""

import hashlib
import json
import os
from pathlib import Path

import msgspec

from atg.errors import InputError
from atg.storage import decode_versioned, write_whole

from .questions import Question

VERSION = 1


class _Entry(msgspec.Struct):
    draft: str  # for whoever reviews the file
    answer: str | None  # None where no answer fitted, so that the question is not asked again


class _Document(msgspec.Struct):
    version: int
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
        write_whole(self._path, msgspec.json.format(document) + b"\n")

    def _read(self) -> dict[str, _Entry]:
        data = self._path.read_bytes()
        try:
            return decode_versioned(data, _Document, VERSION, "file of LLM answers").answers
        except InputError as error:
            raise InputError(f"{os.path.relpath(self._path)}: {error}") from error


def _key(question: Question) -> str:
    """Of the evidence alone: neither the server nor the model is known where the file is read."""
    evidence = json.dumps([question.draft, question.facts, question.longest])
    return hashlib.sha256(evidence.encode()).hexdigest()[:20]
