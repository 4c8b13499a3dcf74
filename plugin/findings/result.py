"""What a check leaves for the reports. It can be cached, so it holds no secret."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec import Struct

from atg.errors import Problem
from atg.model import Place
from intention.model import Finding, Severity


class Frame(Struct, frozen=True):
    """A line of the suite, fit to be shown."""

    place: Place
    parts: tuple[str, str, str]  # before the part to point at, that part, and after it
    columns: tuple[int, int]  # of that part in the file: its first, and the one after its last


class Framed(Struct, frozen=True):
    finding: Finding
    step: Frame  # the statement in the test
    cause: Frame  # where the locator or call is written, which may be the same line


class Diagnostic(Struct, frozen=True):
    """One cause, with the steps that it breaks."""

    finding: Finding  # the first of them
    cause: Frame
    steps: list[Framed]

    @property
    def headline(self) -> str:
        """The message without the fix."""
        return self.finding.message.removesuffix(f"; {self.finding.fix}")

    @property
    def tests(self) -> list[Finding]:
        """A finding for each test."""
        return list({(it.finding.file, it.finding.test): it.finding for it in self.steps}.values())


class Result(Struct, frozen=True):
    framed: list[Framed]
    tests: list[tuple[str, str]]  # the file and name of each one that was checked
    app: str | None  # its folder, from the current one; None for an APK
    rules: dict[str, tuple[str, str]]  # the summary and help of each
    problems: list[Problem] = []
    ignored: int = 0  # findings that comments silence
    known: int = 0  # findings that the baseline holds
    mended: int = 0  # entries of the baseline that are no longer found

    @property
    def findings(self) -> list[Finding]:
        return [it.finding for it in self.framed]

    def fails(self, *, is_strict: bool) -> bool:
        failing = (Severity.ERROR, Severity.WARNING) if is_strict else (Severity.ERROR,)
        return any(finding.severity in failing for finding in self.findings)

    def diagnostics(self, *, with_notes: bool) -> list[Diagnostic]:
        shown = (it for it in self.framed if with_notes or it.finding.severity != Severity.NOTE)
        return sorted(_grouped(shown), key=lambda it: it.cause.place)


def _grouped(framed: Iterable[Framed]) -> Iterable[Diagnostic]:
    groups: dict[object, Diagnostic] = {}
    for each in framed:
        finding = each.finding
        key = (finding.rule, finding.severity, each.cause.place, finding.message)
        diagnostic = groups.setdefault(key, Diagnostic(finding, each.cause, []))
        if not finding.is_unused:
            diagnostic.steps.append(each)
    return groups.values()
