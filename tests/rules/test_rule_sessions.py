import re
from pathlib import Path

import pytest

from intention.rules import RULES

TAP = 'tap(driver, "user")'
OLD_FINDER = 'driver.find_element_by_id("user").click()'
JAVA = """
    import io.appium.java_client.android.AndroidDriver;
    public class ShopTest {
        AndroidDriver driver;
        @org.junit.Test public void signsIn() { driver.findElementById("sign_in").click(); }
    }
"""
POM = """
    <project><properties><appium.version>{}</appium.version></properties><dependencies><dependency>
      <groupId>io.appium</groupId><artifactId>java-client</artifactId>
      <version>${{appium.version}}</version>
    </dependency></dependencies></project>
"""


@pytest.mark.parametrize("activity", ["Main", ".Main", "org.shop.Main", "org.shop/.Main"])
def test_each_spelling_of_the_launcher_is_accepted(checked, activity):
    assert checked(TAP, appActivity=activity) == []


@pytest.mark.parametrize(
    ("activity", "cause"), [(".Home", "no activity `.Home`"), (".Checkout", "is not exported")]
)
def test_an_activity_that_cannot_start_names_the_launcher(checked, activity, cause):
    (finding,) = checked("driver.back()", appActivity=activity)
    assert (finding.rule, finding.severity, finding.line) == ("invalid-launch", "error", 16)
    assert cause in finding.message
    assert finding.fix == "start the launcher, `org.shop.Main`"


def test_an_activity_that_may_never_be_started_is_a_note(checked):
    (finding,) = checked("driver.back()", appActivity=".Checkout", noReset=True)
    assert finding.severity == "note"


def test_a_call_that_starts_an_activity_is_checked(checked):
    (finding,) = checked('driver.start_activity("org.shop", ".Home")')
    assert (finding.rule, finding.line) == ("invalid-launch", 17)


def test_a_package_that_no_build_has_is_an_error(alarms):
    (alarm,) = alarms(TAP, appPackage="org.shop.beta")
    assert alarm.startswith("error invalid-launch")
    assert "`org.shop.debug`" in alarm


def test_other_apps_may_be_visited(checked):
    assert checked('driver.activate_app("com.bank")') == []
    assert checked('tap(driver, "wifi")', appPackage="com.android.settings", appActivity=".A") == []


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("requirements.txt", "pytest\nAppium-Python-Client==6.0.0  # pinned"),
        ("requirements-dev.txt", "selenium>=4.3"),
        ("pyproject.toml", '[project]\ndependencies = ["appium_python_client~=4.1"]'),
        ("pyproject.toml", '[tool.poetry.dependencies]\nappium-python-client = "^3.1"'),
        ("uv.lock", '[[package]]\nname = "selenium"\nversion = "4.20.0"'),
        ("Pipfile.lock", '{"default": {"selenium": {"hashes": [], "version": "==4.9.0"}}}'),
    ],
)
def test_a_pin_is_read_from_each_kind_of_file(checked, file, text):
    (finding,) = checked(OLD_FINDER, files={file: text})
    assert (finding.rule, finding.severity) == ("removed-api", "error")
    assert file in finding.message
    assert "AppiumBy.ID" in finding.fix


@pytest.mark.parametrize(
    "text", ["", "selenium", "selenium==4.2.0", "selenium<5", "# selenium==4.9", "my-selenium==9"]
)
def test_a_client_that_may_have_the_call_raises_nothing(checked, text):
    assert checked(OLD_FINDER, files={"requirements.txt": text}) == []


@pytest.mark.parametrize(
    ("body", "last_with", "first_without"),
    [
        ('driver.find_element_by_accessibility_id("Sync").click()', "2.5.0", "2.6.0"),
        ('driver.start_activity("org.shop", ".Main")', "2.11.1", "3.0.0"),
        ("driver.launch_app()", "2.11.1", "3.0.0"),
        ("TouchAction(driver).tap(x=1, y=2).perform()", "3.2.1", "4.0.0"),
    ],
)
def test_each_call_goes_at_its_own_version(checked, body, last_with, first_without):
    def rules(version):
        files = {"requirements.txt": f"Appium-Python-Client=={version}"}
        return [finding.rule for finding in checked(body, files=files)]

    assert (rules(last_with), rules(first_without)) == ([], ["removed-api"])


@pytest.mark.parametrize(
    ("file", "template"),
    [
        ("pom.xml", POM),
        ("build.gradle", "testImplementation 'io.appium:java-client:{}'"),
        (
            "build.gradle",
            "testImplementation group: 'io.appium', name: 'java-client', version: '{}'",
        ),
        ("build.gradle.kts", 'val v = "{}"\ntestImplementation("io.appium:java-client:$v")'),
    ],
)
def test_a_java_pin_is_read(checked, file, template):
    def rules(version):
        files = {f"java/{file}": template.format(version), "java/src/ShopTest.java": JAVA}
        return [finding.rule for finding in checked("pass", files=files, path="java/src")]

    assert (rules("7.6.0"), rules("8.0.0")) == ([], ["removed-api"])


def test_the_manual_has_a_section_for_each_rule():
    manual = (Path(__file__).parents[2] / "docs/rules.md").read_text(encoding="utf-8")
    assert set(RULES) <= set(re.findall(r"(?m)^## (\S+)$", manual))
