import pytest
from android import NAMESPACES

from atg.app import App


@pytest.fixture
def project(write):
    """Write the app `org.shop`. An activity is a name, or a whole element of the manifest."""

    def write_project(activities, files):
        declared = (a if "<" in a else f'<activity android:name=".{a}"/>' for a in activities)
        tree = {
            "AndroidManifest.xml": f'<manifest {NAMESPACES} package="org.shop"><application>'
            f"{''.join(declared)}</application></manifest>"
        }
        for name, text in files.items():
            if name.endswith(".xml"):
                tree[f"res/{name}"] = text.replace("NS", NAMESPACES, 1)
            else:
                end = ";" if name.endswith(".java") else ""
                tree[f"src/org/shop/{name}"] = f"package org.shop{end}\n{text}\n"
        return write(tree)

    return write_project


@pytest.fixture
def load(project):
    return lambda activities, files: App.load(project(activities, files))
