"""`atg-intent explain`: says what each test and each step means."""

import argparse

from ..inputs import Inputs, add_format_option, add_suite_options
from ..output import CLEAN, print_json
from ..reports import explain_json, explain_markdown, explain_text
from ..terminal import print_lines


def configure(parser: argparse.ArgumentParser) -> None:
    add_suite_options(parser)
    add_format_option(parser, ("text", "json", "markdown"))


def run(arguments: argparse.Namespace) -> int:
    suite = Inputs(arguments.app, arguments.paths).require_tests()
    if arguments.format == "json":
        print_json(explain_json.document(suite))
    elif arguments.format == "markdown":
        print(*explain_markdown.lines(suite), sep="\n")
    else:
        print_lines(explain_text.lines(suite))
    return CLEAN
