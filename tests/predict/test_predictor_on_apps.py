import json
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from pytest_atg_intent.cli import main
from synthetic_apps import synthetic_sample

from atg.app import App
from atg.errors import InputError
from atg.predict import Predictor
from atg.predict.inference import Model
from atg.predict.training.collect import Extractor, read_set
from atg.weights import read_weights, shipped, write_weights
from atg.words import shipped_vectors, split_words

HOME, EDIT, ABOUT, SETTINGS = (
    f"org.app.{n}Activity" for n in ("Home", "Edit", "About", "Settings")
)


def app_files(folder="app"):
    """Home launches Edit and About plainly, and Settings in a way that no analysis can follow."""
    files = {
        "AndroidManifest.xml": """
            <manifest xmlns:android="http://schemas.android.com/apk/res/android" package="org.app">
              <application>
                <activity android:name=".HomeActivity" android:label="My notes"><intent-filter>
                  <action android:name="android.intent.action.MAIN"/>
                  <category android:name="android.intent.category.LAUNCHER"/>
                </intent-filter></activity>
                <activity android:name=".EditActivity"/>
                <activity android:name=".AboutActivity"/>
                <activity android:name=".SettingsActivity"/>
              </application>
            </manifest>""",
        "res/layout/home.xml": """
            <Button xmlns:android="http://schemas.android.com/apk/res/android"
                android:id="@+id/add" android:text="New note" android:onClick="add"/>""",
        "src/org/app/HomeActivity.java": """
            package org.app;
            public class HomeActivity extends android.app.Activity {
              protected void onCreate(Bundle state) { setContentView(R.layout.home); }
              public void add(View view) { startActivity(new Intent(this, EditActivity.class)); }
              public void onResume() { startActivity(new Intent(this, AboutActivity.class)); }
              public void onPause() {
                library.Plans.add(SettingsActivity.class);
                startActivity(library.Plans.next());
              }
            }""",
    }
    for name in ("EditActivity", "AboutActivity", "SettingsActivity"):
        files[f"src/org/app/{name}.java"] = (
            f"package org.app; public class {name} extends android.app.Activity {{}}"
        )
    return {f"{folder}/{name}": text for name, text in files.items()}


@pytest.fixture
def app(write):
    return App.load(write(app_files()) / "app")


def test_a_missed_launch_is_predicted_with_its_way_back(app):
    found = [(t.source.name, t.target.name, t.kind, t.origin) for t in Predictor(app).transitions()]
    assert found == [
        (HOME, SETTINGS, "launch", "predicted"),
        (SETTINGS, HOME, "return", "predicted"),
    ]


def test_a_mention_that_starts_nothing_is_not_reported(write):
    files = app_files()
    files["app/src/org/app/HomeActivity.java"] = (
        "package org.app; class HomeActivity extends Activity { Object tag = EditActivity.class; }"
    )
    assert Predictor(App.load(write(files) / "app")).transitions() == []


def test_the_probability_of_a_pair(app):
    predictor = Predictor(app)
    assert predictor.probability(HOME, EDIT) == 1
    assert predictor.probability(ABOUT, EDIT) < 0.1 < predictor.probability(HOME, SETTINGS) < 1
    assert predictor.probability(HOME, "org.app.Gone") is None


def test_the_graph_command_predicts_without_torch(app):
    script = (
        "import sys; from pytest_atg_intent.cli import main; main(sys.argv[1:]);"
        "print(*sorted({'numpy', 'torch', 'openai'} & sys.modules.keys()), file=sys.stderr)"
    )
    command = [sys.executable, "-c", script, "graph", "--app", app.project.root, "--format", "json"]
    predicting, static = (
        subprocess.run([*command, *more], capture_output=True, text=True, check=True)
        for more in ([], ["--no-predict"])
    )
    assert ('"predicted"' in predicting.stdout, predicting.stderr) == (True, "numpy\n")
    assert ('"predicted"' in static.stdout, static.stderr) == (False, "\n")


def test_extraction_keeps_triggers_and_known_launches_and_resumes(write, capsys):
    known = [{"from": HOME, "to": SETTINGS}, {"from": EDIT, "to": ABOUT, "source": "predicted"}]
    graph = {"apps/notes/atg-graph.json": json.dumps({"activity_transitions": known})}
    root = write({**app_files("apps/notes"), **graph, "apps/empty/README": ""})
    command = ["train", "predictor", str(root / "apps"), "--set", str(root / "set")]
    assert main(command) == 0
    assert "empty: skipped: no Android project" in capsys.readouterr().err
    assert main(command) == 0
    assert "skipped" not in capsys.readouterr().err
    (sample,) = read_set(root / "set")
    assert sample.activities[2].summary == 'The home screen "my notes" offers new note'
    assert [(launch.target, launch.widget, launch.summary) for launch in sample.launches] == [
        (0, "none", "No widget is known"),
        (1, "Button", "The button for new note"),
    ]
    assert [(launch.source, launch.target) for launch in sample.confirmed] == [(2, 3)]


def test_an_app_past_the_time_limit_is_skipped(write):
    root = write(app_files("apps/notes"))
    skipped = Extractor(None, None, 0).collect(root / "apps", root / "set", lambda *_: None)
    assert [problem.message for problem in skipped] == ["skipped: took more than 0 seconds"]


def test_files_that_are_no_predictor_are_refused(app, tmp_path):
    arrays, card = read_weights(shipped("predictor"), "predictor")
    (tmp_path / "text").write_text("hello")
    write_weights(tmp_path / "cardless", "predictor", arrays, {})
    write_weights(tmp_path / "misfit", "predictor", {**arrays, "pair.weight": np.ones(3)}, card)
    names = ("missing", "text", "cardless", "misfit")
    for path in [shipped("words"), *(tmp_path / name for name in names)]:
        with pytest.raises(InputError, match=path.name):
            Predictor(app, path).transitions()


def test_a_thousand_activities_fit_in_memory():
    sample = synthetic_sample(0, size=1000)
    tracemalloc.start()
    probabilities = Model(shipped("predictor")).probabilities(sample)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert np.isfinite(probabilities).all()
    assert peak < 400e6


def test_words_of_names():
    assert split_words("saveURLButton_2 Café") == ["save", "url", "button", "café"]


def test_the_shipped_vectors_know_what_is_alike():
    similarity = shipped_vectors().similarity
    assert similarity("delete", "remove") > similarity("delete", "camera") + 0.2
    assert similarity("etPassword", "Passphrase") > similarity("etPassword", "Zoom") + 0.2
    assert similarity("zzzzqq", "delete") == 0


def test_word_vectors_train_the_same_twice(write):
    pytest.importorskip("gensim")
    root = write({k: v for name in "abc" for k, v in app_files(f"apps/{name}").items()})
    for name in ("first", "second"):
        assert main(["train", "words", str(root / "apps"), "--output", str(root / name)]) == 0
    assert (root / "first").read_bytes() == (root / "second").read_bytes()
    assert "activity" in read_weights(root / "first", "vectors")[1]["keys"]
