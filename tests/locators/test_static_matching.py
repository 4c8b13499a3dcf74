import pytest

from atg.inflate import MenuItem, menus
from atg.model import HOLE, Role, Widget
from intention.locators import Clues, InvalidLocator, clues, match
from intention.model import Locator

W = "android.widget."
FRAMES = f"/hierarchy/{W}FrameLayout/{W}LinearLayout/{W}FrameLayout/android.view.ViewGroup"


def screen():
    row = Widget(f"{W}LinearLayout", Role.ROW, id="row", repeats=True).add(
        Widget(f"{W}TextView", Role.TEXT, id="name", text=HOLE),
        Widget(f"{W}CheckBox", Role.TOGGLE, id="pick"),
    )
    return Widget(f"{W}RelativeLayout").add(
        Widget(f"{W}Button", Role.BUTTON, id="pay", text="Pay now"),
        Widget(f"{W}EditText", Role.FIELD, id="code", hint="Coupon"),
        Widget(f"{W}ImageView", Role.IMAGE, id="cart", description=f"{HOLE} items in cart"),
        Widget(f"{W}TextView", Role.TEXT, id="text1", id_package="android", text="Total"),
        Widget("android.view.View", id=f"chip_{HOLE}", id_package=""),
        Widget(f"{W}ListView", Role.LIST, id="list", is_open=True).add(row),
        Widget(f"{W}GridView", Role.LIST, id="grid", is_open=True),
    )


def found(by, selector, tree=None, **picks):
    return match(Locator(by, selector, **picks), tree or screen(), packages=["org.shop"])


@pytest.mark.parametrize(
    ("by", "selector", "expected"),
    [
        ("id", "pay", "pay"),
        ("id", "org.shop:id/pay", "pay"),
        ("id", "android:id/text1", "text1"),
        ("class name", f"{W}EditText", "code"),
        ("xpath", "//*[@text='Coupon' and @enabled='true']", "code"),
        ("xpath", "//*[@text='Pay now']/following-sibling::*[1]", "code"),
        ("xpath", "//*[ends-with(@resource-id, '/pay') and not(@checked='true')]", "pay"),
        ("xpath", "//*[lower-case(@text)='pay now']", "pay"),
        ("uiautomator", 'new UiSelector().resourceIdMatches(".*:id/pay")', "pay"),
        ("uiautomator", 'UiScrollable(scrollable(true)).scrollTextIntoView("Total");', "text1"),
        ("css selector", "Button#pay", "pay"),
    ],
)
def test_exact_matches(by, selector, expected):
    assert [(m.widget.id, m.doubt) for m in found(by, selector)] == [(expected, 0)]


@pytest.mark.parametrize(
    ("by", "selector", "expected", "position"),
    [
        ("xpath", "//*[@text='PAY NOW']", "pay", None),
        ("accessibility id", "3 items in cart", "cart", None),
        ("uiautomator", 'resourceId("chip_4")', f"chip_{HOLE}", None),
        ("id", "org.shop.debug:id/pay", "pay", None),
        ("xpath", "//*[@resource-id='org.shop:id/name'][@text='Socks']", "name", None),
        ("xpath", f"//*[@resource-id='org.shop:id/name'][@text='{HOLE}']", "name", None),
        ("xpath", "(//*[@resource-id='org.shop:id/name'])[3]", "name", 2),
        ("xpath", f"//{W}ListView/*[last()]/{W}CheckBox", "pick", -1),
        ("xpath", f"//{W}RelativeLayout/x.RecyclerView/{W}LinearLayout[2]", "row", 1),
        ("xpath", f"//{W}GridView/{W}FrameLayout[2]/{W}ImageView", "grid", 1),
        ("xpath", f"{FRAMES}/{W}RelativeLayout/{W}ListView/{W}LinearLayout[4]", "row", 3),
    ],
)
def test_tolerant_matches(by, selector, expected, position):
    best = found(by, selector)[0]
    assert (best.widget.id, best.position) == (expected, position)
    assert best.doubt > 0
    assert not best.is_guess


def test_a_template_that_supplies_little_of_a_name_is_doubted_more():
    short, long = (found("id", name)[0].doubt for name in ("chip_4", "chip_forgot_password"))
    assert short < long


def test_unknown_text_is_guessed_to_be_a_rows():
    best = found("xpath", "//*[@text='Socks']")[0]
    assert (best.widget.id, best.is_guess) == ("name", True)


@pytest.mark.parametrize(
    ("by", "selector"),
    [
        ("id", "gone"),
        ("id", "android:id/pay"),
        ("id", HOLE),
        ("xpath", f"//*[{HOLE}='a'"),
        ("-image", "abc"),
        ("xpath", f"//{W}Button[2]"),
    ],
)
def test_no_match(by, selector):
    assert found(by, selector) == []


@pytest.mark.parametrize(("description", "expected"), [("Pay now", "pay"), ("Socks", "name")])
def test_a_text_is_only_a_guess_at_a_description(description, expected):
    best = found("accessibility id", description)[0]
    assert (best.widget.id, best.is_guess) == (expected, True)


def test_a_search_from_a_picked_row_keeps_its_position():
    (best,) = found("class name", f"{W}CheckBox", within=Locator("id", "row", index=1))
    assert (best.widget.id, best.position) == ("pick", 1)


@pytest.mark.parametrize(
    ("by", "selector", "index"),
    [
        ("id", "android:id/title", 1),
        ("xpath", "(//*[@resource-id='org.shop:id/title'])[2]", None),
        ("uiautomator", f'className("{W}TextView").instance(1)', None),
        ("xpath", f"/hierarchy/{W}FrameLayout/{W}ListView/{W}LinearLayout[2]/*/{W}TextView", None),
    ],
)
def test_positions_count_among_a_menus_visible_rows(by, selector, index):
    items = [MenuItem("Sort"), MenuItem("Debug", is_visible=False), MenuItem("Help")]
    assert found(by, selector, menus.overflow_popup(items), index=index)[0].widget.text == "Help"


@pytest.mark.parametrize(
    ("by", "selector", "mended"),
    [
        ("xpath", "//[@text='Pay']", ("xpath", "//*[@text='Pay']")),
        ("xpath", "//*[contains(@text='Pay'", ("xpath", "//*[contains(@text,'Pay')]")),
        ("xpath", "org.shop:id/pay", ("id", "org.shop:id/pay")),
        ("id", "//*[@text='Pay']", ("xpath", "//*[@text='Pay']")),
        (
            "uiautomator",
            'new Uiselector().text("A")',
            ("uiautomator", 'new UiSelector().text("A")'),
        ),
        ("uiautomator", ".resourceid('a'", ("uiautomator", '.resourceId("a")')),
        ("uiautomator", 'new UiSelector().label("a")', None),
        ("uiautomator", 'textMatches("(")', None),
        ("uiautomator", "childSelector(" * 5000, None),
        ("xpath", "(" * 5000, None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_locator_is_refused_with_its_mended_form(by, selector, mended):
    with pytest.raises(InvalidLocator) as refusal:
        found(by, selector)
    assert refusal.value.mended == (mended and Locator(*mended))
    assert clues(Locator(by, selector)) == (clues(Locator(*mended)) if mended else Clues())


@pytest.mark.parametrize(
    ("by", "selector"),
    [
        ("uiautomator", 'textMatches("(a|aa)+")'),
        ("xpath", "//*[matches(lower-case(@text), '^(a|aa)+$')]"),
    ],
)
def test_an_endless_regular_expression_is_stopped(by, selector):
    with pytest.raises(InvalidLocator, match="ran for more than"):
        found(by, selector, Widget(f"{W}TextView", text="a" * 80 + "!"))


def test_clues_put_the_target_first():
    selector = f"//*[@resource-id='a:id/list']/*[3]/{W}TextView[@resource-id='a:id/n'][@text='Hi']"
    expected = Clues(("a:id/n", "a:id/list"), ("Hi",), (), (f"{W}TextView",), 2, ("Hi",))
    assert clues(Locator("xpath", selector)) == expected
    assert clues(Locator("uiautomator", 'textMatches("(?i)yes|ok")')).texts == ("yes", "ok")
