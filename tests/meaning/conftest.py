import json
import textwrap

import pytest
from android import ANDROID
from pytest_atg_intent.cli import main

MAIN = "app/src/main"


def _layout(*views):
    return f"<LinearLayout {ANDROID}>{''.join(views)}</LinearLayout>"


def _view(tag, name, **attributes):
    extra = "".join(f' android:{key}="{value}"' for key, value in attributes.items())
    return f'<{tag} android:id="@+id/{name}"{extra}/>'


def _activity(name, layout, body=""):
    return f"""
        package org.shop;
        public class {name} extends android.app.Activity {{
            protected void onCreate(android.os.Bundle state) {{
                setContentView(R.layout.{layout});
                {body}
            }}
        }}
    """


def _opens(widget, target):
    return (
        f"findViewById(R.id.{widget}).setOnClickListener("
        f"v -> startActivity(new Intent(this, {target}.class)));"
    )


SHOP = {
    f"{MAIN}/AndroidManifest.xml": f"""
        <manifest {ANDROID} package="org.shop"><application>
          <activity android:name=".LoginActivity"><intent-filter>
            <action android:name="android.intent.action.MAIN"/>
            <category android:name="android.intent.category.LAUNCHER"/>
          </intent-filter></activity>
          <activity android:name=".CatalogActivity"/>
          <activity android:name=".CartActivity" android:label="Cart"/>
          <activity android:name=".AddressActivity"/>
        </application></manifest>
    """,
    f"{MAIN}/res/values/strings.xml": '<resources><string name="go">Sign in</string></resources>',
    f"{MAIN}/res/values-de/texts.xml": '<resources><string name="go">Anmelden</string></resources>',
    f"{MAIN}/res/layout/login.xml": _layout(
        _view("EditText", "et1", hint="Username"),
        _view("EditText", "et2", hint="Your code word", inputType="textPassword"),
        _view("Button", "next", text="@string/go"),
    ),
    f"{MAIN}/res/layout/catalog.xml": _layout(
        _view("EditText", "search_field"),
        _view("ImageButton", "ib1"),
        _view("TextView", "greeting"),
        _view("ImageView", "badgeImageCentered"),
        _view("LinearLayout", "parentPanel"),
        _view("TextView", "location"),
        _view("Switch", "switch_sync"),
        _view("Button", "b3", text="New \u2192 Old"),
    ),
    f"{MAIN}/res/layout/cart.xml": _layout(
        _view("TextView", "cart_total"),
        _view("Button", "next", text="Place order"),
        _view("Button", "b2", text="Remove all items"),
    ),
    f"{MAIN}/res/layout/address.xml": _layout(_view("EditText", "city", hint="New York")),
    f"{MAIN}/java/org/shop/LoginActivity.java": _activity(
        "LoginActivity", "login", _opens("next", "CatalogActivity")
    ),
    f"{MAIN}/java/org/shop/CatalogActivity.java": _activity(
        "CatalogActivity", "catalog", _opens("ib1", "CartActivity")
    ),
    f"{MAIN}/java/org/shop/CartActivity.java": _activity(
        "CartActivity",
        "cart",
        _opens("next", "AddressActivity")
        + """
                findViewById(R.id.b2).setOnClickListener(v -> new AlertDialog.Builder(this)
                    .setPositiveButton("OK", (d, w) -> cart.clear())
                    .setNegativeButton("Cancel", null).show());""",
    ),
    f"{MAIN}/java/org/shop/AddressActivity.java": _activity("AddressActivity", "address"),
}
HELPERS = """
def tap(driver, name):
    driver.find_element("id", name).click()
def fill(driver, name, text):
    driver.find_element("id", name).send_keys(text)
"""


@pytest.fixture
def explained(write, monkeypatch, capsys):
    """Explain one test of a small shop, given its body, and return its JSON."""

    def explain(body, name="test_1", more="", positive="OK"):
        steps = textwrap.indent(textwrap.dedent(body).strip(), "    ")
        source = f"{HELPERS}{textwrap.dedent(more)}\ndef {name}(driver):\n{steps}\n"
        shop = {file: text.replace('"OK"', f'"{positive}"') for file, text in SHOP.items()}
        monkeypatch.chdir(write({**shop, "test_shop.py": source}))
        assert main(["explain", "test_shop.py", "--app", ".", "--format", "json"]) == 0
        return json.loads(capsys.readouterr().out)["tests"][-1]

    return explain
