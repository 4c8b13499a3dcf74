"""`atg-intent explain`: says what each test and each step means."""

import argparse
from collections.abc import Callable
from typing import Any, NamedTuple

from atg.errors import Problem
from intention.model import Suite

from ..inputs import Inputs, add_format_option, add_suite_options
from ..llm import add_llm_options, named_server
from ..output import CLEAN, print_json, warn_of
from ..repeats import Repeats
from ..reports import explain_json, explain_markdown, explain_text
from ..terminal import print_lines

# How a suite becomes plain data, which can be cached, and how that is printed.
_FORMATS: dict[str, tuple[Callable[[Suite], Any], Callable[[Any], None]]] = {
    "text": (lambda suite: list(explain_text.lines(suite)), print_lines),
    "json": (explain_json.document, print_json),
    "markdown": (lambda suite: "\n".join(explain_markdown.lines(suite)), print),
}


class _Answer(NamedTuple):
    rendered: Any
    problems: list[Problem]


def configure(parser: argparse.ArgumentParser) -> None:
    add_suite_options(parser)
    add_format_option(parser, list(_FORMATS))
    add_llm_options(parser)


def run(arguments: argparse.Namespace) -> int:
    inputs = Inputs.of(arguments)
    inputs.server = named_server(arguments, inputs.settings)
    render, show = _FORMATS[arguments.format]

    def work(inputs: Inputs) -> _Answer:
        return _Answer(render(inputs.require_tests(inputs.suite)), inputs.suite.problems)

    rendered, problems = Repeats(inputs).answer(("explain", arguments.format), _Answer, work)
    warn_of(problems)
    show(rendered)
    return CLEAN
