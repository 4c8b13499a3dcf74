"""Answers a question again without any analysis, as long as nothing that it read has changed."""

import copy
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

import atg
import intention
from atg.cache import SUFFIX, Cache, key_of, sweep

from .inputs import Inputs
from .settings import cache_folder
from .watch import Observed, Watch

T = TypeVar("T")

_OWN_CODE = [Path(file).parent for file in (atg.__file__, intention.__file__, __file__)]
# The script reader's strings are of a subclass, which msgspec leaves to the hook.
encode = msgspec.msgpack.Encoder(enc_hook=str.__str__).encode


class _Entry(msgspec.Struct):
    observed: Observed
    answer: bytes


class Repeats:
    def __init__(self, inputs: Inputs) -> None:
        # A private copy, with nothing loaded yet: all that it ever reads is read under the watch.
        self._inputs = copy.copy(inputs)
        for name in vars(inputs).keys() & dir(Inputs):
            delattr(self._inputs, name)
        setting = (Path.cwd(), os.path.expanduser("~"), sys.version, sys.prefix, _OWN_CODE)  # noqa: PTH111
        # A kept answer would only tell of a fault again, and show no traceback.
        is_debugging = bool(os.environ.get("ATG_INTENT_DEBUG"))
        self._given = ascii((vars(self._inputs), setting, is_debugging)).encode()
        # What an LLM server would answer cannot be watched.
        self._cache = Cache(None if inputs.server else cache_folder(), "runs")
        self._watch = Watch(is_ignored=lambda path: path.endswith(SUFFIX.encode()))

    def answer(self, question: object, kind: type[T], work: Callable[[Inputs], T]) -> T:
        """What `work` returns, which must hold no secret.

        The repr of `question` must tell apart all that it depends on besides its Inputs and files.
        """
        if (known := self.recall(question, kind)) is not None:
            return known
        with self._watch.running(), self._inputs.analysing():
            self._note_code()
            answer = work(self._inputs)
            self.remember(question, answer)
        sweep(cache_folder())
        return answer

    def recall(self, question: object, kind: type[T]) -> T | None:
        """What was remembered, if all that it rested on is unchanged."""
        if (entry := self._cache.get(self._key(question), _Entry)) and entry.observed.holds():
            if self._watch.is_running:
                self._watch.observed.add(entry.observed)
            with suppress(msgspec.DecodeError):
                return msgspec.msgpack.decode(entry.answer, type=kind)
        return None

    def remember(self, question: object, answer: object, edited: Iterable[str] = ()) -> None:
        """It rests on all that has been read so far, except the files that may be `edited`."""
        if not self._watch.is_running:
            return  # what the answer rests on was not watched
        with suppress(UnicodeError, OverflowError):  # a file name that is not text, or a wild date
            entry = _Entry(self._watch.observed.without(edited), encode(answer))
            self._cache.put(self._key(question), entry)

    def _key(self, question: object) -> str:
        return key_of(self._given, ascii(question).encode())

    def still_hold(self, paths: list[Path]) -> bool:
        """Whether it is about these paths, and nothing that it has loaded has changed since."""
        is_watched = not self._cache.is_off and self._inputs.paths == paths
        return is_watched and self._watch.observed.holds()

    def release(self) -> Inputs:
        """Its Inputs with all that they have loaded, for work that cannot be cached.

        What that work reads is not watched, so no later answer is kept.
        """
        self._cache = Cache(None, "runs")
        return self._inputs

    def _note_code(self) -> None:
        for package in _OWN_CODE:
            for folder, _, names in os.walk(package):
                for name in names:
                    self._watch.note(f"{folder}{os.sep}{name}")
        for entry in sys.path:  # a library's release is in the name of its metadata folder
            self._watch.note(entry or ".", is_listed=True)
