import textwrap

import pytest
from android import NAMESPACES

from atg.app import App

MANIFEST = f"""
<manifest {NAMESPACES} package="org.shop">
  <application android:label="Shop">
    <activity android:name=".Main">
      <intent-filter>
        <action android:name="android.intent.action.MAIN"/>
        <category android:name="android.intent.category.LAUNCHER"/>
      </intent-filter>
    </activity>
    <activity android:name=".Cart" android:label="@string/cart" android:parentActivityName=".Main"/>
    <activity-alias android:name=".Basket" android:targetActivity=".Cart"/>
  </application>
</manifest>
"""
WORDS = ("cart", "delete", "keep", "help", "orders", "rename", "pay")
STRINGS = "".join(f'<string name="{word}">{word.title()}</string>' for word in WORDS)


@pytest.fixture
def shop(write):
    """Load an app of these code files and resources, such as "Main.kt" and "layout/main"."""

    def load(files):
        laid_out = {
            "AndroidManifest.xml": MANIFEST,
            "res/values/strings.xml": f"<resources>{STRINGS}</resources>",
        }
        for name, text in files.items():
            text = textwrap.dedent(text).strip()
            if "/" in name:
                tag_end = min(text.find(end) for end in " >/" if end in text)
                laid_out[f"res/{name}.xml"] = f"{text[:tag_end]} {NAMESPACES}{text[tag_end:]}"
            else:
                laid_out[f"java/org/shop/{name}"] = f"package org.shop;\n{text}\n"
        return App.load(write({f"app/src/main/{name}": text for name, text in laid_out.items()}))

    return load
