import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from pytest_atg_intent.cli import main

from intention.locators import InvalidLocator, clues, match
from intention.model import Locator
from intention.screens.dumps import parse_dump

PAY = 'package="org.shop" resource-id="org.shop:id/pay" bounds="[0,0][9,9]"'
FRAME, BUTTON = "android.widget.FrameLayout", "android.widget.Button"
VIEW = {
    "class": BUTTON,
    "package": "org.shop",
    "resource_id": "org.shop:id/pay",
    "text": "Pay \U0001f600",
    "bounds": [[0, 0], [9, 9]],
}
FORMATS = {
    "page source": f"""<hierarchy index="0" class="hierarchy"><{FRAME} class="{FRAME}">
        <{BUTTON} class="{BUTTON}" {PAY} text="Pay &#128512;" displayed="true"/>
        </{FRAME}></hierarchy>""",
    "older page source": f"""\ufeff<?xml version="1.0"?><hierarchy><{FRAME}><{BUTTON} {PAY}
        text="Pay &#55357;&#56832;" content-desc="" instance="0"/></{FRAME}></hierarchy>""",
    "uiautomator": f"""<hierarchy><node class="{FRAME}"><node class="{BUTTON}" {PAY}
        text="Pay &#xD83D;&#xDE00;"/></node></hierarchy>UI hierchary dumped to: /dev/tty""",
    "droidbot": json.dumps(
        {"views": [{"class": FRAME, "children": [1, 2]}, VIEW, VIEW | {"visible": False}]}
    ),
}
ROWS = """<hierarchy><L package="org.shop">
    <R><T text="Socks" resource-id="android:id/text1"/><B text="a" checked="true"/></R>
    <R><T text="Shoes" resource-id="android:id/text1"/><B text="b" content-desc="Buy"/></R>
    </L></hierarchy>"""


@pytest.fixture
def locate(tmp_path, capsys):
    def run(dump, by, selector, *options):
        (tmp_path / "dump").write_text(dump, encoding="utf-8")
        code = main(
            ["locate", str(tmp_path / "dump"), "--by", by, "--selector", selector, *options]
        )
        return code, capsys.readouterr()

    return run


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(("by", "selector"), [("id", "pay"), ("XPATH", f"/hierarchy/*/{BUTTON}")])
def test_every_format_gives_the_same_answer(locate, name, by, selector):
    code, output = locate(FORMATS[name], by, selector, "--format", "json")
    assert code == 0
    assert json.loads(output.out)["matches"] == [
        {
            "class": BUTTON,
            "resource_id": "org.shop:id/pay",
            "text": "Pay \U0001f600",
            "description": None,
            "bounds": "[0,0][9,9]",
        }
    ]


@pytest.mark.parametrize(
    ("dump", "selector", "message"),
    [
        ("", "//*", "not a screen dump"),
        ("<AppiumAUT/>", "//*", "not an Android screen dump"),
        ('{"views": [{"children": [1]}]}', "//*", "do not form a tree"),
        ('{"views": [{"children": [0]}]}', "//*", "do not form a tree"),
        ("<hierarchy>" + "<a>" * 999 + "</a>" * 999 + "</hierarchy>", "//*", "depth"),
        (ROWS, "//[@text='a']", "try //*[@text='a']"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_input_gets_one_line(locate, dump, selector, message):
    code, output = locate(dump, "xpath", selector)
    assert (code, output.err.count("\n")) == (2, 1)
    assert message in output.err


@pytest.mark.parametrize(
    ("by", "selector", "texts"),
    [
        ("id", "text1", []),
        ("id", "android:id/text1", ["Socks", "Shoes"]),
        ("accessibility id", "buy", []),
        ("xpath", "//*[@text='SOCKS']", []),
        ("xpath", "//T[2]", []),
        ("xpath", "//*[matches(@text, '^sh', 'i')]", ["Shoes"]),
        ("xpath", "//*[replace(@text, 'S(.)', '$1') = 'ocks']", ["Socks"]),
        ("uiautomator", 'textContains("OCK"); textStartsWith("sh")', ["Socks", "Shoes"]),
        ("uiautomator", 'textMatches("S")', []),
        ("uiautomator", 'className("B").instance(1)', ["b"]),
        ("uiautomator", 'className("L").childSelector(new UiSelector().checked(true))', ["a"]),
        ("uiautomator", 'text("Shoes").fromParent(new UiSelector().className("B"))', ["b"]),
        ("css selector", '*[description="Buy"], *[text^=so]', ["Socks", "b"]),
    ],
)
def test_a_dump_is_matched_as_appium_would(by, selector, texts):
    found = match(Locator(by, selector), parse_dump(ROWS.encode()), packages=[])
    assert [each.widget.text for each in found] == texts


def test_xpath_from_an_element_sees_only_its_subtree():
    locator = Locator("xpath", "//B", within=Locator("class name", "R", text="Shoes"))
    assert [m.widget.text for m in match(locator, parse_dump(ROWS.encode()), packages=[])] == ["b"]


def joined(*parts):
    return st.tuples(*parts).map("".join)


def choice(words):
    return st.sampled_from(words.split("|"))


ELEMENTS = st.recursive(
    st.just(""),
    lambda inner: st.lists(
        st.builds(
            "<{0} {1}>{2}</{0}>".format, choice("A|B"), choice('|text=""|text="xy"|text="x"'), inner
        ),
        min_size=1,
        max_size=3,
    ).map("".join),
    max_leaves=12,
)
AXES = (
    "||||parent::|ancestor::|descendant::|following-sibling::|preceding-sibling::"
    "|following::|preceding::"
)
FILTERS = (
    "||[1]|[2]|[last()]|[@text]|[@text='']|[@text!='x']|[not(@text='x')]|[contains(@text,'y')]"
    "|[starts-with(@text,'x') or B]|[.//A and @text='x']|[A[2]]"
)
HOP = joined(choice(AXES), choice("A|B|*"), choice(FILTERS), choice(FILTERS))
PATH = joined(st.just("//"), HOP, st.lists(joined(choice("/|//"), HOP), max_size=2).map("".join))


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(ELEMENTS, PATH | joined(st.just("("), PATH, choice(")[1]|)[2]|)[last()]")))
def test_our_xpath_agrees_with_libxml(elements, path):
    source = f"<hierarchy><A>{elements}</A></hierarchy>"
    root, tree = etree.fromstring(source), parse_dump(source.encode())
    widgets = dict(zip(root.iter(), tree.walk(), strict=True))
    expected = [widgets[element] for element in root.xpath(path) if element is not root]
    assert [each.widget for each in match(Locator("xpath", path), tree, packages=[])] == expected


PIECES = (
    "//|/|*|[|]|(|)|@text|=|'a'|\"|'|,|.|;|#|:|\\|0|1| |new |UiSelector()|UiScrollable(|text"
    "|instance|matches(|last()|::|self|\ufffc|\u00b2|not(|textMatches(|scrollIntoView("
)


@settings(derandomize=True, max_examples=500, deadline=None, database=None)
@given(
    choice("xpath|uiautomator|css selector|id"), st.lists(choice(PIECES), max_size=9).map("".join)
)
def test_any_selector_is_matched_or_refused(by, selector):
    locator = Locator(by, selector)
    assert all(clues(locator).ids)
    dump = parse_dump(ROWS.encode())
    for tree in (dump, dump.children[0]):
        with contextlib.suppress(InvalidLocator):
            match(locator, tree, packages=["org.shop"])
