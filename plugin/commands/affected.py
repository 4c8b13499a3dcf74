"""`atg-intent affected`: lists the tests that a change may break."""

import argparse
from dataclasses import asdict

from ..earlier import add_earlier_options, earlier_of
from ..inputs import Inputs, add_format_option, add_suite_options
from ..output import CLEAN, print_json, warn_of
from ..repeats import Repeats
from ..selection import Verdict, ask_selection, totals
from ..terminal import Line, print_lines


def configure(parser: argparse.ArgumentParser) -> None:
    add_suite_options(parser)
    add_earlier_options(parser, required=True)
    add_format_option(parser, ("text", "json"))


def run(arguments: argparse.Namespace) -> int:
    inputs = Inputs.of(arguments)
    earlier = earlier_of(inputs, arguments.base, arguments.since)
    assert earlier is not None
    selection = ask_selection(Repeats(inputs), earlier)
    warn_of(selection.problems)
    total = sum(verdict.name is not None for verdict in selection.verdicts)
    if not total:
        raise inputs.no_tests()
    selected = [verdict for verdict in selection.verdicts if verdict.reason]
    left_out = len(selection.verdicts) - len(selected)
    if arguments.format == "json":
        print_json({"tests": list(map(asdict, selected)), "left_out": left_out})
    else:
        print_lines([*map(_line, selected), [(totals(total - left_out, total), "bold")]])
    return CLEAN


def _line(verdict: Verdict) -> Line:
    name = "::".join(filter(None, (verdict.file, verdict.group, verdict.name)))
    return [(name, "cyan"), (f": {verdict.reason}", "")]
