import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from atg.model import Role, ScreenKind

MAIN = {
    "layout/main": """
        <LinearLayout>
          <Button android:id="@+id/pay_now"/>
          <ListView android:id="@+id/goods"/>
          <FrameLayout android:id="@+id/container"/>
        </LinearLayout>""",
    "layout/row": '<LinearLayout><TextView android:id="@+id/name"/></LinearLayout>',
}


def java(body, rest=""):
    return {
        "Main.java": f"""class Main extends Activity {{
          void onCreate(Bundle state) {{ setContentView(R.layout.main); {body} }}
          {rest}
        }}"""
    }


def find(screens, screen, id):
    return [widget for widget in screens.tree(screen).walk() if widget.id == id]


def on_main(app, id):
    return find(app.screens, app.screens.named("Main"), id)


@pytest.mark.parametrize(
    "code",
    [
        java(""),
        {"Main.kt": "class Main : AppCompatActivity(R.layout.main)"},
        {"Main.kt": "class Main : Activity() { val views by viewBinding(MainBinding::inflate) }"},
        {"Main.kt": "class Main : Bound<MainBinding>()\nopen class Bound<T> : Activity()"},
        {"Main.java": "@EActivity(R.layout.main) class Main extends Activity {}"},
        {
            "Main.java": "class Main extends Base { int layout() { return R.layout.main; } }",
            "Base.java": """class Base extends Activity {
              void onCreate(Bundle state) { setContentView(layout()); }
              int layout() { return R.layout.row; }
            }""",
        },
    ],
)
def test_a_layout_is_found_however_it_is_given(shop, code):
    app = shop(MAIN | code)
    assert [widget.role for widget in on_main(app, "pay_now")] == [Role.BUTTON]
    assert not on_main(app, "name")
    assert app.screens.having(id="pay_now") == app.screens.launchers()


def test_activities_are_known_by_short_names_and_aliases(shop):
    screens = shop({}).screens
    cart = screens.named("org.shop.Cart")
    assert screens.named(".Cart") == screens.named("Basket") == cart
    assert screens.named("art") is None
    assert screens.title(cart) == "Cart"
    assert screens.is_open(cart)


def test_code_labels_a_widget(shop):
    code = """class Main : Activity() {
      fun onCreate() {
        val views = MainBinding.inflate(layoutInflater)
        setContentView(views.root)
        title = getString(R.string.orders)
        views.payNow.text = getString(if (isFree) R.string.keep else R.string.pay)
      }
    }"""
    app = shop(MAIN | {"Main.kt": code})
    (button,) = on_main(app, "pay_now")
    assert (button.text, button.other_labels) == ("Keep", ("Pay",))
    assert app.screens.title(app.screens.named("Main")) == "Orders"
    assert app.screens.having(text="pay") == app.screens.launchers()


ADAPTER = {
    "Goods.java": """class Goods extends BaseAdapter {
      Goods(List<Item> items) {}
      View getView(int at, View row, ViewGroup list) { return from.inflate(R.layout.row, list); }
    }"""
}


def test_rows_of_unknown_data_repeat_under_their_list(shop):
    body = "ListView list = findViewById(R.id.goods); list.setAdapter(new Goods(load()));"
    (name,) = on_main(shop(MAIN | ADAPTER | java(body)), "name")
    assert name.parent.repeats
    assert name.parent.parent.id == "goods"


def test_listed_rows_have_texts_and_positions(shop):
    body = """List<Item> items = new ArrayList<>();
      items.add(new Item(getString(R.string.cart)));
      if (isNew) items.add(new Item("Join")); else items.add(new Item("Leave"));
      items.add(new Item(getString(R.string.help)));
      ((ListView) findViewById(R.id.goods)).setAdapter(new Goods(items));"""
    names = on_main(shop(MAIN | ADAPTER | java(body)), "name")
    expected = [("Cart", 0), ("Join", 1), ("Leave", 1), ("Help", 2)]
    assert [(name.text, name.position) for name in names] == expected


def test_menu_items_go_to_the_toolbar_the_overflow_and_submenus(shop):
    menu = """<menu>
      <item android:id="@+id/pay" android:title="@string/pay" app:showAsAction="always"/>
      <item android:id="@+id/more" android:title="More">
        <menu><item android:id="@+id/keep" android:title="@string/keep"/></menu>
      </item>
    </menu>"""
    methods = """void onCreateOptionsMenu(Menu menu) {
        getMenuInflater().inflate(R.menu.main, menu);
        menu.add(R.string.help);
      }
      void onCreateContextMenu(ContextMenu menu) { menu.add(0, 1, 0, R.string.delete); }"""
    app = shop(MAIN | java("", methods) | {"menu/main": menu})
    screens, main = app.screens, app.screens.named("Main")
    assert on_main(app, "pay")
    (button,) = (widget for widget in screens.tree(main).walk() if widget.role is Role.OVERFLOW)
    overflow = screens.popup_of(button)
    more, added = find(screens, overflow, "title")
    assert (more.text, added.text, added.position) == ("More", "Help", 1)
    assert screens.having(text="Keep") == [screens.popup_of(more)]
    assert screens.having(text="Delete") == [screens.menu_of(main, "context")]


def test_a_drawer_filled_from_an_enum_is_a_screen_of_its_own(shop):
    layout = """<androidx.drawerlayout.widget.DrawerLayout>
      <FrameLayout/>
      <com.google.android.material.navigation.NavigationView android:layout_gravity="start"/>
    </androidx.drawerlayout.widget.DrawerLayout>"""
    section = """enum Section {
      ORDERS(R.string.orders), HELP(R.string.help);
      final int title;
      Section(int title) { this.title = title; }
    }"""
    body = """NavigationView side = findViewById(R.id.side);
      for (Section it : Section.values()) side.getMenu().add(0, it.ordinal(), 0, it.title);"""
    screens = shop(java(body) | {"layout/main": layout, "Section.java": section}).screens
    main = screens.named("Main")
    (button,) = (w for w in screens.tree(main).walk() if w.role is Role.DRAWER_BUTTON)
    drawer = screens.popup_of(button)
    assert drawer.kind is ScreenKind.DRAWER
    rows = find(screens, drawer, "design_menu_item_text")
    assert [(row.text, row.key) for row in rows] == [("Orders", "ORDERS"), ("Help", "HELP")]


def test_a_window_holds_fragments_and_leads_back_to_their_trees(shop):
    app = shop(MAIN | java("") | {"Offer.kt": "class Offer : Fragment(R.layout.row)"})
    screens, offer = app.screens, app.screens.of_class("org.shop.Offer")
    window = screens.window(screens.named("Main"), [offer])
    (name,) = (widget for widget in window.walk() if widget.id == "name")
    assert name.parent.parent.id == "container"
    assert screens.original(name) == (offer, *find(screens, offer, "name"))


def test_a_dead_layout_still_declares_its_ids(shop):
    screens = shop(MAIN | java("")).screens
    assert screens.is_used("layout/main")
    assert not screens.is_used("layout/row")
    assert screens.having(id="name") == []
    assert [widget.resource for widget in screens.unplaced(id="name")] == ["layout/row"]


def test_a_view_that_holds_itself_ends(shop):
    files = {
        "layout/main": "<org.shop.Card/>",
        "layout/card": '<merge><org.shop.Card/><Button android:id="@+id/buy"/></merge>',
        "Card.java": """class Card extends FrameLayout {
          Card(Context host) { inflate(host, R.layout.card, this); addView(new Card(host)); }
        }""",
    }
    app = shop(files | java(""))
    assert 1 <= len(on_main(app, "buy")) < 20
    assert app.screens.having(id="buy") == app.screens.launchers()


def test_a_setting_opens_its_dialog(shop):
    files = {
        "xml/settings": """<PreferenceScreen>
          <EditTextPreference android:key="nick" android:title="Nickname"/>
        </PreferenceScreen>""",
        "Options.kt": """class Options : PreferenceFragmentCompat() {
          fun onCreatePreferences() { addPreferencesFromResource(R.xml.settings) }
        }""",
    }
    screens = shop(files).screens
    options = screens.of_class("org.shop.Options")
    dialog = screens.popup_of(*find(screens, options, "title"))
    assert screens.title(dialog) == "Nickname"
    assert [widget.role for widget in find(screens, dialog, "edit")] == [Role.FIELD]


def test_tabs_take_their_titles_from_the_pager(shop):
    files = {
        "layout/main": "<LinearLayout><a.TabLayout/><a.ViewPager/></LinearLayout>",
        "Pages.kt": """class Pages : FragmentPagerAdapter() {
          override fun getPageTitle(at: Int) = when (at) { 0 -> "New" else -> "Used" }
        }""",
    }
    screens = shop(files | java("pager.setAdapter(new Pages());")).screens
    tabs = [w for w in screens.tree(screens.named("Main")).walk() if w.role is Role.TAB and w.text]
    assert [(tab.text, tab.position) for tab in tabs] == [("New", 0), ("Used", 1)]


@settings(derandomize=True, max_examples=25, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sets(st.integers(0, 4), max_size=2), min_size=5, max_size=5))
def test_a_screen_has_just_the_ids_that_its_includes_reach(shop, includes):
    names = ["main", "one", "two", "three", "four"]
    files = {
        f"layout/{name}": f'<FrameLayout android:id="@+id/in_{name}">'
        + "".join(f'<include layout="@layout/{names[other]}"/>' for other in sorted(others))
        + "</FrameLayout>"
        for name, others in zip(names, includes, strict=True)
    }
    reached = [0]
    for number in reached:
        reached += sorted(includes[number] - set(reached))
    screens = shop(files | java("")).screens
    for number, name in enumerate(names):
        assert bool(screens.having(id=f"in_{name}")) == (number in reached)
        assert screens.is_used(f"layout/{name}") == (number in reached)
