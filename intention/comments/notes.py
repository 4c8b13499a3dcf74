"""Between an explained suite and the comments of its files, in both directions."""

from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from os.path import realpath
from pathlib import Path

from atg.errors import Problem
from intention.model import Statement, Suite, Test

from .edits import Change, Note, kept_sentence, plan
from .outline import UnsafeEditError, language_of
from .text import KEPT, OURS, WIDTH


def plan_suite(
    sources: Mapping[str, bytes], suite: Suite, *, with_statements: bool = True, width: int = WIDTH
) -> tuple[list[Change], list[Problem]]:
    """What it takes to give these files the suite's comments and none of ours besides."""
    tests = _by_real_path(suite.tests)
    # Where a file or one of its tests could not be read, no comment is known to be stale.
    unread = {realpath(problem.file) for problem in suite.problems}
    changes, problems = [], []
    for file, source in sources.items():
        path, language = realpath(file), language_of(file)
        is_unread = path in unread
        whole = [it for it in tests.get(path, []) if not (is_unread and _is_partial(it, unread))]
        notes = list(_notes(whole, with_statements))
        if language and (notes or (OURS.encode() in source and not is_unread)):
            try:
                if (new := plan(source, language, notes, width, keeps_others=is_unread)) != source:
                    changes.append(Change(file, source, new))
            except UnsafeEditError as error:
                problems.append(Problem(file, str(error)))
    return changes, problems


def _is_partial(test: Test, unread: set[str]) -> bool:
    used = (realpath(file) for file in test.script.files if file != test.script.file)
    return bool(test.script.unfollowed) or not unread.isdisjoint(used)


def adopt_kept(suite: Suite) -> None:
    """Let the sentences that users have corrected stand in for ours in every report."""
    for path, tests in _by_real_path(suite.tests).items():
        language = language_of(tests[0].script.file)
        with suppress(OSError, UnsafeEditError):  # whoever read the tests reports these
            if language and KEPT.encode() in (source := Path(path).read_bytes()):
                outline = language.outline(source.removeprefix(BOM_UTF8))
                for test in tests:
                    kept = kept_sentence(outline, test.script.first_line)
                    test.intention = kept or test.intention
                    test.statements = [
                        Statement(s.line, kept_sentence(outline, s.line) or s.intention)
                        for s in test.statements
                    ]


def _by_real_path(tests: Iterable[Test]) -> dict[str, list[Test]]:
    by_file = defaultdict(list)
    for test in tests:
        by_file[test.script.file].append(test)
    return {realpath(file): found for file, found in by_file.items()}


def _notes(tests: list[Test], with_statements: bool) -> Iterator[Note]:
    # A method that several classes inherit has room for one reading: the best founded.
    readings = defaultdict(list)
    for test in tests:
        readings[test.script.line, test.script.name].append(test)
    for alike in readings.values():
        test = max(alike, key=lambda it: it.widgets_found)
        yield Note(test.script.first_line, test.intention)
        if with_statements:
            yield from (Note(s.line, s.intention) for s in test.statements)
