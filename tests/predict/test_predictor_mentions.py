import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from atg.predict.mentions import find_mentions
from atg.predict.sample import Activity, Sample

ACTIVITIES = ["org.app.Home", "org.app.Editor"]


def home_to_editor(home, others=()):
    files = {"org/app/Home.kt": home, "org/app/Editor.kt": "class Editor", **dict(others)}
    rows = find_mentions(files.items(), ACTIVITIES, {"org.app.Editor": {"org.app.EDIT"}})
    return {kind: int(found[0][1]) for kind, found in rows.items() if found[0][1] != "5"}


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        ("open(Editor.class)", "literal"),
        ("open(Editor::class.java)", "literal"),
        ("open<Editor>()", "literal"),
        ('open("org.app.Editor")', "literal"),
        ("startActivity(Intent(this, Editor::class.java))", "started"),
        ("PendingIntent.getActivity(Intent(this, Editor::class.java))", "deferred"),
        ("Editor.show(this)", "call"),
        ('Intent("org.app.EDIT")', "action"),
        ("Editor.EXTRA", "name"),
    ],
)
def test_kinds_of_mention(code, kind):
    assert home_to_editor(f"class Home {{ {code} }}")[kind] == 0


def test_comments_and_imports_mention_nothing():
    home = "import org.app.Editor\nclass Home { // Editor.class\n /* Editor.class */ }"
    assert home_to_editor(home) == {}


def test_distance_runs_through_bases_and_used_classes():
    base = {"Base.kt": "class Base : Home() { Editor::class }"}
    assert home_to_editor("class Home : Base()", base)["literal"] == 1
    chain = {"Page.kt": "class Page { Row() }", "Row.kt": "class Row { Editor::class }"}
    assert home_to_editor("class Home { Page() }", chain)["literal"] == 3


def test_only_a_helper_that_is_called_counts():
    router = {"Router.kt": "object Router { fun edit() = Editor::class\n fun quit() {} }"}
    assert home_to_editor("class Home { Router.edit() }", router)["helper"] == 0
    assert "helper" not in home_to_editor("class Home { Router.quit() }", router)


def test_resources_and_guests():
    screen = {"res/xml/options.xml": '<intent android:targetClass="org.app.Editor"/>'}
    assert home_to_editor("class Home { R.xml.options }", screen)["literal"] == 2
    page = {"Page.kt": "class Page { activity as Home; Editor::class }"}
    assert home_to_editor("class Home", page) == {"guest": 0}


TOKENS = ["class ", "Home", "Editor", " : ", ".class", '"', "/*", "//", "\n", "fun ", "(", "{", "é"]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.lists(st.sampled_from(TOKENS)).map("".join), max_size=5))
def test_any_text_gives_a_valid_sample_in_any_file_order(texts):
    files = [(f"File{number}.kt", text) for number, text in enumerate(texts)]
    mentions = find_mentions(files, ACTIVITIES, {})
    sample = Sample("app", tuple(Activity(name, "") for name in ACTIVITIES), (), mentions)
    assert sample.mentions == find_mentions(files[::-1], ACTIVITIES, {})
