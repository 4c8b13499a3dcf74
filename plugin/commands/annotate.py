"""`atg-intent annotate`: writes intentions into the tests as comments."""

import argparse
import sys

from ..annotation import Plan, Removal, carry_out
from ..inputs import Inputs, add_suite_options
from ..llm import add_llm_options, named_server
from ..output import BAD_INPUT, CLEAN, FAILED, count, printable, warn, warn_of
from ..reports.diff import unified_diff

_MODES = {
    "--check": "write nothing, and exit 1 if a file would change",
    "--diff": "write nothing, and print the changes as a patch",
    "--remove": "take the comments out again (needs no app)",
}


def configure(parser: argparse.ArgumentParser) -> None:
    add_suite_options(parser)
    add_llm_options(parser)
    modes = parser.add_mutually_exclusive_group()
    for flag, summary in _MODES.items():
        modes.add_argument(flag, action="store_true", help=summary)


def run(arguments: argparse.Namespace) -> int:
    inputs = Inputs.of(arguments)
    if not (arguments.check or arguments.diff):  # these write nothing, so could keep no answer
        inputs.server = named_server(arguments, inputs.settings)
    plan = Removal(inputs) if arguments.remove else Plan(inputs)
    problems = plan.problems
    if arguments.diff:
        sys.stdout.buffer.writelines(map(unified_diff, plan.changes()))
        warn(f"would change {count(len(plan.files), 'file')}")
    elif arguments.check:
        _list("Would change", plan.files)
    else:
        problems += carry_out(plan)
        failed = {problem.file for problem in problems}
        _list("Changed", [file for file in plan.files if file not in failed])
    warn_of(problems)
    if problems:
        return BAD_INPUT
    return FAILED if arguments.check and plan.files else CLEAN


def _list(verb: str, files: list[str]) -> None:
    for file in files:
        print(f"{verb} {printable(file)}")
    print(f"{verb} {count(len(files), 'file')}." if files else "No file changed.")
