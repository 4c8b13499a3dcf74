"""What must be known of a source file before a comment line is put in or taken out."""

import ast
import io
import re
import tokenize
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePath

from atg.source.lines import without_lone_cr


class UnsafeEditError(Exception):
    """A file that is left alone. The message says why."""


@dataclass(frozen=True, slots=True)
class Outline:
    """Lines are numbered from 1, as the language's parser numbers them."""

    lines: list[bytes]  # with their endings, and without a byte order mark
    encoding: str
    comments: dict[int, str]  # the text of each comment that has its line to itself
    openings: list[int]  # the lines above which a comment may stand, in order
    code: object  # equal for files that parse the same


@dataclass(frozen=True, slots=True)
class Language:
    leader: str
    outline: Callable[[bytes], Outline]
    # Keeps a sentence that goes above the given line from being read as anything but a comment.
    defuse: Callable[[str, int], str]


def language_of(file: str) -> Language | None:
    """As for reading tests, a file of no known kind is taken for a Python script."""
    suffix = PurePath(file).suffix
    return None if suffix == ".feature" else LANGUAGES.get(suffix, LANGUAGES[".py"])


def _outline_python(source: bytes) -> Outline:
    lines = source.splitlines(keepends=True)  # unlike str's, this splits only where Python does
    plain = b"".join(line + b"\n" for line in source.splitlines())
    try:
        with warnings.catch_warnings(action="ignore"):
            code = ast.dump(ast.parse(plain))
            tokens = list(tokenize.tokenize(io.BytesIO(plain).readline))
    except (SyntaxError, ValueError, RecursionError, MemoryError, tokenize.TokenError) as error:
        raise UnsafeEditError(f"does not parse: {error}") from error
    comments, openings = {}, []
    opening: int | None = 1  # where the next logical line would start; None inside one
    for token in tokens:
        row, column = token.start
        if token.type == tokenize.COMMENT:
            if not token.line[:column].strip():
                comments[row] = token.string.removeprefix("#").strip()
        elif token.type == tokenize.NEWLINE or (token.type == tokenize.NL and opening):
            opening = row + 1
        elif opening and token.string.strip() and token.type != tokenize.ENCODING:
            openings.append(opening)
            opening = None
    return Outline(lines, tokens[0].string, comments, openings, code)


def _defuse_python(sentence: str, line: int) -> str:
    """On its first two lines, Python takes `coding:` anywhere in a comment for a declaration."""
    return re.sub(r"(?<=coding)(?=[:=])", " ", sentence) if line <= 2 else sentence


def _outline_java(source: bytes) -> Outline:
    import tree_sitter
    import tree_sitter_java

    parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_java.language()))
    root = parser.parse(without_lone_cr(source)).root_node
    if root.has_error:
        raise UnsafeEditError("does not parse as Java")
    comments, openings, code = {}, [], []
    last_row = -1  # where the latest token ends
    pending = list(reversed(root.children))
    while pending:
        node = pending.pop()
        if node.child_count and node.type != "string_literal":
            code.append(node.type.encode())
            pending.extend(reversed(node.children))
            continue
        text, row = source[node.start_byte : node.end_byte], node.start_point[0]
        if node.type != "line_comment":
            code.append(text)
            if row > last_row:
                openings.append(row + 1)
        elif row > last_row:
            comments[row + 1] = text.removeprefix(b"//").decode(errors="replace").strip()
        last_row = node.end_point[0]
    # Java declares no encoding. Where it is not UTF-8, only ASCII is sure to be read as written.
    is_utf8 = source.decode(errors="replace").encode() == source
    lines = source.splitlines(keepends=True)
    return Outline(lines, "utf-8" if is_utf8 else "ascii", comments, openings, code)


def _defuse_java(sentence: str, _line: int) -> str:
    """Java decodes backslash-u inside comments, and `*/` would end a block put round the code."""
    return sentence.replace("\\u", "\\ u").replace("*/", "* /")


LANGUAGES = {
    ".py": Language("#", _outline_python, _defuse_python),
    ".java": Language("//", _outline_java, _defuse_java),
}
