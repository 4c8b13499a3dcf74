"""The place of LLM wording in a run."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from atg.errors import InputError
from atg.paths import repository_root

from .llm import Server
from .output import progress

if TYPE_CHECKING:
    from atg.app import App
    from intention.model import Suite

ANSWERS_FILE = "atg-intent-answers.json"


def default_answers(start: Path) -> Path:
    """At the repository's root, so that a run from any of its folders finds the same file."""
    return repository_root(start) / ANSWERS_FILE


def apply_llm_wording(suite: Suite, app: App, file: Path, server: Server | None) -> None:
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
