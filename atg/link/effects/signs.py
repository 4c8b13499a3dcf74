"""Judging from the bytes of files which calls are worth following, so that few files are parsed."""

from __future__ import annotations

import re
from functools import cache

from atg.link.code import Code, Site
from atg.link.effects import vocabulary as words

MAX_FILES = 40  # a name that more files hold is judged by its own wording
MAX_HOPS = 2
MAX_BODY_BYTES = 12_000

_CALLED = re.compile(rb"(\.?)\b([a-zA-Z]\w+)\s*[({]")


class Signs:
    def __init__(self, code: Code, sign: re.Pattern[bytes]) -> None:
        self._code = code
        self._sign = sign
        self._is_promising = cache(self._judge)

    def may_matter(self, call: Site) -> bool:
        name = call.name
        if call.receiver and (
            words.CALLS_BACK.fullmatch(name) or words.STARTS_TASK.fullmatch(name)
        ):
            return True
        if self._is_promising(name, None if call.receiver else call.file, MAX_HOPS):
            return True
        # A function value has no declaration that could be judged.
        is_bare = call.receiver is None and call.is_kotlin
        return is_bare and self._declares_value(call.file, name)

    def _declares_value(self, file: str, name: str) -> bool:
        pattern = rb"\b%b\s*[:=]" % re.escape(name.encode())
        return re.search(pattern, self._code.sources.contents[file]) is not None

    def _judge(self, name: str, home: str | None, hops: int) -> bool:
        """Whether a method of this name shows a sign, or calls one that does."""
        bodies = _bodies(self._code.sources.contents[home], name) if home else []
        found = [(home or "", body) for body in bodies if body]
        if not found:
            files = self._code.files_naming(name)
            if len(files) > MAX_FILES:
                return hops == MAX_HOPS and bool(words.LEADS_ON.fullmatch(name))
            contents = self._code.sources.contents
            found = [(file, body) for file in files for body in _bodies(contents[file], name)]
        if any(self._sign.search(body) for _, body in found):
            return True
        return hops > 0 and any(
            self._is_promising(called.decode(), None if dot else file, hops - 1)
            for file, body in found
            for dot, called in _CALLED.findall(body)
            if not words.READS.fullmatch(called.decode())
        )


def _bodies(content: bytes, name: str) -> list[bytes]:
    """The text of each method of this name, as far as its indentation tells."""
    found = []
    word = name.encode()
    for use in re.finditer(re.escape(word) + rb"\s*\(", content):
        start = content.rfind(b"\n", 0, use.start()) + 1
        if head := _DECLARES.fullmatch(content, start, use.start()):
            closing = re.compile(rb"\n%b(?:\}|(?:@|fun |private |override |public ))" % head[1])
            end = closing.search(content, use.end(), use.end() + MAX_BODY_BYTES)
            found.append(content[use.end() : end.start() if end else use.end() + MAX_BODY_BYTES])
    return found


_DECLARES = re.compile(
    rb"([ \t]*)(?:.*\bfun\s+(?:<.*>\s*)?(?:[\w<>*?, .]+\.)?"
    rb"|(?!return|new|else|throw|case)[\w@][\w@<>\[\],.? ]*[\w>\]]\s+)"
)
