"""From source to the paths and the examples that code2seq learns from."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest_atg_intent.cli import main

from intention.code2seq.paths import (
    MOST_PATHS,
    PATH_NODES,
    RESERVED,
    Snippet,
    Vocabulary,
    paths_of,
)
from intention.code2seq.source import MOST_NODES, Source
from intention.code2seq.training.examples import Example, read_examples, split_by_app

ANDROID = 'xmlns:android="http://schemas.android.com/apk/res/android"'
JAVA = """
class Main {
    void onCreate() {
        Button first = (Button) findViewById(R.id.one);
        first.setOnClickListener(new View.OnClickListener() {
            public void onClick(View view) { alpha(); }
        });
        findViewById(R.id.two).setOnClickListener(view -> beta());
    }
    void onPick(int id) {
        switch (id) {
            case R.id.three:
                gamma();
        }
        if (id == R.id.four) { wipeAll(); } else { other(); }
    }
    void wipeAll() { store.erase(); /* remark */ wipeAll(); }
}
"""
KOTLIN = """
class Second {
    override fun bind() {
        binding.bigFive.setOnClickListener { epsilon() }
        when (id) {
            R.id.six -> zeta()
        }
        Button(onClick = { eta() }) { Text(stringResource(R.string.seven)) }
    }
}
"""


def words_of(snippet):
    return [words for words in snippet.words if words]


def test_handlers_are_paired_with_labels_and_methods_with_names(write):
    names = ("one", "two", "three", "four", "big_five", "six")
    buttons = "".join(f'<Button android:id="@+id/{it}" android:text="{it}"/>' for it in names)
    app = {
        "AndroidManifest.xml": '<manifest package="a"><application/></manifest>',
        "res/layout/main.xml": f"<LinearLayout {ANDROID}>{buttons}</LinearLayout>",
        "res/values/strings.xml": '<resources><string name="seven">Seven</string></resources>',
        "src/Main.java": JAVA,
        "src/Second.kt": KOTLIN,
    }
    folder = write({f"{copy}/{name}": text for copy in "ab" for name, text in app.items()})
    assert main(["train", "code2seq", str(folder / "set.gz"), "--apps", str(folder)]) == 0
    examples = read_examples(folder / "set.gz")
    assert {it.app for it in examples} == {"a"}  # copied code counts once
    assert {(" ".join(it.words), it.is_handler): words_of(it.snippet) for it in examples} == {
        ("one", True): ["alpha"],
        ("two", True): ["beta"],
        ("three", True): ["gamma"],
        ("four", True): ["wipe all", "store", "erase", "wipe all"],
        ("big five", True): ["epsilon"],
        ("six", True): ["zeta"],
        ("seven", True): ["eta"],
        ("wipe all", False): ["store", "erase"],
    }


@pytest.mark.parametrize(
    ("file", "mark", "first"),
    [
        ("A.java", "alpha", "alpha"),
        ("A.java", "beta", "beta"),
        ("A.java", "case R.id.three", "gamma"),
        ("A.java", "gamma", "gamma"),
        ("A.java", "R.id.four", "wipe all"),
        ("A.kt", "epsilon", "epsilon"),
        ("A.kt", "zeta", "zeta"),
    ],
)
def test_a_handlers_line_leads_to_its_body(file, mark, first):
    text = JAVA if file.endswith("java") else KOTLIN
    source = Source(file, text.encode())
    unit = source.unit_at(text[: text.index(mark)].count("\n") + 1)
    assert words_of(source.handler(unit))[0] == first


def test_a_deeply_nested_body_is_cut():
    source = Source("A.java", b"class A { void f() { g(%s1%s); } }" % (b"(" * 3000, b")" * 3000))
    assert len(source.method("f").kinds) == MOST_NODES


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.integers(1, 12), min_size=1, max_size=40))
def test_paths_are_those_that_a_plain_walk_finds(wishes):
    depths, lineages = [0, 1], [[0], [0, 1]]
    for wish in (1, *wishes):
        depths.append(min(wish, depths[-1] + 1))
        lineages.append([*lineages[-1][: depths[-1]], len(lineages)])
    leaves = [it for it in lineages if not any(it == other[:-1] for other in lineages)]
    expected = []
    for at, first in enumerate(leaves):
        for last in leaves[at + 1 :]:
            shared = len(set(first) & set(last))
            expected.append(first[shared - 1 :][::-1] + last[shared:])
    expected = [route for route in expected if len(route) <= PATH_NODES]

    names = [str(at) for at in range(len(depths))]
    vocabulary = Vocabulary([*RESERVED, *names])
    paths = paths_of(Snippet(depths, names, names), vocabulary, vocabulary).tolist()
    rows = [[it - len(RESERVED) for it in path if it] for path in paths]
    assert len(rows) == min(len(expected), MOST_PATHS)
    assert all(row[:-2] in expected and row[-2:] == [row[0], row[-3]] for row in rows)


def test_an_owners_apps_stay_on_one_side_of_the_split():
    apps = [f"owner{at % 20}+app{at}" for at in range(60)]
    split = split_by_app([Example(app, False, [], None) for app in apps])
    assert [len({it.app.partition("+")[0] for it in part}) for part in split] == [16, 2, 2]


def test_a_bad_set_is_refused(write, capsys):
    pytest.importorskip("torch_geometric")
    folder = write({"set.gz": "not gzip"})
    assert main(["train", "code2seq", str(folder / "set.gz"), "--output", str(folder / "w")]) == 2
    assert "as code2seq examples" in capsys.readouterr().err
