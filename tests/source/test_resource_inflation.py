import pytest

from atg.catalog import part, widget_for
from atg.catalog.libraries import Libraries, Verdict
from atg.inflate import CustomView, Inflater, menus
from atg.model import HOLE, Place, Role
from atg.source.project import Project

NS = (
    'xmlns:a="http://schemas.android.com/apk/res/android" '
    'xmlns:app="http://schemas.android.com/apk/res-auto" '
    'xmlns:tools="http://schemas.android.com/tools"'
)


@pytest.fixture
def resources(write):
    def load(files):
        named = {f"res/{name}.xml": xml.replace(" NS", f" {NS}") for name, xml in files.items()}
        return Project.load(write(named | {"AndroidManifest.xml": "<manifest/>"})).resources

    return load


def values(body):
    return f"<resources>{body}</resources>"


def texts(tree):
    return [widget.text for widget in tree.walk() if widget.text not in (None, HOLE)]


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Don\\'t \n   go", "Don't go"),
        ('"  kept  "', "  kept  "),
        ("%1$d of %s, 5%%", f"{HOLE} of {HOLE}, 5%"),
        ("100% sure", "100% sure"),
        ("<b>Bold</b> <![CDATA[<i>move</i>]]>", "Bold move"),
        ("\\u00e9\\ud83d\\ude00", "\u00e9\U0001f600"),
        ("@android:string/cancel", "Cancel"),
        ("@string/a", HOLE),
    ],
)
def test_a_string_reads_as_the_user_sees_it(resources, written, shown):
    assert (
        resources({"values/s": values(f'<string name="a">{written}</string>')}).string("a") == shown
    )


def test_english_is_preferred_and_other_locales_lead_to_it(resources):
    found = resources(
        {
            "values/s": values('<string name="pay">Bezahlen</string>'),
            "values-en/s": values('<string name="pay">Pay now</string>'),
            "values-fr/s": values('<string name="pay">Régler</string>'),
            "layout/cart": '<Button NS a:id="@+id/go" a:text="@string/pay"/>',
        }
    )
    assert found.string("pay") == "Pay now"
    assert found.translations_of("RÉGLER") == found.translations_of("Bezahlen") == ["Pay now"]
    assert found.showing_text("PAY") == found.naming_id("go") == ["layout/cart"]
    assert found.showing_text("Button") == []


def test_ids_arrays_and_themes(resources):
    body = """<item type="id" name="row"/><string name="s">Small</string>
        <string-array name="sizes"><item>@string/s</item><item>Large</item></string-array>
        <style name="Base" parent="Theme.AppCompat.NoActionBar"/><style name="Base.Dark"/>
        <style name="Loop" parent="Loop"/>"""
    found = resources({"values/v": values(body), "layout/a": '<View NS a:id="@android:id/list"/>'})
    assert found.names("id") == ["row"]
    assert found.array("sizes") == ("Small", "Large")
    assert not found.has_action_bar("@style/Base.Dark")
    assert found.has_action_bar("@style/Loop")


def test_entities_cannot_exhaust_memory_or_read_files(resources, tmp_path):
    (tmp_path / "private").write_text("private")
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    found = resources(
        {
            "values/a": f'<!DOCTYPE r [<!ENTITY e0 "x">{levels}]>'
            + values('<string name="a">&e12;</string>'),
            "values/b": f'<!DOCTYPE r [<!ENTITY f SYSTEM "{tmp_path}/private">]>'
            + values('<string name="b">&f;</string>'),
            "values/c": '<!DOCTYPE r [<!ENTITY n "Shop">]>'
            + values('<string name="c">&n;</string>'),
        }
    )
    assert [found.string(name) for name in "abc"] == [None, None, "Shop"]


def test_a_layout_is_inflated_with_all_that_it_brings(resources):
    files = {
        "layout/main": """<layout NS><data/><LinearLayout>
            <include a:id="@+id/top" layout="@layout/bar"/><include layout="@layout/pair"/>
            <include layout="@layout/main"/><Space/>
            <x.TextInputLayout a:hint="PIN"><x.TextInputEditText a:id="@+id/pin"
              a:inputType="numberPassword"/></x.TextInputLayout>
            <x.RecyclerView tools:listitem="@layout/bar"/>
            </LinearLayout></layout>""",
        "layout-land/main": '<FrameLayout NS><Button a:id="@+id/wide"/></FrameLayout>',
        "layout/bar": '<x.ConstraintLayout NS a:id="@+id/bar"/>',
        "layout/pair": '<merge NS>\n<x.MaterialButton a:id="@+id/ok" a:text="OK"/></merge>',
    }
    tree = Inflater(resources(files)).layout("main")
    assert part(tree, "top").cls == "android.view.ViewGroup"
    ok, pin = part(tree, "ok"), part(tree, "pin")
    assert (ok.parent, ok.cls) == (tree, "android.widget.Button")
    assert ok.place == Place("res/layout/pair.xml", 2)
    assert (pin.role, pin.hint, pin.text, pin.is_password) == (Role.FIELD, "PIN", HOLE, True)
    assert part(tree, "bar").repeats
    assert part(tree, "wide").attributes["visibility"] == "gone"


def test_a_custom_view_takes_its_base_and_its_layout(resources):
    files = {
        "layout/a": "<org.shop.Card/>",
        "layout/card": '<merge NS><Button a:text="Buy"/></merge>',
    }
    tree = Inflater(resources(files), lambda tag: CustomView(["LinearLayout"], ["card"])).layout(
        "a"
    )
    assert (tree.cls, texts(tree)) == ("android.widget.LinearLayout", ["Buy"])


def test_includes_that_multiply_are_cut_short(resources):
    twice = "<LinearLayout>" + '<include layout="@layout/l{0}"/>' * 2 + "</LinearLayout>"
    tree = Inflater(resources({f"layout/l{n}": twice.format(n + 1) for n in range(300)})).layout(
        "l0"
    )
    assert len(list(tree.walk())) < 50_000


def test_a_menu_is_split_between_toolbar_and_overflow(resources):
    menu = """<menu NS>
        <item a:id="@+id/help" a:title="Help" a:orderInCategory="9"/>
        <item a:id="@+id/add" a:title="Add" a:icon="@drawable/plus" app:showAsAction="always"/>
        <group a:visible="false"><item a:title="Debug"/></group>
        <item a:id="@+id/sort" a:title="Sort"><menu><item a:title="By name"/></menu></item>
        </menu>"""
    items = Inflater(resources({"menu/main": menu})).menu("main")
    add, more = menus.action_bar(items).children
    assert (add.id, add.description, add.icon, more.role) == ("add", "Add", "plus", Role.OVERFLOW)
    titles = [w for w in menus.overflow_popup(items).walk() if w.id == "title"]
    assert [(w.text, w.key, w.position) for w in titles] == [
        ("Debug", None, None),
        ("Sort", "sort", 0),
        ("Help", "help", 1),
    ]
    assert texts(menus.drawer(items)) == ["Add", "Debug", "Sort", "By name", "Help"]


def test_preferences_become_rows(resources):
    screen = """<PreferenceScreen NS><PreferenceCategory a:title="Look">
        <SwitchPreferenceCompat a:key="dark" a:title="Dark" a:summary="At night"/>
        <Preference a:title="About"><intent a:targetClass="org.shop.About"/></Preference>
        </PreferenceCategory></PreferenceScreen>"""
    inflater = Inflater(resources({"xml/settings": screen, "xml/paths": "<paths/>"}))
    rows = inflater.preferences("settings")
    assert texts(rows) == ["Look", "Dark", "At night", "About"]
    assert part(rows, "switch_widget").key == "dark"
    assert rows.children[2].attributes["targetClass"] == "org.shop.About"
    assert inflater.preferences("paths") is None


def test_navigation_follows_actions_into_included_graphs(resources):
    files = {
        "navigation/main": """<navigation NS app:startDestination="@id/list">
            <fragment a:id="@+id/list" a:name="List">
            <action a:id="@+id/buy" app:destination="@id/pay"/>
            </fragment><include app:graph="@navigation/pay"/></navigation>""",
        "navigation/pay": """<navigation NS a:id="@+id/pay" app:startDestination="@id/card">
            <dialog a:id="@+id/card" a:name="Card"/><include app:graph="@navigation/main"/>
            </navigation>""",
    }
    graph = Inflater(resources(files)).navigation("main")
    assert (graph.start.cls, graph.target("buy").cls, graph.target("none")) == (
        "List",
        "Card",
        None,
    )


def test_stock_widgets_mean_something_without_a_tree():
    assert widget_for("android:id/button1").role is Role.CONFIRM
    assert widget_for("org.shop:id/search_src_text").role is Role.FIELD
    assert widget_for(description="Navigate up").role is Role.UP
    assert widget_for("com.android.packageinstaller:id/permission_deny_button").role is Role.CANCEL
    assert widget_for("org.shop:id/title").role is Role.MENU_ITEM
    assert widget_for("org.shop:id/button1") is None


@pytest.mark.parametrize(
    ("dependencies", "name", "verdict"),
    [
        (["com.google.android.material:material"], "search_src_text", Verdict.LIBRARY),
        (["androidx.appcompat:appcompat"], "snackbar_action", Verdict.NO_LIBRARY),
        (["com.squareup.okhttp3:okhttp"], "pay", Verdict.NO_LIBRARY),
        (["org.example:widgets"], "pay", Verdict.CANNOT_TELL),
    ],
)
def test_dependencies_tell_whose_an_id_is(dependencies, name, verdict):
    assert Libraries(dependencies, are_certain=True).of_id(name).verdict is verdict


def test_nothing_is_ruled_out_when_the_build_cannot_be_read():
    libraries = Libraries([], are_certain=False)
    assert libraries.of_id("md_title").verdict is Verdict.LIBRARY
    assert libraries.of_text("MORE OPTIONS").verdict is Verdict.LIBRARY
    assert libraries.of_text("Pay now").verdict is Verdict.CANNOT_TELL
