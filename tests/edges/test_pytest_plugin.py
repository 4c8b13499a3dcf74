"""Real pytest runs with the plugin."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
from shops import DRIVER, commit, edit, run_pytest

SUITE = {
    "tests/conftest.py": DRIVER,
    "tests/base.py": """
        class Base:
            def test_inherited(self, driver):
                driver.find_element("id", "b1").click()
    """,
    "tests/test_cart.py": """
        import pytest
        from base import Base

        class TestPay(Base):
            @pytest.mark.parametrize("n", [1, 2])
            def test_1(self, driver, n):
                driver.find_element("id", "b1").click()

        class TestCoupon:
            def test_1(self, driver):
                driver.find_element("id", "e1").send_keys("SALE")

        def test_arithmetic():
            assert 1 + 1 == 2
    """,
}


def junit_intentions():
    return {
        f"{case.get('classname').rpartition('.')[2]}.{case.get('name')}": found.get("value").lower()
        for case in ElementTree.parse("junit.xml").iter("testcase")
        for found in case.iterfind("properties/property[@name='atg-intent']")
    }


@pytest.mark.parametrize("workers", [[], ["-n", "2"]])
def test_intentions_reach_the_summary_junit_and_the_files(shop, write, workers):
    write(SUITE)
    done = run_pytest("--atg-intent", "tests", "--atg-annotate", "--junitxml=junit.xml", *workers)
    assert done.returncode == 0, done.stdout + done.stderr
    intentions = junit_intentions()
    assert "coupon" in intentions["TestCoupon.test_1"]
    for name in ("test_1[1]", "test_1[2]", "test_inherited"):
        assert "pay" in intentions[f"TestPay.{name}"]
    assert done.stdout.count("= atg-intent =") == 1
    assert "Explained 5 of 6 tests.\nAnnotated 3 files.\n" in done.stdout
    assert Path("tests/test_cart.py").read_text().count("# atg-intent:") == 4


def test_example_is_explained_with_no_device(example):
    done = run_pytest("python-suite", "--atg-intent", "--collect-only", "-v", "-k", "not settings")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "test_notes.py::TestAccount::test_sign_in\n  Sign in" in done.stdout
    assert "[grace]" not in done.stdout.partition("= atg-intent =")[2]  # it might be a secret
    assert "\n    - Confirm" in done.stdout
    assert "Explained 5 of 5 tests." in done.stdout
    assert "horse" not in done.stdout


def test_comments_are_written_after_tracebacks_are_made(shop, write):
    source = """
        def test_pay(driver):
            driver.find_element("id", "b1").click()
            raise ValueError
    """
    write({"tests/conftest.py": DRIVER, "tests/test_pay.py": source})
    done = run_pytest("--atg-annotate", "--atg-app", "app")
    assert done.returncode == 1
    assert ">       raise ValueError" in done.stdout
    assert "# atg-intent:" in Path("tests/test_pay.py").read_text()


def test_a_file_that_changes_during_the_run_is_read_again(shop, write):
    source = """
        from pathlib import Path

        def test_pay(driver):
            Path(__file__).write_text("\\n\\n" + Path(__file__).read_text())
            driver.find_element("id", "b1").click()
    """
    write({"tests/conftest.py": DRIVER, "tests/test_pay.py": source})
    assert run_pytest("--atg-annotate").returncode == 0
    assert "Pay now.\n    driver.find_element" in Path("tests/test_pay.py").read_text()


def test_wrong_app_is_one_line(shop):
    done = run_pytest("--atg-intent", "--atg-app", "nowhere", "-n", "2")
    assert done.returncode == pytest.ExitCode.USAGE_ERROR
    assert done.stderr.strip().endswith("nowhere: no such file or folder")
    assert done.stderr.strip().count("\n") == 0


def test_without_the_flag_nothing_is_imported_or_shown(shop, write):
    source = """
        import sys

        def test_imports():
            ours = ("atg", "intention", "pytest_atg_intent", "lxml", "msgspec", "rich")
            loaded = sorted(name for name in sys.modules if name.split(".")[0] in ours)
            assert loaded == ["pytest_atg_intent", "pytest_atg_intent.hooks"]
    """
    write({"tests/test_pay.py": source, "atg-intent.toml": "not even = = TOML"})
    done = run_pytest()
    assert done.returncode == 0, done.stdout
    assert "= atg-intent =" not in done.stdout


SCENARIOS = {
    "tests/conftest.py": DRIVER,
    "tests/cart.feature": """
        Feature: Cart
          Scenario: Paying
            When I tap "b1"

          Scenario Outline: Leaving
            When I tap "<button>"

            Examples:
              | button |
              | gone   |
    """,
    "tests/test_cart.py": """
        from pathlib import Path

        from pytest_bdd import parsers, scenarios, when

        scenarios(str(Path(__file__).parent))

        @when(parsers.parse('I tap "{name}"'))
        def tap(driver, name):
            driver.find_element("id", name).click()
    """,
}


def test_scenarios_get_their_own_intentions_and_findings(shop, write):
    write(SCENARIOS)
    done = run_pytest("--atg-intent", "-v", "tests/test_cart.py")
    assert "test_cart.py::test_paying\n  Pay now\n    - Pay now\n" in done.stdout
    assert "Explained 2 of 2 tests." in done.stdout
    assert "stale-locator" in done.stdout
    one = run_pytest("--atg-intent", "-v", "tests/test_cart.py", "-k", "paying")
    assert "Explained 1 of 1 test." in one.stdout
    assert "stale-locator" not in one.stdout


def test_a_secret_in_the_name_of_a_test_is_not_in_our_sections(shop, write):
    source = """
        import pytest

        @pytest.mark.filterwarnings("ignore")
        def test_with_Zq7hunter(driver):
            driver.find_element("id", "e2").send_keys("Zq7hunter")
    """
    write({"tests/conftest.py": DRIVER, "tests/test_pay.py": source})
    commit()
    edit("tests/test_pay.py", "ignore", "default")
    done = run_pytest("--atg-intent", "--atg-since", "HEAD")
    assert "Explained 1 of 1 test." in done.stdout
    assert done.stdout.count("tests/test_pay.py::<test:3>") == 2
    assert "hunter" not in done.stdout


def test_pytest_does_not_rewrite_our_modules(shop, write):
    source = """
        import sys

        def test_loader():
            assert type(sys.modules["intention.model"].__loader__).__name__ == "SourceFileLoader"
    """
    as_from_a_wheel = 'import pytest\npytest.register_assert_rewrite("intention")'
    write({"conftest.py": as_from_a_wheel, "tests/test_pay.py": source})
    done = run_pytest("--atg-intent")
    assert done.returncode == 0, done.stdout
