"""How time and memory grow, on a generated app and suite at two sizes, one ten times the other."""

import sys
import tempfile
from pathlib import Path

from harness import Bench
from speed import Cost, measure

SCREENS = 100  # at the smaller size, which has 100,000 lines of Java and 500 tests
TESTS_PER_SCREEN = 5
HELPERS_PER_SCREEN = 4
ANDROID = 'xmlns:android="http://schemas.android.com/apk/res/android"'

LAYOUT = f"""<LinearLayout {ANDROID}>
    <TextView android:id="@+id/title" android:text="@string/title_{{n}}"/>
    <EditText android:id="@+id/name_{{n}}" android:hint="Name"/>
    <Button android:id="@+id/save_{{n}}" android:text="Save"/>
    <Button android:id="@+id/next_{{n}}" android:text="Next"/>
</LinearLayout>
"""
ACTIVITY = """package org.big.part{n};

import android.app.Activity;
import android.app.AlertDialog;
import android.content.Intent;
import android.os.Bundle;
import org.big.R;
import org.big.part{next}.Form{next}Activity;

public class Form{n}Activity extends Activity {{
    @Override
    protected void onCreate(Bundle state) {{
        super.onCreate(state);
        setContentView(R.layout.form_{n});
        findViewById(R.id.save_{n}).setOnClickListener(view -> confirm());
        findViewById(R.id.next_{n}).setOnClickListener(view -> {{
            startActivity(new Intent(this, Form{next}Activity.class));
        }});
    }}

    private void confirm() {{
        new AlertDialog.Builder(this).setMessage("Save the form?")
            .setPositiveButton("Yes", (dialog, which) -> new Store{n}x0().total0(which))
            .show();
    }}
}}
"""
METHOD = """
    public int total{m}(int limit) {{
        int sum = 0;
        for (int index = 0; index < limit; index++) {{
            if (index % 3 == 0) {{
                sum += String.valueOf(index + {m}).length();
            }}
        }}
        return sum;
    }}
"""
CONFTEST = """import pytest
from appium import webdriver


@pytest.fixture
def driver(request):
    capabilities = {"appPackage": "org.big", "appActivity": request.module.ACTIVITY}
    return webdriver.Remote("http://127.0.0.1:4723", capabilities)
"""
PAGE = """class Form{n}:
    NAME = ("id", "name_{n}")
    SAVE = ("id", "save_{n}")
    NEXT = ("xpath", "//*[@resource-id='org.big:id/next_{n}']")

    def __init__(self, driver):
        self.driver = driver

    def save(self, name):
        self.driver.find_element(*self.NAME).send_keys(name)
        self.driver.find_element(*self.SAVE).click()
        self.driver.find_element("id", "android:id/button1").click()

    def go_on(self):
        self.driver.find_element(*self.NEXT).click()
"""
TESTS = """from pages.form_{n} import Form{n}

ACTIVITY = ".part{n}.Form{n}Activity"
"""
TEST = """

def test_save_{t}(driver):
    form = Form{n}(driver)
    form.save("Name {t}")
    form.go_on()
    assert driver.find_element("id", "title").text == "Form {next}"
"""


def app_files(screens: int) -> dict[str, str]:
    activities = "".join(
        f'<activity android:name=".part{n}.Form{n}Activity" android:exported="true"/>\n'
        for n in range(screens)
    )
    titles = "".join(f'<string name="title_{n}">Form {n}</string>\n' for n in range(screens))
    files = {
        "AndroidManifest.xml": f'<manifest {ANDROID} package="org.big">'
        f"<application>\n{activities}</application></manifest>",
        "res/values/strings.xml": f"<resources>\n{titles}</resources>",
    }
    methods = "".join(METHOD.format(m=m) for m in range(24))
    for n in range(screens):
        folder = f"java/org/big/part{n}"
        files[f"res/layout/form_{n}.xml"] = LAYOUT.format(n=n)
        files[f"{folder}/Form{n}Activity.java"] = ACTIVITY.format(n=n, next=(n + 1) % screens)
        for name in (f"Store{n}x{h}" for h in range(HELPERS_PER_SCREEN)):
            header = f"package org.big.part{n};\n\nclass {name}"
            files[f"{folder}/{name}.java"] = f"{header} {{{methods}}}\n"
    return {f"app/src/main/{name}": text for name, text in files.items()}


def suite_files(screens: int) -> dict[str, str]:
    files = {"tests/conftest.py": CONFTEST, "pytest.ini": "[pytest]\n"}
    for n in range(screens):
        tests = (TEST.format(n=n, t=t, next=(n + 1) % screens) for t in range(TESTS_PER_SCREEN))
        files[f"tests/pages/form_{n}.py"] = PAGE.format(n=n)
        files[f"tests/test_form_{n}.py"] = TESTS.format(n=n) + "".join(tests)
    return files


def generate(folder: Path, screens: int) -> None:
    for name, text in (app_files(screens) | suite_files(screens)).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def first_runs(bench: Bench, screens: int) -> dict[str, Cost]:
    given = ["tests", "--app", "app"]
    pytest = [sys.executable, "-m", "pytest", "-p", "pytest_atg_intent.hooks"]
    commands = {
        "check": [*bench.tool, "check", *given],
        "explain": [*bench.tool, "explain", *given, "--format", "json"],
        "pytest": [*pytest, "--collect-only", "--atg-intent", "--atg-app", "app"],
        "annotate": [*bench.tool, "annotate", *given],
    }
    costs = {}
    with tempfile.TemporaryDirectory() as folder:
        generate(Path(folder), screens)
        for name in (name for name in commands if bench.only in name):
            with tempfile.TemporaryDirectory() as cache:
                cost = costs[name] = measure(commands[name], Path(folder), cache)
            tests = screens * TESTS_PER_SCREEN
            print(f"{name:9} {tests:5} tests {cost.seconds:6.2f}s {cost.megabytes:5.0f} MB")
    return costs


def run(bench: Bench) -> dict[str, float]:
    """The worst growth over the commands. In proportion, it is 10 at most."""
    small, large = first_runs(bench, SCREENS), first_runs(bench, SCREENS * 10)
    return {
        "time_growth": round(max(large[n].seconds / small[n].seconds for n in large), 1),
        "memory_growth": round(max(large[n].megabytes / small[n].megabytes for n in large), 1),
        "peak_megabytes": round(max(cost.megabytes for cost in large.values())),
    }
