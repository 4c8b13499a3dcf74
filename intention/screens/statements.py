"""Numbers the statements of a Python test, since its lines move whenever a comment is written."""

import ast
import warnings
from pathlib import Path


def statement_spans(file: Path, line: int) -> list[range]:
    """The lines of each statement of the outermost function around `line`, in source order."""
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(file.read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError):
        return []
    for node in ast.walk(module):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            first = min(it.lineno for it in (node, *node.decorator_list))
            if first <= line <= (node.end_lineno or first):
                body = [it for it in ast.walk(node) if isinstance(it, ast.stmt) and it is not node]
                body.sort(key=lambda it: (it.lineno, it.col_offset))
                return [range(it.lineno, (it.end_lineno or it.lineno) + 1) for it in body]
    return []


def statement_at(spans: list[range], line: int) -> int | None:
    """The innermost statement that holds a line."""
    return max((number for number, span in enumerate(spans) if line in span), default=None)
