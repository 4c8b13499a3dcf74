"""The pytest entry point. Every pytest run loads it, so it declares options and no more."""

import sys
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

import pytest


class _Unrewritten:
    """pytest would compile all our modules again to rewrite their asserts, which takes a second."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        is_ours = name.startswith(("atg.", "intention.", f"{__package__}."))
        return PathFinder.find_spec(name, path) if is_ours else None


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("atg-intent", "what Appium tests mean")
    group.addoption(
        "--atg-intent",
        action="store_true",
        help="show intentions (with -v, each statement's too) and fail on impossible steps",
    )
    group.addoption(
        "--atg-app",
        metavar="APP",
        help="the Android project or APK (default: the `app` setting, or this repository's)",
    )
    group.addoption(
        "--atg-annotate",
        action="store_true",
        help="write the intentions into the test files when the run ends (implies --atg-intent)",
    )
    group.addoption(
        "--atg-record",
        action="store_true",
        help="save the screens that the tests go through (implies --atg-intent)",
    )
    group.addoption(
        "--atg-screens",
        metavar="DIR",
        help="the folder of recordings (default: the `screens` setting, or atg-recordings)",
    )
    group.addoption(
        "--atg-report",
        metavar="FILE.html",
        help="write the report with navigation coverage when the run ends (implies --atg-intent)",
    )
    group.addoption(
        "--atg-since",
        metavar="GIT_REF",
        help="run only the tests that the changes since this commit may break",
    )


def pytest_configure(config: pytest.Config) -> None:
    option = config.option
    option.atg_intent |= option.atg_record or option.atg_report is not None
    explains = option.atg_intent or option.atg_annotate
    if option.help or not (explains or option.atg_since is not None):
        return
    finder = _Unrewritten()
    sys.meta_path.insert(0, finder)
    config.add_cleanup(lambda: sys.meta_path.remove(finder))
    from .pytest_shared import Keeper

    config.pluginmanager.register(Keeper())
    if explains:
        from . import pytest_check, pytest_run

        pytest_check.register(config)
        pytest_run.register(config)  # so it runs first, and the check uses what it has read
    if option.atg_report is not None:
        from . import pytest_report

        pytest_report.register(config)
    if option.atg_since is not None:
        from . import pytest_since

        pytest_since.register(config)
