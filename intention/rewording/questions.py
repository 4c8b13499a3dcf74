"""What an LLM is told about each sentence, and which of its answers are believed."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from atg.model import HOLE, EffectKind
from atg.words import split_words
from intention.model import Statement, Step, Test
from intention.wording import lexicon, trust
from intention.wording.evidence import Evidence
from intention.wording.goals import TEST_WORDS
from intention.wording.grammar import stem
from intention.wording.merging import STATEMENT_WORDS
from intention.wording.places import Titles
from intention.wording.sentence import STEP_WORDS

Part = Step | Statement | str  # a test is known by its name

MOST_FACTS = 40
_TASK = (
    "Below is a draft comment for an Android UI test, and all that is known about it. Rewrite the"
    " draft as a plain imperative that gives the user's purpose. Use only words of the draft and"
    " the facts, and keep the draft's quotations exactly."
)
_QUOTATION = re.compile(r'"[^"]*"')
_NEGATIONS = frozenset({"no", "not", "never", "without"})
# Words that claim nothing about the app. Particles do: "sign in" is not "sign out".
_FREE_WORDS = (lexicon.SMALL_WORDS - lexicon.PARTICLES - {"one", "two", "three", "all"}) | {
    *("appears", "check", "choose", "enter", "go", "its", "open", "screen", "see", "select"),
    *("show", "shown", "so", "tap", "type", "using", "verify", "view", "which", "in"),
}
_PHRASAL = re.compile(r"\b(?:sign|log|zoom|opt) (?:in|out|up|on|off)\b")
_PLAIN_MARKS = frozenset(" ,'-")


@dataclass(frozen=True, slots=True)
class Question:
    draft: str  # the offline sentence
    facts: tuple[tuple[str, str], ...]  # each is a heading and a text
    longest: int

    @property
    def prompt(self) -> str:
        lines = (f"{heading}: {text}" for heading, text in (("Draft", self.draft), *self.facts))
        return "\n".join((_TASK, "", *lines))

    def fits(self, answer: str) -> bool:
        """Whether an answer is one short line that keeps the draft's point and invents nothing."""
        known = "\n".join((self.draft, *(text for _, text in self.facts)))
        prose, draft = _QUOTATION.sub(" ", answer), _QUOTATION.sub(" ", self.draft)
        quotations = set(_QUOTATION.findall(answer))
        return (
            answer.isprintable()
            and len(answer.split()) <= self.longest
            and all(mark.isalnum() or mark in _PLAIN_MARKS or mark in draft for mark in prose)
            and all(quotation in known for quotation in quotations)
            and quotations >= set(_QUOTATION.findall(self.draft))
            and _claims(prose) <= _claims(known)
            and not (_claims(self.draft) and _claims(self.draft).isdisjoint(_claims(answer)))
            and _is_negated(prose) == _is_negated(draft)
        )


def _claims(text: str) -> set[str]:
    """The words and numbers that say something about the app."""
    words = {stem(word) for word in split_words(text) if word not in _FREE_WORDS}
    return words | {*re.findall(r"\d+", text), *_PHRASAL.findall(text.lower())}


def _is_negated(text: str) -> bool:
    return not _NEGATIONS.isdisjoint(split_words(text))


@dataclass(frozen=True)
class Questions:
    titles: Titles
    conceal: Callable[[str], str]

    def about(self, test: Test) -> dict[Part, Question]:
        """None of them names a file or a line, so a test that moves keeps its answers."""
        found: dict[Part, Question] = {}
        is_lost = True  # while it is, no screen is a fact
        for step in test.steps:
            is_lost = trust.is_lost(step, is_lost)
            found[step] = self._question(step.intention, self._facts(step, is_lost), STEP_WORDS)
        for statement in test.statements:
            steps = [step for step in test.steps if step.operation.line == statement.line]
            same = (found[step] for step in steps if step.intention == statement.intention)
            whole = self._question(statement.intention, _told(steps), STATEMENT_WORDS)
            found[statement] = next(same, whole)
        found[test.script.name] = self._question(test.intention, _told(test.steps), TEST_WORDS)
        return found

    def _question(self, draft: str, facts: Iterable[tuple[str, str]], longest: int) -> Question:
        safe = dict.fromkeys((heading, self._safe(text)) for heading, text in facts)
        return Question(self._safe(draft), tuple(safe)[:MOST_FACTS], longest)

    def _safe(self, text: str) -> str:
        """The app's own texts may hold a secret too: a demo shows the password that it accepts."""
        return self.conceal(text).replace(HOLE, "...")

    def _facts(self, step: Step, is_lost: bool) -> Iterator[tuple[str, str]]:
        evidence = Evidence(step, self.titles, None, None, None, is_lost)
        facts = {
            "Widget": evidence.role,
            "Its label": evidence.label and f'"{evidence.label}"',
            "Its name": " ".join(evidence.id_words),
            "It is on": evidence.here,
            "It leads to": evidence.destination,
            "Its code does": ", ".join(map(" ".join, evidence.handler_commands)),
        }
        yield from ((heading, str(text)) for heading, text in facts.items() if text)
        for effect in evidence.effects(EffectKind.MESSAGE):
            if effect.detail and not effect.is_conditional:
                yield "It shows the message", f'"{effect.detail}"'


def _told(steps: Iterable[Step]) -> Iterator[tuple[str, str]]:
    return (("Step", step.intention) for step in steps)
