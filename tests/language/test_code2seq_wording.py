"""The shipped code2seq as evidence for a tap that nothing else explains."""

import json
import subprocess
import sys

import pytest

from atg.weights import shipped

EXPLAIN = """
import sys
from pytest_atg_intent.cli import main
main(["explain", "test_it.py", "--app", "app", "--format", "json"])
print("intention.code2seq.model" in sys.modules, "torch" in sys.modules, file=sys.stderr)
"""
SHARING = """
    Intent share = new Intent(Intent.ACTION_SEND);
    share.setType("text/plain");
    share.putExtra(Intent.EXTRA_TEXT, text);
    pending = share;
"""


@pytest.fixture
def explained(write):
    """The sentence for a tap, and whether code2seq was loaded for it."""

    def explain(body, label="", more=()):
        android = 'xmlns:android="http://schemas.android.com/apk/res/android"'
        files = {
            "test_it.py": 'def test_1(driver):\n    driver.find_element("id", "b1").click()',
            "app/AndroidManifest.xml": f"""
                <manifest {android} package="org.memo">
                  <application><activity android:name=".NoteActivity"/></application>
                </manifest>""",
            "app/res/layout/note.xml": f'<Button {android} android:id="@+id/b1" {label}/>',
            "app/src/NoteActivity.java": f"""
                package org.memo;
                class NoteActivity extends android.app.Activity {{
                    void onCreate(Bundle state) {{
                        setContentView(R.layout.note);
                        findViewById(R.id.b1).setOnClickListener(view -> {{ {body} }});
                    }}
                }}""",
        }
        command = [sys.executable, "-c", EXPLAIN]
        done = subprocess.run(
            command, cwd=write(files | dict(more)), capture_output=True, text=True, check=True
        )
        is_loaded, has_torch = (word == "True" for word in done.stderr.split())
        assert not has_torch
        return json.loads(done.stdout)["tests"][0]["steps"][0]["intention"], is_loaded

    return explain


def test_a_handler_that_only_the_model_can_read(explained):
    assert explained(SHARING) == ("Share the note", True)


def test_recordings_of_other_tests_do_not_change_the_sentence(explained):
    assert explained(SHARING, more={"atg-recordings/notes.txt": ""}) == ("Share the note", True)


def test_an_unsure_model_says_nothing(explained):
    sentence, is_loaded = explained("x = y + 1;")
    assert is_loaded and sentence.startswith("Tap")


def test_a_label_leaves_the_model_unloaded(explained):
    assert explained(SHARING, 'android:text="Archive"') == ("Archive the note", False)


def test_the_weights_are_small():
    assert shipped("code2seq").stat().st_size < 5_000_000
