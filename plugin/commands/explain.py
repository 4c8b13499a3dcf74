"""`atg-intent explain`: says what each test and each step means."""

import argparse

from ..inputs import Inputs, add_format_option, add_suite_options
from ..output import CLEAN, print_json
from ..reports import explain_json


def configure(parser: argparse.ArgumentParser) -> None:
    add_suite_options(parser)
    add_format_option(parser, ("json",))


def run(arguments: argparse.Namespace) -> int:
    suite = Inputs(arguments.app, arguments.paths).require_tests()
    print_json(explain_json.document(suite))
    return CLEAN
