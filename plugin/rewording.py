"""The options and settings of LLM wording, and its place in a run."""

from __future__ import annotations

import argparse
import os
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from atg.errors import InputError
from atg.paths import repository_root

from .output import progress
from .settings import Settings

if TYPE_CHECKING:
    from atg.app import App
    from intention.model import Suite

ANSWERS_FILE = "atg-intent-answers.json"


class Server(NamedTuple):
    url: str
    model: str


def add_llm_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--llm-url", metavar="URL", help="an OpenAI-compatible server to reword the intentions"
    )
    parser.add_argument("--llm-model", metavar="NAME", help="the model to ask on that server")


def named_server(arguments: argparse.Namespace, settings: Settings) -> Server | None:
    url, model = arguments.llm_url or settings.llm_url, arguments.llm_model or settings.llm_model
    if url and not model:
        raise InputError("an LLM server needs a model: give --llm-model or set `llm-model`")
    if arguments.llm_model and not url:
        raise InputError("--llm-model needs a server: give --llm-url or set `llm-url`")
    return Server(url, model) if url and model else None


def default_answers(start: Path) -> Path:
    """At the repository's root, so that a run from any of its folders finds the same file."""
    return repository_root(start) / ANSWERS_FILE


def apply_llm_wording(suite: Suite, app: App, file: Path, server: Server | None) -> None:
    if server is None and not file.exists():
        return
    from atg.llm import Chat, ServerError
    from intention.rewording import Answers, Questions, reword

    questions = Questions(app.screens.title, suite.conceal)
    chat = Chat(*server, cache=None) if server else None
    try:
        with progress("questions") as advance:
            reword(suite, questions, Answers(file), chat, advance)
    except ServerError as error:
        kept = f"; the answers so far are in {os.path.relpath(file)}" if file.exists() else ""
        raise InputError(f"{error}{kept}") from error
