"""Findings as a SARIF 2.1.0 log, with all that GitHub's code scanning asks for."""

import hashlib
import os
import re
from collections import Counter
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

from atg.model import Place
from atg.paths import relative, repository_root

from ..findings.baseline import entry_of
from ..findings.result import Diagnostic, Frame, Result
from ..output import PROGRAM, printable
from .findings import affects, place_of

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_MOST_RELATED = 100  # GitHub shows no more

Json = dict[str, object]


def document(result: Result, *, with_notes: bool) -> Json:
    root, seen = repository_root(Path.cwd()), Counter[str]()
    results = []
    for diagnostic in result.diagnostics(with_notes=with_notes):
        digest = _fingerprint(diagnostic, root)
        seen[digest] += 1
        prints = {"atgIntent/v1": f"{digest}:{seen[digest]}"}
        results.append(_result(diagnostic, result, root) | {"partialFingerprints": prints})
    driver = {
        "name": PROGRAM,
        "version": version("pytest-atg-intent"),
        "rules": [_rule(name, *texts) for name, texts in result.rules.items()],
    }
    run = {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule(name: str, summary: str, help: str) -> Json:
    return {
        "id": name,
        "shortDescription": {"text": summary},
        "fullDescription": {"text": help.partition("\n\n")[0]},
        "help": {"text": help},
    }


def _result(diagnostic: Diagnostic, result: Result, root: Path) -> Json:
    finding = diagnostic.finding
    in_app = [
        (_location(place, root), it.label)
        for it in finding.evidence
        if (place := place_of(it, result))
    ]
    steps = [it for it in diagnostic.steps if it.step.place != diagnostic.cause.place]
    related = in_app + [(_framed(it.step, root), f"a step of {it.finding.test}") for it in steps]
    return {
        "ruleId": finding.rule,
        "ruleIndex": list(result.rules).index(finding.rule),
        "level": finding.severity.value,
        "message": _message(f"{finding.message}. {affects(diagnostic)}."),
        "locations": [_framed(diagnostic.cause, root)],
        "relatedLocations": [
            {"id": number, **location, "message": _message(label)}
            for number, (location, label) in enumerate(related[:_MOST_RELATED], 1)
        ],
    }


def _message(text: str) -> Json:
    """In a message, square brackets make a link and braces a placeholder."""
    escaped = re.sub(r"[\\\[\]]", r"\\\g<0>", printable(text))
    return {"text": re.sub(r"[{}]", r"\g<0>\g<0>", escaped)}


def _framed(frame: Frame, root: Path) -> Json:
    first, last = frame.columns
    return _location(frame.place, root, startColumn=first, endColumn=last)


def _location(place: Place, root: Path, **columns: int) -> Json:
    uri = quote(os.fsencode(relative(place.file, root)))
    return {
        "physicalLocation": {
            "artifactLocation": {"uri": uri, "uriBaseId": "%SRCROOT%"},
            "region": {"startLine": place.line, "endLine": place.line, **columns},
        }
    }


def _fingerprint(diagnostic: Diagnostic, root: Path) -> str:
    """It outlives moved lines, and other tests coming to share the cause."""
    entry = entry_of(diagnostic.finding, root)
    key = (entry.rule, relative(diagnostic.cause.place.file, root), entry.locator)
    return hashlib.sha256(ascii(key).encode()).hexdigest()[:32]
