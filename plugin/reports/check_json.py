"""Findings as the JSON document that users' scripts rely on: one for each test and step."""

from dataclasses import asdict

from atg.model import HOLE
from intention.model import Finding

from ..findings.result import Result


def document(result: Result) -> dict[str, object]:
    return {
        "findings": [_finding(finding) for finding in result.findings],
        "ignored": result.ignored,
        "in_baseline": result.known,
        "problems": [asdict(problem) for problem in result.problems],
    }


def _finding(finding: Finding) -> dict[str, object]:
    locator = finding.locator
    return {
        "rule": finding.rule,
        "severity": finding.severity.value,
        "file": finding.file,
        "line": finding.line,
        "test": finding.test,
        "message": _text(finding.message),
        "fix": finding.fix and _text(finding.fix),
        "locator": locator and {"by": _text(locator.by), "selector": _text(locator.selector)},
        "unused": finding.is_unused,
        "definition": finding.place and finding.place.document(),
        "evidence": [
            {**it.place.document(), "label": _text(it.label), "in_base": it.is_in_base}
            for it in finding.evidence
        ],
    }


def _text(text: str) -> str:
    return text.replace(HOLE, "...")
