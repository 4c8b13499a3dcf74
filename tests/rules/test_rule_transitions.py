import pytest
from android import ANDROID, app_with
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

LEAVES = "findViewById(R.id.mystery).setOnClickListener(v -> startActivity(router.next()));"


def test_a_far_screen_names_both_screens_and_the_route(checked):
    (finding,) = checked('tap(driver, "pay")')
    assert (finding.rule, finding.severity) == ("unreachable-transition", "warning")
    assert finding.message.startswith('`pay` is in Checkout ("Checkout"), but the app is in Main')
    assert "probability" in finding.message
    assert finding.fix == 'first tap "Sign in", then tap "Go to checkout"'


def test_a_tap_that_goes_nowhere_leaves_the_screen_known(checked):
    (finding,) = checked('tap(driver, "reset")\ntap(driver, "checkout")')
    assert (finding.line, finding.fix) == (18, 'first tap "Sign in"')


def test_an_item_of_a_closed_menu_is_unreachable(alarms):
    assert alarms('tap_text(driver, "Imprint")') == [
        'warning unreachable-transition: "Imprint" is in the overflow menu of Main, '
        'which is not open; first tap "More options"'
    ]


@pytest.mark.parametrize(
    "body",
    [
        'tap(driver, "sign_in")\ntap(driver, "checkout")\ntap(driver, "pay")',
        'tap(driver, "More options", "accessibility id")\ntap_text(driver, "Imprint")',
        'driver.press_keycode(82)\ntap_text(driver, "Imprint")',
        'tap(driver, "mystery")\ntap(driver, "pay")',
        'driver.tap([(10, 20)])\ntap(driver, "pay")',
        'import elsewhere\nelsewhere.prepare(driver)\ntap(driver, "pay")',
        'driver.get("shop://pay")\ntap(driver, "pay")',
        'assert not driver.find_elements("id", "pay")',
    ],
)
def test_a_step_that_may_be_reached_has_no_alarm(alarms, body):
    assert alarms(body) == []


@settings(derandomize=True, max_examples=15, deadline=None, suppress_health_check=list(HealthCheck))
@given(choices=st.lists(st.integers(0, 5), min_size=1, max_size=8))
def test_a_path_that_the_app_allows_has_no_alarm(alarms, choices):
    # Each screen's steps, with how many screens each goes forward.
    moves = [
        [('tap(driver, "sign_in")', 1), ('tap(driver, "reset")', 0), ('tap(driver, "user")', 0)],
        [('tap(driver, "checkout")', 1), ('tap(driver, "total")', 0), ("driver.back()", -1)],
        [('tap_text(driver, "Pay now")', 0), ("driver.back()", -1)],
    ]
    depth, lines = 0, []
    for choice in choices:
        line, forward = moves[depth][choice % len(moves[depth])]
        lines.append(line)
        depth += forward
    assert alarms("\n".join(lines)) == []


def test_navigation_that_could_not_be_followed_may_lead_anywhere(alarms):
    assert alarms('tap(driver, "mystery")\ntap(driver, "pay")', edits={"// more": LEAVES}) == []


def test_a_handler_that_tells_a_listener_may_lead_anywhere(alarms):
    edits = {"form.wipe()": "listener.onReset()"}
    assert alarms('tap(driver, "reset")\ntap(driver, "checkout")', edits=edits) == []


def test_a_screen_that_the_app_opens_by_itself_is_reachable(alarms):
    edits = {"// more": "if (session.isOpen()) startActivity(new Intent(this, Cart.class));"}
    assert alarms('tap(driver, "checkout")', edits=edits) == []


def test_a_test_may_start_where_the_one_before_ended(alarms):
    suite = """
        import unittest
        from appium import webdriver
        class Purchase(unittest.TestCase):
            @classmethod
            def setUpClass(cls):
                cls.driver = webdriver.Remote("http://127.0.0.1:4723", {"appPackage": "org.shop"})
            def test_1(self):
                self.driver.find_element("id", "sign_in").click()
            def test_2(self):
                self.driver.find_element("id", "checkout").click()
    """
    assert alarms("pass", files={"suite/test_shop.py": suite}) == []


def _fragment(name, layout):
    return f"""
        package org.shop;
        public class {name} extends androidx.fragment.app.Fragment {{
            public View onCreateView(LayoutInflater inflater, ViewGroup parent, Bundle state) {{
                return inflater.inflate(R.layout.{layout}, parent, false);
            }}
        }}"""


def test_a_fragment_that_was_seen_hides_the_others_of_its_frame(alarms):
    views = {
        "cart": ("FrameLayout", "frame"),
        "basket": ("Button", "more"),
        "bill": ("Button", "settle"),
    }
    files = app_with("") | {
        f"app/res/layout/{layout}.xml": f'<LinearLayout {ANDROID}><{tag} android:id="@+id/{name}"/>'
        "</LinearLayout>"
        for layout, (tag, name) in views.items()
    }
    files["app/src/org/shop/Basket.java"] = _fragment("Basket", "basket")
    files["app/src/org/shop/Bill.java"] = _fragment("Bill", "bill")
    files["app/src/org/shop/Cart.java"] = """
        package org.shop;
        public class Cart extends android.app.Activity {
            public void onCreate(android.os.Bundle state) {
                setContentView(R.layout.cart);
                Fragment first = getIntent().hasExtra("paid") ? new Bill() : new Basket();
                getSupportFragmentManager().beginTransaction().replace(R.id.frame, first).commit();
            }
        }"""
    app = {f"single/{name}": text for name, text in files.items()}
    assert alarms('tap(driver, "settle")', files=app, app="single") == []
    looks = 'assert driver.find_element("id", "more").is_displayed()\n'
    (alarm,) = alarms(looks + 'tap(driver, "settle")', files=app, app="single")
    assert alarm.startswith("warning unreachable-transition: `settle` is in Bill")
