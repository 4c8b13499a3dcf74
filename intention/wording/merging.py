"""The several steps of one statement become one sentence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from atg.model import HOLE
from intention.model import Action, Step

from .grammar import capitalised, quote
from .names import call_command
from .sentence import Sentence, Weight
from .similarity import is_said_by

STATEMENT_WORDS = 18
LOOKAHEAD = 30  # steps, so that a very long test costs no more for each
_VERB = re.compile(r"((?:switch to|search for|scroll to|\S+)) ?(.*)", re.DOTALL)
_OBJECT = re.compile(r'"[^"]*"|the "[^"]*" \w+|(a|an|the)( \w+){1,2}')
_ARTICLE = re.compile(r"^(a|an|the) ")


@dataclass(frozen=True, slots=True, eq=False)
class Said:
    step: Step
    sentence: Sentence


def _listed(items: Sequence[str]) -> str:
    *leading, last = items
    return f"{', '.join(leading)} and {last}" if leading else last


def _shared(clauses: Sequence[str]) -> str:
    """Clauses with one object, or with one verb, say it once."""
    verbs, objects = zip(*(_VERB.split(clause)[1:3] for clause in clauses), strict=True)
    if len(set(verbs)) == 1 and all(_OBJECT.fullmatch(it) for it in objects):
        return f"{verbs[0]} {_listed(objects)}"
    if len({_ARTICLE.sub("", it) for it in objects}) == 1 and _ARTICLE.match(objects[0]):
        return f"{_listed(verbs)} {objects[0]}"
    return _listed(clauses)


def joined(clauses: Sequence[str]) -> str:
    return _shared(clauses) if len(clauses) > 1 else clauses[0]


def length(text: str) -> int:
    return len(text.split())


def distinct(said: Sequence[Said]) -> list[Said]:
    """The steps, less each that a later one says again."""
    gists = [one.sentence.gist for one in said]
    return [
        one
        for at, one in enumerate(said)
        if not any(is_said_by(gists[at], later) for later in gists[at + 1 : at + 1 + LOOKAHEAD])
    ]


def _weightiest(said: Sequence[Said]) -> list[Said]:
    sure = [one for one in said if not one.step.operation.is_optional] or said
    top = max(one.sentence.weight for one in sure)
    return distinct([one for one in sure if one.sentence.weight == top])


def _fitting(clauses: Sequence[str], limit: int) -> str:
    """The last clauses that fit: a flow's purpose is at its end."""
    options = (joined(clauses[at:]) for at in range(len(clauses)))
    return next((text for text in options if length(text) <= limit), clauses[-1])


def _user(said: Sequence[Said]) -> str | None:
    typed = (one.step.operation for one in said if one.step.operation.action is Action.TYPE)
    name = next((op.content for op in typed if not op.is_secret), None)
    return f"as {quote(name)}" if name and HOLE not in name else None


def _any_of(facts: Sequence[str], limit: int) -> str:
    is_shared = all(fact.endswith(" is shown") for fact in facts)
    leading = (fact.removesuffix(" is shown" * is_shared) for fact in facts[:-1])
    whole = " or ".join((*leading, facts[-1]))
    return whole if length(whole) <= limit else f"{facts[0]}, or an alternative"


def checked(said: Sequence[Said], limit: int) -> str:
    clauses = [one.sentence.core for one in distinct(said)]
    if not all(clause.startswith("check that ") for clause in clauses):
        return clauses[-1]
    facts = [clause.removeprefix("check that ") for clause in clauses]
    if len(facts) > 1 and all(one.step.operation.is_alternative for one in said):
        return f"check that {_any_of(facts, limit - 2)}"
    if len(facts) > 1 and all(fact.endswith(" is shown") for fact in facts):
        things = [fact.removesuffix(" is shown") for fact in facts]
        options = (things, *([*things[:n], "more"] for n in range(len(things) - 1, 0, -1)))
        lists = (_listed(option) for option in options)
        if listed := next((text for text in lists if length(text) <= limit - 4), None):
            return f"check that {listed} are shown"
    endings = (_listed(facts[at:]) for at in range(len(facts)))
    return "check that " + next((it for it in endings if length(it) <= limit - 2), facts[-1])


def statement(said: Sequence[Said]) -> str:
    """One sentence for all that a statement causes."""
    acting = [one for one in said if one.sentence.weight is not Weight.CHECKING]
    checks = [one for one in said if one.sentence.weight is Weight.CHECKING]
    telling = [one for one in acting if one.sentence.weight > Weight.PREPARING]
    if not telling and checks and not any(one.step.widget for one in acting):
        return capitalised(checked(checks, STATEMENT_WORDS))
    telling = [one for one in telling if not one.step.operation.is_optional] or telling
    main = distinct(telling or acting or checks)
    if not acting:
        return capitalised(checked(checks, STATEMENT_WORDS))
    if len(main) == 1:
        return main[0].step.intention
    top = _weightiest(main)
    if top[-1].sentence.gist.startswith(("log in", "sign in")) and _user(said):
        last = top[-1].sentence
        core = " ".join(last.gist.split()[:2])
        return Sentence(core, last.weight, (_user(said), *last.details)).text()
    whole = joined([one.sentence.core for one in main])
    if len(main) == 2 and length(whole) <= STATEMENT_WORDS:
        return capitalised(whole)
    own = _fitting([one.sentence.gist for one in top], STATEMENT_WORDS)
    outermost = said[0].step.operation.calls[:1]
    if outermost and all(one.step.operation.calls[:1] == outermost for one in said):
        named = call_command(outermost[0])
        is_better = outermost[0].title or top[0].sentence.weight < Weight.DOING
        if named and is_better and length(named) <= STATEMENT_WORDS:
            return capitalised(named)
    return capitalised(own)
