"""Each test as scenes of steps, with their evidence, findings and screenshots."""

from collections.abc import Callable, Sequence
from functools import cached_property

from atg.model import Place
from atg.paths import relative
from intention.coverage.trails import Visit
from intention.model import Age, Finding, Severity, Step, Test
from intention.screens.bounds import Box
from intention.screens.library import Library
from intention.screens.shots import Shot

from .. import evidence
from .maps import Maps
from .model import Beat, FindingData, Scene, StepData, TestData

Say = Callable[[str], str]  # makes a text of the app or the suite fit to be shown


class Storyboards:
    """What several tests share is kept once: a large suite repeats its set-up in every test."""

    def __init__(
        self, maps: Maps, findings: Sequence[Finding], library: Library | None, say: Say
    ) -> None:
        self._maps = maps
        self._library = library
        self._say = say
        self._raised = [it for it in findings if it.severity is not Severity.NOTE]
        self._causes: dict[object, int] = {}
        self.steps: dict[StepData, int] = {}
        self.pictures: dict[str, int] = {}
        self.findings: list[FindingData] = []
        self.tests: list[TestData] = []

    def add(self, test: Test, trail: Sequence[Visit]) -> None:
        script, say = test.script, self._say
        lines = {script.line, *(step.operation.line for step in test.steps)}
        own = [
            it
            for it in self._raised
            if (it.file, it.test) == (script.file, script.name) and it.line in lines
        ]
        numbers = {finding: self._finding(finding) for finding in own}
        beats = self._beats(test, numbers)
        scenes = [
            Scene(
                self._maps.number[visit.screen] if visit.screen else None,
                self._maps.number[visit.activity] if visit.activity else None,
                [self._maps.link_number[pair] for pair in visit.by],
                visit.goes_back,
                visit.is_evident,
                [beats[step] for step in visit.steps],
            )
            for visit in trail
        ]
        passed = (
            it for visit in trail for it in (*(end for p in visit.by for end in p), visit.screen)
        )
        self.tests.append(
            TestData(
                file=say(script.file),
                group=script.group and say(script.group),
                name=say(script.name),
                line=script.line,
                intention=say(test.intention),
                doubt=evidence.unfollowed(test),
                findings=sorted(set(numbers.values())),
                scenes=scenes,
                focus=self._maps.along(filter(None, passed)),
            )
        )

    def _beats(self, test: Test, findings: dict[Finding, int]) -> dict[Step, Beat]:
        beats = {step: Beat(self._step(step), None, None, []) for step in test.setup}
        for line, sentence, steps in evidence.by_statement(test):
            for step in steps:
                heading = self._say(sentence) if sentence and step is steps[0] else None
                beats[step] = Beat(self._step(step), line, heading, [])
        for finding, number in findings.items():
            on_line = [it for it in test.steps if it.operation.line == finding.line]
            sought = [it for it in on_line or test.setup if it.operation.locator == finding.locator]
            for step in (sought if finding.locator and sought else on_line)[:1]:
                beats[step].findings.append(number)
        return beats

    def _step(self, step: Step) -> int:
        facts = list(evidence.facts(step))
        picture, outline = self._picture(step)
        rows = [(fact.label, fact.text) for fact in facts]
        if locator := step.operation.locator:
            rows.insert(0, ("locator", f"{locator.by} {locator.selector}"))
        if step.seen:
            age = " (out of date)" if step.seen.age is Age.OUTDATED else ""
            rows.append(("seen in", step.seen.file + age))
        data = StepData(
            action=step.operation.action.value,
            intention=self._say(evidence.sentence(step)),
            brief=self._say(_brief(step)),
            facts=tuple((label, self._say(text)) for label, text in rows),
            is_unresolved=any(fact.is_doubt for fact in facts),
            picture=picture,
            outline=outline,
        )
        return self.steps.setdefault(data, len(self.steps))

    @cached_property
    def _shots(self) -> dict[str, Shot]:
        return {relative(it.path): it for it in (self._library.shots if self._library else ())}

    def _picture(self, step: Step) -> tuple[int | None, tuple[int, int, int, int] | None]:
        shot = self._shots.get(step.seen.file) if step.seen else None
        if shot is None or shot.picture is None:
            return None, None
        found = shot.find(step.operation.locator) if step.operation.locator else []
        box = Box.parse(found[0].attributes.get("bounds")) if found else None
        number = self.pictures.setdefault(str(shot.picture.absolute()), len(self.pictures))
        return number, box and (box.left, box.top, box.width, box.height)

    def _finding(self, finding: Finding) -> int:
        """One for each cause, however many tests it breaks."""
        written = finding.place or Place(finding.file, finding.line)
        cause = (finding.rule, finding.severity, written, finding.message)
        if cause not in self._causes:
            self._causes[cause] = len(self.findings)
            places = [("written at", written), *((it.label, it.place) for it in finding.evidence)]
            self.findings.append(
                FindingData(
                    severity=finding.severity.value,
                    rule=finding.rule,
                    message=self._say(finding.message.removesuffix(f"; {finding.fix}")),
                    fix=finding.fix and self._say(finding.fix),
                    places=[(label, self._say(it.cited)) for label, it in places],
                    tests=[],
                )
            )
        broken = self.findings[self._causes[cause]].tests
        if len(self.tests) not in broken:
            broken.append(len(self.tests))
        return self._causes[cause]


def _brief(step: Step) -> str:
    """The evidence in a few words: the widget, and the line that responds."""
    if step.widget is None:
        return "widget not resolved" if step.operation.locator else ""
    words = [step.widget.id or (step.widget.declared or step.widget.cls).rpartition(".")[2]]
    if place := (step.handler.place if step.handler else step.widget.place):
        words.append(place.cited.rpartition("/")[2])
    return " · ".join(words)
