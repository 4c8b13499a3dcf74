"""Suites as people save them, and in the repositories that they share with the app."""

import json
from pathlib import Path

import pytest

SUITES = {
    "python": {
        "tests/test_pay.py": """
            # The cart.
            def test_pay(driver):
                driver.find_element("id", "e1").send_keys("Été")  # a coupon
                driver.find_element("id", "b1").click()
        """
    },
    "java": {
        "tests/PayTest.java": """
            import org.openqa.selenium.By;
            // The cart.
            class PayTest {
                @Test void pays() {
                    driver.findElement(By.id("e1")).sendKeys("Été"); // a coupon
                    driver.findElement(By.id("b1")).click();
                }
            }
        """
    },
    "gherkin": {
        "tests/pay.feature": """
            # The cart.
            Feature: Cart
              Scenario: Paying
                When I tap "pay"
        """,
        "tests/ids.properties": "# The cart.\ncoupon=e1\npay=b1\n",
        "tests/steps/pay.py": """
            from behave import when

            @when('I tap "{name}"')
            def tap(context, name):
                context.driver.find_element("id", load("ids.properties")[name]).click()
        """,
    },
}


@pytest.mark.parametrize("ending", [b"\r", b"\r\n"])
@pytest.mark.parametrize("kind", SUITES)
def test_line_ends_change_nothing(shop, write, cli, kind, ending):
    Path("tests/test_pay.py").unlink()
    write(SUITES[kind])
    files = list(map(Path, SUITES[kind]))
    plain = [file.read_bytes() for file in files]
    explained = cli("explain", "--format", "json")
    assert json.loads(explained.out)["tests"][0]["steps"][-1]["intention"] == "Pay now"
    cli("annotate")
    annotated = [file.read_bytes().replace(b"\n", ending) for file in files]

    for file, source in zip(files, plain, strict=True):
        file.write_bytes(source.replace(b"\n", ending))
    assert cli("explain", "--format", "json") == explained
    assert cli("annotate").code == 0
    assert [file.read_bytes() for file in files] == annotated


@pytest.mark.parametrize(
    ("written", "selector"),
    [(b"Caf\\u00e9", "Café"), (b"Caf\xe9", None)],
    ids=["escape", "latin-1"],
)
def test_an_accent_in_a_properties_file_is_not_misread(shop, write, cli, written, selector):
    write(SUITES["gherkin"])
    Path("tests/ids.properties").write_bytes(b"pay=" + written)
    (test,) = json.loads(cli("explain", "tests/pay.feature", "--format", "json").out)["tests"]
    assert test["steps"][0]["selector"] == selector


def test_the_apps_own_tests_are_neither_read_nor_written(shop, write, cli):
    body = "class %s { @Test void pays() { onView(withId(R.id.b1)).perform(click()); } }"
    espresso = "import static androidx.test.espresso.Espresso.onView;\n"
    write(
        {
            "app/src/org/shop/CartTest.java": body % "CartTest",
            "checks/PayTest.java": espresso + body % "PayTest",
        }
    )
    assert cli("annotate").out == "Changed tests/test_pay.py\nChanged 1 file.\n"


def test_appium_tests_in_the_apps_module_are_read(shop, write, cli):
    write(
        {
            "app/src/e2e/CartTest.java": "class CartTest { @Test void pays() { Cart.pay(); } }",
            "app/src/e2e/Cart.java": """
                import org.openqa.selenium.By;
                class Cart { static void pay() { driver.findElement(By.id("b1")).click(); } }
            """,
        }
    )
    assert "Changed app/src/e2e/CartTest.java" in cli("annotate").out
