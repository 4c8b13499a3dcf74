import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from atg.app import App
from atg.model import TransitionKind

START = "startActivity(new Intent(this, Cart.class));"


def short(screen):
    return screen.name.removeprefix("org.shop.")


def edges(app, kind=TransitionKind.LAUNCH):
    found = app.graph.activity_transitions()
    return {f"{short(it.source)}>{short(it.target)}" for it in found if it.kind is kind}


def activity(name, on_create="", members="", base="Activity"):
    code = f"""public class {name} extends {base} {{
  protected void onCreate(Bundle state) {{ {on_create}
  }}
  {members}
}}"""
    return {f"{name}.java": code}


@pytest.mark.parametrize(
    "code",
    [
        START,
        'startActivity(new Intent().setClassName(this, "org.shop.Cart"));',
        'startActivity(new Intent().setClassName(this, "org.shop.Basket"));',
        "startActivity(new Intent().setComponent(new ComponentName(this, Cart.class)));",
        "startActivity(Cart.intentOf(this));",
        "Cart.open(this);",
        "Class<?>[] all = {Cart.class}; startActivity(new Intent(this, all[n]));",
        'startActivity(new Intent("org.shop.PAY"));',
        'startActivity(new Intent(Intent.ACTION_VIEW, Uri.parse("shop://cart/1")));',
        "launcher.launch(new Intent(this, Cart.class));",
        "startActivities(new Intent[] {new Intent(this, Cart.class)});",
        "addPreferencesFromResource(R.xml.settings);",
    ],
)
def test_ways_to_start_an_activity(load, code):
    declared = """<activity android:name=".Cart">
      <intent-filter><action android:name="org.shop.PAY"/></intent-filter>
      <intent-filter><action android:name="android.intent.action.VIEW"/>
        <data android:scheme="shop" android:host="cart"/></intent-filter></activity>
      <activity-alias android:name=".Basket" android:targetActivity=".Cart"/>"""
    factories = """static Intent intentOf(Context c) { return new Intent(c, Cart.class); }
      static void open(Context c) { c.startActivity(intentOf(c)); }"""
    preferences = """<PreferenceScreen NS><Preference android:title="Cart">
      <intent android:targetClass="org.shop.Cart"/></Preference></PreferenceScreen>"""
    files = activity("Home", code) | activity("Cart", members=factories)
    app = load(["Home", declared], files | {"xml/settings.xml": preferences})
    assert edges(app) == {"Home>Cart"}


@pytest.mark.parametrize(
    "code",
    [
        "PendingIntent.getActivity(this, 0, new Intent(this, Cart.class), 0);",
        "Log.d(Cart.class.getName(), text);",
        "boolean same = other instanceof Cart;",
        "startService(new Intent(this, Sync.class));",
    ],
)
def test_mentions_that_open_nothing(load, code):
    service = f"public class Sync extends Service {{ @Override void onCreate() {{ {START} }} }}"
    app = load(["Home", "Cart"], activity("Home", code) | activity("Cart") | {"Sync.java": service})
    assert edges(app) == set()


def test_a_shared_helper_joins_only_each_caller_to_its_own_target(load):
    helper = """class Go {
      static void to(Context c, Class<?> target) { c.startActivity(new Intent(c, target)); } }"""
    files = activity("A", "Go.to(this, C.class);") | activity("B", "Go.to(this, D.class);")
    assert edges(load("ABCD", files | {"Go.java": helper})) == {"A>C", "B>D"}


def test_a_base_class_launches_for_the_subclasses_that_run_that_code(load):
    base = f"""abstract class Base extends Activity {{
      @Override protected void onResume() {{ startActivity(new Intent(this, next())); }}
      abstract Class<?> next();
      void checkOut() {{ {START} }}
    }}"""
    files = {"Base.java": base}
    files |= activity("A", "checkOut();", "Class<?> next() { return C.class; }", "Base")
    files |= activity("B", "", "Class<?> next() { return D.class; }", "Base")
    assert edges(load([*"ABCD", "Cart"], files)) == {"A>Cart", "A>C", "B>D"}


def test_an_adapter_in_a_fragment_launches_for_each_host(load):
    files = {
        "Rows.kt": """class Rows : RecyclerView.Adapter<Holder>() {
            override fun onBindViewHolder(holder: Holder, position: Int) {
                holder.itemView.setOnClickListener { it.context.startActivity<Cart>() }
            }
        }""",
        "Items.kt": """class Items : Fragment() {
            override fun onViewCreated(view: View, state: Bundle?) {
                list.adapter = Rows()
            }
        }""",
        "layout/b.xml": '<FrameLayout NS><fragment android:name="org.shop.Items"/></FrameLayout>',
    }
    files |= activity("A", "transaction.add(R.id.box, new Items());") | activity("C")
    files |= activity("B", "setContentView(R.layout.b);") | activity("Cart")
    app = load([*"ABC", "Cart"], files)
    items = app.screens.of_class("org.shop.Items")
    assert edges(app) == {"A>Cart", "B>Cart"}
    assert [short(host) for host in app.graph.hosts(items)] == ["A", "B"]
    assert [app.graph.shown_with(app.screens.named(name)) for name in "ABC"] == [[items]] * 2 + [[]]
    ways = app.graph.into(app.screens.named("Cart"))
    assert [(it.source, it.is_automatic) for it in ways] == [(items, False)]


def test_back_skips_an_activity_that_finished_and_up_is_a_return(load):
    up = """@Override public boolean onOptionsItemSelected(MenuItem item) {
      if (item.getItemId() == android.R.id.home) startActivity(new Intent(this, Help.class));
      return true; }"""
    files = activity("Home", "startActivity(new Intent(this, Login.class));")
    files |= activity("Login", START + "finish();") | activity("Cart", members=up)
    child = '<activity android:name=".Help" android:parentActivityName=".Home"/>'
    app = load(["Home", "Login", "Cart", child], files)
    assert edges(app) == {"Home>Login", "Login>Cart"}
    returns = {"Login>Home", "Cart>Home", "Cart>Help", "Help>Home"}
    assert edges(app, TransitionKind.RETURN) == returns


def test_navigation_graph_with_safe_args(load):
    files = activity("Home", "setContentView(R.layout.home);") | {
        "layout/home.xml": '<fragment NS app:navGraph="@navigation/main"/>',
        "navigation/main.xml": """<navigation NS app:startDestination="@id/items">
          <fragment android:id="@+id/items" android:name="org.shop.Items">
            <action android:id="@+id/action_items_to_item" app:destination="@id/item"/></fragment>
          <fragment android:id="@+id/item" android:name="org.shop.Item"/></navigation>""",
        "Items.kt": """class Items : Fragment() {
            override fun onResume() {
                row.setOnClickListener { nav.navigate(ItemsDirections.actionItemsToItem(1)) }
            }
        }
        class Item : Fragment()""",
    }
    app = load(["Home"], files)
    home, item = app.screens.named("Home"), app.screens.of_class("org.shop.Item")
    assert [short(it) for it in app.graph.shown_with(home)] == ["Items"]
    assert [(short(it.source), it.place.line) for it in app.graph.into(item)] == [("Items", 4)]
    assert app.graph.hosts(item) == [home]


@pytest.mark.parametrize(
    ("declared", "given"),
    [('("item/{id}")', '"item/$id"'), ("<ItemRoute>", "ItemRoute(id)")],
)
def test_compose_routes(load, declared, given):
    code = f"""
    class Home : ComponentActivity() {{
        override fun onCreate(state: Bundle?) {{
            setContent {{ Shop() }}
        }}
    }}
    class ItemRoute(val id: Int)
    @Composable fun Shop() {{
        NavHost(nav, startDestination = "items") {{
            composable("items") {{ ItemsScreen(onOpen = {{ id -> nav.navigate({given}) }}) }}
            composable{declared} {{ ItemScreen() }}
        }}
    }}
    @Composable fun ItemsScreen(onOpen: (Int) -> Unit) {{
        Button(onClick = {{ onOpen(1) }}) {{ Text("Open") }}
    }}
    @Composable fun ItemScreen() {{ }}
    """
    app = load(["Home"], {"Home.kt": code})
    found = {
        (short(it.source), short(it.target), it.kind, it.is_automatic)
        for it in app.graph.transitions()
    }
    assert found == {
        ("Home", "ItemsScreen", "launch", True),
        ("ItemsScreen", "ItemScreen", "launch", False),
        ("ItemScreen", "ItemsScreen", "return", False),
    }


def test_a_list_of_the_activities_in_a_category_opens_each(load):
    listed = """<activity android:name=".Cart"><intent-filter>
      <action android:name="android.intent.action.MAIN"/>
      <category android:name="org.shop.LISTED"/></intent-filter></activity>"""
    query = 'pm.queryIntentActivities(new Intent().addCategory("org.shop.LISTED"), 0);'
    app = load(["Home", listed], activity("Home", query) | activity("Cart"))
    assert edges(app) == {"Home>Cart"}


def test_one_screens_ways_in_need_no_other_files(load):
    others = {f"Other{n}.java": f"class Other{n} {{ }}" for n in range(5)}
    app = load(["Home", "Cart"], activity("Home", START) | activity("Cart") | others)
    parsed = []
    facts = app.code.sources.facts
    app.code.sources.facts = lambda file: parsed.append(file) or facts(file)
    assert len(app.graph.into(app.screens.named("Cart"))) == 1
    assert {Path(file).stem for file in parsed} == {"Home", "Cart"}


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.sets(st.tuples(st.sampled_from("ABCD"), st.sampled_from("ABCD"), st.booleans())))
def test_any_set_of_launches_is_found_exactly(launches):
    ways = {False: "startActivity(new Intent(this, {}.class));", True: "Go.to(this, {}.class);"}
    declared = "".join(f'<activity android:name=".{name}"/>' for name in "ABCD")
    files = {
        "Go.java": "class Go { static void to(Context c, Class t) {"
        " c.startActivity(new Intent(c, t)); } }"
    }
    for name in "ABCD":
        own = (
            ways[way].format(target) for source, target, way in sorted(launches) if source == name
        )
        files |= activity(name, "\n".join(own))
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        (root / "src").mkdir()
        (root / "AndroidManifest.xml").write_text(
            '<manifest xmlns:android="http://schemas.android.com/apk/res/android"'
            f' package="org.shop"><application>{declared}</application></manifest>'
        )
        for name, code in files.items():
            (root / "src" / name).write_text(f"package org.shop;\n{code}")
        found = edges(App.load(root))
    assert found == {f"{source}>{target}" for source, target, _ in launches if source != target}
