"""Single sentences from an OpenAI-compatible server that the user has named."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from atg.errors import InputError, require
from atg.storage import write_whole

if TYPE_CHECKING:
    from openai.types.chat import ChatCompletion, ChatCompletionMessageParam

# Not OPENAI_API_KEY: a key for one service must not travel to whichever server is named.
KEY_VARIABLE = "ATG_INTENT_LLM_KEY"
ATTEMPTS = 3
TOKENS_A_WORD = 3


class ServerError(InputError):
    """The server gave no answer. What it answered earlier is in the cache."""


class Chat:
    def __init__(self, url: str, model: str, cache: Path | None, timeout: float = 60) -> None:
        require("llm", "openai")
        import openai

        self._host = _host(url)
        self._url, self._model = url, model
        self._cache = cache / "llm" if cache else None
        self._client = openai.OpenAI(
            base_url=url,
            api_key=os.environ.get(KEY_VARIABLE) or "none",
            timeout=timeout,
            max_retries=ATTEMPTS - 1,
        )
        # The client reads these from the environment, where they are meant for OpenAI's service.
        self._client.organization = self._client.project = None
        self._is_tunable = True

    def sentence(
        self, prompt: str, longest: int = 30, accept: Callable[[str], bool] = bool
    ) -> str | None:
        """One accepted sentence of at most `longest` words, or None after a few bad answers."""
        rule = f"Answer with one English sentence of at most {longest} words, and nothing else."
        messages: list[ChatCompletionMessageParam] = [
            {"role": "user", "content": f"{prompt}\n\n{rule}"}
        ]
        for _ in range(ATTEMPTS):
            answer = self._recall(messages, longest * TOKENS_A_WORD)
            sentence = _as_sentence(answer, longest)
            if sentence and accept(sentence):
                return sentence
            # At temperature 0, only a changed question can get another answer.
            messages.append({"role": "assistant", "content": answer})
            messages.append({"role": "user", "content": f"That does not fit. {rule}"})
        return None

    def _recall(self, messages: list[ChatCompletionMessageParam], tokens: int) -> str:
        if self._cache is None:
            return self._ask(messages, tokens)
        question = json.dumps([self._url, self._model, messages]).encode()
        entry = self._cache / f"{hashlib.sha256(question).hexdigest()}.json"
        with suppress(OSError, ValueError):
            return str(json.loads(entry.read_bytes()))
        answer = self._ask(messages, tokens)
        with suppress(OSError):
            write_whole(entry, json.dumps(answer).encode())
        return answer

    def _ask(self, messages: list[ChatCompletionMessageParam], tokens: int) -> str:
        import openai

        try:
            choice = self._complete(messages, tokens).choices[0]
            is_cut = choice.finish_reason == "length"
            return "" if is_cut else (choice.message.content or "").strip()
        except openai.APIStatusError as error:
            cause = f"answered HTTP {error.status_code} for the model {self._model}"
        except openai.APITimeoutError:
            cause = "did not answer in time"
        except openai.APIConnectionError:
            cause = "cannot be reached"
        except (openai.OpenAIError, AttributeError, LookupError, TypeError, ValueError):
            cause = "did not answer with a chat completion"
        raise ServerError(f"the LLM server at {self._host} {cause}")

    def _complete(self, messages: list[ChatCompletionMessageParam], tokens: int) -> ChatCompletion:
        """OpenAI's reasoning models refuse a temperature, and spend a limit on their reasoning."""
        import openai

        create = self._client.chat.completions.create
        if self._is_tunable:
            try:
                return create(
                    model=self._model, messages=messages, temperature=0, max_tokens=tokens
                )
            except openai.BadRequestError as error:
                if error.param not in ("max_tokens", "temperature"):
                    raise
                self._is_tunable = False
        return create(model=self._model, messages=messages)


def _host(url: str) -> str:
    """What messages call the server. The rest of its address may hold a password."""
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname:
            return f"{parts.hostname}:{parts.port}" if parts.port else parts.hostname
    raise InputError("the LLM server's address must look like http://localhost:8080/v1")


def _as_sentence(answer: str, longest: int) -> str | None:
    text = answer.strip("` \n")
    if text.startswith('"') and text.endswith('"') and text.count('"') == 2:
        text = text[1:-1]
    text = text.removesuffix(".")
    is_one_sentence = text.isprintable() and ". " not in text and text[:1].isalpha()
    return text if is_one_sentence and 2 <= len(text.split()) <= longest else None
