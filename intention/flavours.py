"""Which of an app's flavours a suite is written for."""

from collections.abc import Iterable

from atg.app import App
from intention.model import Script


def flavours_of(scripts: Iterable[Script]) -> list[str]:
    """Gradle names a build after its variant, as in "shop-paid-debug.apk"."""
    builds = (script.capabilities.get("app", "").removesuffix(".apk") for script in scripts)
    return sorted({part for build in builds for part in build.split("-")[1:]})


def choose_flavour(app: App, scripts: Iterable[Script]) -> None:
    app.project.prefer(flavours_of(scripts))
