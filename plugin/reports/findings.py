"""What the reports of findings share."""

import posixpath
from collections import Counter

from atg.model import Place
from intention.model import Evidence, Severity

from ..findings.result import Diagnostic, Result
from ..output import count

_TESTS_NAMED = 5


def place_of(evidence: Evidence, result: Result) -> Place | None:
    """From the current folder. None for a place in an APK or in the earlier version."""
    if result.app is None or evidence.is_in_base:
        return None
    file = posixpath.normpath(posixpath.join(result.app, evidence.place.file))
    return Place(file, evidence.place.line)


def evidence_line(evidence: Evidence, result: Result) -> str:
    cited = (place_of(evidence, result) or evidence.place).cited
    return f"{evidence.label}: {cited}{' (earlier version)' if evidence.is_in_base else ''}"


def affects(diagnostic: Diagnostic) -> str:
    tests = diagnostic.tests
    names = ", ".join(finding.test for finding in tests[:_TESTS_NAMED])
    rest = f" and {len(tests) - _TESTS_NAMED} more" if len(tests) > _TESTS_NAMED else ""
    return f"Affects {count(len(tests), 'test')}: {names}{rest}" if tests else "Affects no test"


def totals(result: Result, *, with_notes: bool, notes_option: str = "--notes") -> str:
    diagnostics = result.diagnostics(with_notes=True)
    numbers = Counter(diagnostic.finding.severity for diagnostic in diagnostics)
    hidden = 0 if with_notes else numbers.pop(Severity.NOTE, 0)
    tests = count(len(result.tests), "test")
    sentences = [f"Checked {tests} and found nothing wrong."]
    if numbers:
        found = ", ".join(count(numbers[it], it.value) for it in Severity if numbers[it])
        counted = (it for it in diagnostics if it.finding.severity in numbers)
        hit = {(it.file, it.test) for diagnostic in counted for it in diagnostic.tests}
        sentences = [f"Found {found} in {len(hit)} of {tests}." if hit else f"Found {found}."]
    left_out = {
        f"{count(hidden, 'note')} (see {notes_option})": hidden,
        f"{result.ignored} ignored by comments": result.ignored,
        f"{result.known} in the baseline": result.known,
    }
    if any(left_out.values()):
        sentences.append(f"Not shown: {', '.join(text for text, n in left_out.items() if n)}.")
    if result.mended:
        sentences.append(
            f"{result.mended} in the baseline no longer found (see --update-baseline)."
        )
    return " ".join(sentences)
