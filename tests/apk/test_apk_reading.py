import pytest

from atg.app import App
from atg.inflate import Inflater
from atg.model import HOLE, EffectKind


@pytest.fixture(scope="module")
def shop(shop_apk):
    return App.load(shop_apk)


def handler_of(app, screen, key):
    screens = [screen, *app.screens.popups(screen)]
    found = ((w, s) for s in screens for w in app.screens.tree(s).walk() if key in (w.id, w.key))
    return app.handlers.of(*next(found))


def opened(handler):
    return [e.screen for e in handler.effects if e.kind is EffectKind.OPEN]


@pytest.mark.parametrize(
    ("activity", "widget", "method", "target"),
    [
        pytest.param("Cart", "b1", "onCreate", "Checkout", id="desugared lambda"),
        pytest.param("Cart", "b2", "onClick", "Orders", id="chain of ifs"),
        pytest.param("Cart", "b4", "onCreate", "Help", id="lambdas merged by R8"),
        pytest.param("Cart", "m1", "onOptionsItemSelected", "Help", id="switch table"),
        pytest.param("Cart", "m2", "onOptionsItemSelected", "Orders", id="second case"),
        pytest.param("Checkout", "place_order", "onClick", "Orders", id="binding in second dex"),
    ],
)
def test_a_widget_leads_through_its_own_code(shop, activity, widget, method, target):
    handler = handler_of(shop, shop.screens.named(activity), widget)
    assert [screen.name for screen in opened(handler)] == [f"org.shop.{target}"]
    assert handler.place.cited == f"org.shop.{activity}.{method}"


def test_a_dialog_has_its_texts_and_its_anonymous_listener(shop):
    [dialog] = opened(handler_of(shop, shop.screens.named("Cart"), "b3"))
    assert {"Empty the cart?", "OK"} <= {it.text for it in shop.screens.tree(dialog).walk()}
    effects = handler_of(shop, dialog, "button1").effects
    assert (EffectKind.CLOSE, "finish") in [(it.kind, it.detail) for it in effects]


def test_a_message_that_a_catch_puts_together(shop):
    effects = handler_of(shop, shop.screens.named("Checkout"), "place_order").effects
    assert [it.detail for it in effects if it.kind is EffectKind.MESSAGE] == [f"No order: {HOLE}"]


def test_only_classes_that_the_app_wrote_are_read(shop):
    assert shop.project.code_files == ("org/shop/Cart.class", "org/shop/Checkout.class")
    assert shop.problems == []


def test_resources_read_as_in_source(shop):
    resources = shop.project.resources
    assert resources.string("odd") == '  It\'s 50% & "more"\n@once'
    assert resources.array("sizes") == ("Small", "Shop")
    assert resources.plural("items") == (f"{HOLE} item", f"{HOLE} items")
    assert resources.translations_of("Jetzt überweisen") == ["Pay now"]


def test_compiled_attributes_have_their_words_again(shop):
    inflater = Inflater(shop.project.resources)
    field = next(it for it in inflater.layout("cart").walk() if it.id == "e1")
    assert (field.is_password, field.place.cited) == (True, "res/layout/cart.xml:6")
    assert inflater.menu("cart")[0].show_as_action == "always"
    assert inflater.navigation("flow").target("onward").cls == "org.shop.Second"


def test_a_drawable_is_unpacked_when_asked_for(shop):
    [file] = shop.project.resources.files("drawable", "cross")
    assert "M2,2  L22,22 L20,22 Z" in shop.project.files.xml(file)[0].values()


def test_the_cache_goes_by_content(shop_apk, tmp_path):
    first = App.load(shop_apk, cache=tmp_path / "cache").project.code_files
    # An entry that is written again is a new file. One that is only used gets a new time.
    stored = {path: path.stat().st_ino for path in (tmp_path / "cache/apk").iterdir()}
    (tmp_path / "ränamed.apk").write_bytes(shop_apk.read_bytes())
    assert App.load(tmp_path / "ränamed.apk", cache=tmp_path / "cache").project.code_files == first
    assert {path: path.stat().st_ino for path in (tmp_path / "cache/apk").iterdir()} == stored


def test_a_real_apk(api_demos):
    app = App.load(api_demos)
    assert app.project.application_ids == ("io.appium.android.apis",)
    assert all(file.startswith("io/appium/") for file in app.project.code_files)
    forward = handler_of(app, app.screens.named("Forwarding"), "go")
    assert [screen.name for screen in opened(forward)] == [
        "io.appium.android.apis.app.ForwardTarget"
    ]
    assert "Custom Title" in {it.text for it in app.screens.tree(*app.screens.launchers()).walk()}
    assert app.problems == []
