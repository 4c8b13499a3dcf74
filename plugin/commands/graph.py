"""`atg-intent graph`: shows the app's screens and the transitions between them."""

import argparse
from pathlib import Path
from typing import Any, NamedTuple

from atg.errors import Problem

from ..inputs import Inputs, add_app_option, add_format_option
from ..llm import add_llm_options, summary_server
from ..output import CLEAN, print_json, warn_of
from ..repeats import Repeats
from ..reports.graph import GraphReport

_FORMATS = {
    "text": GraphReport.text,
    "json": GraphReport.document,
    "dot": GraphReport.dot,
    "mermaid": GraphReport.mermaid,
}


class _Answer(NamedTuple):
    rendered: Any
    problems: list[Problem]


def configure(parser: argparse.ArgumentParser) -> None:
    add_app_option(parser)
    add_format_option(parser, list(_FORMATS))
    parser.add_argument(
        "--no-predict", action="store_true", help="show only what the source states"
    )
    parser.add_argument("--weights", type=Path, metavar="FILE", help="a predictor that you trained")
    add_llm_options(parser, "write the predictor's summaries")


def run(arguments: argparse.Namespace) -> int:
    server, weights = summary_server(arguments), arguments.weights

    def work(inputs: Inputs) -> _Answer:
        inputs.app.read_ahead()
        from ..whole_graph import predictions, whole_graph

        predicted = [] if arguments.no_predict else predictions(inputs.app, weights, server)
        rendered = _FORMATS[arguments.format](whole_graph(inputs, predicted))
        unread = inputs.library.problems if inputs.library else ()
        return _Answer(rendered, [*inputs.app.problems, *unread])

    inputs, question = Inputs.of(arguments), ("graph", arguments.format, arguments.no_predict)
    # Neither a server's answers nor the weights, which native code reads, can be watched.
    answer = work(inputs) if server or weights else Repeats(inputs).answer(question, _Answer, work)
    warn_of(answer.problems)
    (print_json if arguments.format == "json" else print)(answer.rendered)
    return CLEAN
