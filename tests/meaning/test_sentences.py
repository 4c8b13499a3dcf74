import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from intention.wording.grammar import gerund, meaningful, plural, quote, singular
from intention.wording.similarity import is_said_by

TO_CATALOG = 'tap(driver, "next")\n'
TO_CART = TO_CATALOG + 'tap(driver, "ib1")\n'
ASKED = TO_CART + 'tap(driver, "b2")\n'


@pytest.mark.parametrize(
    ("body", "sentence"),
    [
        ('fill(driver, "et1", "bob")', 'Enter "bob" as the username'),
        ('fill(driver, "et1", "")', "Leave the username empty"),
        ('tap(driver, "et1")', "Focus the username field"),
        (TO_CATALOG, "Sign in, which opens the catalog"),
        (
            """driver.find_element("xpath", "//*[@text='Anmelden']").click()""",
            "Sign in, which opens the catalog",
        ),
        (TO_CATALOG + 'fill(driver, "search_field", "tea")', 'Search for "tea"'),
        (TO_CART, 'Open the "Cart" screen'),
        (TO_CART + 'tap(driver, "gift_wrap"); driver.back()', "Go back"),
        (
            'driver.find_element("accessibility id", "test-Disarm button").click()',
            'Choose "Disarm"',
        ),
        (TO_CART + "driver.back()", 'Go back from the "Cart" screen to the catalog'),
        (ASKED + 'tap(driver, "android:id/button1")', "Confirm removing all items"),
        (ASKED + 'tap(driver, "android:id/button2")', "Cancel removing all items"),
        (TO_CART + 'tap(driver, "next"); fill(driver, "city", "Oslo")', 'Enter "Oslo" as the city'),
        (
            TO_CART + 'assert driver.find_element("id", "cart_total").text == "$9.99"',
            'Check that the cart total is "$9.99"',
        ),
    ],
)
def test_the_last_step_says(explained, body, sentence):
    assert explained(body)["steps"][-1]["intention"] == sentence


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        ('assert find("badgeImageCentered").is_enabled()', "Check that the badge image is enabled"),
        ('assert find("location").text == "Location"', 'Check that "Location" is shown'),
        ('assert find("location").text == "Oslo"', 'Check that the location is "Oslo"'),
        ("assert driver.find_element(*OFFER_FORM)", "Check that the offer form is shown"),
        ('assert not driver.is_app_installed("org.shop")', "Check that the app is not installed"),
        ('find("switch_sync").click()', "Toggle the sync option"),
        ('find("b3").click()', 'Choose "New \u2192 Old" on the catalog'),
        ("driver.finger_print(1)", "Authenticate with a fingerprint"),
        ("driver.find_element(*PROMO_FIELD).click()", "Focus the promo field"),
    ],
)
def test_a_name_from_code_becomes_english(explained, line, sentence):
    names = 'OFFER_FORM = ("id", "parentPanel")\nPROMO_FIELD = ("id", "x1")'
    body = f'{TO_CATALOG}find = lambda name: driver.find_element("id", name)\n{line}'
    assert explained(body, more=names)["steps"][-1]["intention"] == sentence


def test_a_field_that_is_compared_with_its_hint_is_said_to_show_it(explained):
    (step,) = explained('assert driver.find_element("id", "et1").text == "Username"')["steps"]
    assert step["intention"] == 'Check that the username field shows the hint "Username"'


def test_a_name_that_is_no_phrase_is_left_out(explained):
    intention = explained(TO_CART, name="testScrollingFaq_clickSubHeading")["intention"]
    assert intention == 'Sign in and open the "Cart" screen'


def test_a_page_method_gets_one_sentence(explained):
    page = """
        def enter(driver, user, word):
            fill(driver, "et1", user); fill(driver, "et2", word); tap(driver, "next")
    """
    (statement,) = explained('enter(driver, "bob", "x9!")', more=page)["statements"]
    assert statement["intention"] == 'Sign in as "bob", which opens the catalog'


def test_a_test_says_its_goal_and_its_outcome(explained):
    check = 'assert driver.find_element("id", "cart_total").text == "$0"'
    intention = explained(ASKED + 'tap(driver, "android:id/button1")\n' + check)["intention"]
    assert "remove all items" in intention.lower()
    assert intention.endswith('check that the cart total is "$0"')


def test_what_goes_into_a_password_field_appears_nowhere(explained):
    test = explained("""
        fill(driver, "et2", "tr0ub4dor")
        fill(driver, "et1", "tr0ub4dor")
        tap(driver, "next")
        assert "tr0ub4dor" not in driver.find_element("id", "greeting").text
        driver.find_element("xpath", "//*[@text='Hi tr0ub4dor']").click()
    """)
    assert len(test["steps"]) == 5
    assert "tr0ub4dor" not in json.dumps(test)


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("delete it", "deleting it"),
        ("set", "setting"),
        ("log out", "logging out"),
        ("add", "adding"),
    ],
)
def test_gerunds(phrase, expected):
    assert gerund(phrase) == expected


def test_an_identifier_loses_its_scraps_and_gains_its_spaces():
    assert meaningful("btnXy_worldmap2") == ("world", "map")


@settings(derandomize=True, max_examples=200)
@given(st.text())
def test_a_quotation_is_one_short_line_with_two_quote_marks(text):
    quoted = quote(text)
    assert len(quoted.splitlines()) == 1
    assert quoted.count('"') == 2
    assert len(quoted) < 60


@pytest.mark.parametrize(
    ("name", "phrase"),
    [
        ("test_tc12_rename_address", "Rename the address"),
        ("test_verify_cart_opens_from_catalog", "check that the cart opens from catalog"),
        ("test_rename_address_check_title", "Rename the address"),
        ("test_cannot_pay_when_empty", "check that the user cannot pay when empty"),
        ("test_expired_coupon", "Test expired coupon: "),
    ],
)
def test_a_name_gives_the_goal(explained, name, phrase):
    assert phrase in explained(TO_CART, name=name)["intention"]


@pytest.mark.parametrize(
    ("first", "second", "is_merged"),
    [
        ("remove the note", "delete the note", True),
        ("add a note", "create a new note", True),
        ("add a note", "delete the note", False),
        ("sign in", "sign out", False),
        ("lock the note", "unlock the note", False),
        ("delete the note", "delete the folder", False),
    ],
)
def test_similar_steps_merge_and_opposites_never(first, second, is_merged):
    assert is_said_by(first, second) is is_merged


def test_singulars():
    plurals = ["notes", "entries", "boxes", "addresses", "recent movies", "caches", "status"]
    singulars = ["note", "entry", "box", "address", "recent movie", "cache", "status"]
    assert list(map(singular, plurals)) == singulars
    assert list(map(plural, singulars[:-1])) == plurals[:-1]


def test_a_message_is_not_taken_for_the_content_of_a_field(explained):
    test = explained("""assert driver.find_element("xpath", "//*[@text='Saved']").is_displayed()""")
    assert test["steps"][0]["intention"] == 'Check that "Saved" is shown'


@pytest.mark.parametrize(("label", "verb"), [("OK", "Confirm"), ("Keep", "Cancel")])
def test_a_positive_button_may_decline(explained, label, verb):
    taps = (f'tap(driver, "{it}")' for it in ("next", "ib1", "b2", "android:id/button1"))
    test = explained("\n".join(taps), positive=label)
    assert test["steps"][-1]["intention"].startswith(f"{verb} removing all items")


@pytest.mark.parametrize(
    ("claim", "sentence"),
    [
        ("len(total.text) > 0", "Check that the cart total is not empty"),
        ("len(total.text) == 0", "Check that the cart total is empty"),
        ("len(total.text) <= 20", "Check the length of the cart total"),
        ("float(total.text) > 0", "Check that the cart total is more than 0"),
        ("total.text.find('$') != -1", "Check the content of the cart total"),
        (
            "total.text == '5' or total.text == '7'",
            'Check that the cart total is "5" or the cart total is "7"',
        ),
    ],
)
def test_a_comparison_is_not_told_as_an_equality(explained, claim, sentence):
    body = f'total = driver.find_element("id", "cart_total")\nassert {claim}'
    test = explained(f'tap(driver, "next")\ntap(driver, "ib1")\n{body}')
    assert test["statements"][-1]["intention"] == sentence
    assert ('"5"' in test["intention"]) is (" or " in test["intention"])


@pytest.mark.parametrize(("part", "told"), [("Mel", "Mel"), ("Anmeld", "Sign in")])
def test_a_short_name_is_not_taken_for_part_of_a_translation(explained, part, told):
    test = explained(f"""driver.find_element("xpath", "//*[contains(@text, '{part}')]")""")
    assert f'"{told}"' in test["steps"][0]["intention"]
