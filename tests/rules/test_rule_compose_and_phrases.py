"""Dropped steps before Compose's menus and routes, settings, splash screens and prompts."""

from pathlib import Path

import pytest
from android import ANDROID

from atg.app import App
from intention.explain import explain

CODE, RES = "new/app/src/main/java/org/shop", "new/app/src/main/res"
DESK = '<activity android:name=".Desk" android:exported="true"/></application>'
PROMPT = 'tap(driver, "com.android.permissioncontroller:id/permission_allow_button")'


def _desk(content, more=""):
    source = f"""
        package org.shop
        class Desk : ComponentActivity() {{
            override fun onCreate(state: Bundle?) {{ setContent {{ Page() }} }}
        }}
        @Composable
        fun Page() {{
            {content}
        }}
        {more}"""
    files = {f"{CODE}/Desk.kt": source}
    return {"edits": {"</application>": DESK}, "files": files, "appActivity": ".Desk"}


def _taps(*texts):
    return "\n".join(f'tap_text(driver, "{text}")' for text in texts)


MENU = """
    var isOpen by remember { mutableStateOf(false) }
    Button(onClick = { isOpen = true }) { Text("Actions") }
    DropdownMenu(expanded = isOpen, onDismissRequest = { isOpen = false }) {
        DropdownMenuItem(text = { Text("Print") }, onClick = { isOpen = false })
        DropdownMenuItem(text = { Text("Compact") }, onClick = { model.flip() })
    }
"""


@pytest.mark.parametrize(
    ("texts", "count"),
    [
        (["Actions", "Print"], 0),
        (["Actions", "Compact", "Print"], 0),
        (["Print"], 1),
        (["Actions", "Print", "Compact"], 1),
    ],
)
def test_a_compose_menu_opens_by_its_flag(alarms, texts, count):
    assert len(alarms(_taps(*texts), **_desk(MENU))) == count


def test_a_flag_that_more_than_taps_raise_proves_nothing(alarms):
    app = _desk(MENU + "LaunchedEffect(Unit) { isOpen = true }")
    assert alarms(_taps("Print"), **app) == []


ROUTES = """
    val nav = rememberNavController()
    NavHost(nav, startDestination = %s) {
        composable(Place.Front.route) { Front(nav) }
        composable(Place.Stock.route) { Stock() }
    }
"""
PLACES = """
    sealed class Place(val route: String) {
        object Front : Place("front")
        object Stock : Place("stock")
    }
    @Composable
    fun Front(nav: NavController) {
        Button(onClick = { nav.navigate(Place.Stock.route) }) { Text("See the stock") }
    }
    @Composable
    fun Stock() { Button(onClick = { model.count() }) { Text("Count again") } }
"""


def test_a_route_that_an_object_keeps_is_a_way_in(alarms):
    app = _desk(ROUTES % "Place.Front.route", PLACES)
    assert alarms(_taps("See the stock", "Count again"), **app) == []
    (alarm,) = alarms(_taps("Count again"), **app)
    assert alarm.endswith('first tap "See the stock"')


def test_a_host_may_start_anywhere_if_its_start_is_a_variable(alarms):
    app = _desk("var first = Place.Front.route; restore { first = it }" + ROUTES % "first", PLACES)
    assert alarms(_taps("Count again"), **app) == []


def test_a_permission_prompt_does_not_lose_the_screen(alarms):
    assert len(alarms(f'{PROMPT}\ntap(driver, "checkout")')) == 1


def test_a_permission_callback_may_open_a_screen(alarms):
    code = """}
        @Override public void onRequestPermissionsResult(int code, String[] names, int[] results) {
            startActivity(new Intent(this, Cart.class));"""
    assert alarms(f'{PROMPT}\ntap(driver, "checkout")', edits={"// more": code}) == []


LIST = {'<Button android:id="@+id/mystery" android:text="Surprise me"/>': "<ListView/>"}


@pytest.mark.parametrize(("code", "count"), [("", 1), ("rows.add(getString(R.string.pay));", 0)])
def test_a_list_shows_no_phrase_that_only_a_layout_uses(alarms, code, count):
    assert len(alarms(_taps("Pay now"), edits=LIST | {"// more": code})) == count


def test_a_text_is_not_taken_for_part_of_a_translation(alarms):
    edits = {"Anmelden</string>": 'Anmelden</string><string name="pay">Bezahlung</string>'}
    assert alarms(_taps("Zahlung"), edits=edits) == []


def test_the_overflow_button_is_found_after_a_splash_screen(alarms):
    files = {
        f"{CODE}/Desk.java": """package org.shop;
            public class Desk extends android.app.Activity {
                protected void onCreate(Bundle state) {
                    startActivity(new Intent(this, Main.class));
                }
            }"""
    }
    app = {"edits": {"</application>": DESK}, "files": files, "appActivity": ".Desk"}
    more = 'tap(driver, "More options", "accessibility id")\n'
    assert alarms(more + _taps("Imprint"), **app) == []
    assert len(alarms(more + 'tap(driver, "checkout")', **app)) == 1


def _steps():
    (test,) = explain([Path("suite")], App.load(Path("new"))).tests
    return test.steps


def test_ticking_a_choice_leaves_its_dialog_open(alarms):
    dialog = """new AlertDialog.Builder(this)
        .setMultiChoiceItems(new String[] {"Cart", "Form"}, null, null)
        .setPositiveButton("Wipe", null).show()"""
    assert alarms(_taps("Start over", "Form", "Wipe"), edits={"form.wipe()": dialog}) == []
    assert _steps()[-1].stack[-1].is_overlay


def test_a_layout_that_a_dialog_helper_is_given_is_the_dialogs(alarms):
    files = {
        f"{RES}/layout/sure.xml": f'<Button {ANDROID} android:id="@+id/go_ahead"/>',
        f"{CODE}/Alerts.java": """package org.shop;
            class Alerts {
                static void showAlert(Activity on, String title, int layout) {
                    View view = on.getLayoutInflater().inflate(layout, null);
                    new AlertDialog.Builder(on).setTitle(title).setView(view).show();
                }
            }""",
    }
    edits = {"form.wipe()": 'Alerts.showAlert(this, "Sure?", R.layout.sure)'}
    assert alarms('tap(driver, "reset")\ntap(driver, "go_ahead")', edits=edits, files=files) == []
    assert len(alarms('tap(driver, "go_ahead")', edits=edits, files=files)) == 1


def test_a_setting_with_a_switch_is_toggled(alarms):
    files = {
        f"{RES}/xml/options.xml": f"""<PreferenceScreen {ANDROID}>
            <SwitchPreference android:key="tips" android:title="Daily tips"/></PreferenceScreen>""",
        f"{CODE}/Desk.java": """package org.shop;
            public class Desk extends android.preference.PreferenceActivity {
                protected void onCreate(Bundle state) { addPreferencesFromResource(R.xml.options); }
            }""",
    }
    app = {"edits": {"</application>": DESK}, "files": files, "appActivity": ".Desk"}
    assert alarms(_taps("Daily tips"), **app) == []
    assert _steps()[0].intention == 'Toggle "Daily tips"'


def test_a_route_that_is_added_to_a_back_stack_opens_its_screen(alarms):
    content = """NavDisplay(backStack, entryProvider = entryProvider {
        entry<Start> { Front { backStack.add(Shelf) } }
        entry<Shelf> { Stock() }
    })"""
    more = """object Start
        object Shelf
        @Composable
        fun Front(onNext: () -> Unit) { Button(onClick = onNext) { Text("See the stock") } }
        @Composable
        fun Stock() { Text("Count again") }"""
    assert alarms(_taps("See the stock", "Count again"), **_desk(content, more)) == []
    assert _steps()[0].shows.name == "org.shop.Stock"
