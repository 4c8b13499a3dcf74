"""A failed test's report, in the terminal, JUnit XML, pytest-html and Allure."""

import json
import re
from html import unescape

FILES = {
    "conftest.py": """
        import pytest
        from selenium.common.exceptions import NoSuchElementException
        from unittest.mock import Mock

        from pages import SignInPage

        @pytest.fixture
        def driver(request):
            def find(by, value):
                if request.node.name == f"test_no_{value}":
                    raise NoSuchElementException
                return Mock(text="Something else", is_displayed=lambda: True)

            return Mock(find_element=find)

        @pytest.fixture
        def notes(driver):
            return SignInPage(driver).sign_in("ada", "correct-horse")
    """,
    "test_broken.py": """
        def test_no_done(driver, notes):
            notes.add(
                "Groceries",
                "Milk",
            )
            notes.row(1).click()

        def test_no_go(driver, notes):
            notes.tap(notes.FAB)

        def test_no_fab(driver, notes):
            button = driver.find_element("id", "fab")
            button.click()

        def test_wrong_text(driver, notes):
            notes.tap(notes.FAB)
            assert driver.find_element("id", "done").text == "Save"

        def test_passes(driver, notes):
            notes.tap(notes.FAB)
    """,
}


def test_the_failed_step_is_marked_in_every_report(suite_copy, notes_app, write, run_pytest):
    write(FILES)
    pages = suite_copy / "pages.py"
    pages.write_text(pages.read_text().replace("self.driver, 10", "self.driver, 0"))
    reports = ["--junitxml=junit.xml", "--html=report.html", "--alluredir=allure"]
    options = ["--atg-intent", "--atg-app", notes_app, "--tb=short", "--show-capture=no", "-n", "1"]
    done = run_pytest(suite_copy, "test_broken.py", *options, *reports)
    assert "3 failed, 1 passed, 1 error" in done.stdout, done.stdout

    marked = re.findall(r"^  FAILED +(\S+)  (.*)", done.stdout, re.M)
    assert [line for line, _ in marked] == ["set-up", "2", "13", "17"], done.stdout
    for (_, sentence), word in zip(marked, ("Sign in", "Save", "add a note", "Check"), strict=True):
        assert word in sentence
    assert re.search(r"done +2  Enter .Milk.*\n  FAILED.*\n {10} +6  Open", done.stdout)
    assert "Expected to be on the note editor (com.example.notes.NoteEditorActivity)" in done.stdout

    assert "FAILED" in (suite_copy / "junit.xml").read_text()
    assert unescape((suite_copy / "report.html").read_text()).count("<pre>") >= 5
    results = [json.loads(it.read_text()) for it in suite_copy.glob("allure/*-result.json")]
    passed = next(it for it in results if it["name"] == "test_passes")
    (attached,) = passed["attachments"]
    text = (suite_copy / "allure" / attached["source"]).read_text()
    assert "add a note" in text
    assert "horse" not in text
