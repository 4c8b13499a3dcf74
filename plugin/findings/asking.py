"""The findings of a run, for the command and the pytest plugin alike."""

from ..earlier import Earlier
from ..inputs import Inputs
from ..repeats import Repeats
from .result import Result


def ask_findings(repeats: Repeats, earlier: Earlier | None) -> Result:
    def work(inputs: Inputs) -> Result:
        from .review import review  # a repeated run does without the analysis

        return review(inputs, earlier)

    return repeats.answer(("check", earlier), Result, work)
