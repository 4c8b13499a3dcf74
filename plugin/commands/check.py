"""`atg-intent check`: reports the steps that can no longer happen."""

import argparse
import json
from pathlib import Path

from atg.errors import InputError

from ..earlier import add_earlier_options, earlier_of
from ..findings import baseline
from ..findings.asking import ask_findings
from ..findings.result import Result
from ..inputs import Inputs, add_format_option, add_suite_options
from ..output import CLEAN, FAILED, count, print_json, warn, warn_of
from ..repeats import Repeats
from ..reports import check_github, check_json, check_text
from ..reports.findings import totals
from ..terminal import print_lines


def configure(parser: argparse.ArgumentParser) -> None:
    add_suite_options(parser)
    add_earlier_options(parser)
    parser.add_argument("--strict", action="store_true", help="exit 1 for a warning too")
    parser.add_argument("--notes", action="store_true", help="also show what could not be told")
    parser.add_argument("--baseline", type=Path, metavar="FILE", help="findings to leave out")
    parser.add_argument(
        "--update-baseline", action="store_true", help="write the present findings to the baseline"
    )
    add_format_option(parser, ("text", "json", "github", "sarif"))


def run(arguments: argparse.Namespace) -> int:
    inputs = Inputs.of(arguments)
    known = arguments.baseline or inputs.settings.baseline
    if arguments.update_baseline and not known:
        raise InputError("--update-baseline needs --baseline FILE or the `baseline` setting")
    result = ask_findings(Repeats(inputs), earlier_of(inputs, arguments.base, arguments.since))
    warn_of(result.problems)
    if not result.tests:
        raise inputs.no_tests()
    if known and arguments.update_baseline:
        warn(f"{known} now holds {count(baseline.update(result, known), 'finding')}")
    if known:
        result = baseline.without_known(result, known)
    _print(result, arguments.format, with_notes=arguments.notes)
    return FAILED if result.fails(is_strict=arguments.strict or inputs.settings.strict) else CLEAN


def _print(result: Result, form: str, *, with_notes: bool) -> None:
    summary = totals(result, with_notes=with_notes)
    if form == "json":
        print_json(check_json.document(result))
    elif form == "sarif":
        from ..reports import check_sarif  # slow to import

        print(json.dumps(check_sarif.document(result, with_notes=with_notes), indent=2))
    elif form == "github":
        print(*check_github.lines(result, with_notes=with_notes), summary, sep="\n")
    else:
        print_lines([*check_text.lines(result, with_notes=with_notes), [(summary, "bold")]])
