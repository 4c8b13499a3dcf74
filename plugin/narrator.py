"""Adds a test's steps in words to its failure report, to pytest-html and to Allure."""

from __future__ import annotations

from collections.abc import Generator
from contextlib import suppress
from html import escape
from importlib import import_module
from traceback import walk_tb

import pytest

from atg.errors import InputError

from .explained import EXPLAINED, TYPED
from .output import PROGRAM, printable
from .pytest_shared import load_tests

TITLE = f"{PROGRAM}: steps"


class Narrator:
    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        is_last = report.when == "call" or (report.when == "setup" and report.failed)
        has_html = item.config.getoption("htmlpath", None)
        has_allure = item.config.pluginmanager.has_plugin("allure_listener")
        if not is_last or report.skipped or not (report.failed or has_html or has_allure):
            return report
        with suppress(InputError, OSError):  # the files have changed since they were collected
            load_tests(item.session)
        if (test := item.stash.get(EXPLAINED, None)) is None:
            return report
        from .failure import account_of  # a repeated run that passes does without the analysis

        frames = list(walk_tb(call.excinfo.tb)) if call.excinfo else None
        account = account_of(test, item.config.invocation_params.dir / test.script.file, frames)
        text = "\n".join(printable(item.config.stash.get(TYPED, str)(it)) for it in account.lines())
        if report.failed:
            _add_to_failure(report, text)
        if has_html:
            extra = import_module("pytest_html").extras.html(f"<pre>{escape(text)}</pre>")
            vars(report).setdefault("extras", []).append(extra)
        if has_allure:
            allure = import_module("allure")
            allure.attach(text, TITLE, allure.attachment_type.TEXT)
        return report


def _add_to_failure(report: pytest.TestReport, text: str) -> None:
    """As part of the traceback it also reaches JUnit XML, and --show-capture cannot hide it."""
    if add_section := getattr(report.longrepr, "addsection", None):
        add_section(TITLE, text)
    else:
        report.sections.append((TITLE, text))
