"""`atg-intent graph`: shows the app's screens and the transitions between them."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from atg.model import Transition

from ..inputs import Inputs, add_app_option, add_format_option
from ..llm import Server, add_llm_options, summary_server
from ..output import CLEAN, print_json, warn_of
from ..settings import cache_folder
from ..whole_graph import whole_graph

if TYPE_CHECKING:
    from atg.app import App


def configure(parser: argparse.ArgumentParser) -> None:
    add_app_option(parser)
    add_format_option(parser, ("text", "json", "dot", "mermaid"))
    parser.add_argument(
        "--no-predict", action="store_true", help="show only what the source states"
    )
    parser.add_argument("--weights", type=Path, metavar="FILE", help="a predictor that you trained")
    add_llm_options(parser, "write the predictor's summaries")


def run(arguments: argparse.Namespace) -> int:
    server = summary_server(arguments)
    inputs = Inputs.of(arguments)
    app = inputs.app
    predicts = not (arguments.no_predict or app.is_empty)
    predicted = _predicted(app, arguments.weights, server) if predicts else []
    report = whole_graph(inputs, predicted)
    warn_of([*app.problems, *(inputs.library.problems if inputs.library else ())])
    if arguments.format == "json":
        print_json(report.document())
    else:
        print(
            {"text": report.text, "dot": report.dot, "mermaid": report.mermaid}[arguments.format]()
        )
    return CLEAN


def _predicted(app: App, weights: Path | None, server: Server | None) -> list[Transition]:
    from atg.llm import Chat
    from atg.predict import Predictor

    chat = Chat(*server, cache_folder()) if server else None
    return Predictor(app, weights=weights, chat=chat).transitions()
