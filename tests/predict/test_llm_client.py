"""Bad answers and failures, which a real server does not give on demand."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from atg.errors import InputError
from atg.llm import Chat, ServerError
from atg.model import Role, Widget
from atg.predict.summaries import Summariser

pytest.importorskip("openai")


class Scripted(BaseHTTPRequestHandler):
    """Gives the server's `replies` in turn: a status, raw bytes, an error, or an answer's text."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        key, account = self.headers["Authorization"], self.headers["OpenAI-Organization"]
        self.server.requests.append({**request, "key": key, "account": account})
        reply = self.server.replies.pop(0)
        completion = json.dumps({"choices": [{"message": {"content": str(reply)}}]}).encode()
        if isinstance(reply, dict):
            reply, completion = 400, json.dumps({"error": reply}).encode()
        self.send_response(reply if isinstance(reply, int) else 200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(reply if isinstance(reply, bytes) else completion)

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Scripted) as server:
        server.requests, server.replies = [], []
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_a_question_is_asked_once_at_temperature_zero(server, tmp_path):
    server.replies = ['"Edits a note."']
    answers = [Chat(server.url, "m", tmp_path).sentence("Why?") for _ in range(2)]
    assert answers == ["Edits a note"] * 2
    assert [request["temperature"] for request in server.requests] == [0]


@pytest.mark.parametrize("bad", ["", "word " * 31, "One. And two.", "Two\nlines", '{"a": "b c"}'])
def test_a_bad_answer_is_asked_for_again(server, bad):
    server.replies = [bad, "Edits a note"]
    assert Chat(server.url, "m", None).sentence("Why?") == "Edits a note"


def test_answers_that_are_never_accepted_give_none(server):
    server.replies = ["Edits a note"] * 3
    assert Chat(server.url, "m", None).sentence("Why?", accept=lambda text: "list" in text) is None


def test_an_answer_that_was_cut_short_is_asked_for_again(server):
    cut = {"finish_reason": "length", "message": {"content": "Edits the title of"}}
    server.replies = [json.dumps({"choices": [cut]}).encode(), "Edits a note"]
    assert Chat(server.url, "m", None).sentence("Why?") == "Edits a note"


@pytest.mark.parametrize("refused", ["max_tokens", "temperature"])
def test_a_reasoning_model_is_asked_without_what_it_refuses(server, refused):
    server.replies = [{"code": "unsupported_parameter", "param": refused}, "Edits it", "Saves it"]
    chat = Chat(server.url, "m", None)
    assert [chat.sentence("Why?"), chat.sentence("How?")] == ["Edits it", "Saves it"]
    assert [refused in request for request in server.requests] == [True, False, False]


def test_a_passing_failure_is_retried(server):
    server.replies = [503, "Edits a note"]
    assert Chat(server.url, "m", None).sentence("Why?") == "Edits a note"


@pytest.mark.parametrize(
    ("replies", "message"),
    [
        ([500] * 3, "HTTP 500"),
        ([{"param": "messages"}], "HTTP 400"),
        ([404], "HTTP 404 for the model m"),
        ([b"<html>"], "chat completion"),
        ([b'{"choices": []}'], "chat completion"),
        ([b"[]"], "chat completion"),
    ],
)
def test_a_failure_is_one_line_without_the_password(server, replies, message):
    server.replies = list(replies)
    with pytest.raises(ServerError, match=message) as raised:
        Chat(server.url.replace("//", "//me:hunter2@"), "m", None).sentence("Why?")
    assert "hunter2" not in str(raised.value)


def test_a_key_for_another_service_is_not_sent(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "private")
    monkeypatch.setenv("OPENAI_ORG_ID", "private")
    server.replies = ["Edits a note"] * 2
    Chat(server.url, "m", None).sentence("Why?")
    monkeypatch.setenv("ATG_INTENT_LLM_KEY", "meant")
    Chat(server.url, "m", None).sentence("Why?")
    assert [request["key"] for request in server.requests] == ["Bearer none", "Bearer meant"]
    assert server.requests[0]["account"] is None


@pytest.mark.parametrize("url", ["", "localhost:8080", "http://", "http://localhost:port"])
def test_a_malformed_address_is_refused(url):
    with pytest.raises(InputError, match="must look like"):
        Chat(url, "m", None)


def test_summaries_go_on_offline_after_a_failure(server):
    server.replies = ["Saves the note", 401]
    problems = []
    summariser = Summariser(Chat(server.url, "m", None), problems)
    buttons = [Widget("Button", Role.BUTTON, text=text) for text in ("Save", "Share", "Undo")]
    summaries = [summariser.widget(button) for button in buttons]
    assert summaries == ["Saves the note", "The button for share", "The button for undo"]
    assert ["HTTP 401" in problem.message for problem in problems] == [True]
