"""The client against `transformers serve` on loopback. The model comes from the hub."""

import socket
import subprocess
import sys
import time
from importlib.util import find_spec

import pytest

from atg.llm import Chat, ServerError
from atg.model import Role, Widget
from atg.predict.summaries import Summariser

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
QUESTION = "What is the capital of France?"
pytestmark = pytest.mark.skipif(
    not all(map(find_spec, ["transformers", "fastapi", "uvicorn", "openai"])),
    reason="needs transformers[serving]",
)


@pytest.fixture
def server():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = ["-m", "transformers.cli.transformers", "serve", MODEL, "--device", "cpu"]
    options = ["--dtype", "float32", "--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen([sys.executable, *command, *options]) as process:
        try:
            for _ in range(600):
                assert process.poll() is None, "the server stopped"
                with socket.socket() as client:
                    if client.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.5)
            yield process, f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()


def test_answers_are_valid_and_outlive_the_server(server, tmp_path):
    process, url = server
    chat = Chat(url, MODEL, tmp_path, timeout=300)
    answer = chat.sentence(QUESTION, longest=10)
    assert "Paris" in answer
    assert Chat(url, MODEL, None, timeout=300).sentence(QUESTION, longest=10) == answer

    problems = []
    button = Widget("android.widget.Button", Role.BUTTON, text="Save note")
    summary = Summariser(chat, problems).widget(button)
    assert 2 <= len(summary.split()) <= 30
    assert problems == []

    process.kill()
    process.wait()
    assert chat.sentence(QUESTION, longest=10) == answer
    assert Summariser(chat, problems).widget(button) == summary
    with pytest.raises(ServerError, match="cannot be reached"):
        chat.sentence("What is the capital of Spain?")
