"""The pytest entry point. Every pytest run loads it, so it declares options and no more."""

import pytest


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
    config.option.atg_intent |= config.option.atg_record or config.option.atg_report is not None
    if (config.option.atg_intent or config.option.atg_annotate) and not config.option.help:
        from . import pytest_check, pytest_run

        pytest_run.register(config)
        pytest_check.register(config)
    if config.option.atg_report is not None and not config.option.help:
        from . import pytest_report

        pytest_report.register(config)
    if config.option.atg_since is not None and not config.option.help:
        from . import pytest_since

        pytest_since.register(config)
