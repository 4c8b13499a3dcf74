"""The `atg-intent` command: picks a subcommand, and turns errors into a line and an exit code."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from atg.errors import InputError, unexpected

from .memory import rare_collections, skip_last_collection
from .output import BAD_INPUT, PROGRAM, describe, warn

# Each name is a module of `commands`, which is imported only when it is used.
COMMANDS = {
    "explain": "say what each test and each step means",
    "annotate": "write those meanings into the tests as comments",
    "check": "report the steps that can no longer happen",
    "affected": "list the tests that a change may break",
    "report": "show the suite on the app's map, and what it does not reach",
    "graph": "show the app's screens and the transitions between them",
    "explore": "guide Monkey, APE or Fastbot through the app on a device",
    "locate": "try a locator on a saved screen dump",
    "caption": "say what each icon stands for",
    "train": "train a model, or fine-tune a shipped one",
}

# What a shell reports for a program ended by SIGINT and by SIGPIPE.
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    skip_last_collection()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # An app's labels can be in any script, whatever the locale.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        code = _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
    except KeyboardInterrupt:
        warn("interrupted")
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes again on exit, and would complain a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except (InputError, OSError) as error:
        warn(f"error: {describe(error)}")
        return BAD_INPUT
    except Exception as error:
        warn(f"error: {unexpected(error)}")
        return BAD_INPUT
    return code


@rare_collections()
def _run(argv: Sequence[str]) -> int:
    parser = _Parser(
        prog=PROGRAM, description="Read an Appium suite and its Android app, with no device."
    )
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version")
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
        )
        if argv and argv[0] == name:
            command = import_module(f".commands.{name}", __package__)
            command.configure(subparser)
            subparser.set_defaults(run=command.run)
    arguments = parser.parse_args(argv)
    code: int = arguments.run(arguments)
    return code


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see `{self.prog} --help`)")


class _ShowVersion(argparse.Action):
    """Unlike argparse's own, this reads the package's metadata only when asked."""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print(PROGRAM, version("pytest-atg-intent"))
        parser.exit()
