"""`atg-intent affected`, and the check and the selection in real pytest runs."""

import json
import shutil
from pathlib import Path

import pytest
from android import ANDROID
from shops import CART, DRIVER, commit, edit, run_pytest

SOURCE = "app/src/org/shop"
ALL = {"test_coupon", "test_help"}
SHOP = {
    "app/build.gradle": "plugins { id 'com.android.application' }\ndependencies { }",
    "app/res/layout/help.xml": f"""
        <LinearLayout {ANDROID}>
          <TextView android:id="@+id/t1" android:text="@string/answer"/>
          <include layout="@layout/footer"/>
        </LinearLayout>""",
    "app/res/layout/footer.xml": f'<ImageView {ANDROID} android:src="@drawable/logo"/>',
    "app/res/drawable/logo.png": "Logo",
    "app/res/values/strings.xml": """
        <resources>
          <string name="answer">@string/wait</string>
          <string name="wait">Wait a day</string>
          <string name="sync">Syncing</string>
        </resources>""",
    f"{SOURCE}/Cart.java": """
        package org.shop;
        public class Cart extends android.app.Activity {
            public void onCreate(android.os.Bundle state) {
                setContentView(R.layout.cart);
                findViewById(R.id.b1).setOnClickListener(
                    view -> startActivity(new Intent(this, Help.class)));
            }
        }""",
    f"{SOURCE}/Help.java": """
        package org.shop;
        public class Help extends android.app.Activity {
            Answers answers;
            public void onCreate(android.os.Bundle state) { setContentView(R.layout.help); }
        }""",
    f"{SOURCE}/Answers.java": "package org.shop; interface Answers { }",
    f"{SOURCE}/Remote.java": "package org.shop; class Remote implements Answers { {delay();} }",
    f"{SOURCE}/Timing.kt": "package org.shop\nfun delay() = 1",
    f"{SOURCE}/Sync.java": "package org.shop; class Sync { int title = R.string.sync; }",
    "README.md": "Shop",
    "atg-recordings/notes.txt": "Monday",
    "tests/conftest.py": """
        import pytest
        from appium import webdriver

        @pytest.fixture
        def driver():
            return webdriver.Remote("http://localhost:4723")
    """,
    "tests/pages.py": 'COUPON = ("id", "e1")',
    "tests/test_coupon.py": """
        from pages import COUPON

        def test_coupon(driver):
            driver.find_element(*COUPON).send_keys("SALE")
    """,
    "tests/test_pay.py": """
        def test_help(driver):
            driver.find_element("id", "b1").click()
            assert driver.find_element("id", "t1").is_displayed()
    """,
}


@pytest.fixture(autouse=True)
def _two_screens(shop, write):
    write(SHOP)
    more = '<activity android:name=".Help"/><service android:name=".Sync"/></application>'
    edit("app/AndroidManifest.xml", "</application>", more)
    commit()


@pytest.fixture
def reasons(cli):
    def ask(*options):
        out = cli("affected", "--format", "json", *(options or ("--since", "HEAD"))).out
        return {test["name"]: test["reason"] for test in json.loads(out)["tests"]}

    return ask


@pytest.mark.parametrize(
    ("file", "old", "new", "selected", "reason"),
    [
        ("README.md", "Shop", "A shop", set(), ""),
        ("atg-recordings/notes.txt", "Monday", "Friday", set(), ""),
        (CART, "\n", "\r\n", set(), ""),
        ("app/res/values/strings.xml", "<resources>", "<resources><!-- a -->", set(), ""),
        ("app/res/layout/help.xml", "<include", "<View/><include", {"test_help"}, "line 3"),
        ("app/res/drawable/logo.png", "Logo", "New", {"test_help"}, "part of Help"),
        ("app/res/values/strings.xml", "a day", "a week", {"test_help"}, "@string/wait"),
        (f"{SOURCE}/Help.java", "answers", "found", {"test_help"}, "Help.java"),
        (f"{SOURCE}/Timing.kt", "1", "2", {"test_help"}, "Timing.kt"),
        (f"{SOURCE}/Cart.java", "view", "button", ALL, "Cart.java"),
        (f"{SOURCE}/Sync.java", "title", "name", ALL, "any screen"),
        ("app/res/values/strings.xml", "Syncing", "Busy", ALL, "any screen"),
        ("app/build.gradle", "{ }", "{ implementation 'a:b:1' }", ALL, "any screen"),
        ("app/AndroidManifest.xml", "<application", "<uses-sdk/><application", ALL, "any screen"),
        ("tests/pages.py", "e1", "e2", {"test_coupon"}, "it uses tests/pages.py"),
        ("tests/test_coupon.py", "SALE", "FREE", {"test_coupon"}, "its file changed"),
        ("tests/conftest.py", "4723", "4724", ALL, "conftest.py"),
    ],
)
def test_change_selects_the_tests_that_it_reaches(reasons, file, old, new, selected, reason):
    edit(file, old, new)
    found = reasons()
    assert found.keys() == selected
    assert all(reason in text for text in found.values())


@pytest.mark.parametrize(
    ("member", "use", "is_selected"),
    [
        ("static String openingHours() { return NINE; }", "Help.openingHours();", True),
        ("static void open(Context it) { log(NINE); }", "Help.open(this);", False),
    ],
)
@pytest.mark.parametrize("file", ["Help.java", "Hours.java"])
def test_a_screens_helper_reaches_its_callers(reasons, write, file, member, use, is_selected):
    write({f"{SOURCE}/Hours.java": "package org.shop; class Hours { String NINE; }"})
    edit(f"{SOURCE}/Help.java", "Answers answers;", f"Hours hours; {member}")
    edit(f"{SOURCE}/Cart.java", "R.layout.cart);", f"R.layout.cart); {use}")
    commit()
    edit(f"{SOURCE}/{file}", "NINE", "TEN")
    assert ("test_coupon" in reasons()) is is_selected


@pytest.mark.parametrize(
    ("mark", "selected"),
    [("", {"test_help"}), ("@Provides", ALL), ('@BindingAdapter("app:price")', ALL)],
)
def test_code_that_no_screen_names_may_still_serve_it(reasons, mark, selected):
    edit(f"{SOURCE}/Timing.kt", "fun delay", f"{mark}\nfun serve() = 2\nfun delay")
    edit(CART, 'android:hint="Coupon"', 'android:price="@{total}"')
    commit()
    edit(f"{SOURCE}/Timing.kt", "= 2", "= 3")
    assert set(reasons()) == selected


def test_added_and_deleted_sources_count_and_stray_reports_do_not(reasons, write):
    write({"junit.xml": "<testsuites/>", "tests/test_other.py": "def test_sum(): pass"})
    assert reasons() == {}
    write({"app/res/layout-land/help.xml": SHOP["app/res/layout/help.xml"]})
    assert reasons().keys() == {"test_help"}
    commit()
    Path(f"{SOURCE}/Timing.kt").unlink()
    assert reasons().keys() == {"test_help"}


def test_base_folder_and_the_count_left_out(cli, tmp_path_factory):
    old = shutil.copytree("app", tmp_path_factory.mktemp("old") / "app")
    edit(f"{SOURCE}/Help.java", "answers", "found")
    selected, totals = cli("affected", "--base", old).out.splitlines()
    assert selected.startswith(f"tests/test_pay.py::test_help: {SOURCE}/Help.java changed")
    assert totals == "Selected 1 of 2 tests and left out 1."


def test_of_a_switch_between_fragments_only_the_default_and_those_met_count(reasons, write):
    fragment = """
        package org.shop;
        public class {0} extends androidx.fragment.app.Fragment {{
            public {0}() {{ super(R.layout.{1}); }}
        }}"""
    host = """
        package org.shop;
        public class Help extends androidx.appcompat.app.AppCompatActivity {
            public void onCreate(android.os.Bundle state) {
                setContentView(R.layout.footer);
                switch (getIntent().getIntExtra("page", 0)) {
                    case 1: show(new Terms()); break;
                    default: show(new Faq());
                }
            }
            void show(Fragment page) {
                getSupportFragmentManager().beginTransaction().replace(R.id.page, page).commit();
            }
        }"""
    pages = {"Faq": "help", "Terms": "footer"}
    write({f"{SOURCE}/{name}.java": fragment.format(name, it) for name, it in pages.items()})
    write({f"{SOURCE}/Help.java": host})
    commit()
    edit(f"{SOURCE}/Terms.java", "public class", "class")
    assert reasons() == {}
    edit(f"{SOURCE}/Faq.java", "public class", "class")
    assert reasons().keys() == {"test_help"}


def test_doubt_selects(reasons, write):
    unknown = 'def test_lost(driver):\n    driver.find_element("id", pick()).click()'
    write({"tests/test_lost.py": unknown, "tests/test_broken.py": "def test_("})
    commit()
    assert reasons() == {None: "the file could not be read"}
    edit(f"{SOURCE}/Help.java", "answers", "found")
    assert reasons().keys() == {None, "test_help", "test_lost"}


def test_tests_that_share_a_session_go_together(reasons):
    edit("tests/conftest.py", "fixture", 'fixture(scope="module")')
    first = 'def test_first(driver):\n    driver.find_element("id", "e1").clear()\n\ndef test_help'
    edit("tests/test_pay.py", "def test_help", first)
    commit()
    edit(f"{SOURCE}/Help.java", "answers", "found")
    assert "share a session with test_help" in reasons()["test_first"]


@pytest.mark.parametrize("options", [[], ["--collect-only"], ["-n", "2"]])
def test_pytest_shows_the_same_findings_and_fails(cli, write, options):
    write({"tests/conftest.py": DRIVER})
    edit(CART, "@+id/e1", "@+id/e3")
    done = run_pytest("--atg-intent", *options)
    assert done.returncode == 1, done.stdout + done.stderr
    assert done.stdout.count(cli("check").out) == 1


def test_pytest_heeds_the_selection_and_the_baseline(cli, write):
    write({"tests/conftest.py": DRIVER})
    edit(
        "tests/test_pay.py",
        "def",
        SHOP["tests/test_coupon.py"].replace("\n        ", "\n") + "\ndef",
    )
    edit(CART, "@+id/e1", "@+id/e3")
    assert run_pytest("--atg-intent", "-k", "help").returncode == 0
    write({"atg-intent.toml": 'baseline = "known.json"'})
    cli("check", "--update-baseline")
    done = run_pytest("--atg-intent")
    assert (done.returncode, "2 in the baseline" in done.stdout) == (0, True)


@pytest.mark.parametrize("workers", [[], ["-n", "2"]])
def test_pytest_runs_the_affected_tests_and_the_unread(write, workers):
    fixture = DRIVER.replace("return Mock()", "return webdriver.Remote()")
    mocked = f"{fixture}\n    from appium import webdriver\n    vars(webdriver).update(Remote=Mock)"
    write({"tests/conftest.py": mocked, "tests/test_sum.py": "def test_sum(): pass"})
    commit()
    edit("app/res/drawable/logo.png", "Logo", "New")
    done = run_pytest("--atg-since", "HEAD", *workers)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "test_help: app/res/drawable/logo.png changed" in done.stdout
    assert "Selected 2 of 3 tests and left out 1." in done.stdout
    assert "2 passed" in done.stdout
    assert run_pytest("--atg-since", "HEAD", "tests/test_coupon.py", *workers).returncode == 0


@pytest.mark.parametrize(
    ("option", "cause"), [("--atg-since=nowhere", "no commit"), ("--atg-intent", "unknown rule")]
)
def test_pytest_with_a_bad_ref_or_setting_is_a_usage_error(write, option, cause):
    write({"atg-intent.toml": 'rules.stale = "off"'})
    done = run_pytest(option, "-n", "2")
    assert done.returncode == pytest.ExitCode.USAGE_ERROR
    assert cause in done.stderr
