"""`atg-intent report`: shows the suite on the app's map, and what it does not reach."""

import argparse
from pathlib import Path

import msgspec

from ..inputs import Inputs, add_format_option, add_suite_options
from ..output import CLEAN, print_json, warn_of
from ..repeats import Repeats
from ..reports.coverage import MOST_LISTED
from ..reports.html.document import ask_report, require_page_name, write_page
from ..terminal import print_lines


def configure(parser: argparse.ArgumentParser) -> None:
    add_suite_options(parser)
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE.html", help="without it, only print the coverage"
    )
    parser.add_argument("--no-predict", action="store_true", help="draw no predicted transitions")
    parser.add_argument("--no-screenshots", action="store_true", help="leave out recorded pictures")
    add_format_option(parser, ("text", "json"))


def run(arguments: argparse.Namespace) -> int:
    inputs, output = Inputs.of(arguments), arguments.output
    if output:
        require_page_name(output)
    report = ask_report(Repeats(inputs), predicts=not arguments.no_predict)
    warn_of(report.problems)
    if not report.page.tests:
        raise inputs.no_tests()
    if output:
        write_page(report, output, with_pictures=not arguments.no_screenshots)
    if arguments.format == "json":
        print_json(msgspec.to_builtins(report.summary))
    else:
        ending = [[(f"Wrote {output}", "")]] if output else []
        print_lines([*report.summary.lines(MOST_LISTED if output else None), *ending])
    return CLEAN
