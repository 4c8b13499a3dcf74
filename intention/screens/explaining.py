"""The end of `explain` where there are saved screens: amend the steps, hide secrets, word them."""

from collections.abc import Callable, Sequence

from atg.app import App
from atg.errors import Problem
from atg.model import Screen
from intention.code2seq import guesser_for
from intention.faults import left_out_on_fault
from intention.model import Script, Step, Suite, Test
from intention.secrets import Secrets
from intention.wording import word

from .library import Library
from .shots import in_copy
from .sight import Sight
from .witness import Witness


def explain_with_screens(
    walked: Sequence[tuple[Script, list[Step], list[Step]]],
    problems: Sequence[Problem],
    app: App,
    library: Library | None,
    sight: Sight | None,
) -> Suite:
    witness = Witness(app, library or Library([]), sight or Sight())
    problems, pairs = list(problems), []
    for read in walked:
        with left_out_on_fault(read[0], problems):
            pairs.append(((read[0], *witness.amend(*read)), read))
    secrets = Secrets([*walked, *(amended for amended, _ in pairs)])
    conceal = secrets.conceal

    def title(screen: Screen) -> str | None:
        return (text := witness.title(screen)) and conceal(text)

    guesser, tests = guesser_for(app), []
    for (script, setup, steps), read in pairs:
        with left_out_on_fault(script, problems):
            for step in (*setup, *steps):
                _conceal_screen(step, conceal)
            test = word(secrets.hide(script, setup, steps), setup, steps, title, guesser)
            test.as_read = Test(secrets.hide(*read), "", read[1], read[2], [])
            tests.append(test)
    return Suite(tests, sorted({*problems, *app.problems, *witness.problems}), conceal)


def _conceal_screen(step: Step, conceal: Callable[[str], str]) -> None:
    """Another tool's dump may show a secret, on the widget or on one that labels it."""
    if step.seen is None or step.widget is None:
        return
    step.text = step.text and conceal(step.text)
    labels = ((it.text, it.description, it.hint) for it in step.widget.root.walk())
    if any(conceal(text) != text for texts in labels for text in texts if text):
        step.widget = in_copy(step.widget)
        for it in step.widget.root.walk():
            it.text, it.description, it.hint = (
                text and conceal(text) for text in (it.text, it.description, it.hint)
            )
