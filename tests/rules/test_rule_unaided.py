"""Sound tests of screens that come up with no tap on the widget that usually opens them."""

from pathlib import Path

import pytest
from android import ANDROID

from atg.app import App

CODE, RES = "new/app/src/main/java/org/shop", "new/app/src/main/res"
MYSTERY = '<Button android:id="@+id/mystery" android:text="Surprise me"/>'
OFFERS = {
    f"{RES}/layout/offers.xml": f'<Button {ANDROID} android:id="@+id/claim"/>',
    f"{RES}/menu/places.xml": f"""
        <menu {ANDROID}><item android:id="@+id/offers" android:title="All offers"/></menu>""",
    f"{CODE}/Offers.java": """
        package org.shop;
        public class Offers extends androidx.fragment.app.Fragment {
            public View onCreateView(LayoutInflater inflater, ViewGroup parent, Bundle state) {
                return inflater.inflate(R.layout.offers, parent, false);
            }
        }""",
}
SHOWS_OFFERS = "getSupportFragmentManager().beginTransaction().replace(R.id.frame, new Offers())"
BAR = """<FrameLayout android:id="@+id/frame"/>
    <com.google.android.material.bottomnavigation.BottomNavigationView
        android:id="@+id/bar" app:menu="@menu/places"/>"""
LISTENS = """BottomNavigationView bar = findViewById(R.id.bar);
    bar.setOnNavigationItemSelectedListener(this); %s
    }
    @Override public boolean onNavigationItemSelected(MenuItem item) {
        if (item.getItemId() == R.id.offers) { %s.commit(); }
        return true;"""


@pytest.mark.parametrize(
    "code",
    [
        "findViewById(R.id.sign_in).performClick();",
        "View go = findViewById(R.id.sign_in); if (isKnown) go.callOnClick();",
    ],
)
def test_code_may_press_a_button(alarms, code):
    assert alarms('tap(driver, "checkout")', edits={"// more": code}) == []


def test_a_handler_may_press_another_button(alarms):
    edits = {"form.wipe()": "findViewById(R.id.sign_in).performClick()"}
    assert alarms('tap(driver, "reset")\ntap(driver, "checkout")', edits=edits) == []


def test_pressing_one_button_opens_nothing_of_another(alarms):
    edits = {"// more": "findViewById(R.id.reset).performClick();"}
    assert len(alarms('tap(driver, "checkout")', edits=edits)) == 1


@pytest.mark.parametrize(
    ("start", "count"),
    [
        ("", 1),
        ("bar.setSelectedItemId(R.id.offers);", 0),
        ("bar.getMenu().performIdentifierAction(saved, 0);", 0),
        ("onNavigationItemSelected(bar.getMenu().getItem(0));", 0),
    ],
)
def test_code_may_select_an_item(alarms, start, count):
    edits = {MYSTERY: BAR, "// more": LISTENS % (start, SHOWS_OFFERS)}
    assert len(alarms('tap(driver, "claim")', edits=edits, files=OFFERS)) == count


@pytest.mark.parametrize(
    ("view", "code"),
    [
        ("Spinner", "pick.setOnItemSelectedListener(it -> %s);"),
        ("TabLayout", "pick.addOnTabSelectedListener(it -> %s); pick.addTab(pick.newTab());"),
        ("RadioGroup", "pick.setOnCheckedChangeListener((it, id) -> %s); pick.check(saved);"),
        ("Switch", "pick.setOnCheckedChangeListener((it, on) -> %s); pick.setChecked(saved);"),
    ],
)
def test_a_first_choice_tells_its_listener(alarms, view, code):
    code = f"{view} pick = findViewById(R.id.pick); {code % f'{SHOWS_OFFERS}.commit()'}"
    layout = f'<{view} android:id="@+id/pick"/><FrameLayout android:id="@+id/frame"/>'
    edits = {MYSTERY: layout, "// more": code}
    assert alarms('tap(driver, "claim")', edits=edits, files=OFFERS) == []


@pytest.mark.parametrize(
    ("code", "count"),
    [("", 1), ("if (isNew) side.openDrawer(START);", 0), ("if (isNew) drawerLayout.open();", 0)],
)
def test_code_may_open_the_drawer(alarms, code, count):
    drawer = """<androidx.drawerlayout.widget.DrawerLayout android:id="@+id/side"><FrameLayout/>
        <com.google.android.material.navigation.NavigationView
            android:layout_gravity="start" app:menu="@menu/places"/>
        </androidx.drawerlayout.widget.DrawerLayout>"""
    toggle = "new ActionBarDrawerToggle(this, side, R.string.go, R.string.go);"
    edits = {MYSTERY: drawer, "// more": f"side = findViewById(R.id.side); {toggle} {code}"}
    assert len(alarms('tap_text(driver, "All offers")', edits=edits, files=OFFERS)) == count


def test_typing_opens_a_list_of_suggestions(alarms):
    code = """AutoCompleteTextView city = findViewById(R.id.city);
        city.setAdapter(new ArrayAdapter<>(this, android.R.layout.simple_list_item_1,
            new String[] {"North Haven", "South Bay"}));"""
    edits = {MYSTERY: '<AutoCompleteTextView android:id="@+id/city"/>', "// more": code}
    steps = 'driver.find_element("id", "city").send_keys("No")\ntap_text(driver, "North Haven")'
    assert alarms(steps, edits=edits) == []


@pytest.mark.parametrize(("code", "count"), [("", 1), ("graph.setStartDestination(R.id.sale);", 0)])
def test_code_may_choose_where_a_graph_starts(alarms, code, count):
    files = OFFERS | {
        f"{CODE}/Front.java": """package org.shop;
            public class Front extends androidx.fragment.app.Fragment {
                public View onCreateView(LayoutInflater inflater, ViewGroup parent, Bundle state) {
                    View root = inflater.inflate(R.layout.front, parent, false);
                    root.findViewById(R.id.on).setOnClickListener(v -> nav.navigate(R.id.sale));
                    return root;
                }
            }""",
        f"{RES}/layout/front.xml": f'<Button {ANDROID} android:id="@+id/on"/>',
        f"{RES}/navigation/ways.xml": f"""
            <navigation {ANDROID} xmlns:app="http://schemas.android.com/apk/res-auto"
                app:startDestination="@id/front">
              <fragment android:id="@+id/front" android:name="org.shop.Front"/>
              <fragment android:id="@+id/sale" android:name="org.shop.Offers"/>
            </navigation>""",
    }
    host = """<fragment android:name="androidx.navigation.fragment.NavHostFragment"
        app:navGraph="@navigation/ways"/>"""
    edits = {MYSTERY: host, "// more": code}
    assert len(alarms('tap(driver, "claim")', edits=edits, files=files)) == count


def test_a_pager_shows_the_pages_of_an_adapter_of_any_name(alarms):
    files = OFFERS | {
        f"{CODE}/ShopAdapter.java": """package org.shop;
            public class ShopAdapter extends FragmentStateAdapter {
                @Override public Fragment createFragment(int position) { return new Offers(); }
            }"""
    }
    edits = {MYSTERY: '<ViewPager2 android:id="@+id/pages"/>'}
    edits["// more"] = "pages.setAdapter(new ShopAdapter(this));"
    (alarm,) = alarms('tap(driver, "checkout")', edits=edits, files=files)
    assert "the app is in Main" in alarm
    app = App.load(Path("new"))
    (page,) = app.graph.shown_with(app.screens.launchers()[0])
    assert page.name == "org.shop.Offers"


STARTS = "startActivity(new Intent(this, Checkout.class));"


@pytest.mark.parametrize(
    "code",
    [
        "setUpButtons(); } void setUpButtons() { if (isDone) %s",
        "init(root); } public void init(View root) { if (isDone) %s",
        "if (isKnown) onClick(null); } @Override public void onClick(View view) { %s",
        "model.user.observe(this, it -> onUserSelected(it)); } void onUserSelected(User it) { %s",
    ],
)
def test_a_method_that_looks_like_a_listener_may_be_called_directly(alarms, code):
    assert alarms('tap(driver, "pay")', edits={"// more": code % STARTS}) == []


@pytest.mark.parametrize(
    ("base", "method"), [("Service", "onStart"), ("BroadcastReceiver", "onReceive")]
)
def test_code_outside_any_screen_may_start_an_activity(alarms, base, method):
    source = f"package org.shop; class Bell extends {base} {{ void {method}() {{ {STARTS} }} }}"
    files = {f"{CODE}/Bell.java": source}
    assert alarms('tap(driver, "reset")\ntap(driver, "pay")', files=files) == []


def test_a_screen_may_show_what_was_chosen_from_a_menu(alarms):
    popup = """{ PopupMenu popup = new PopupMenu(this, v); popup.inflate(R.menu.places);
        popup.setOnMenuItemClickListener(item -> shown.setText(item.getTitle())); popup.show(); }"""
    edits = {MYSTERY: '<TextView android:id="@+id/shown"/>', "form.wipe()": popup}
    steps = """tap(driver, "reset")
tap_text(driver, "All offers")
assert driver.find_element("xpath", "//*[@text='All offers']").is_displayed()"""
    assert alarms(steps, edits=edits, files=OFFERS) == []


def test_a_state_that_is_set_before_the_listener_tells_nobody(alarms):
    code = f"""Switch pick = findViewById(R.id.pick); pick.setChecked(saved);
        pick.setOnCheckedChangeListener((it, on) -> {{ {STARTS} }});"""
    edits = {MYSTERY: '<Switch android:id="@+id/pick"/>', "// more": code}
    assert len(alarms('tap(driver, "pay")', edits=edits)) == 1


PENDING = "PendingIntent.getActivity(this, 0, new Intent(this, Checkout.class), 0)"


@pytest.mark.parametrize(
    ("use", "is_quiet"),
    [
        (f"clock.setExact(0, 100, {PENDING})", True),
        (
            f"{{ PendingIntent done = {PENDING}; auth.performAuthorizationRequest(it, done); }}",
            True,
        ),
        (f"notification.setContentIntent({PENDING})", False),
    ],
)
def test_a_pending_intent_may_fire_unless_it_waits_for_a_tap(alarms, use, is_quiet):
    found = alarms('tap(driver, "reset")\ntap(driver, "pay")', edits={"form.wipe()": use})
    assert (found == []) is is_quiet


@pytest.mark.parametrize(
    ("code", "is_quiet"),
    [
        (f"clock.setExact(0, 100, {PENDING});", True),
        (f"PendingIntent next = {PENDING}; next.send();", True),
        (f"notification.setContentIntent({PENDING});", False),
    ],
)
def test_start_up_code_may_fire_a_pending_intent(alarms, code, is_quiet):
    assert (alarms('tap(driver, "pay")', edits={"// more": code}) == []) is is_quiet


@pytest.mark.parametrize(
    ("callback", "is_quiet"),
    [("onAccountSelected", True), ("onDateSelected", False), ("onLinkClicked", False)],
)
@pytest.mark.parametrize(
    "code",
    [
        "login.begin(this); } @Override public void %s(Object it) { %s",
        "login.begin(new Login.Done() { @Override public void %s(Object it) { %s } });",
    ],
)
def test_a_library_may_make_a_choice_by_itself(alarms, code, callback, is_quiet):
    edits = {"// more": code % (callback, STARTS)}
    assert (alarms('tap(driver, "pay")', edits=edits) == []) is is_quiet


@pytest.mark.parametrize(
    ("view", "code", "is_quiet"),
    [
        ('<org.states.StateView app:emptyView="@layout/offers"/>', "", True),
        ("<ViewStub/>", "ViewStub more = find(); more.setLayoutResource(R.layout.offers);", True),
        ("", "menu.findItem(R.id.sync).setActionView(R.layout.offers);", True),
        ('<fragment android:layout="@layout/offers"/>', "", False),
        ("", "setting.setLayoutResource(R.layout.offers);", False),
    ],
)
def test_a_layout_of_another_screen_may_be_given_to_a_view_here(alarms, view, code, is_quiet):
    shown = "setContentView(R.layout.cart);"
    edits = {MYSTERY: view, "// more": code, shown: f"{shown} inflate(R.layout.offers, root);"}
    files = {name: text for name, text in OFFERS.items() if "/layout/" in name}
    assert (alarms('tap(driver, "claim")', edits=edits, files=files) == []) is is_quiet
