"""Answers a question again without any analysis, as long as nothing that it read has changed."""

import copy
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec

import atg
import intention
from atg.cache import Cache

from .inputs import Inputs
from .settings import cache_folder
from .watch import Observed, Watch

T = TypeVar("T")

_OWN_CODE = [Path(file).parent for file in (atg.__file__, intention.__file__, __file__)]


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
        self._given = ascii((vars(self._inputs), setting)).encode()
        self._cache = Cache(cache_folder(), "runs")
        cached = re.compile(re.escape(os.fsencode(cache_folder())) + rb".\w+.[0-9a-f]{40}")
        self._watch = Watch(is_ignored=lambda path: bool(cached.fullmatch(path)))

    def answer(self, question: object, kind: type[T], work: Callable[[Inputs], T]) -> T:
        """What `work` returns, which must hold no secret.

        The repr of `question` must tell apart all that it depends on besides its Inputs and files.
        """
        key = self._cache.key(self._given, ascii(question).encode())
        if (entry := self._cache.get(key, _Entry)) and entry.observed.holds():
            with suppress(msgspec.DecodeError):
                return msgspec.msgpack.decode(entry.answer, type=kind)
        with self._watch.running():
            self._note_own_code()
            answer = work(self._inputs)
        self._note_libraries()
        with suppress(UnicodeError, OverflowError):  # a file name that is not text, or a wild date
            self._cache.put(key, _Entry(self._watch.observed, msgspec.msgpack.encode(answer)))
        return answer

    def release(self) -> Inputs:
        """Its Inputs with all that they have loaded, for work that cannot be cached.

        What that work reads is not watched, so no later answer is kept.
        """
        self._cache = Cache(None, "runs")
        return self._inputs

    def _note_own_code(self) -> None:
        for package in _OWN_CODE:
            for folder, _, names in os.walk(package):
                for name in names:
                    self._watch.note(f"{folder}{os.sep}{name}")

    def _note_libraries(self) -> None:
        """Installing another release of a library rewrites its top module."""
        modules: dict[str, Any] = dict(sys.modules)
        for name, module in modules.items():
            if "." not in name and name not in sys.stdlib_module_names:
                self._watch.note(getattr(module, "__file__", None))
