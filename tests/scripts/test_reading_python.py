import textwrap

import pytest

from atg.model import Place
from intention.model import Call

IMPORTS = """
import pytest
from appium import webdriver
from appium.webdriver.common.appiumby import AppiumBy as By
from appium.webdriver.common.touch_action import TouchAction
from selenium.webdriver import ActionChains
from selenium.webdriver.support import expected_conditions as EC
from selenium.webdriver.support.ui import WebDriverWait
"""
HELPERS = """
def find(driver, name):
    return driver.find_element(By.ID, name)

def is_shown(driver, name):
    try:
        WebDriverWait(driver, 2).until(EC.visibility_of_element_located((By.ID, name)))
        return True
    except Exception:
        return False
"""


def suite(body):
    lines = textwrap.indent(textwrap.dedent(body).strip("\n"), "    ")
    return {"test_a.py": f"{IMPORTS}{HELPERS}\ndef test_a(driver):\n{lines}\n"}


CASES = {
    "old finders": ("driver.find_element_by_accessibility_id('Up').click()", ["tap Up"]),
    "found then used": (
        "field = find(driver, 'name')\nfield.clear()\nfield.send_keys('Bob')",
        ["clear name", "type name =Bob"],
    ),
    "templates": (
        "find(driver, 'row_%d' % 2).click()\nfind(driver, f'row_{other()}').click()\n"
        "find(driver, '{}_{b}'.format('a', b=1)).click()",
        ["tap row_2", "tap row_*", "tap a_1"],
    ),
    "picked by index": ("driver.find_elements(By.ID, 'row')[-1].click()", ["tap row[-1]"]),
    "picked by text": (
        """
        for row in driver.find_elements(By.ID, 'row'):
            if row.text == 'Milk':
                row.click()
                break
        """,
        ["tap row[Milk]"],
    ),
    "picked in a comprehension": (
        "next(r for r in driver.find_elements(By.ID, 'row') if 'Milk' in r.text).click()",
        ["tap row[Milk]"],
    ),
    "a wait that fetches": (
        "WebDriverWait(driver, 5).until(EC.element_to_be_clickable((By.ID, 'ok')))\n"
        "find(driver, 'ok').click()",
        ["tap ok"],
    ),
    "a wait on its own": (
        "WebDriverWait(driver, 5).until(lambda d: d.find_element(By.ID, 'list'))\ndriver.back()",
        ["check list shown", "back"],
    ),
    "a wait for absence": (
        "WebDriverWait(driver, 5).until_not(EC.presence_of_element_located((By.ID, 'spinner')))",
        ["check spinner not shown"],
    ),
    "assertions": (
        """
        assert find(driver, 'total').text.strip() == '$9'
        assert 'Bob' in find(driver, 'hello').text
        assert len(driver.find_elements(By.ID, 'row')) >= 3
        assert not driver.find_elements(By.ID, 'error')
        assert find(driver, 'box').get_attribute('checked') == 'false'
        assert driver.current_activity == '.Main'
        """,
        [
            "check total text is $9",
            "check hello text contains Bob",
            "check row count more than 2",
            "check error not shown",
            "check box not checked",
            "check activity is .Main",
        ],
    ),
    "asserted probes": (
        "assert is_shown(driver, 'list')\nassert not is_shown(driver, 'error')",
        ["check list shown", "check error not shown"],
    ),
    "an expected exception": (
        "with pytest.raises(Exception):\n    find(driver, 'gone')",
        ["check gone not shown"],
    ),
    "failing if found": (
        "try:\n    find(driver, 'gone')\n    pytest.fail('there')\nexcept KeyError:\n    pass",
        ["check gone not shown"],
    ),
    "raising if missing": (
        "if not is_shown(driver, 'list'):\n    raise AssertionError",
        ["check list shown"],
    ),
    "a value from an earlier screen": (
        "before = find(driver, 'title').text\ndriver.back()\nassert before == 'Notes'",
        ["check title shown", "back", "check? title text is Notes"],
    ),
    "a probe": (
        "if is_shown(driver, 'tip'):\n    find(driver, 'close').click()\ndriver.back()",
        ["check? tip shown", "tap? close", "back"],
    ),
    "an optional dialog": (
        "try:\n    find(driver, 'allow').click()\nexcept Exception:\n    pass",
        ["tap? allow"],
    ),
    "a handler that fails": (
        "try:\n    find(driver, 'pay').click()\nexcept Exception:\n    driver.back()\n    raise",
        ["tap pay"],
    ),
    "a retry": (
        """
        try:
            find(driver, 'pay').click()
        except Exception:
            driver.swipe(500, 1500, 500, 300)
            find(driver, 'pay').click()
        """,
        ["tap pay", "swipe? =up"],
    ),
    "a fallback": (
        "try:\n    find(driver, 'a').click()\nexcept Exception:\n    find(driver, 'b').click()",
        ["tap? a"],
    ),
    "a retry loop": (
        """
        for attempt in range(3):
            try:
                find(driver, 'pay').click()
                break
            except Exception:
                if attempt == 2:
                    raise
        """,
        ["tap pay"],
    ),
    "a loop counts once": (
        "for digit in [1, 2, 3]:\n    find(driver, f'key_{digit}').click()",
        ["tap key_*"],
    ),
    "platform branches": (
        """
        if driver.capabilities['platformName'].lower() == 'ios':
            find(driver, 'Done').click()
        else:
            find(driver, {'ios': 'x', 'android': 'done'}[platform()]).click()
        """,
        ["tap done"],
    ),
    "keys": (
        "driver.press_keycode(4)\ndriver.press_keycode(66)\ndriver.hide_keyboard()",
        ["back", "key =enter", "device =hide_keyboard"],
    ),
    "touch actions": (
        """
        TouchAction(driver).long_press(find(driver, 'row')).release().perform()
        TouchAction(driver).press(x=900, y=5).wait(900).move_to(x=100, y=5).release().perform()
        """,
        ["long_press row", "swipe =left"],
    ),
    "w3c actions": (
        """
        actions = ActionChains(driver)
        actions.w3c_actions.pointer_action.move_to_location(5, 5)
        actions.w3c_actions.pointer_action.pointer_down()
        actions.w3c_actions.pointer_action.pause(0.1)
        actions.w3c_actions.pointer_action.release()
        actions.perform()
        """,
        ["tap"],
    ),
    "mobile scripts": (
        """
        driver.execute_script('mobile: longClickGesture', {'elementId': find(driver, 'row').id})
        driver.execute_script('mobile: scrollGesture', {'direction': 'down'})
        driver.execute_script('mobile: startActivity', {'intent': 'org.shop/.Cart'})
        driver.execute_script('mobile: shell', {'command': 'input keyevent 4'})
        """,
        ["long_press row", "swipe =up", "launch =.Cart", "back"],
    ),
    "a foreign helper": (
        "import toolkit\ntoolkit.type_into((By.ID, 'name'), 'Bob')",
        ["type name =Bob"],
    ),
    "selene": (
        """
        from selene import be, browser, have
        browser.element((By.ID, 'search')).should(be.visible).type('tea')
        browser.all((By.ID, 'row')).should(have.size_greater_than(1))
        browser.element((By.ID, 'error')).should(be.not_.visible)
        """,
        ["type search =tea", "check row count more than 1", "check error not shown"],
    ),
}


@pytest.mark.parametrize(("body", "expected"), CASES.values(), ids=CASES)
def test_idiom(steps, body, expected):
    assert steps(suite(body)) == expected


PAGES = {
    "conftest.py": "pytest_plugins = ['support.fixtures']",
    "support/fixtures.py": """
        import pytest
        from appium import webdriver
        from appium.options.android import UiAutomator2Options
        from pages import SignIn

        @pytest.fixture
        def driver():
            options = UiAutomator2Options()
            options.app_package = "org.shop"
            options.set_capability("appium:noReset", True)
            options.set_capability("cloud:options", {"accessKey": "k"})
            driver = webdriver.Remote("server", options=options)
            yield driver
            driver.back()

        @pytest.fixture(autouse=True)
        def skip_tour(driver):
            driver.find_element("id", "skip").click()

        @pytest.fixture
        def sign_in(driver):
            return SignIn(driver)
    """,
    "pages/__init__.py": "from .sign_in import *",
    "pages/base.py": """
        class Base:
            def __init__(self, driver):
                self.driver = driver

            def fill(self, locator, text):
                self.driver.find_element(*locator).send_keys(text)
    """,
    "pages/sign_in.py": """
        import allure
        from .base import Base

        class SignIn(Base):
            USER = ("id", "et1")
            CODE = ("id", "et2")

            @property
            def submit_button(self):
                return self.driver.find_element("id", "btn")

            @allure.step("Sign in as {user}")
            def sign_in(self, user, password):
                self.fill(self.USER, user)
                self.fill(self.CODE, password)
                self.submit_button.click()
    """,
    "tests/test_sign_in.py": """
        import pytest

        @pytest.mark.parametrize("customer, word", [("bob", "hunter2"), ("al", "x")])
        def test_sign_in(sign_in, customer, word):
            sign_in.sign_in(customer, word)
    """,
}


def test_page_objects_and_fixtures_are_followed(read, spell):
    (script,), _ = read(PAGES, "tests/test_sign_in.py")
    assert (script.file, script.line, script.first_line) == ("tests/test_sign_in.py", 4, 3)
    assert spell(script.setup) == ["tap skip"]
    assert spell(script.operations) == ["type et1 =bob", "type et2 =hunter2", "tap btn"]
    assert script.capabilities == {"appPackage": "org.shop", "noReset": "true"}
    assert script.has_own_session
    assert {"pages/base.py", "pages/sign_in.py", "support/fixtures.py"} <= set(script.files)


def test_operations_carry_the_names_of_the_suite(read):
    (script,), _ = read(PAGES)
    user, password, submit = script.operations
    assert [each.locator.name for each in script.operations] == ["USER", "CODE", "submit_button"]
    assert (user.content_name, user.is_secret, password.is_secret) == ("customer", False, True)
    assert user.calls == (Call("sign_in", "SignIn", "Sign in as bob"), Call("fill", "Base"))
    assert (user.line, user.place) == (5, Place("pages/base.py", 6))
    assert user.locator.place == Place("pages/sign_in.py", 5)
    assert submit.apis == ("find_element", "click")


def test_only_the_first_test_of_a_shared_session_starts_afresh(read, spell):
    source = """
        import unittest
        from appium import webdriver

        class Notes(unittest.TestCase):
            @classmethod
            def setUpClass(cls):
                cls.driver = webdriver.Remote("server", {"appActivity": ".Main"})

            def test_one(self):
                self.label = "changed"
                self.assertEqual("Notes", self.driver.find_element_by_id("title").text)

            def test_two(self):
                self.driver.find_element_by_id(getattr(self, "label", "add")).click()
    """
    (one, two), _ = read({"uc1.py": source})
    assert (one.has_own_session, two.has_own_session) == (True, False)
    assert spell(one.operations + two.operations) == ["check title text is Notes", "tap add"]


def test_a_flat_script_is_one_test(read):
    source = """
        from appium import webdriver
        driver = webdriver.Remote("server", {})
        el = driver.find_element("id", "add")
        el.click()
        driver.switch_to.context(driver.contexts[1])
        driver.find_element("css selector", "a").click()
    """
    (script,), _ = read({"script-1.py": source})
    assert script.name == "<module>"
    assert [(each.line, each.in_webview) for each in script.operations] == [(4, False), (6, True)]


@pytest.mark.parametrize(
    ("name", "text", "loading"),
    [
        ("ids.json", '{"cart": {"pay": "b1"}}', "ids = json.load(open(HERE + '/ids.json'))"),
        ("ids.yaml", "cart:\n  pay: b1", "ids = yaml.safe_load((Path(HERE) / 'ids.yaml').open())"),
        ("ids.ini", "[cart]\nPAY = b1", "ids = ConfigParser()\nids.read('data/ids.ini')"),
    ],
)
def test_locators_in_data_files(steps, name, text, loading):
    test = "def test_a(driver):\n    driver.find_element('id', ids['cart']['pay']).click()"
    assert steps({f"data/{name}": text, "test_a.py": f"{loading}\n{test}"}) == ["tap b1"]


def test_element_wrappers_of_a_large_page(steps):
    fields = "".join(f"        self.key_{n} = Button(driver, id='k{n}')\n" for n in range(30))
    source = f"""
class Button:
    def __init__(self, driver, **how):
        self.driver = driver
        self.__dict__.update(how)

    def click(self):
        self.driver.find_element("id", self.id).click()

class Keypad:
    def __init__(self, driver):
{fields}
def test_a(driver):
    Keypad(driver).key_7.click()
"""
    assert steps({"test_a.py": source}) == ["tap k7"]


def test_a_page_from_an_unknown_factory_is_found_by_its_method(steps):
    page = "class CartPage:\n  def check_out(self):\n    self.d.find_element('id', 'go').click()"
    test = "def test_a(cart_page):\n    cart_page.check_out()"
    assert steps({"lib/cart.py": page, "test_a.py": test}) == ["tap go"]


def test_a_call_that_cannot_be_followed_is_noted(read):
    (script,), _ = read({"test_a.py": "def test_a(driver):\n  sign_in(driver)\n  driver.back()"})
    assert script.unfollowed == (2,)


def test_a_base_class_test_uses_the_locators_of_its_android_heir(steps):
    base = "class BaseCart:\n  def test_pay(self):\n    self.d.find_element('id', self.PAY).click()"
    heirs = "from base import BaseCart\nclass TestIos(BaseCart): PAY = 'a'\n"
    heirs += "class TestAndroid(BaseCart): PAY = 'b'"
    assert steps({"base.py": base, "test_cart.py": heirs}) == ["tap b"]
