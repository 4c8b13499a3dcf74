"""`atg-intent graph`: shows the app's screens and the transitions between them."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from atg.errors import InputError
from atg.model import Transition

from ..inputs import Inputs, add_app_option, add_format_option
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
    parser.add_argument(
        "--llm-url", metavar="URL", help="an OpenAI-compatible server for the predictor's summaries"
    )
    parser.add_argument("--llm-model", metavar="NAME", help="the model to ask on that server")


def run(arguments: argparse.Namespace) -> int:
    if bool(arguments.llm_url) != bool(arguments.llm_model):
        raise InputError("--llm-url and --llm-model go together")
    inputs = Inputs.of(arguments)
    app = inputs.app
    predicted = [] if arguments.no_predict or app.is_empty else _predicted(app, arguments)
    report = whole_graph(inputs, predicted)
    warn_of([*app.problems, *(inputs.library.problems if inputs.library else ())])
    if arguments.format == "json":
        print_json(report.document())
    else:
        print(
            {"text": report.text, "dot": report.dot, "mermaid": report.mermaid}[arguments.format]()
        )
    return CLEAN


def _predicted(app: App, arguments: argparse.Namespace) -> list[Transition]:
    from atg.llm import Chat
    from atg.predict import Predictor

    chat = (
        Chat(arguments.llm_url, arguments.llm_model, cache_folder()) if arguments.llm_url else None
    )
    return Predictor(app, weights=arguments.weights, chat=chat).transitions()
