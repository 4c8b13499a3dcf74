"""`atg-intent check`: reports the steps that can no longer happen."""

import argparse
from pathlib import Path

from atg.app import App
from intention.check import check
from intention.model import Severity

from ..inputs import Inputs, add_format_option, add_suite_options
from ..output import CLEAN, FAILED, print_json, printable
from ..settings import cache_folder


def configure(parser: argparse.ArgumentParser) -> None:
    add_suite_options(parser)
    parser.add_argument("--base", type=Path, metavar="OLD_APP", help="an earlier version")
    add_format_option(parser, ("json",))


def run(arguments: argparse.Namespace) -> int:
    inputs = Inputs(arguments.app, arguments.paths)
    base = App.load(arguments.base, cache=cache_folder()) if arguments.base else None
    findings = check(inputs.require_tests(), inputs.app, base=base)
    keys = ("rule", "severity", "file", "line", "test")
    rows = [
        {key: getattr(it, key) for key in keys} | {"message": printable(it.message)}
        for it in findings
    ]
    print_json({"findings": rows})
    return FAILED if any(it.severity is Severity.ERROR for it in findings) else CLEAN
