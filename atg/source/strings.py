"""From a string resource as written to the text that the user sees."""

import html
import re

from atg.model import HOLE

_TOKEN = re.compile(r'\\u[0-9a-fA-F]{4}|\\.|"|[ \t\r\n]{2,}|[\t\r\n]', re.DOTALL)
_SPECIAL = re.compile(r'[\\"%<&\t\r\n]|  ')
_PLACEHOLDER = re.compile(r"%%|%(?:\d+\$)?[-#+0,(]*\d*(?:\.\d+)?(?:[sSdfxXc]|[tT][a-zA-Z])")
_MARKUP = re.compile(r"</?(?:a|b|i|u|p|em|strong|big|small|font|span|sup|sub|tt|h\d)(?: [^<>]*)?>")
_LINE_BREAK = re.compile(r"<br ?/?>")
_ENTITY = re.compile(r"&#?\w+;")
_ESCAPES = {"n": "\n", "t": "\t"}


def shown(written: str) -> str:
    """Apply Android's escapes, quotes and white space rule. Each placeholder becomes HOLE."""
    if not _SPECIAL.search(written):
        return written.strip(" ")
    is_quoted = False

    def replace(found: re.Match[str]) -> str:
        nonlocal is_quoted
        token = found[0]
        if token == '"':
            is_quoted = not is_quoted
            return ""
        if token[0] != "\\":
            return token if is_quoted else " "
        return chr(int(token[2:], 16)) if len(token) == 6 else _ESCAPES.get(token[1], token[1])

    text = _TOKEN.sub(replace, written.strip(" \t\r\n"))
    if "\\u" in written:  # an emoji is escaped as two halves
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return with_holes(_without_html(text))


def _without_html(text: str) -> str:
    """Escaped markup is there to be given to `Html.fromHtml`."""
    text = _LINE_BREAK.sub("\n", _MARKUP.sub("", text))
    return _ENTITY.sub(lambda found: html.unescape(found[0]), text)


def with_holes(text: str) -> str:
    """A format string with HOLE for each placeholder."""
    return _PLACEHOLDER.sub(lambda found: "%" if found[0] == "%%" else HOLE, text)
