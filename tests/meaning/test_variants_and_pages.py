import json

import pytest
from android import app_with
from pytest_atg_intent.cli import main

from atg.app import App
from atg.errors import InputError

BUTTON = '<Button android:id="@+id/go"/>'
CART = """
    package org.shop;
    public class Cart extends android.app.Activity {{
        public void onCreate(android.os.Bundle state) {{ setContentView(R.layout.cart); {body} }}
    }}"""
TEST = """
    from appium import webdriver
    def test_1():
        driver = webdriver.Remote("http://localhost", {{"app": "{build}"}})
        driver.find_element("id", "go").click()
"""


@pytest.mark.parametrize(
    ("build", "flavour"),
    [
        ("out/shop-paid-debug.apk", "paid"),
        ("https://ci/shop-free.apk?k=1", "free"),
        ("a.apk", "free"),
    ],
)
def test_the_flavour_that_the_build_names_is_read(write, monkeypatch, capsys, build, flavour):
    base = app_with(BUTTON)
    cart = CART.format(body="findViewById(R.id.go).setOnClickListener(v -> finish());")
    files = {
        "app/src/main/AndroidManifest.xml": base["app/AndroidManifest.xml"],
        "app/src/main/res/layout/cart.xml": base["app/res/layout/cart.xml"],
        "app/src/free/java/org/shop/Cart.java": cart,
        "app/src/paid/java/org/shop/Cart.java": cart,
        "test_shop.py": TEST.format(build=build),
    }
    monkeypatch.chdir(write(files))
    assert main(["explain", "test_shop.py", "--app", "app", "--format", "json"]) == 0
    (step,) = json.loads(capsys.readouterr().out)["tests"][0]["steps"]
    assert step["handler"]["file"] == f"src/{flavour}/java/org/shop/Cart.java"


def test_a_flavour_that_is_chosen_too_late_is_refused(write):
    files = {**app_with(BUTTON), "app/src/paid/res/layout/cart.xml": "<View/>"}
    project = App.load(write(files) / "app").project
    assert "src/paid/res/layout/cart.xml" in project.source_files
    project.prefer(["debug"])  # it changes no order
    with pytest.raises(InputError, match="flavour"):
        project.prefer(["paid"])


def test_the_pages_that_an_enum_makes_belong_to_the_pager_alone(write):
    pages = ["Feed", "Saved", "History", "More"]
    constants = ",".join(
        f"{page.upper()} {{ Fragment newInstance() {{ return new {page}Fragment(); }} }}"
        for page in pages
    )
    sources = {
        "Cart": CART.format(body="pager.setAdapter(new TabPagerAdapter(this));"),
        "Tab": f"package org.shop; enum Tab {{ {constants}; abstract Fragment newInstance(); }}",
        "TabPagerAdapter": """package org.shop; class TabPagerAdapter extends FragmentStateAdapter {
            public Fragment createFragment(int at) { Tab tab = Tab.values()[at];
                return tab.newInstance(); } }""",
        "Help": """package org.shop; class Help extends android.app.Activity {
            public void onCreate(android.os.Bundle state) { log(Tab.FEED.ordinal()); } }""",
    }
    for page in pages:
        sources[f"{page}Fragment"] = f"package org.shop; class {page}Fragment extends Fragment {{}}"
    files = app_with("") | {f"app/src/org/shop/{name}.java": it for name, it in sources.items()}
    files["app/AndroidManifest.xml"] = files["app/AndroidManifest.xml"].replace(
        "</application>", '<activity android:name=".Help"/></application>'
    )
    app = App.load(write(files) / "app")
    cart = app.screens.named("org.shop.Cart")
    shown = app.graph.shown_with(cart)
    assert [screen.name for screen in shown] == [f"org.shop.{page}Fragment" for page in pages]
    assert app.graph.hosts(shown[0]) == [cart]
