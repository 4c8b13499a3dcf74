"""The pieces that the tests' small apps have in common."""

ANDROID = 'xmlns:android="http://schemas.android.com/apk/res/android"'
NAMESPACES = f'{ANDROID} xmlns:app="http://schemas.android.com/apk/res-auto"'
LAUNCHER = """<intent-filter><action android:name="android.intent.action.MAIN"/>
    <category android:name="android.intent.category.LAUNCHER"/></intent-filter>"""


def app_with(widgets):
    """The files of an app whose one activity shows these widgets."""
    return {
        "app/AndroidManifest.xml": f"""
            <manifest {ANDROID} package="org.shop"><application>
              <activity android:name=".Cart">{LAUNCHER}</activity>
            </application></manifest>""",
        "app/res/layout/cart.xml": f"<LinearLayout {ANDROID}>{widgets}</LinearLayout>",
        "app/src/org/shop/Cart.java": """
            package org.shop;
            public class Cart extends android.app.Activity {
                public void onCreate(android.os.Bundle state) { setContentView(R.layout.cart); }
            }""",
    }
