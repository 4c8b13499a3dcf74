import pytest

MORE = 'tap(driver, "More options", "accessibility id")\n'
SYNC = 'android:icon="@drawable/s" app:showAsAction="always"'
TERMS = '<item android:id="@+id/terms"'
RESET = '<Button android:id="@+id/reset" android:text="Start over"/>'
TOTAL = '<TextView android:id="@+id/total"/>'
BUTTON = '<item android:title="{}" android:icon="@drawable/s" app:showAsAction="ifRoom"/>'


@pytest.mark.parametrize(
    ("body", "edits", "expected"),
    [
        (
            'tap(driver, "reset")',
            {"id/reset": "id/b7", "id.reset": "id.b7"},
            "error stale-locator: the app no longer has the id `reset`; try `b7`",
        ),
        (
            'tap_text(driver, "Start over")',
            {"Start over": "Clear form"},
            'error stale-locator: the app no longer has the text "Start over"; try "Clear form"',
        ),
        (
            'tap_text(driver, "Start over")',
            {"Start over": "Start Over"},
            'warning stale-locator: "Start over" has changed its case; try "Start Over"',
        ),
        (
            'tap(driver, "reset")',
            {RESET: "", TOTAL: TOTAL + RESET},
            "warning unreachable-transition: this step worked in the base, but now `reset`",
        ),
        (
            'tap(driver, "reset")',
            {'android:text="Start over"': 'android:text="Start over" android:visibility="gone"'},
            "warning stale-locator: `reset` is now hidden, and no code shows it",
        ),
        (
            'tap(driver, "sync")',
            {SYNC: ""},
            "warning unreachable-transition: `sync` has moved from the toolbar to the overflow",
        ),
        (
            MORE + 'tap_text(driver, "Imprint")',
            {'android:title="Imprint"': f'android:title="Imprint" {SYNC}'},
            'warning stale-locator: "Imprint" has moved from the overflow menu to the toolbar',
        ),
        (
            MORE + 'driver.find_elements("id", "title")[0].click()',
            {TERMS: '<item android:id="@+id/news" android:title="News"/>' + TERMS},
            'warning stale-locator: this position held "Terms of sale", and now holds "News"',
        ),
    ],
)
def test_a_change_that_breaks_a_step_is_named(alarms, body, edits, expected):
    assert alarms(body, base={}) == []
    found = alarms(body, edits=edits, base={})
    assert [it[: len(expected)] for it in found] == [expected]


def test_a_button_that_no_longer_fits_is_in_the_overflow_menu(alarms):
    item = '<item android:id="@+id/sync"'
    base = {"always": "ifRoom"}
    edits = {**base, item: BUTTON.format("A") + BUTTON.format("B") + item}
    (alarm,) = alarms('tap(driver, "Sync", "accessibility id")', edits=edits, base=base)
    assert "no longer fits" in alarm


def test_a_label_that_gains_a_count_no_longer_matches(alarms):
    tab = 'tabs.addTab(tabs.newTabSpec("a").setIndicator(getString(R.string.pay)));'
    count = 'label.setText(getString(R.string.pay) + " (" + items.size() + ")");'
    host = {RESET: '<TabHost><TabWidget android:id="@android:id/tabs"/></TabHost>'}
    edits, base = ({**host, "// more": code} for code in (tab + count, tab))
    (alarm,) = alarms('tap_text(driver, "Pay now")', edits=edits, base=base)
    assert alarm.startswith('warning stale-locator: "Pay now" now reads "Pay now (')


def test_a_new_screen_on_the_way_is_a_new_step(alarms):
    base = {"new Intent(this, Cart.class)": "new Intent(this, Checkout.class)"}
    (alarm,) = alarms('tap(driver, "sign_in")\ntap(driver, "pay")', base=base)
    assert alarm.startswith("warning unreachable-transition: this step worked in the base")
    assert alarm.endswith('first tap "Go to checkout"')


def test_the_base_proves_what_an_unknown_library_leaves_open(checked):
    base = {"dependencies {": "dependencies { implementation 'com.acme:widgets:1.0'\n"}
    (finding,) = checked('tap(driver, "mystery")', edits={**base, "id/mystery": "id/q"}, base=base)
    assert finding.severity == "error"
    assert finding.evidence[0].is_in_base


def test_a_change_elsewhere_raises_nothing(checked):
    edits = {"Pay now": "Buy", "id/total": "id/sum"}
    assert checked('tap(driver, "sign_in")\ntap(driver, "checkout")', edits=edits, base={}) == []
