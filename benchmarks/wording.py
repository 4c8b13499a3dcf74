"""The paper's text measures, for the whole product and for each kind of evidence alone."""

import dataclasses
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import chdir
from pathlib import Path

from atg.app import App
from intention.code2seq import guesser_for
from intention.explain import explain
from intention.model import Step, Test
from intention.wording import word
from msgspec.structs import replace

from harness import Bench, Json
from steps import ACTING, align

Pair = tuple[str, list[str]]  # what was said, and its references

MEASURES = ("BLEU-1", "BLEU-2", "BLEU-3", "BLEU-4", "METEOR", "ROUGE-L", "CIDEr")


def without_suite_names(step: Step) -> Step:
    """The step without the names of the suite's own constants and functions."""
    locator = step.operation.locator and dataclasses.replace(step.operation.locator, name=None)
    operation = replace(step.operation, locator=locator, content_name=None, calls=())
    return replace(step, operation=operation)


def gui_alone(step: Step) -> Step:
    """The selector, its widget and its screen, but nothing of what the tap does."""
    return replace(without_suite_names(step), handler=None, opens=None, shows=None, goes_back=False)


def code_alone(step: Step) -> Step:
    """The handler and the screens that it joins, but nothing of the widget or its selector."""
    step = without_suite_names(step)
    operation = replace(step.operation, locator=None)
    return replace(step, operation=operation, widget=None, text=None, position=None, is_data=False)


def selector_alone(step: Step) -> Step:
    return Step(without_suite_names(step).operation, text=step.text, position=step.position)


ABLATIONS = {"gui": gui_alone, "code": code_alone, "selector": selector_alone}


def ablated(test: Test, blank: Callable[[Step], Step], app: App) -> Test:
    """The test worded again from less, and without its name, which often gives its goal away."""
    copies = {step: blank(step) for step in (*test.setup, *test.steps)}
    for copy in copies.values():
        copy.opener = copies.get(copy.opener)
    script = replace(test.script, name="test", title=None, group=None)
    setup, steps = ([copies[step] for step in part] for part in (test.setup, test.steps))
    return word(script, setup, steps, app.screens.title, guesser_for(app))


def step_pairs(labelled: Json, test: Test | None) -> Iterator[Pair]:
    """A labelled step that was not found counts as an empty sentence."""
    steps = [step for step in (test.steps if test else ()) if step.operation.action in ACTING]
    found = [
        {"line": it.line, "action": it.action, "selector": it.locator and it.locator.selector}
        for it in (test.script.operations if test else ())
        if it.action in ACTING
    ]
    places = align(labelled["steps"], found)
    for at, label in enumerate(labelled["steps"]):
        if not label.get("stale") and (at in places or not label["optional"]):
            yield steps[places[at]].intention if at in places else "", label["intentions"]


def measure(pairs: list[Pair], meteor: object) -> list[float]:
    from pycocoevalcap.bleu.bleu import Bleu
    from pycocoevalcap.cider.cider import Cider
    from pycocoevalcap.rouge.rouge import Rouge

    def tokens(text: str) -> str:
        return " ".join(re.findall(r"\w+", text.lower()))

    said = {at: [tokens(text)] for at, (text, _) in enumerate(pairs)}
    wanted = {at: [*map(tokens, references)] for at, (_, references) in enumerate(pairs)}
    bleus, _ = Bleu(4).compute_score(wanted, said, verbose=0)
    others = [scorer.compute_score(wanted, said)[0] for scorer in (meteor, Rouge(), Cider())]
    return [round(float(score), 3) for score in (*bleus, *others)]


def run(bench: Bench) -> dict[str, dict[str, float]]:
    from pycocoevalcap.meteor.meteor import Meteor

    pairs: defaultdict[tuple[str, str], list[Pair]] = defaultdict(list)
    for _, case in bench.cases("steps"):
        with chdir(bench.corpus.tree(case["suite"])):
            app = App.load(bench.corpus.folder(case["app"]))
            suite = explain(sorted({Path(test["file"]) for test in case["tests"]}), app)
        explained = {(test.script.file, test.script.name): test for test in suite.tests}
        for labelled in case["tests"]:
            whole = explained.get((labelled["file"], labelled["name"]))
            parts = {name: whole and ablated(whole, it, app) for name, it in ABLATIONS.items()}
            for name, test in {"whole": whole, **parts}.items():
                pairs["step", name] += step_pairs(labelled, test)
                pairs["test", name].append((test.intention if test else "", labelled["intentions"]))
    meteor, figures = Meteor(), {}
    print(f"{'':20}", *(f"{name:>7}" for name in MEASURES))
    for key in sorted(pairs, key=lambda key: key[0]):
        scores = measure(pairs[key], meteor)
        print(f"{' '.join(key):20}", *(f"{it:7.3f}" for it in scores), f" of {len(pairs[key])}")
        figures["_".join(key)] = dict(zip(MEASURES, scores, strict=True))
    return figures
