"""However a password is written, nothing that we print, write or cache holds it."""

import os
from pathlib import Path

import pytest

SECRET = "Zq7hunter"
TYPE = 'driver.find_element("id", "e2").send_keys'
STEPS = f"""
    from behave import given, then, when

    @given("the cart is open")
    def opened(context):
        context.driver.find_element("id", "gone").click()

    @when('I sign in with "{{word}}"')
    @when("I sign in using {{word}} today")
    def sign_in(context, word):
        context.{TYPE}(word)
        context.driver.find_element("id", "b1").click()

    @when("I fill in the form")
    def fill(context):
        for row in context.table:
            context.{TYPE}(row["word"])

    @then('I see "{{text}}"')
    def see(context, text):
        assert context.driver.find_element("id", "e1").text == text
"""


def python(*lines, above="", name="test_a", arguments=""):
    body = "".join(
        f"    {line}\n" for line in (*lines, 'driver.find_element("id", "gone").click()')
    )
    head = f"import allure, json, os, pytest\n{above}\ndef {name}(driver, {arguments}):\n"
    return {"tests/test_a.py": head + body}


def feature(*lines, title="Paying"):
    text = "\n".join(
        ["Feature: Cart", f"Scenario Outline: {title}", "Given the cart is open", *lines]
    )
    return {"tests/cart.feature": text, "tests/steps/cart.py": STEPS}


def java(body, above=""):
    return {
        "tests/CartTest.java": f"""
            import io.appium.java_client.android.AndroidDriver;
            import org.openqa.selenium.By;
            class CartTest {{
                AndroidDriver driver;
                @Test {above} void pays(String word) {{
                    {body} driver.findElement(By.id("gone")).click();
                }}
            }}"""
    }


TYPED = f'{TYPE}("{SECRET}")'
JAVA_TYPED = f'driver.findElement(By.id("e2")).sendKeys("{SECRET}");'
WAYS = {
    "literal": python(TYPED),
    "constant": python(f"{TYPE}(WORD)", above=f'WORD = "{SECRET}"'),
    "default of a variable": python(f'{TYPE}(os.getenv("WORD", "{SECRET}"))'),
    "data file": {
        **python(f'{TYPE}(json.load(open("tests/data.json"))["word"])'),
        "tests/data.json": f'{{"word": "{SECRET}"}}',
    },
    "parameter": python(
        f"{TYPE}(word)",
        above=f'@pytest.mark.parametrize("word", ["{SECRET}"], ids=["{SECRET}"])',
        arguments="word",
    ),
    "name of a helper": python(
        f"sign_in_with_{SECRET}(driver)",
        above=f"def sign_in_with_{SECRET}(driver):\n  {TYPED}\n  driver.back()",
    ),
    "a titled helper that is called twice": python(
        f'enter(driver, "{SECRET}")',
        f'enter(driver, "{SECRET}")',
        above='@allure.step("Enter the password")\ndef enter(driver, it):\n'
        '  driver.find_element("id", "e1").send_keys(it)',
    ),
    "allure title": python(TYPED, above=f'@allure.title("Sign in with {SECRET} and pay")'),
    "allure step": python(
        f'with allure.step("Enter {SECRET} and go"):', f"  {TYPED}; driver.back()"
    ),
    "asserted": python(TYPED, f'assert driver.find_element("id", "e1").text == "Is {SECRET}!"'),
    "asserted within a word": python(
        TYPED, f'assert driver.find_element("id", "e1").text == "ada_{SECRET}1"'
    ),
    "asserted in capitals": python(
        TYPED, f'assert driver.find_element("id", "e1").text == "{SECRET.upper()}"'
    ),
    "with the Enter key": python(
        f'{TYPE}("{SECRET}\\n")', f'assert driver.find_element("id", "e1").text == "{SECRET}"'
    ),
    "with a special key": python(
        f'{TYPE}("{SECRET}\\ue007")', f'driver.find_element("id", "e1").send_keys("{SECRET}")'
    ),
    "in a path": python(
        TYPED, f"""driver.find_element("xpath", "//*[@text='a/{SECRET}']").click()"""
    ),
    "in a broken path": python(
        TYPED, f'driver.find_element("xpath", "//*[@text={SECRET}").click()'
    ),
    "in a description": python(
        TYPED, f'driver.find_element("accessibility id", "Copy {SECRET}").click()'
    ),
    "in a selector": python(
        TYPED,
        f"""driver.find_element("-android uiautomator", 'text("{SECRET}")').click()""",
    ),
    "in a link": python(TYPED, f'driver.get("shop://ada:{SECRET}@cart")'),
    "in a capability": python(
        f'driver = webdriver.Remote("", {{"appPackage": "org.shop", "appActivity": "{SECRET}"}})',
        TYPED,
        above="from appium import webdriver",
    ),
    "on the line of a finding": python(f'driver.find_element("id", "gone2").click(); {TYPED}'),
    "a field that is gone": python(f'driver.find_element("id", "password").send_keys("{SECRET}")'),
    "a field that is named in its path": python(
        f"""driver.find_element("xpath", "//*[@password='true']").send_keys("{SECRET}")"""
    ),
    "a field that is labelled in the app": python(
        f'driver.find_element("id", "e3").send_keys("{SECRET}")'
    ),
    "the focused field": python(
        'driver.find_element("id", "e2").click()',
        f'driver.switch_to.active_element.send_keys("{SECRET}")',
    ),
    "action chains": python(
        'driver.find_element("id", "e2").click()',
        f'ActionChains(driver).send_keys("{SECRET}").perform()',
        above="from selenium.webdriver import ActionChains",
    ),
    "a mobile command": python(
        'driver.find_element("id", "e2").click()',
        f'driver.execute_script("mobile: type", {{"text": "{SECRET}"}})',
    ),
    "the second field of its class": python(
        f'driver.find_elements("class name", "android.widget.EditText")[1].send_keys("{SECRET}")'
    ),
    "a step title that names it": python(
        'with allure.step("Enter the password"):',
        f'  driver.find_element("id", "gone3").send_keys("{SECRET}")',
    ),
    "step": feature(f'When I sign in with "{SECRET}"', f'Then I see "{SECRET}"'),
    "step without quotes": feature(f"When I sign in using {SECRET} today"),
    "scenario title": feature(f'When I sign in with "{SECRET}"', title=f"Pay with {SECRET}"),
    "examples": feature(
        'When I sign in with "<word>"',
        "Examples:",
        "|word|",
        f"|{SECRET}|",
        title="Pay with <word>",
    ),
    "step table": feature("When I fill in the form", "|word|", f"|{SECRET}|"),
    "step with no definition": feature(f'When I log in with password "{SECRET}"'),
    "java": java(JAVA_TYPED, f'@DisplayName("Pay with {SECRET}")'),
    "java parameter": java(
        'driver.findElement(By.id("e2")).sendKeys(word);', f'@ValueSource(strings = {{"{SECRET}"}})'
    ),
}
COMMANDS = [
    *(f"explain --format {name}" for name in ("text", "json", "markdown")),
    *(f"check --format {name}" for name in ("text", "json", "github", "sarif")),
    "check --baseline known.json --update-baseline",
    "report --output report.html",
    "annotate",
]


@pytest.fixture
def said(shop, write, cli):
    """All that the commands print and write about a suite."""
    layout = shop / "app/res/layout/cart.xml"
    labelled = '<EditText android:id="@+id/e3" android:hint="Mot de passe"/></Linear'
    layout.write_text(layout.read_text().replace("</Linear", labelled))
    (shop / "tests/test_pay.py").unlink()

    def run(files):
        write(files)
        outcomes = [cli(*command.split()) for command in COMMANDS]
        assert all(outcome.code in (0, 1) for outcome in outcomes), outcomes
        cached = Path(os.environ["ATG_INTENT_CACHE"]).rglob("*")
        written = [shop / "known.json", shop / "report.html", *cached]
        lines = [line for name in files for line in Path(name).read_text().splitlines()]
        return [
            *(line for outcome in outcomes for line in (outcome.out + outcome.err).splitlines()),
            *(path.read_bytes().decode("latin-1") for path in written if path.is_file()),
            *(line for line in lines if "atg-intent:" in line),
        ]

    return run


@pytest.mark.parametrize("way", WAYS)
def test_a_secret_is_said_nowhere(said, way):
    texts = said(WAYS[way])
    assert [text[:200] for text in texts if "hunter" in text.lower()] == []


def test_a_test_with_a_secret_in_its_name_is_called_by_its_line(said):
    texts = said(python(TYPED, name=f"test_sign_in_with_{SECRET}"))
    assert [text[:200] for text in texts if "hunter" in text.lower()] == []
    assert any('"name": "<test:3>"' in text for text in texts)
    assert "# atg-intent: Sign in with secret." in texts


@pytest.mark.parametrize("word", ["1", "Pay", "test", "password", "id"])
def test_a_short_or_common_secret_spoils_no_other_sentence(said, word):
    pay = 'driver.find_element("xpath", "//*[@text=\'Pay now\']").click()'
    coupon = 'driver.find_element("id", "e1").send_keys("Test 10")'
    texts = said(python(f'{TYPE}("{word}")', pay, coupon))
    comments = [text.partition(": ")[2] for text in texts if "# atg-intent:" in text]
    assert f'"{word}"' not in "".join(comments)
    assert comments[2:4] == ["Pay now.", 'Enter "Test 10" as the coupon.']
