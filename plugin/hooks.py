"""The pytest entry point. Every pytest run loads it, so it declares options and no more."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("atg-intent", "what Appium tests mean")
    group.addoption(
        "--atg-intent",
        action="store_true",
        help="show intentions in the summary (with -v, each statement's too) and in JUnit XML",
    )
    group.addoption(
        "--atg-app",
        metavar="APP",
        help="the Android project (default: the `app` setting, or the one in this repository)",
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


def pytest_configure(config: pytest.Config) -> None:
    config.option.atg_intent |= config.option.atg_record
    if (config.option.atg_intent or config.option.atg_annotate) and not config.option.help:
        from .pytest_run import register

        register(config)
