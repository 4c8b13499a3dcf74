"""Findings as the workflow commands from which GitHub Actions makes annotations."""

from collections.abc import Iterator
from pathlib import Path

from atg.paths import relative, repository_root
from intention.model import Severity

from ..findings.result import Result
from ..output import printable
from .findings import affects, evidence_line

_COMMANDS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.NOTE: "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def lines(result: Result, *, with_notes: bool) -> Iterator[str]:
    root = repository_root(Path.cwd())
    for diagnostic in result.diagnostics(with_notes=with_notes):
        finding, cause = diagnostic.finding, diagnostic.cause
        properties = {
            "title": f"atg-intent ({finding.rule})",
            "file": printable(relative(cause.place.file, root)),
            "line": cause.place.line,
            "col": cause.columns[0],
            "endColumn": cause.columns[1],
        }
        head = ",".join(f"{k}={str(it).translate(_IN_PROPERTY)}" for k, it in properties.items())
        evidence = (evidence_line(it, result) for it in finding.evidence)
        message = "\n".join(map(printable, (finding.message, affects(diagnostic), *evidence)))
        yield f"::{_COMMANDS[finding.severity]} {head}::{message.translate(_IN_MESSAGE)}"
