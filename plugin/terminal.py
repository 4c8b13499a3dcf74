"""Styled lines on standard output. Text is never read as markup."""

import os
import sys
from collections.abc import Iterable

from .output import printable

Line = list[tuple[str, str]]  # pieces of text, each with the name of a rich style


def print_lines(lines: Iterable[Line]) -> None:
    if not (sys.stdout.isatty() or os.environ.get("FORCE_COLOR")):
        for line in lines:
            print("".join(printable(text) for text, _ in line))
        return
    from rich.console import Console
    from rich.text import Text

    console = Console(soft_wrap=True)
    for line in lines:
        console.print(Text.assemble(*((printable(text), style) for text, style in line)))
