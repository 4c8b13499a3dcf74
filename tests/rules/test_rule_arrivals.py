"""Whether a screen can have come up without the step that opens it."""

import pytest
from android import ANDROID

CODE, RES = "new/app/src/main/java/org/shop", "new/app/src/main/res"
OPENS_CHECKOUT = """// more
    }
    public void showCheckout() { startActivity(new Intent(this, Checkout.class));"""
OPENS_DIALOG = """// more
    }
    public void showVoucher() { new Voucher().show(getSupportFragmentManager(), "voucher");"""
VOUCHER = {
    f"{RES}/layout/voucher.xml": f'<EditText {ANDROID} android:id="@+id/code"/>',
    f"{CODE}/Voucher.java": """
        package org.shop;
        public class Voucher extends androidx.fragment.app.DialogFragment {
            public View onCreateView(LayoutInflater inflater, ViewGroup parent, Bundle state) {
                return inflater.inflate(R.layout.voucher, parent, false);
            }
        }""",
}


def _helper(body):
    source = f"package org.shop; public class Helper {{ void bind(Main main) {{ {body} }} }}"
    return {f"{CODE}/Helper.java": source}


def _on_click(widget, call):
    return f"main.findViewById(R.id.{widget}).setOnClickListener(v -> main.{call}());"


def _bound(code):
    return {"// more": f"new Helper().bind(this); {code}"}


def test_a_screen_that_only_a_listener_in_another_file_opens_needs_its_tap(alarms):
    app = {"edits": _bound(OPENS_CHECKOUT), "files": _helper(_on_click("mystery", "showCheckout"))}
    (alarm,) = alarms('tap(driver, "reset")\ntap(driver, "pay")', **app)
    assert alarm.startswith("warning unreachable-transition: `pay` is in Checkout")
    assert alarms('tap(driver, "mystery")\ntap(driver, "pay")', **app) == []


@pytest.mark.parametrize(
    "further",
    [
        "main.showCheckout();",
        "session.observe(main, it -> main.showCheckout());",
        "Unknown.current().showCheckout();",
        "executor.submit(() -> main.showCheckout());",
        "store.loadItems(items -> main.showCheckout());",
        """main.registerReceiver(new BroadcastReceiver() {
            public void onReceive(Context context, Intent intent) {
                if (intent.hasExtra("paid")) main.showCheckout();
            }
        });""",
        "spinner.setOnItemSelectedListener(it -> main.showCheckout());",
    ],
)
def test_one_caller_that_needs_no_gesture_makes_a_screen_reachable(alarms, further):
    files = _helper(_on_click("mystery", "showCheckout") + further)
    assert alarms('tap(driver, "pay")', edits=_bound(OPENS_CHECKOUT), files=files) == []


def test_a_suppressed_warning_is_no_press(alarms):
    edits = _opening_cart_if("isReady") | {"protected void": '@SuppressLint("x") protected void'}
    assert alarms('tap(driver, "checkout")', edits=edits) == []


def _opening_cart_if(condition):
    return {"// more": f"if ({condition}) startActivity(new Intent(this, Cart.class));"}


@pytest.mark.parametrize(
    ("condition", "is_plain"),
    [
        ("getIntent().getData() != null", False),
        ('getIntent().hasExtra("cart") && isReady', False),
        ('"org.shop.CART".equals(getIntent().getAction())', False),
        ('getIntent().hasExtra("cart") || isReady', True),
        ('!getIntent().hasExtra("welcome")', True),
        ('getIntent().getBooleanExtra("cart", true)', True),
        ("Intent.ACTION_MAIN.equals(getIntent().getAction())", True),
        ("basket.getData() != null", True),
    ],
)
def test_a_plain_launch_opens_nothing_that_an_intent_must_ask_for(alarms, condition, is_plain):
    found = alarms('tap(driver, "checkout")', edits=_opening_cart_if(condition))
    assert len(found) == (0 if is_plain else 1)


def test_a_session_may_be_given_the_intent(alarms):
    edits, extras = _opening_cart_if('getIntent().hasExtra("cart")'), "--ez cart true"
    assert alarms('tap(driver, "checkout")', edits=edits, optionalIntentArguments=extras) == []


def test_typing_a_line_break_may_lead_anywhere(alarms):
    typing = 'driver.find_element("id", "user").send_keys("{}")\ntap(driver, "checkout")'
    assert len(alarms(typing.format("bob"))) == 1
    assert alarms(typing.format(r"bob\n")) == []


def test_an_asserted_activity_says_where_the_app_is(alarms):
    lost = 'driver.tap([(10, 20)])\nassert driver.current_activity {} ".Cart"\ntap(driver, "pay")'
    (alarm,) = alarms(lost.format("=="))
    assert alarm.endswith('the app is in Cart; first tap "Go to checkout"')
    assert alarms(lost.format("!=")) == []


def test_a_widget_of_two_screens_rules_out_all_others(alarms):
    edits = {'android:hint="Username"/>': '/><View android:id="@+id/total"/>'}
    lost = 'driver.get("shop://offer")\nassert driver.find_element("id", "total").is_displayed()\n'
    assert len(alarms(lost + 'tap(driver, "pay")', edits=edits)) == 1
    for on_either in ("checkout", "sign_in"):
        assert alarms(lost + f'tap(driver, "{on_either}")', edits=edits) == []


@pytest.mark.parametrize(
    ("before", "is_shut"),
    [
        ('tap(driver, "android:id/text1")\ntap(driver, "android:id/button3")', True),
        ('tap(driver, "mystery")\ntap(driver, "android:id/button3")', False),
        ('tap(driver, "reset")\ntap(driver, "android:id/button3")', False),
        ('driver.tap([(10, 20)])\ntap(driver, "android:id/button3")', False),
    ],
)
def test_a_dialog_is_shut_if_no_tap_can_have_opened_it(alarms, before, is_shut):
    # `reset` has a listener of its own as well.
    listeners = _on_click("mystery", "showVoucher") + _on_click("reset", "showVoucher")
    edits = _bound("findViewById(R.id.user).setOnClickListener(v -> showVoucher());" + OPENS_DIALOG)
    found = alarms(
        f'{before}\ntap(driver, "code")', edits=edits, files=VOUCHER | _helper(listeners)
    )
    assert len(found) == is_shut


def _settings(code=""):
    return {
        f"{RES}/xml/settings.xml": f"""
            <PreferenceScreen {ANDROID} android:title="Settings">
              <Preference android:title="Currency"/>
              <PreferenceScreen android:key="alerts" android:title="Alerts" android:summary="Beeps">
                <CheckBoxPreference android:key="sale" android:title="On a sale"/>
              </PreferenceScreen>
            </PreferenceScreen>""",
        f"{CODE}/Cart.java": f"""
            package org.shop;
            public class Cart extends android.preference.PreferenceActivity {{
                protected void onCreate(android.os.Bundle state) {{
                    addPreferencesFromResource(R.xml.settings); {code}
                }}
            }}""",
    }


def test_a_nested_setting_needs_its_screen_opened(alarms):
    assert alarms('tap(driver, "sign_in")\ntap_text(driver, "On a sale")', files=_settings()) == [
        'warning unreachable-transition: "On a sale" is listed under "Alerts", which is not open; '
        'first tap "Alerts"'
    ]


@pytest.mark.parametrize(
    ("before", "code"),
    [
        ('tap_text(driver, "Alerts")', ""),
        ('tap_text(driver, "Beeps")', ""),
        ('driver.find_elements("id", "android:id/title")[0].click()', ""),
        ("driver.tap([(10, 20)])", ""),
        ("pass", 'setPreferenceScreen(findPreference("alerts"));'),
    ],
)
def test_a_nested_setting_that_may_be_showing_has_no_alarm(alarms, before, code):
    body = f'tap(driver, "sign_in")\n{before}\ntap_text(driver, "On a sale")'
    assert alarms(body, files=_settings(code)) == []


def test_a_browser_of_activities_lists_each_under_its_folder(alarms):
    entry = """<activity android:name="{}" android:label="{}"><intent-filter>
        <action android:name="android.intent.action.MAIN"/><category android:name="org.shop.AISLE"/>
        </intent-filter></activity>"""
    labels = {".Checkout": "Food/Fruit/Pears", ".Plums": "Food/Offers", ".Sale": "Offers"}
    old = '<activity android:name=".Checkout" android:label="Checkout"/>'
    browser = """
        package org.shop;
        public class Main extends android.app.ListActivity {
            protected void onCreate(android.os.Bundle state) {
                setListAdapter(new SimpleAdapter(this, rows(), android.R.layout.simple_list_item_1,
                    new String[] {"title"}, new int[] {android.R.id.text1}));
            }
            List rows() {
                Intent wanted = new Intent(Intent.ACTION_MAIN);
                wanted.addCategory("org.shop.AISLE");
                return getPackageManager().queryIntentActivities(wanted, 0);
            }
        }"""
    app = {
        "edits": {old: "".join(entry.format(*it) for it in labels.items())},
        "files": {f"{CODE}/Main.java": browser},
    }
    (alarm,) = alarms('tap_text(driver, "Fruit")', **app)
    assert alarm.endswith('first tap "Food"')
    assert len(alarms('driver.swipe(*anywhere())\ntap_text(driver, "Fruit")', **app)) == 1
    assert alarms('tap_text(driver, "Food")\ntap_text(driver, "Fruit")', **app) == []
    assert alarms('tap_text(driver, "Offers")', **app) == []
