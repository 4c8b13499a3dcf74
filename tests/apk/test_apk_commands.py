import json
import re
import shutil
from pathlib import Path

import pytest

MANUAL = Path(__file__).parents[2] / "docs/apk.md"
SUITE = """
    def test_pay(driver):
        driver.find_element("id", "b1").click()
        driver.find_element("id", "place_order").click()


    def test_help(driver):
        driver.find_element("id", "m1").click()
    """


@pytest.fixture
def suite(write):
    return write({"test_shop.py": SUITE})


@pytest.fixture(scope="module")
def next_apk(build_apk):
    return build_apk(
        ("res/layout/checkout.xml", "place_order", "send_order"),
        ("manifest.xml", 'versionCode="1"', 'versionCode="2"'),
    )


def test_explain_names_the_class_and_method(cli, suite, shop_apk):
    answer = json.loads(cli("explain", "--app", shop_apk, "--format", "json").out)
    step = answer["tests"][0]["steps"][0]
    assert "pay" in step["intention"].lower()
    assert step["opens"] == "org.shop.Checkout"
    assert step["widget"] == {"file": "res/layout/cart.xml", "line": 2}
    assert step["handler"] == {
        "file": "org/shop/Cart.class",
        "line": None,
        "class": "org.shop.Cart",
        "method": "onCreate",
        "template": "id-binding",
    }
    assert "id-binding, org.shop.Cart.onCreate" in cli("explain", "--app", shop_apk).out


def test_annotate(cli, suite, shop_apk):
    assert cli("annotate", "--app", shop_apk).code == 0
    assert "# atg-intent: Pay now" in (suite / "test_shop.py").read_text()


def test_graph(cli, shop_apk):
    answer = json.loads(cli("graph", "--app", shop_apk, "--format", "json").out)
    edges = answer["activity_transitions"]
    static = [it for it in edges if (it["kind"], it["source"]) == ("launch", "static")]
    assert {(it["from"][9:], it["to"][9:]) for it in static} == {
        ("Cart", "Checkout"),
        ("Cart", "Help"),
        ("Cart", "Orders"),
        ("Checkout", "Orders"),
    }


def test_a_missing_id_is_certain_even_if_libraries_are_known_to_have_it(cli, write, shop_apk):
    ids = ("b2", "b3", "b4", "snackbar_text", "search_src_text")
    tests = (
        f'def test_{it}(driver):\n    driver.find_element("id", "{it}").click()\n' for it in ids
    )
    write({"test_ids.py": "".join(tests)})
    outcome = cli("check", "--app", shop_apk, "--format", "json")
    findings = json.loads(outcome.out)["findings"]
    assert [(it["test"], it["severity"]) for it in findings] == [("test_search_src_text", "error")]
    assert outcome.code == 1


@pytest.mark.parametrize("format", ["text", "json", "sarif", "github"])
def test_check_against_an_earlier_build(cli, suite, shop_apk, next_apk, format):
    outcome = cli("check", "--app", next_apk, "--base", shop_apk, "--format", format)
    assert outcome.code == 1
    assert "no longer has the id `place_order`" in outcome.out


def test_affected_compares_two_builds(cli, suite, shop_apk, next_apk):
    outcome = cli("affected", "--app", next_apk, "--base", shop_apk)
    assert "test_pay: " in outcome.out
    assert "res/layout/checkout.xml changed" in outcome.out
    assert "any screen" not in outcome.out


def test_the_manuals_commands_run(cli, write, shop_apk, next_apk):
    folder = write({"tests/test_shop.py": SUITE})
    for name, build in {"app.apk": shop_apk, "old.apk": shop_apk, "new.apk": next_apk}.items():
        shutil.copy(build, folder / name)
    commands = re.findall(r"(?m)^atg-intent (.*)", MANUAL.read_text(encoding="utf-8"))
    explained, checked, affected = (cli(*command.split()) for command in commands)
    assert (explained.code, checked.code, affected.code) == (0, 1, 0)
    assert all("test_pay" in it.out for it in (explained, checked, affected))


def test_the_plugin(pytester, shop_apk):
    pytester.makepyfile(
        test_shop="""
        from unittest.mock import Mock

        def test_pay(driver=Mock()):
            driver.find_element("id", "b1").click()
        """
    )
    result = pytester.runpytest("--atg-intent", f"--atg-app={shop_apk}")
    result.assert_outcomes(passed=1)
    result.stdout.fnmatch_lines(["*Pay now*"])


def test_an_obfuscated_build_says_what_is_lost(cli, suite, build_apk):
    renamed = (
        ("classes/Cart.smali", "Cart;->show("),
        ("classes/MergedLambdas.smali", "Cart;->show("),
    )
    edits = [(file, old, "Cart;->a(") for file, old in renamed]
    apk = build_apk(*edits, ("classes/Cart.smali", ".method show(", ".method a("))
    outcome = cli("explain", "--app", apk)
    assert "classes.dex: is obfuscated" in outcome.err
    assert "Checkout" in outcome.out


def test_compose_screens_are_said_to_be_unread_and_raise_no_alarm(cli, write, build_apk):
    composed = """.class public Lorg/shop/Help;
        .super Landroidx/activity/ComponentActivity;
        .method protected onCreate(Landroid/os/Bundle;)V
            .locals 0
            invoke-static {p0, p1}, Landroidx/activity/Kt;->setContent(LA;LB;)V
            return-void
        .end method
        .method static Page(Landroidx/compose/runtime/Composer;)V
            .locals 1
            const-string v0, "ask"
            invoke-static {p0, v0}, Landroidx/compose/ui/TestTagKt;->testTag(LA;LB;)V
            return-void
        .end method"""
    library = ".class public Lcom/elsewhere/Library;\n.super Ljava/lang/Object;"
    apk = build_apk(("classes2/Library.smali", library, composed))
    write(
        {
            "test_help.py": """
                def test_help(driver):
                    driver.find_element("id", "m1").click()
                    driver.find_element("xpath", "//*[@resource-id='ask']").click()
                    driver.find_element("xpath", "//*[@text='Place order']").click()
                """
        }
    )
    outcome = cli("check", "--app", apk)
    assert "Compose screens" in outcome.err
    assert "found nothing wrong" in outcome.out
