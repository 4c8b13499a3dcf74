"""Examples from a folder of apps: methods with their names, and handlers with their labels."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from atg.errors import InputError, Problem
from atg.source.project import Project
from atg.source.syntax import child, text
from atg.words import split_words

from ..paths import ANSWER_WORDS
from ..source import Source
from .examples import Example
from .pairs import Labels

BYTES_AN_APP = 2_000_000  # so that a few large apps do not outweigh the rest
_SIGNS_OF_UI = (b"ClickListener", b"onClick", b"ItemSelected", b"R.id.", b"R.string.")
# Names that the framework chose, or that say nothing of a purpose.
_DULL_NAME = re.compile(r"(get|is|has|on|test)([A-Z_].*)?|[A-Z].*")


def collect(
    apps: Sequence[Path], progress: Callable[[int, int], None]
) -> tuple[list[Example], list[Problem]]:
    """Code that several apps have copied is kept once, so that it cannot be on both sides."""
    examples: dict[str, Example] = {}
    problems = []
    for done, path in enumerate(apps, 1):
        try:
            for example in _examples(path.name, Project.load(path)):
                examples.setdefault(",".join((*example.words, *example.snippet.words)), example)
        except InputError as error:
            problems.append(Problem(path.name, f"skipped: {error}"))
        progress(done, len(apps))
    return list(examples.values()), problems


def _examples(app: str, project: Project) -> Iterator[Example]:
    labels = Labels(project.resources)
    for source in _sources(project):
        for unit, label in labels.pairs(source):
            words = split_words(label)
            if _is_answer(words) and (snippet := source.handler(unit)):
                yield Example(app, True, words, snippet)
        for name, method in source.methods.items():
            if _DULL_NAME.fullmatch(name) or "override" in text(child(method, "modifiers")).lower():
                continue
            words = split_words(name)
            if _is_answer(words) and (snippet := source.method(name)):
                yield Example(app, False, words, snippet)


def _is_answer(words: list[str]) -> bool:
    return 0 < len(words) <= ANSWER_WORDS and all(word.isascii() for word in words)


def _sources(project: Project) -> Iterator[Source]:
    """The files that are most about the user interface, as many as fit."""
    contents = {file: project.files.read(file) for file in project.code_files}
    left = BYTES_AN_APP
    for file in sorted(contents, key=lambda it: -_interest(contents[it])):
        if len(contents[file]) <= left:
            left -= len(contents[file])
            yield Source(file, contents[file])


def _interest(content: bytes) -> float:
    return sum(map(content.count, _SIGNS_OF_UI)) / (len(content) + 1)
