"""What the rules may ask about one run."""

from atg.app import App
from intention.model import Suite


class Review:
    def __init__(self, suite: Suite, app: App, base: App | None) -> None:
        self.suite = suite
        self.app = app
        self.base = base
