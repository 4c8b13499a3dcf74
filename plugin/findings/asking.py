"""The findings of a run, for the command and the pytest plugin alike."""

from ..earlier import Earlier
from ..inputs import Inputs
from ..repeats import Repeats
from . import baseline
from .result import Result


def ask_findings(repeats: Repeats, earlier: Earlier | None) -> Result:
    if earlier and not earlier.may_differ():
        earlier = None

    def work(inputs: Inputs) -> Result:
        inputs.start_reading()
        from .review import review  # a repeated run does without the analysis

        return review(inputs, earlier, repeats)

    return repeats.answer(("check", earlier), Result, work)


def validate(inputs: Inputs) -> None:
    """Raise now what wrong settings would raise later."""

    def work(inputs: Inputs) -> bool:
        from .review import levels_in

        return bool(levels_in(inputs))

    if inputs.settings.rules:
        Repeats(inputs).answer("levels", bool, work)
    if inputs.settings.baseline:
        baseline.read(inputs.settings.baseline)
