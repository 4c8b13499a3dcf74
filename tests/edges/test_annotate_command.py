"""`annotate` on real files."""

import os
import resource
import subprocess
import sys
from pathlib import Path

import pytest

from intention.comments import Change, write_all

MODULE = [sys.executable, "-m", "pytest_atg_intent"]
TEST = Path("tests/test_pay.py")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def commented_lines(file):
    """The code lines that have a comment of ours directly above them."""
    lines = [line.strip() for line in Path(file).read_text(encoding="utf-8").splitlines()]
    return [
        line
        for above, line in zip(["", *lines], lines, strict=False)
        if " atg-intent: " in above and " atg-intent: " not in line
    ]


def test_example_is_annotated_once_and_restored(example, cli):
    original = contents(example)
    assert cli("annotate", "--check").code == 1
    assert contents(example) == original
    assert cli("annotate").code == 0
    annotated = contents(example)
    changed = sorted(path.name for path in annotated if annotated[path] != original[path])
    assert changed == ["NotesTest.java", "test_notes.py"]
    assert not any(b"atg-intent:" in line and b"horse" in line for line in lines_of(annotated))
    assert commented_lines("python-suite/test_notes.py")[0] == "def test_1(driver, notes):"
    assert cli("annotate", "--check").code == cli("annotate").code == 0
    assert contents(example) == annotated
    assert cli("annotate", "--remove").code == 0
    assert contents(example) == original


def lines_of(files):
    return [line for content in files.values() for line in content.splitlines()]


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_diff_is_a_patch_that_gives_the_same_file(shop, cli, ending):
    original = TEST.read_bytes().rstrip().replace(b"\n", ending)
    TEST.write_bytes(original)
    patch = cli("annotate", "--diff").out.encode()
    assert TEST.read_bytes() == original
    subprocess.run(["git", "apply"], input=patch, check=True)
    assert TEST.read_bytes() != original
    assert cli("annotate", "--check").code == 0


def test_setting_for_test_comments_only_takes_the_others_out(shop, write, cli):
    cli("annotate")
    assert len(commented_lines(TEST)) == 2
    write({"atg-intent.toml": 'comments = "tests"'})
    cli("annotate")
    assert commented_lines(TEST) == ["def test_pay(driver):"]


def test_remove_needs_no_app(shop, cli):
    original = TEST.read_bytes()
    cli("annotate")
    Path("app/AndroidManifest.xml").unlink()
    assert cli("annotate", "--remove").code == 0
    assert TEST.read_bytes() == original


def test_comments_of_a_test_that_is_gone_are_dropped(shop, write, cli):
    write({"tests/test_old.py": "# atg-intent: Pay.\ndef helper(): pass\n"})
    cli("annotate")
    assert Path("tests/test_old.py").read_text() == "def helper(): pass\n"


def test_file_that_does_not_parse_is_reported_and_the_rest_done(shop, write, cli):
    broken = "# atg-intent: Pay.\ndef test_a(driver:\n    driver.find_element('id', 'b1')\n"
    write({"tests/test_broken.py": broken})
    assert "tests/test_broken.py" in cli("annotate").err
    assert commented_lines(TEST)
    outcome = cli("annotate", "--remove")
    assert (outcome.code, "tests/test_broken.py: does not parse" in outcome.err) == (2, True)
    assert not commented_lines(TEST)
    assert Path("tests/test_broken.py").read_text() == broken


@pytest.mark.parametrize("broken", ["pages.py", "conftest.py"])
def test_comments_outlast_a_syntax_error_in_what_the_tests_use(shop, write, cli, broken):
    page = """
        class Cart:
            def __init__(self, driver):
                self.driver = driver

            def pay(self):
                self.driver.find_element("id", "b1").click()

            def first(self):
                return self.driver.find_element("id", "b1")
        """
    fixture = """
        import pytest
        from pages import Cart

        @pytest.fixture
        def cart(driver):
            return Cart(driver)
        """
    test = """
        def test_cart(cart, driver):
            cart.pay()
            cart.first().click()
            driver.back()
        """
    write({"tests/pages.py": page, "tests/conftest.py": fixture, "tests/test_cart.py": test})
    cli("annotate")
    annotated = Path("tests/test_cart.py").read_text()
    assert "Pay" in annotated
    write({f"tests/{broken}": "def ("})
    assert (
        f"test_cart.py: is read only in part, since it uses tests/{broken}" in cli("annotate").err
    )
    assert Path("tests/test_cart.py").read_text() == annotated


def test_feature_files_are_never_rewritten(shop, write, cli):
    steps = """
        from behave import when

        @when("I pay")
        def pay(context):
            context.driver.find_element("id", "b1").click()
    """
    feature = "Feature: Pay\n  # atg-intent: Mine.\n  Scenario: Pay\n    When I pay\n"
    write({"features/pay.feature": feature, "features/steps/pay.py": steps})
    before = contents(shop / "features")
    assert cli("annotate", "features").code == 0
    assert contents(shop / "features") == before


def test_flat_script_keeps_its_first_lines(shop, write, cli):
    head = "#!/usr/bin/env python\n# coding: utf-8\n"
    body = "from appium import webdriver\ndriver = webdriver.Remote('')\n"
    write({"pay": head + body + "driver.find_element('id', 'b1').click()\n"})
    cli("annotate", "pay")
    assert Path("pay").read_text().startswith(head)
    assert commented_lines("pay")[-1].endswith(".click()")
    assert cli("annotate", "pay", "--check").code == 0


def test_method_that_two_classes_inherit_gets_one_set_of_comments(shop, write, cli):
    base = """
        class Base:
            def test_it(self, driver):
                driver.find_element("id", self.BUTTON).click()
    """
    heirs = """
        from base import Base

        class TestOld(Base):
            BUTTON = "gone"

        class TestNew(Base):
            BUTTON = "b1"
    """
    write({"tests/base.py": base, "tests/test_heirs.py": heirs})
    original = Path("tests/base.py").read_bytes()
    cli("annotate", "tests/test_heirs.py")
    assert Path("tests/base.py").read_bytes() == original
    cli("annotate")
    assert Path("tests/base.py").read_text().count("atg-intent:") == 2
    cli("annotate", "tests/base.py", TEST)
    assert cli("annotate", "--check").code == 0


def test_link_mode_and_owner_survive(shop, cli):
    real = TEST.rename("real.py")
    TEST.symlink_to(real.resolve())
    real.chmod(0o755)
    if os.geteuid() == 0:
        os.chown(real, 1234, 1234)
    before = real.stat()
    assert cli("annotate", "tests", "real.py").code == 0
    after = real.stat()
    assert TEST.is_symlink()
    assert len(commented_lines(real)) == 2
    for field in ("st_mode", "st_uid", "st_gid"):
        assert getattr(after, field) == getattr(before, field)


def test_full_disk_leaves_the_original_and_no_stray_file(shop):
    before = contents(shop)
    done = subprocess.run(
        [sys.executable, "-B", *MODULE[1:], "annotate"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (80, 80)),
    )
    assert done.returncode == 2
    assert "tests/test_pay.py: cannot be written: File too large" in done.stderr
    assert contents(shop) == before


def test_file_saved_meanwhile_is_not_overwritten(shop):
    before = contents(shop)
    (problem,) = write_all([Change(str(TEST), b"as it was read", b"new")])
    assert "changed since it was read" in problem.message
    assert contents(shop) == before


def test_locale_does_not_change_the_bytes(shop, write, cli):
    source = 'def test_é(driver):\n    driver.find_element("id", "e1").send_keys("Щи")\n'
    write({TEST: source})
    cli("annotate")
    expected = TEST.read_bytes()
    write({TEST: source})
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    subprocess.run([*MODULE, "annotate"], env=os.environ | ascii_locale, check=True)
    assert TEST.read_bytes() == expected
    assert expected.decode().count("Щи") >= 2


@pytest.mark.parametrize("formatter", [["black"], ["ruff", "format"]])
def test_formatter_and_annotate_do_not_fight(shop, write, cli, formatter):
    source = """
        import pytest
        class TestPay:
          '''Paying.'''
          @pytest.mark.slow
          def test_pay(self, driver):
            driver.find_element('id', 'e1').send_keys('a long coupon code for the summer sale')
            if driver.find_elements('id', 'e2'):
              driver.find_element('id', 'b1').click()
            elif driver.find_element('id', 'b1').is_enabled():
              driver.back()
    """
    write({TEST: source, "atg-intent.toml": "comment-width = 60"})
    cli("annotate")
    annotated = TEST.read_bytes()
    subprocess.run([sys.executable, "-m", *formatter, "-q", TEST], check=True)
    assert TEST.read_bytes() != annotated
    assert len(commented_lines(TEST)) >= 4
    assert cli("annotate", "--check").code == 0
