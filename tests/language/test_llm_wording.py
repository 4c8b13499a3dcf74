"""Wording by an LLM, through the command line and a server on loopback."""

import json
import re
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest_atg_intent.cli import main

from intention.rewording.questions import Question

ANSWERS = Path("atg-intent-answers.json")
SUITE = """
def test_1(driver):
    driver.find_element("id", "user").send_keys("ada")
    driver.find_element("id", "word").send_keys("s3same")
    driver.find_element("id", "go").click()
"""
PROJECT = {
    ".git/HEAD": "",
    "tests/test_door.py": SUITE,
    "app/AndroidManifest.xml": """
        <manifest xmlns:android="http://schemas.android.com/apk/res/android" package="org.door">
          <application><activity android:name=".Door" android:label="Try s3same"/></application>
        </manifest>""",
    "app/res/layout/door.xml": """
        <FrameLayout xmlns:android="http://schemas.android.com/apk/res/android">
          <EditText android:id="@+id/user" android:hint="Username"/>
          <EditText android:id="@+id/word" android:inputType="textPassword"/>
          <Button android:id="@+id/go" android:text="Unlock the door"/>
        </FrameLayout>""",
    "app/src/org/door/Door.kt": """
        package org.door
        class Door : android.app.Activity() {
            override fun onCreate(state: Bundle?) { setContentView(R.layout.door) }
        }""",
}


class Rephraser(BaseHTTPRequestHandler):
    """Answers with `server.rephrase` of the draft, and refuses after `server.quota` requests."""

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.server.heard.append(body)
        draft = re.search("Draft: (.*)", json.loads(body)["messages"][0]["content"])[1]
        self.send_response(200 if len(self.server.heard) <= self.server.quota else 403)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        message = {"content": self.server.rephrase(draft)}
        self.wfile.write(json.dumps({"choices": [{"message": message}]}).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def project(write, monkeypatch):
    monkeypatch.chdir(write(PROJECT))


@pytest.fixture
def server(project):
    pytest.importorskip("openai")
    with HTTPServer(("127.0.0.1", 0), Rephraser) as it:
        it.heard, it.quota, it.rephrase = [], 100, lambda draft: draft.replace("Enter", "Type")
        it.url = f"http://127.0.0.1:{it.server_port}/v1"
        it.options = ["--llm-url", it.url, "--llm-model", "m"]
        threading.Thread(target=it.serve_forever, args=[0.01]).start()
        yield it
        it.shutdown()


@pytest.fixture
def sentences(capsys):
    def explain(*options):
        capsys.readouterr()
        assert main(["explain", *options, "--format", "json"]) == 0
        (test,) = json.loads(capsys.readouterr().out)["tests"]
        return [part["intention"] for part in (*test["steps"], *test["statements"], test)]

    return explain


def test_it_is_off_until_a_server_is_named(server, sentences, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    assert sentences()[0].startswith('Enter "ada"')
    assert not server.heard and not ANSWERS.exists()


def test_steps_and_statements_get_the_answer(server, sentences):
    offline = sentences()
    assert sentences(*server.options) == [it.replace("Enter", "Type") for it in offline] != offline


def test_stored_answers_give_the_same_comments_with_no_server(server, monkeypatch):
    assert main(["annotate", *server.options]) == 0
    assert 'Type "ada"' in Path("tests/test_door.py").read_text()
    stored, asked = ANSWERS.read_bytes(), len(server.heard)
    monkeypatch.setitem(sys.modules, "openai", None)
    monkeypatch.chdir("tests")
    assert main(["annotate", "--check"]) == 0
    assert (len(server.heard), (".." / ANSWERS).read_bytes()) == (asked, stored)


def test_only_explain_and_a_writing_annotate_ask_the_server_in_the_settings(server, write):
    toml = f'llm-url = "{server.url}"\nllm-model = "m"\nllm-answers = "kept/said.json"'
    write({"atg-intent.toml": toml})
    assert main(["annotate", "--check"]) == 1
    assert main(["annotate", "--diff"]) == main(["annotate", "--remove"]) == 0
    main(["check"])
    assert not server.heard
    assert main(["annotate"]) == 0
    assert server.heard and json.loads(Path("kept/said.json").read_text())["version"] == 1


def test_a_secret_reaches_neither_the_server_nor_the_file(server, sentences):
    sentences(*server.options)
    sent = "".join(server.heard) + ANSWERS.read_text()
    assert "Username" in sent
    assert "s3same" not in sent and "test_door" not in sent


def test_an_invention_falls_back_and_is_not_asked_for_again(server, sentences):
    server.rephrase = lambda draft: f"{draft} on the billing screen"
    offline = sentences()
    assert sentences(*server.options) == offline
    asked = len(server.heard)
    assert (sentences(*server.options), len(server.heard)) == (offline, asked)


def test_a_failing_server_loses_nothing(server, sentences, capsys):
    server.quota = 2
    assert main(["annotate", *server.options]) == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert "HTTP 403" in message and str(ANSWERS) in message
    assert Path("tests/test_door.py").read_text() == SUITE.lstrip()
    server.quota = 100
    sentences(*server.options)
    assert not set(server.heard[:2]) & set(server.heard[2:])


def test_an_edited_file_is_checked_and_a_users_own_comment_is_not_sent(server, sentences, write):
    offline = sentences()
    sentences(*server.options)
    edited = ANSWERS.read_text().replace("Type", r"Type\nimport os\n").replace("\n", "\r\n")
    ANSWERS.write_bytes(edited.encode("utf-8-sig"))
    assert sentences() == offline
    ANSWERS.unlink()
    write({"tests/test_door.py": SUITE.replace("\n    driver", "\n    # mine\n    driver", 1)})
    sentences(*server.options)
    assert "mine" not in "".join(server.heard)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"<<<<<<< ours", "not a file of LLM answers"),
        (b"\xff", "not a file of LLM answers"),
        (b'{"version": 1, "answers": {"a": 3}}', "not a file of LLM answers"),
        (b'{"version": 2}', "a file of LLM answers of version 2"),
    ],
)
def test_a_bad_answers_file_is_named_and_left_alone(project, capsys, content, cause):
    ANSWERS.write_bytes(content)
    assert main(["explain"]) == 2
    assert f"{ANSWERS}: {cause}" in capsys.readouterr().err
    assert ANSWERS.read_bytes() == content


def test_a_folder_in_the_files_place_is_refused(project, capsys):
    ANSWERS.mkdir()
    assert main(["explain"]) == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert str(ANSWERS) in message


def test_a_model_needs_a_server(project, capsys):
    assert main(["explain", "--llm-model", "m"]) == 2
    assert "needs a server" in capsys.readouterr().err


QUESTION = Question(
    'Sign in as "bob"', (("It leads to", "the catalog"), ("Its label", '"Go on"')), longest=10
)


@pytest.mark.parametrize(
    ("answer", "fits"),
    [
        ('Sign in as "bob" to open the catalog', True),
        ('Tap "Go on" to sign in as "bob"', True),
        ('Sign in as "alice"', False),
        ("Sign in to open the catalog", False),
        ('Tap "Login" to sign in as "bob"', False),
        ('Sign in as "bob" to open the cart', False),
        ('Sign out as "bob"', False),
        ('Sign in as "bob" or not', False),
        ('Sign in as "bob" to open catalog 2', False),
        ('Sign in as "bob" */', False),
        ('Sign in\nas "bob"', False),
        ('Sign in as "bob" and then go to see the catalog', False),
    ],
)
def test_an_answer_must_fit_the_evidence(answer, fits):
    assert QUESTION.fits(answer) is fits


@settings(derandomize=True, max_examples=200)
@given(st.text(max_size=6))
def test_no_answer_that_fits_can_break_out_of_a_comment(tail):
    answer = f"{QUESTION.draft} {tail}"
    assert not QUESTION.fits(answer) or (len(answer.splitlines()) == 1 and "\\" not in answer)
