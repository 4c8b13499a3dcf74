"""The options that name an LLM server."""

import argparse
from typing import NamedTuple

from atg.errors import InputError

from .settings import Settings


class Server(NamedTuple):
    url: str
    model: str


def add_llm_options(parser: argparse.ArgumentParser, job: str = "reword the intentions") -> None:
    parser.add_argument("--llm-url", metavar="URL", help=f"an OpenAI-compatible server to {job}")
    parser.add_argument("--llm-model", metavar="NAME", help="the model to ask on that server")


def summary_server(arguments: argparse.Namespace) -> Server | None:
    """For the predictor, to which the settings do not apply."""
    if bool(arguments.llm_url) != bool(arguments.llm_model):
        raise InputError("--llm-url and --llm-model go together")
    return Server(arguments.llm_url, arguments.llm_model) if arguments.llm_url else None


def named_server(arguments: argparse.Namespace, settings: Settings) -> Server | None:
    url, model = arguments.llm_url or settings.llm_url, arguments.llm_model or settings.llm_model
    if url and not model:
        raise InputError("an LLM server needs a model: give --llm-model or set `llm-model`")
    if arguments.llm_model and not url:
        raise InputError("--llm-model needs a server: give --llm-url or set `llm-url`")
    return Server(url, model) if url and model else None
