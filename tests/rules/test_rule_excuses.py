"""Steps that fail no test: skipped ones, alternatives, and those of another session or app."""

import pytest

GONE = 'tap(driver, "voucher")'
PYTHON = """
import os, unittest, pytest
from appium import webdriver

CAPABILITIES = {{"platformName": "Android", "appPackage": "org.shop"}}

@pytest.fixture(scope="module")
def driver():
    return webdriver.Remote(URL, CAPABILITIES)

{}
"""
JAVA = """
import io.appium.java_client.android.AndroidDriver;
import io.cucumber.java.en.When;
public class ShopTest {{
    static AndroidDriver driver;
    @Before public void start() {{ {} driver = new AndroidDriver(url, options); }}
    {}
}}
"""
TAPS = 'driver.findElement(By.id("{}")).click();'


@pytest.fixture
def python(alarms):
    def run(source):
        return alarms("pass", files={"other/test_it.py": PYTHON.format(source)}, path="other")

    return run


@pytest.fixture
def java(alarms):
    def run(members, guard=""):
        return alarms(
            "pass", files={"other/ShopTest.java": JAVA.format(guard, members)}, path="other"
        )

    return run


@pytest.mark.parametrize(
    ("mark", "count"),
    [
        ("@pytest.mark.smoke", 1),
        ("@pytest.mark.skip", 0),
        ('@unittest.skip("later")', 0),
        ("@pytest.mark.xfail(strict=True)", 0),
        ('@pytest.mark.skipif(os.getenv("PLATFORM") != "ios", reason="iOS only")', 0),
        ('@pytest.mark.skipif(os.getenv("PLATFORM") == "ios", reason="not on iOS")', 1),
        ('@pytest.mark.skipif(os.getenv("E2E", "0") != "1", reason="needs Android")', 1),
        ('@pytest.mark.skipif(is_slow(), reason="")', 1),
        ('@unittest.skipUnless(os.getenv("PLATFORM") == "ios", "iOS only")', 0),
        ('@pytest.mark.skipif(os.getenv("E2E", "0") != "1", reason="slow")', 1),
        ("pytestmark = pytest.mark.skip()", 0),
    ],
)
def test_a_mark_may_keep_a_test_from_running(python, mark, count):
    source = f'{mark}\ndef test_it(driver):\n    driver.find_element("id", "voucher").click()'
    assert len(python(source)) == count


@pytest.mark.parametrize(
    ("start", "severity"),
    [
        ('pytest.skip("later")', "note"),
        ('if os.getenv("PLATFORM") != "ios": pytest.skip()', "note"),
        ("if is_offline(): pytest.skip()", "error"),
        ('if os.getenv("E2E", "0") != "1": pytest.skip()', "error"),
        (f"{GONE}; pytest.skip()", "error"),
        ("def ready():\n    if has_build(): return\n    pytest.skip()\nready()", "error"),
        ("webdriver.Chrome()", "note"),
        ('webdriver.Remote(URL, {"appPackage": "com.courier"})', "note"),
        ('webdriver.Remote(URL, {"appPackage": "org.shop"})', "error"),
    ],
)
def test_a_test_that_skips_itself_or_has_two_targets_gets_notes(checked, start, severity):
    assert {it.severity for it in checked(f"{start}\n{GONE}")} == {severity}


def test_a_skip_does_not_reach_the_next_test(python):
    test = 'def test_{}(driver):\n    {}\n    driver.find_element("id", "{}").click()\n'
    (alarm,) = python(test.format(1, "pytest.skip()", "gift") + test.format(2, "pass", "voucher"))
    assert "voucher" in alarm


@pytest.mark.parametrize(
    ("marks", "start", "count"),
    [
        ("@Test", "", 1),
        ("@Ignore @Test", "", 0),
        ('@Test @Disabled("later")', "", 0),
        ("@Test(enabled = false)", "", 0),
        ("@Test", "Assume.assumeTrue(driver instanceof IOSDriver);", 0),
        ("@Test", "Assume.assumeTrue(isOnline());", 1),
        ("@Test", 'assumeTrue(System.getProperty("e2e", "no").equals("yes"), "slow");', 1),
    ],
)
def test_a_java_test_may_be_turned_off(java, marks, start, count):
    assert len(java(f"{marks} public void pays() {{ {start} {TAPS.format('voucher')} }}")) == count


@pytest.mark.parametrize(("tag", "count"), [("@smoke", 1), ("@ignore", 0)])
def test_a_scenario_may_be_turned_off(alarms, tag, count):
    step = f'@When("I redeem") public void redeem() {{ {TAPS.format("voucher")} }}'
    files = {
        "other/ShopTest.java": JAVA.format("", step),
        "other/shop.feature": f"Feature: Shop\n {tag}\n Scenario: Redeem\n  When I redeem",
    }
    assert len(alarms("pass", files=files, path="other/shop.feature")) == count


@pytest.mark.parametrize(("guard", "count"), [("", 1), ("if (driver == null)", 0)])
def test_a_driver_that_is_made_once_is_shared(java, guard, count):
    tests = (f"@Test public void {it}() {{ {TAPS.format(it)} }}" for it in ("sign_in", "checkout"))
    assert len(java(" ".join(tests), guard)) == count


def test_an_app_that_is_left_running_may_be_anywhere(alarms):
    assert len(alarms('tap(driver, "pay")', noReset=True)) == 1
    assert alarms('tap(driver, "pay")', noReset=True, dontStopAppOnReset=True) == []


@pytest.mark.parametrize(
    ("end", "name", "count"),
    [
        ("pass", "voucher", 0),
        ("pass", "org.shop:id/voucher", 1),
        ('driver.context("NATIVE_APP")', "voucher", 1),
    ],
)
def test_a_web_context_lasts_as_long_as_its_session(python, end, name, count):
    source = f"""
def test_1(driver):
    driver.switch_to.context("WEBVIEW_org.shop")
    driver.find_element("id", "email").click()
    {end}

def test_2(driver):
    driver.find_element("id", "{name}").click()
"""
    assert len(python(source)) == count


@pytest.mark.parametrize(
    ("body", "count"),
    [
        ("for it in every('voucher'): it.click()", 0),
        ("for it in every('voucher'):\n    if it.text == 'Gift': it.click()", 1),
        ("every('voucher')[0].click()", 1),
        ("for it in every('user'): it.find_element('id', 'voucher').click()", 1),
        ("rows = every('voucher'); assert rows\nfor it in rows: it.click()", 2),
        ("rows = every('voucher')\n(rows[1] if is_late() else rows[0]).click()", 1),
        ("(every('voucher') or every('gift'))[0].click()", 1),
        ("seen = []\nfor it in every('voucher'): seen.append(it.text)\nassert 'A' in seen", 1),
        ("for it in wait.until(presence_of_all_elements_located(('id', 'x'))): it.click()", 1),
        ("(every('voucher') or every('reset'))[0].click()", 0),
        ("assert every('voucher') or every('reset')", 0),
    ],
)
def test_a_list_may_be_empty(alarms, body, count):
    assert len(alarms(f"every = lambda it: driver.find_elements('id', it)\n{body}")) == count


@pytest.mark.parametrize(
    ("marks", "count"),
    [
        ('@AndroidFindBy(id = "voucher")', 1),
        ('@AndroidFindAll({@AndroidBy(id = "voucher"), @AndroidBy(id = "reset")})', 0),
        ('@AndroidFindAll({@AndroidBy(id = "voucher"), @AndroidBy(id = "gift")})', 1),
        (
            "@HowToUseLocators(androidAutomation = LocatorGroupStrategy.ALL_POSSIBLE)"
            '@AndroidFindBy(id = "voucher") @AndroidFindBy(id = "reset")',
            0,
        ),
    ],
)
def test_any_one_of_a_fields_locators_is_enough(java, marks, count):
    assert len(java(f"{marks} WebElement it; @Test public void taps() {{ it.click(); }}")) == count


@pytest.mark.parametrize(
    "body",
    [
        'assertEquals(driver.findElements(By.id("pay")), Collections.emptyList());',
        'assertThatExceptionOfType(Gone.class).isThrownBy(() -> driver.findElement(By.id("pay")));',
        'driver.findElements(By.id("pay")).forEach(WebElement::click);',
        "driver.getContextHandles().stream().findFirst().ifPresent(driver::context);"
        + TAPS.format("voucher"),
    ],
)
def test_java_steps_that_need_no_native_widget(java, body):
    test = f"@Test public void looks() {{ {TAPS.format('user')} %s }}"
    assert java(test % body) == []
    assert len(java(test % TAPS.format("pay"))) == 1


def test_scrolling_to_the_same_id_is_no_alternative(alarms):
    body = """
        def find(name):
            try: return driver.find_element("id", name)
            except Exception: return driver.find_element("-android uiautomator", SCROLL % name)
        SCROLL = 'new UiScrollable(new UiSelector()).scrollIntoView(resourceId("%s"))'
        SCROLL = SCROLL.replace("resourceId", "new UiSelector().resourceId")
        find("org.shop:id/voucher").click()"""
    assert len(alarms(body)) == 1


def test_a_sibling_app_may_be_visited(alarms):
    body = 'driver.activate_app("org.shop.admin")\ntap(driver, "org.shop.admin:id/approve")'
    assert alarms(body) == []
    assert alarms(body.replace("admin", "beta"))
