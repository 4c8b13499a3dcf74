import textwrap
from pathlib import Path

import pytest

from atg.app import App
from intention.check import check
from intention.explain import explain

MAIN = "app/src/main"
XMLNS = (
    'xmlns:android="http://schemas.android.com/apk/res/android" '
    'xmlns:app="http://schemas.android.com/apk/res-auto"'
)
SHOP = {
    "app/build.gradle": """
        apply plugin: 'com.android.application'
        android {
            defaultConfig { applicationId "org.shop" }
            buildTypes { debug { applicationIdSuffix ".debug" } }
        }
        dependencies { implementation 'androidx.appcompat:appcompat:1.6.1' }
    """,
    f"{MAIN}/AndroidManifest.xml": f"""
        <manifest {XMLNS} package="org.shop"><application>
          <activity android:name=".Main" android:label="Sign in"><intent-filter>
            <action android:name="android.intent.action.MAIN"/>
            <category android:name="android.intent.category.LAUNCHER"/>
          </intent-filter></activity>
          <activity android:name=".Cart" android:exported="true"/>
          <activity android:name=".Checkout" android:label="Checkout"/>
        </application></manifest>
    """,
    f"{MAIN}/res/values/strings.xml": """
        <resources><string name="go">Sign in</string><string name="pay">Pay now</string></resources>
    """,
    f"{MAIN}/res/values-de/strings.xml": """
        <resources><string name="go">Anmelden</string></resources>
    """,
    f"{MAIN}/res/values/ids.xml": '<resources><item type="id" name="badge"/></resources>',
    f"{MAIN}/res/layout/main.xml": f"""
        <LinearLayout {XMLNS}>
          <EditText android:id="@+id/user" android:hint="Username"/>
          <TextView android:id="@android:id/text1" android:text="Welcome"/>
          <Button android:id="@+id/sign_in" android:text="@string/go"/>
          <Button android:id="@+id/reset" android:text="Start over"/>
          <Button android:id="@+id/mystery" android:text="Surprise me"/>
        </LinearLayout>
    """,
    f"{MAIN}/res/layout/cart.xml": f"""
        <LinearLayout {XMLNS}>
          <TextView android:id="@+id/total"/>
          <Button android:id="@+id/checkout" android:text="Go to checkout"/>
        </LinearLayout>
    """,
    f"{MAIN}/res/layout/checkout.xml": f"""
        <LinearLayout {XMLNS}>
          <Button android:id="@+id/pay" android:text="@string/pay"/>
        </LinearLayout>
    """,
    f"{MAIN}/res/layout/old_cart.xml": f"""
        <LinearLayout {XMLNS}><Button android:id="@+id/coupon"/></LinearLayout>
    """,
    f"{MAIN}/res/menu/main.xml": f"""
        <menu {XMLNS}>
          <item android:id="@+id/sync" android:title="Sync"
                android:icon="@drawable/s" app:showAsAction="always"/>
          <item android:id="@+id/terms" android:title="Terms of sale"/>
          <item android:id="@+id/imprint" android:title="Imprint"/>
        </menu>
    """,
    f"{MAIN}/java/org/shop/Main.java": """
        package org.shop;
        public class Main extends androidx.appcompat.app.AppCompatActivity {
            protected void onCreate(android.os.Bundle state) {
                setContentView(R.layout.main);
                findViewById(R.id.sign_in).setOnClickListener(
                    v -> startActivity(new Intent(this, Cart.class)));
                findViewById(R.id.reset).setOnClickListener(v -> form.wipe());
                // more
            }
            public boolean onCreateOptionsMenu(Menu menu) {
                getMenuInflater().inflate(R.menu.main, menu);
                return true;
            }
        }
    """,
    f"{MAIN}/java/org/shop/Cart.java": """
        package org.shop;
        public class Cart extends androidx.appcompat.app.AppCompatActivity {
            protected void onCreate(android.os.Bundle state) {
                setContentView(R.layout.cart);
                findViewById(R.id.checkout).setOnClickListener(
                    v -> startActivity(new Intent(this, Checkout.class)));
            }
        }
    """,
    f"{MAIN}/java/org/shop/Checkout.java": """
        package org.shop;
        public class Checkout extends androidx.appcompat.app.AppCompatActivity {
            protected void onCreate(android.os.Bundle state) { setContentView(R.layout.checkout); }
        }
    """,
}
SUITE = """
import pytest
from appium import webdriver
from appium.options.android import UiAutomator2Options

@pytest.fixture
def driver():
    options = UiAutomator2Options().load_capabilities({capabilities!r})
    return webdriver.Remote("http://127.0.0.1:4723", options=options)

def tap(driver, selector, by="id"):
    driver.find_element(by, selector).click()

def tap_text(driver, text):
    tap(driver, f'new UiSelector().text("{{text}}")', "-android uiautomator")

def test_1(driver):
{body}
"""


def _edited(edits):
    """The shop, with each text replaced wherever it occurs."""
    files = dict(SHOP)
    for old, new in (edits or {}).items():
        assert any(old in text for text in files.values()), old
        files = {name: text.replace(old, new) for name, text in files.items()}
    return files


@pytest.fixture
def checked(write, monkeypatch):
    """The findings for one test of a small shop. `base` holds the edits of an earlier version."""

    def run(body, *, edits=None, base=None, files=None, path="suite", app="new", **capabilities):
        steps = textwrap.indent(textwrap.dedent(body).strip(), "    ")
        capabilities = {"appPackage": "org.shop", **capabilities}
        tree = {"suite/test_shop.py": SUITE.format(capabilities=capabilities, body=steps)}
        tree |= {f"new/{name}": text for name, text in _edited(edits).items()}
        tree |= {f"old/{name}": text for name, text in _edited(base).items()}
        monkeypatch.chdir(write(tree | (files or {})))
        app = App.load(Path(app))
        old = None if base is None else App.load(Path("old"))
        return check(explain([Path(path)], app), app, base=old)

    return run


@pytest.fixture
def alarms(checked):
    """The errors and warnings, each as one line."""

    def run(body, **options):
        findings = checked(body, **options)
        return [
            f"{it.severity} {it.rule}: {it.message}" for it in findings if it.severity != "note"
        ]

    return run
