"""The report in headless Chromium."""

import base64
import os
import runpy
from pathlib import Path
from types import SimpleNamespace
from xml.sax.saxutils import escape

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from atg.app import App
from atg.model import Origin, Transition
from atg.predict import Predictor
from intention.model import Action
from intention.screens.explored import save_explored
from intention.screens.index import Lookup, Moment, Recording, save
from intention.screens.observed import Move

pytestmark = pytest.mark.browser

chromium = SimpleNamespace(**runpy.run_path(Path(__file__).parents[2] / "benchmarks/chromium.py"))
MARKUP = "</script><img src=x onerror=alert(1)><!--$data"
PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAQAAAC1HAwCAAAAC0lEQVR42mNkYAAAAAYAAjCB0C8AAAAASUVORK5CYII="
)


@pytest.fixture(scope="module")
def browser():
    if not chromium.is_installed():
        is_required = os.environ.get("ATG_INTENT_TEST_BROWSER") == "required"
        (pytest.fail if is_required else pytest.skip)(chromium.MISSING)
    with chromium.launch() as launched:
        yield launched


class Page:
    def __init__(self, browser):
        self.browser = browser

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def texts(self, selector):
        return [it.get_attribute("textContent") for it in self.all(selector)]

    def click(self, text):
        self.browser.find_element("xpath", f"//button[starts-with(., '{text}')]").click()

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def wait_for(self, selector):
        return WebDriverWait(self.browser, 10, 0.05).until(lambda _: self.all(selector))


@pytest.fixture
def report(browser, cli, tmp_path):
    """Writes a report and opens it. No test may cause a console message or a request."""

    def open_report(*arguments, at=""):
        assert cli("report", *arguments, "-o", "report.html").code == 0
        browser.get("about:blank")
        browser.get((tmp_path / "report.html").as_uri() + at)
        return Page(browser)

    yield open_report
    assert chromium.faults(browser) == []


def test_a_test_is_a_storyboard_and_a_path_and_the_keyboard_is_enough(report, example):
    page = report()
    assert page.texts("#figures b") == ["100%"] * 3
    page.press("/", "test_1", Keys.DOWN, Keys.ENTER)
    page.wait_for(".scene")
    names = ["SignInActivity", "NoteListActivity", "NoteEditorActivity", "NoteListActivity"]
    assert page.texts(".scene h3 a") == names
    assert set(page.texts(".node.lit .label")) == set(names)
    assert len(page.all("#drawing .arrow.lit")) == 2
    page.all("summary")[3].send_keys(Keys.ENTER)
    assert "NoteListActivity.java:28" in page.all("details[open] dl")[0].text
    page.press("f")
    assert len(page.all(".node")) == 3
    page.press(Keys.ESCAPE)
    page.wait_for(".overview")


def test_the_map_folds_zooms_and_is_searched(report, example):
    page = report()
    assert len(page.all(".node")) == 8
    page.click("Activities")
    assert len(page.all(".node")) == 5
    before = page.all(".node")[0].rect["width"]
    page.all("#map")[0].send_keys("+")
    assert page.all(".node")[0].rect["width"] > before
    page.press("/", "settingsfragment")
    assert page.texts(".node.match .label") == ["SettingsActivity"]


def test_a_gap_shows_its_route(report, example):
    page = report("java-suite")
    page.all(".node.missed")[0].click()
    page.wait_for(".route")
    assert page.texts(".route li")[1] == 'tap "Sign in" → NoteListActivity'
    page.click("Gaps")
    assert len(page.all(".entry")) == 3


def test_light_and_dark(report, shop):
    page = report()
    light = page.all("body")[0].value_of_css_property("background-color")
    page.all("#theme")[0].click()
    assert page.all("body")[0].value_of_css_property("background-color") != light


def test_origins_are_told_apart(report, example, monkeypatch):
    def guess(predictor):
        ends = map(app.screens.named, (".SettingsActivity", ".NoteActivity"))
        return [Transition(*ends, origin=Origin.PREDICTED, probability=0.7)]

    app = App.load(example / "notes-app")
    monkeypatch.setattr(Predictor, "transitions", guess)
    ends = ("com.example.notes.SettingsActivity", "com.example.notes.NoteEditorActivity")
    save_explored(example / "atg-recordings", [Move(*ends, goes_back=False)])
    page = report()
    looks = {
        tuple(map(arrow.value_of_css_property, ("stroke-dasharray", "marker-start")))
        for origin in ("static", "observed", "predicted")
        for arrow in page.all(f"#drawing .arrow.{origin}")
    }
    assert len(looks) == 3
    assert "9 of 10 transitions" in page.texts("#figures span")


def test_a_finding_is_on_its_step(report, shop, write):
    write(
        {
            "tests/test_pay.py": """
                def test_pay(driver):
                    driver.find_element("id", "b1").click()
                    driver.find_element("xpath", "//*[@text='a'").click()
            """
        }
    )
    page = report(at="#test=0")
    assert page.texts(".step:has(.finding.error) .line") == ["3"]


def test_a_screenshot_has_the_widget_outlined(report, shop):
    node = (
        '<node class="Button" package="org.shop" resource-id="org.shop:id/b1" bounds="[2,3][9,7]"/>'
    )
    name = "0" * 16
    moment = Moment(action=Action.TAP, statement=0, lookup=Lookup("id", "b1"), screen=name)
    recording = Recording(
        file="../tests/test_pay.py", name="test_pay", passed=True, steps=(moment,)
    )
    dump = f"<hierarchy>{node}</hierarchy>".encode()
    save(shop / "atg-recordings", recording, {f"{name}.xml": dump, f"{name}.png": PIXEL})
    page = report(at="#test=0")
    outline = page.wait_for(".thumbnail .outline")[0]
    assert [outline.get_attribute(it) for it in ("x", "y", "width", "height")] == [*"2374"]
    page.all(".thumbnail")[0].send_keys(Keys.ENTER)
    page.wait_for("dialog[open] .outline")
    assert not report("--no-screenshots", at="#test=0").all("img")


def test_no_text_of_the_app_or_the_suite_becomes_markup(report, shop, write):
    manifest = Path("app/AndroidManifest.xml")
    label = f'android:label="{escape(MARKUP)}'
    labelled = manifest.read_text().replace("<application", f'<application {label}"')
    manifest.write_text(labelled.replace("<activity", f'<activity {label} cart"'))
    typing = (
        f'def test_pay(driver):\n    driver.find_element("id", "e1").send_keys("{MARKUP[:19]}")'
    )
    write({"tests/test_pay.py": typing})
    page = report(at="#test=0")
    assert page.texts("h1") == [MARKUP]
    assert MARKUP in page.texts(".node title")[0]
    assert MARKUP[:19] in page.texts("summary")[0]
    assert not page.all("img")
