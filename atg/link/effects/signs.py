"""Judging from the bytes of files which calls are worth following, so that few files are parsed."""

from __future__ import annotations

import re
from functools import cache

from atg.link.code import Code, Site, glance
from atg.link.effects import vocabulary as words

MAX_FILES = 40  # a name that more files hold is judged by its own wording
MAX_FILES_FURTHER = 12  # the same for the calls that a method makes in turn
MAX_HOPS = 2
MAX_BODY_BYTES = 12_000

_CALLED = re.compile(rb"(\.?)\b([a-z]\w*+)\s*+[({]")


class Signs:
    def __init__(self, code: Code, sign: re.Pattern[bytes]) -> None:
        self._code = code
        self._sign = sign
        self._bodies = cache(self._bodies_in)
        self._shows_sign = cache(self._find_sign)
        self._calls = cache(self._find_calls)
        self._is_promising = cache(self._judge)

    def may_matter(self, call: Site) -> bool:
        name = call.name
        if call.receiver is None:
            is_function_value = call.is_kotlin and self._declares_value(call.file, name)
            return is_function_value or self._may_matter(name, call.file, MAX_HOPS)
        is_indirect = words.CALLS_BACK.fullmatch(name) or words.STARTS_TASK.fullmatch(name)
        return bool(is_indirect) or self._may_matter(name, None, MAX_HOPS)

    def _declares_value(self, file: str, name: str) -> bool:
        return bool(self._code.sources.offsets(file, name, _is_given_type_or_value))

    def _may_matter(self, name: str, home: str | None, hops: int) -> bool:
        is_at_home = home is not None and bool(self._bodies(home, name))
        is_read = not is_at_home and words.READS.fullmatch(name)
        return self._is_promising(name, home if is_at_home else None, 0 if is_read else hops)

    def _judge(self, name: str, home: str | None, hops: int) -> bool:
        """Whether a method of this name shows a sign, or calls one that does."""
        files = [home] if home else self._code.files_naming(name)
        if len(files) > (MAX_FILES if hops == MAX_HOPS else MAX_FILES_FURTHER):
            return hops == MAX_HOPS and bool(words.LEADS_ON.fullmatch(name))
        declaring = files if home else self._code.sources.with_method(name)
        files = [file for file in declaring if self._bodies(file, name)]
        if any(self._shows_sign(file, name) for file in files):
            return True
        return hops > 0 and any(
            self._may_matter(called, home, hops - 1)
            for file in files
            for called, home in self._calls(file, name)
        )

    def _find_sign(self, file: str, name: str) -> bool:
        return any(map(self._sign.search, self._bodies(file, name)))

    def _find_calls(self, file: str, name: str) -> list[tuple[str, str | None]]:
        """What the methods of this name call, each with this file if it has no receiver."""
        written = (call for body in self._bodies(file, name) for call in _CALLED.findall(body))
        calls = ((called.decode(), None if dot else file) for dot, called in dict.fromkeys(written))
        return [call for call in calls if not words.READS.fullmatch(call[0])]

    def _bodies_in(self, file: str, name: str) -> list[bytes]:
        """The text of each method of this name, as far as its indentation tells."""
        if file not in self._code.sources.with_method(name):
            return []
        content = self._code.sources.contents[file]
        found = []
        for start in self._code.sources.offsets(file, name, None):
            end = start + len(name.encode())
            is_member = content[start - 1 : start] == b"." and not file.endswith(".kt")
            if not is_member and (head := glance.method_head(content, start, end)):
                closing = _next_member(head[1]).search(content, end, end + MAX_BODY_BYTES)
                found.append(content[end : closing.start() if closing else end + MAX_BODY_BYTES])
        return found


def _is_given_type_or_value(content: bytes, _: int, end: int) -> bool:
    return content.startswith((b":", b" =", b" :"), end)


@cache
def _next_member(indent: bytes) -> re.Pattern[bytes]:
    return re.compile(rb"\n%b(?:\}|@|fun |private |override |public )" % indent)
