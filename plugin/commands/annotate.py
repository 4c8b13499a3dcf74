"""`atg-intent annotate`: writes intentions into the tests as comments."""

import argparse
import sys

from intention.comments import write_all

from ..annotation import plan_comments, plan_removal
from ..inputs import Inputs, add_suite_options
from ..output import BAD_INPUT, CLEAN, FAILED, count, printable, warn, warn_of
from ..reports.diff import unified_diff

_MODES = {
    "--check": "write nothing, and exit 1 if a file would change",
    "--diff": "write nothing, and print the changes as a patch",
    "--remove": "take the comments out again (needs no app)",
}


def configure(parser: argparse.ArgumentParser) -> None:
    add_suite_options(parser)
    modes = parser.add_mutually_exclusive_group()
    for flag, summary in _MODES.items():
        modes.add_argument(flag, action="store_true", help=summary)


def run(arguments: argparse.Namespace) -> int:
    inputs = Inputs(arguments.app, arguments.paths)
    changes, problems = plan_removal(inputs) if arguments.remove else plan_comments(inputs)
    if arguments.diff:
        sys.stdout.buffer.writelines(map(unified_diff, changes))
        warn(f"would change {count(len(changes), 'file')}")
    elif arguments.check:
        _list("Would change", [change.file for change in changes])
    else:
        problems += write_all(changes)
        failed = {problem.file for problem in problems}
        _list("Changed", [change.file for change in changes if change.file not in failed])
    warn_of(problems)
    if problems:
        return BAD_INPUT
    return FAILED if arguments.check and changes else CLEAN


def _list(verb: str, files: list[str]) -> None:
    for file in files:
        print(f"{verb} {printable(file)}")
    print(f"{verb} {count(len(files), 'file')}." if files else "No file changed.")
