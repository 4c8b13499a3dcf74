import pytest

from atg.app import App

MANIFEST = """
<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="org.shop">
  <application>{}</application>
</manifest>
"""
NAMESPACES = (
    ' xmlns:android="http://schemas.android.com/apk/res/android"'
    ' xmlns:app="http://schemas.android.com/apk/res-auto">'
)


@pytest.fixture
def app_of(write):
    """An app from code files in the package org.shop and resources such as "layout/main"."""

    def build(files, cache=None):
        names = [name.partition(".")[0] for name in files if "Activity." in name]
        activities = "".join(f'<activity android:name=".{name}"/>' for name in names)
        laid_out = {"src/main/AndroidManifest.xml": MANIFEST.format(activities)}
        for name, text in files.items():
            if name.endswith((".java", ".kt")):
                package = "" if "package " in text else "package org.shop;"
                laid_out[f"src/main/java/org/shop/{name}"] = package + text
            else:
                laid_out[f"src/main/res/{name}.xml"] = text.strip().replace(">", NAMESPACES, 1)
        return App.load(write(laid_out), cache=cache)

    return build
