"""Ways in which large projects are set up, and in which no launch used to be found."""

import json

import pytest
from android import ANDROID, LAUNCHER

APPLICATION = 'plugins { id("com.android.application") }\n'
NAMED = APPLICATION + 'android { namespace = "org.shop" }\n'


def manifest(first, more=""):
    activity = f'<activity android:name="{first}">{LAUNCHER}</activity>'
    return f"<manifest {ANDROID}><application>{activity}{more}</application></manifest>"


@pytest.mark.parametrize(
    ("script", "intent"),
    [
        ('plugins { id("shop.android.application") }', "Intent(this, Pay::class.java)"),
        (NAMED + "applyAndroidLibraryDefaults()", "Intent(this, Pay::class.java)"),
        (NAMED, "Pay::class.intent"),
    ],
    ids=["namespace from a plugin", "helper named after libraries", "extension property"],
)
def test_the_launch_is_found(write, cli, script, intent):
    folder = write(
        {
            "settings.gradle.kts": 'include(":phone", ":watch")',
            "watch/build.gradle.kts": NAMED,
            "watch/src/main/AndroidManifest.xml": manifest(".Face"),
            "phone/build.gradle.kts": script,
            "phone/src/main/AndroidManifest.xml": manifest(
                ".ui.Cart", '<activity android:name=".ui.Pay"/>'
            ),
            "phone/src/main/kotlin/Pay.kt": "package org.shop.ui\nclass Pay : Activity()",
            "phone/src/main/kotlin/Cart.kt": f"""
                package org.shop.ui
                val KClass<*>.intent: Intent get() = Intent(Shop.application, this.java)
                class Cart : Activity() {{
                    override fun onResume() {{ startActivity({intent}) }}
                }}""",
        }
    )
    graph = json.loads(cli("graph", "--app", folder, "--no-predict", "--format", "json").out)
    launches = [it for it in graph["activity_transitions"] if it["kind"] == "launch"]
    assert [(it["from"], it["to"]) for it in launches] == [("org.shop.ui.Cart", "org.shop.ui.Pay")]
