"""Loops, bombs and endless expressions give a right result or a quick refusal."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from tree_sitter import Parser

from atg.source import kotlin

CART = Path("app/res/layout/cart.xml")
ENTITIES = "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(10))
# Found by fuzzing. The lengths of the names matter.
ENDLESS_KOTLIN = """{x
x

 $.xxx)

        if (!xxxxxx.xxxxxxxxxx) { xxxxxxxxxxxxx(xxxxxx(xxxxx::class)) }
        xxxxxxxxxxxxxxxxx(this)

        xxx.xxxxxxxxxxxxxxxxxx { _ -> xxxxxxx.xxxxxx() }
        xxx.xxxxxxxxxx = xxxx.xxxxxxx
    }

    override fun xxxxxxxxxxxxxxxxxxx(xxxx: xxxx): xxxxxxx {
        xxxxxxxxxxxx.xxxxxxx(x.xxxx.xxxxxxxxxxxxxxxxxx, xxxx)
        return true
    }

\x20\x20
class Till : Cart() { val a = R.id.b1 }"""


def explained(cli):
    document = json.loads(cli("explain", "--format", "json").out)
    intentions = [step["intention"] for test in document["tests"] for step in test["steps"]]
    return intentions, [problem["file"] for problem in document["problems"]]


def add_to_cart(xml):
    CART.write_text(CART.read_text().replace("<Button", f"{xml}<Button"))


def test_links_that_loop_or_lead_nowhere_lose_no_file(shop, cli):
    for folder in ("app/src/org/shop", "app/res/layout"):
        for name, target in {"up": "..", "Self.java": "Self.java", "none.xml": "gone"}.items():
            (shop / folder / name).symlink_to(target)
    assert explained(cli)[0] == ["Pay now"]
    assert cli("check", "--strict").code == 0


def test_cycles_in_the_app_end(shop, write, cli):
    add_to_cart('<include layout="@layout/cart"/><View style="@style/A" android:text="@string/a"/>')
    write(
        {
            "app/res/values/loops.xml": """
                <resources>
                  <style name="A" parent="B"/><style name="B" parent="A"/>
                  <string name="a">@string/b</string><string name="b">@string/a</string>
                </resources>""",
            "app/src/org/shop/Base.java": """
                package org.shop;
                class Base extends Cart { static final String A = B, B = A + A; }""",
            "app/src/org/shop/Cart.java": """
                package org.shop;
                public class Cart extends Base {
                    public void onCreate(Bundle b) { setContentView(R.layout.cart); setTitle(A); }
                }""",
        }
    )
    assert explained(cli) == (["Pay now"], [])


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("res/values/b1.xml", f'<!DOCTYPE r [<!ENTITY a0 "string">{ENTITIES}]><r>&a10;</r>'),
        ("src/org/shop/Deep.java", "class Cart { int a = R.id.b1; " * 600 + "}" * 600),
        (
            "src/org/shop/Huge.java",
            "class Huge extends Cart { int a = R.id.b1; }" + " " * 2_000_000,
        ),
    ],
    ids=["entities", "nesting", "size"],
)
def test_a_monstrous_file_costs_only_itself(shop, write, cli, file, content):
    write({f"app/{file}": content})
    intentions, problems = explained(cli)
    assert intentions == ["Pay now"]
    assert file in problems or "ENTITY" in content


def test_kotlin_on_which_the_parser_would_loop_is_named(shop, cli):
    Path("app/src/org/shop/Till.kt").write_text(ENDLESS_KOTLIN)
    assert explained(cli) == (["Pay now"], ["src/org/shop/Till.kt"])


def test_a_stopped_parse_does_not_spoil_the_next():
    parser = Parser(kotlin._language())
    assert kotlin._parsed(parser, ENDLESS_KOTLIN.encode()).root_node.has_error
    assert not kotlin._parsed(parser, b"class Till {\n}").root_node.has_error


def test_code_with_lone_carriage_returns_is_read_like_any_other(shop, cli):
    clean = cli("explain", "--format", "json").out
    for path in Path("app").rglob("*.java"):
        path.write_bytes(
            path.read_bytes().replace(b";\n", b"; // a remark\n").replace(b"\n", b"\r")
        )
    assert cli("explain", "--format", "json").out == clean


def test_views_that_each_make_all_the_others_end(shop, write, cli):
    names = [f"Box{letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
    adding = "".join(f"addView(new {name}(c));" for name in names)
    box = "package org.shop;\nclass {0} extends FrameLayout {{\n  {0}(Context c) {{ {1} }}\n}}"
    write({f"app/src/org/shop/{name}.java": box.format(name, adding) for name in names})
    add_to_cart("<org.shop.BoxA/>")
    assert explained(cli) == (["Pay now"], [])


def test_a_file_in_utf_16_is_named(shop, cli):
    CART.write_bytes(CART.read_text().encode("utf-16"))
    assert "res/layout/cart.xml: is saved as UTF-16" in cli("check").err


@pytest.mark.parametrize(
    ("by", "selector", "limit"),
    [
        ("uiautomator", 'new UiSelector().textMatches("(a|aa)+")', "0.5 s"),
        ("uiautomator", 'new UiSelector().textMatches("((a{999}){999}){999}")', "100,000 repeats"),
        ("xpath", "//*[count(" * 12 + "//*" + ") > 0]" * 12, "100,000 steps"),
        ("xpath", "//*[count(1 to 9999999999) > 1]", "100,000 steps"),
    ],
)
def test_an_endless_locator_is_refused(write, cli, monkeypatch, by, selector, limit):
    monkeypatch.setattr("intention.locators.xpath2.MAX_VISITS", 1000)
    nodes = f'<node class="android.view.View" text="{"a" * 80}!"/>' * 5
    dump = write({"dump.xml": f"<hierarchy>{nodes}</hierarchy>"}) / "dump.xml"
    code, _, err = cli("locate", dump, "--by", by, "--selector", selector)
    assert (code, limit in err) == (2, True)


def test_an_endless_step_pattern_spoils_no_other(shop, write, cli):
    write(
        {
            "tests/a.feature": f"Feature: A\nScenario: B\nGiven {'a' * 80}!\nWhen I pay 1 2",
            "tests/steps/paying.py": r"""
                from behave import given, use_step_matcher, when
                use_step_matcher("re")

                @given("(a|aa)+")
                def endless(context): context.driver.back()

                @when(r"I pay(?: \d+)+")
                def pay(context): context.driver.find_element("id", "b1").click()
                """,
        }
    )
    assert explained(cli) == (["Pay now", "Pay now"], [])


def test_hash_seed_locale_folder_and_line_ends_change_nothing(example, tmp_path_factory):
    def output(folder, **variables):
        command = [sys.executable, "-m", "pytest_atg_intent", "explain", "--format", "json"]
        cache = {"ATG_INTENT_CACHE": str(tmp_path_factory.mktemp("cache"))}
        environment = os.environ | cache | variables
        return subprocess.check_output(command, cwd=folder, env=environment)

    other = tmp_path_factory.mktemp("copy") / "Mes tests été"
    (other / ".git").mkdir(parents=True)
    for path in filter(Path.is_file, Path().rglob("*")):
        (other / path).parent.mkdir(parents=True, exist_ok=True)
        text = path.read_text(encoding="utf-8")
        (other / path).write_text(text, encoding="utf-8-sig", newline="\r\n")
    in_ascii = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert output(other, PYTHONHASHSEED="1", **in_ascii) == output(example, PYTHONHASHSEED="2")
