"""Sound tests that rest on a build script, a helper or a library that is easy to overlook."""

import pytest
from android import ANDROID

NEW = "new/app"
CODE, RES = f"{NEW}/src/main/java/org/shop", f"{NEW}/src/main/res"
TAP = 'tap(driver, "user")'
SUFFIX = 'buildTypes { debug { applicationIdSuffix ".debug" } }'
MYSTERY = '<Button android:id="@+id/mystery" android:text="Surprise me"/>'
BY_DESCRIPTION = 'tap(driver, "Start over", "accessibility id")'
PINNED = {"suite/requirements.txt": "Appium-Python-Client==4.0.0"}


@pytest.mark.parametrize(
    ("script", "count"),
    [
        ("", 1),
        ('buildTypes.named("debug") { applicationIdSuffix = ".debug" }', 0),
        ('buildTypes { getByName("debug").applicationIdSuffix = ".debug" }', 0),
        ('onVariants { it.applicationId.set(name + ".debug") }', 0),
        ('apply from: "extra.gradle"', 0),
        ('apply(from = "$rootDir/config/extra.gradle")', 0),
        ('apply from: "${project.projectDir}/extra.gradle"', 0),
        ('placeholders = [authority: "${applicationId}.files"]', 1),
    ],
)
def test_a_suffix_may_be_set_in_a_way_that_is_not_read(alarms, script, count):
    extra = 'android.buildTypes.debug.applicationIdSuffix = ".debug"'
    files = {f"{NEW}/extra.gradle": extra, "new/config/extra.gradle": extra}
    files["new/settings.gradle"] = "include ':app'"
    found = alarms(TAP, edits={SUFFIX: script}, files=files, appPackage="org.shop.debug")
    assert len(found) == count


@pytest.mark.parametrize(("marker", "count"), [('tools:replace="android:exported"', 0), ("", 1)])
def test_a_variant_may_export_an_activity(alarms, marker, count):
    debug = f"""<manifest {ANDROID} xmlns:tools="http://schemas.android.com/tools"><application>
        <activity android:name="org.shop.Checkout" android:exported="true" {marker}/>
        </application></manifest>"""
    found = alarms(
        'tap(driver, "pay")',
        edits={'android:label="Checkout"': 'android:exported="false"'},
        files={f"{NEW}/src/debug/AndroidManifest.xml": debug},
        appActivity=".Checkout",
    )
    assert len(found) == count


@pytest.mark.parametrize(
    ("annotation", "call", "count"),
    [
        ("", "", 1),
        ("", "Spoken.describe(findViewById(R.id.reset));", 0),
        ('@BindingAdapter("spoken")', "", 0),
    ],
)
def test_a_helper_may_set_a_description(alarms, annotation, call, count):
    helper = f"""package org.shop; class Spoken {{
        {annotation} static void describe(View it) {{ it.setContentDescription(it.getText()); }}
    }}"""
    files = {f"{CODE}/Spoken.java": helper}
    assert len(alarms(BY_DESCRIPTION, edits={"// more": call}, files=files)) == count


@pytest.mark.parametrize("view", ["<WebView/>", "<com.google.android.material.tabs.TabLayout/>"])
def test_links_and_tabs_have_descriptions_that_are_not_in_the_source(alarms, view):
    assert alarms(BY_DESCRIPTION, edits={MYSTERY: view}) == []


@pytest.mark.parametrize(
    ("layout", "data", "count"),
    [
        ("promo", "", 1),
        ("promo", '<data class="org.shop.Offer"/>', 0),
        ("promo", '<data class="Bargain"/>', 1),
        ("exo_player_control_view", "", 0),
    ],
)
def test_a_layout_may_be_loaded_under_another_name_or_by_a_library(alarms, layout, data, count):
    xml = f'<layout {ANDROID}>{data}<Button android:id="@+id/redeem"/></layout>'
    edits, files = {"// more": "add(Offer.inflate(inflater));"}, {f"{RES}/layout/{layout}.xml": xml}
    assert len(alarms('tap(driver, "redeem")', edits=edits, files=files)) == count


def _tagged(tag):
    source = f"""package org.shop
        class Desk : ComponentActivity() {{
            override fun onCreate(state: Bundle?) {{ setContent {{
                Column(Modifier.semantics {{ testTagsAsResourceId = true }}) {{
                    Text("Send", Modifier.testTag("{tag}"))
                }}
            }} }}
        }}"""
    desk = '<activity android:name=".Desk" android:exported="true"/></application>'
    return {"edits": {"</application>": desk}, "files": {f"{CODE}/Desk.kt": source}}


@pytest.mark.parametrize("start", [".Desk", ".Main"])
@pytest.mark.parametrize("selector", ["send", "org.shop:id/send"])
def test_a_tag_may_be_written_as_a_full_id(alarms, selector, start):
    body = f'driver.back()\ntap(driver, "{selector}")'
    assert alarms(body, **_tagged("org.shop:id/send"), appActivity=start) == []


@pytest.mark.parametrize(("more", "severity"), [("{}", "error"), ("load(FILE)", "warning")])
def test_unread_capabilities_may_turn_the_completion_of_ids_off(alarms, more, severity):
    body = f"""
        given = {{"appPackage": "org.shop", "appActivity": ".Desk", **{more}}}
        options = UiAutomator2Options().load_capabilities(given)
        tap(webdriver.Remote(URL, options=options), "send")"""
    (alarm,) = alarms(body, **_tagged("send"))
    assert alarm.startswith(f"{severity} invalid-locator")


@pytest.mark.parametrize(
    ("body", "count"),
    [
        ("driver.launch_app()", 1),
        ("if hasattr(driver, 'launch_app'): driver.launch_app()", 0),
        ("try: driver.launch_app()\nexcept AttributeError: driver.activate_app('org.shop')", 0),
        ("try: driver.launch_app()\nexcept OSError: driver.launch_app()", 1),
        ("webdriver.Remote.launch_app = lambda it: it.restart()\ndriver.launch_app()", 0),
    ],
)
def test_a_removed_call_may_be_guarded_or_supplied(alarms, body, count):
    assert len(alarms(body, files=PINNED)) == count


@pytest.mark.parametrize(
    ("response", "count"),
    [("startActivity(new Intent(this, Checkout.class))", 0), ("form.wipe()", 1)],
)
def test_closing_a_dialog_may_open_a_screen(alarms, response, count):
    given = f".setOnDismissListener(it -> {response})"
    dialog = f'new AlertDialog.Builder(this).setNegativeButton("Skip", null){given}.show()'
    body = 'tap(driver, "reset")\ntap(driver, "android:id/button2")\ntap(driver, "pay")'
    assert len(alarms(body, edits={"form.wipe()": dialog})) == count


@pytest.mark.parametrize(
    ("use", "count"), [("inflater.inflate(R.layout.panel, parent);", 0), ("", 1)]
)
def test_a_widget_may_move_to_a_layout_whose_screen_is_not_known(alarms, use, count):
    files = {
        f"{RES}/layout/panel.xml": f"<FrameLayout {ANDROID}>{MYSTERY}</FrameLayout>",
        f"{CODE}/Panel.java": f"package org.shop; class Panel {{ void attach() {{ {use} }} }}",
    }
    found = alarms('tap(driver, "mystery")', edits={MYSTERY: ""}, base={}, files=files)
    assert len(found) == count


@pytest.mark.parametrize(
    ("written", "shown"),
    [("Terms &amp; <b>Conditions</b>", "Terms & Conditions"), ("Sign in<br>now", "Sign in\\nnow")],
)
def test_a_string_may_be_html(checked, written, shown):
    edits = {'"go">Sign in<': f'"go"><![CDATA[{written}]]><'}
    assert checked(f'tap(driver, "//*[@text=\'{shown}\']", "xpath")', edits=edits) == []


@pytest.mark.parametrize(("text", "count"), [("?attr/restart", 0), ("Begin anew", 1)])
def test_a_text_may_move_to_where_it_cannot_be_read(alarms, text, count):
    found = alarms('tap_text(driver, "Start over")', edits={"Start over": text}, base={})
    assert len(found) == count


def test_a_notification_may_read_like_the_screen(alarms):
    step = 'tap_text(driver, "Start over!")'
    assert len(alarms(step)) == 1
    assert alarms(f"driver.open_notifications()\n{step}") == []


def test_a_web_pages_id_has_no_package(alarms):
    step = """tap(driver, "%s//*[@resource-id='reset']", "xpath")"""
    assert len(alarms(step % "")) == 1
    assert alarms(step % "//android.webkit.WebView") == []


def test_java_has_its_own_classes_of_characters(alarms):
    selector = r'new UiSelector().textMatches("\p{javaUpperCase}.*")'
    assert alarms(f'tap(driver, {selector!r}, "-android uiautomator")') == []


def test_a_description_may_move_to_a_helper(alarms):
    helper = (
        "package org.shop; class Ui { static void name(View it) { it.setContentDescription(a); } }"
    )
    step, files = 'tap(driver, "Luck", "accessibility id")', {f"{CODE}/Ui.java": helper}
    files[f"{RES}/values/more.xml"] = '<resources><string name="luck">Luck</string></resources>'
    base = {'android:text="Surprise me"': 'android:contentDescription="Luck"'}
    assert len(alarms(step, base=base, files=files)) == 1
    edits = {"// more": "Ui.name(findViewById(R.id.mystery));"}
    assert alarms(step, base=base, edits=edits, files=files) == []


def test_a_dynamic_features_ids_have_its_name(alarms):
    files = {
        "new/settings.gradle": "include ':app', ':cards'",
        "new/cards/build.gradle": "apply plugin: 'com.android.dynamic-feature'",
        "new/cards/src/main/AndroidManifest.xml": '<manifest package="org.shop.cards"/>',
    }
    assert alarms('tap(driver, "org.shop.cards:id/user")', files=files) == []
    assert len(alarms('tap(driver, "org.shop.coins:id/user")', files=files)) == 1


def test_a_library_of_the_same_maker_may_bring_an_activity(alarms):
    edits = {"androidx.appcompat:appcompat": "org.shop.sdk:login"}
    assert alarms("driver.back()", edits=edits, appActivity="org.shop.sdk.Login") == []
    assert len(alarms("driver.back()", edits=edits, appActivity="org.shop.Login")) == 1


def test_an_activity_that_is_not_launched_need_not_be_exported(alarms):
    assert alarms("driver.back()", appActivity=".Checkout", autoLaunch=False) == []
