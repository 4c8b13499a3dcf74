import pytest

UI = "-android uiautomator"
OTHER_LIBRARY = {"dependencies {": "dependencies { implementation 'com.acme:widgets:1.0'\n"}


def compose(modifier="Modifier"):
    return {
        "new/app/src/main/java/org/shop/Cart.kt": f"""
            package org.shop
            class Cart : ComponentActivity() {{
                override fun onCreate(state: Bundle?) {{
                    setContent {{
                        Column({modifier}) {{
                            Button(onClick = {{}}, Modifier.testTag("order")) {{ Text("Order") }}
                            for (i in 0..3) Text("Row", Modifier.testTag("row_$i"))
                        }}
                    }}
                }}
            }}
        """,
        "new/app/src/main/java/org/shop/Cart.java": "",
    }


EXPOSED = compose("Modifier.semantics { testTagsAsResourceId = true }")


@pytest.mark.parametrize(
    ("by", "selector", "fix"),
    [
        ("xpath", "//[@text='Sign in']", "use `//*[@text='Sign in']`"),
        (UI, 'new Uiselector().text("Sign in")', 'use `new UiSelector().text("Sign in")`'),
        (UI, 'new UiSelector().resourceid("org.shop:id/user")', '.resourceId("org.shop:id/user")`'),
        ("xpath", "org.shop:id/user", "find it by id"),
        ("id", "org.shop:id/text1", "use `android:id/text1`"),
        ("id", "android:id/sign_in", "use the bare id `sign_in`"),
        ("xpath", "//*[@resource-id='sign_in']", "use `org.shop:id/sign_in`"),
        ("accessibility id", "Sign in", "use the id `sign_in`"),
        ("accessibility id", "sign_in", "use the id `sign_in`"),
    ],
)
def test_an_invalid_locator_comes_with_its_mended_form(checked, by, selector, fix):
    (finding,) = checked(f"tap(driver, {selector!r}, {by!r})")
    assert (finding.rule, finding.severity) == ("invalid-locator", "error")
    assert finding.fix.endswith(fix)
    assert finding.message.endswith(finding.fix)


def test_an_id_of_another_variant_is_invalid(alarms):
    assert alarms('tap(driver, "org.shop:id/user")', appPackage="org.shop.debug") == [
        "error invalid-locator: `org.shop:id/user` cannot match, since the appPackage capability "
        "is `org.shop.debug`; use the bare id `user`"
    ]


def test_a_tag_that_the_app_does_not_expose_is_invalid(alarms):
    body = f"tap(driver, 'new UiSelector().resourceId(\"order\")', {UI!r})"
    (alarm,) = alarms(body, files=compose(), appActivity=".Cart")
    assert alarm.startswith("error invalid-locator")
    assert "testTagsAsResourceId" in alarm


def test_a_tag_by_id_needs_autocompletion_off(alarms):
    body, options = 'tap(driver, "order")', {"files": EXPOSED, "appActivity": ".Cart"}
    (alarm,) = alarms(body, **options)
    assert "disableIdLocatorAutocompletion" in alarm
    assert alarms(body, disableIdLocatorAutocompletion=True, **options) == []


def test_a_tag_made_from_a_template_is_found(checked):
    body = f"tap(driver, 'new UiSelector().resourceId(\"row_0\")', {UI!r})"
    assert checked(body, files=EXPOSED, appActivity=".Cart") == []


@pytest.mark.parametrize(
    ("by", "selector"),
    [
        ("id", "sign_in"),
        ("xpath", "//android.widget.Button[@resource-id='org.shop:id/sign_in']"),
        (UI, 'new UiSelector().resourceId("org.shop:id/sign_in")'),
    ],
)
def test_a_renamed_id_is_stale_and_names_its_heir(checked, by, selector):
    (finding,) = checked(f"tap(driver, {selector!r}, {by!r})", edits={"sign_in": "sign_in_button"})
    assert (finding.rule, finding.severity) == ("stale-locator", "error")
    assert finding.fix == "try `sign_in_button`"
    assert finding.evidence[0].place.file == "app/src/main/res/layout/main.xml"
    assert (finding.file, finding.line, finding.test) == ("suite/test_shop.py", 17, "test_1")


def test_a_lost_id_that_the_framework_also_has_is_stale(alarms):
    assert alarms('tap(driver, "empty")') == ["error stale-locator: the app has no id `empty`"]


def test_an_id_in_an_unused_layout_is_stale(alarms):
    assert alarms('tap(driver, "coupon")') == [
        "error stale-locator: the id `coupon` is only in layout/old_cart, which nothing uses"
    ]


def test_an_id_that_an_unknown_library_may_declare_is_a_note(checked):
    (finding,) = checked('tap(driver, "acme_wheel")', edits=OTHER_LIBRARY)
    assert finding.severity == "note"
    assert "com.acme:widgets" in finding.message


def test_a_near_miss_is_a_warning_despite_an_unknown_library(alarms):
    assert alarms('tap(driver, "reset")', edits={**OTHER_LIBRARY, "reset": "reset2"}) == [
        "warning stale-locator: the app has no id `reset`; try `reset2`"
    ]


def test_a_reworded_text_is_stale(alarms):
    assert alarms('tap_text(driver, "Start over!")') == [
        'warning stale-locator: the app has no text "Start over!"; try "Start over"'
    ]


def test_a_suite_for_another_app_gets_one_message(alarms):
    body = "\n".join(
        f'tap(driver, "com.bank:id/{name}")' for name in ("a1", "b1", "c1", "d1", "e1")
    )
    (alarm,) = alarms(body, appPackage="com.bank", appActivity=".Vault")
    assert "5 of the 5 ids" in alarm
    assert "another app or version" in alarm


def test_a_react_native_app_gets_one_note(checked):
    edits = {"androidx.appcompat:appcompat:1.6.1": "com.facebook.react:react-android"}
    (finding,) = checked('tap(driver, "a1")\ntap_text(driver, "Buy")', edits=edits)
    assert finding.severity == "note"
    assert "React Native" in finding.message


@pytest.mark.parametrize(
    "body",
    [
        'tap(driver, "android:id/button1")',
        'tap(driver, "org.shop:id/search_src_text")',
        'tap(driver, "com.android.permissioncontroller:id/permission_allow_button")',
        'tap(driver, "com.android.chrome:id/url_bar")',
        'driver.switch_to.context("WEBVIEW_org.shop")\ntap(driver, "card-number")',
        'tap(driver, "badge")',
        'tap_text(driver, "START OVER")',
        f"tap(driver, 'new UiSelector().textContains(\"start\")', {UI!r})",
        'tap_text(driver, "Anmelden")',
        'driver.find_element("id", "user").send_keys("Zebra")\ntap_text(driver, "Zebra")',
        'assert not driver.find_elements("id", "gone")',
        'assert len(driver.find_elements("id", "gone")) == 0',
        'try:\n    tap(driver, "gone")\nexcept Exception:\n    pass',
        'if driver.find_elements("id", "gone"):\n    tap(driver, "gone")',
        "tap(driver, \"//*[@resource-id='org.shop:id/gone' or @text='Sign in']\", 'xpath')",
    ],
)
def test_a_sound_step_has_no_finding(checked, body):
    assert checked(body) == []


def test_a_pair_of_quotes_inside_a_string_is_valid(alarms):
    selector = 'new UiSelector().text("Saved "draft".")'
    assert alarms(f"assert driver.find_element({UI!r}, {selector!r}).is_displayed()") == []


def test_no_finding_holds_a_secret(checked):
    body = """
        driver.find_element("id", "password").send_keys("hunter2")
        tap(driver, "//[@text='hunter2']", "xpath")
    """
    findings = checked(body)
    assert findings
    assert "hunter2" not in repr(findings)
