"""Several steps become one sentence: a statement's, or a whole test's."""

from collections.abc import Sequence
from dataclasses import dataclass

from atg.model import HOLE
from intention.model import Action, Script, Step

from . import lexicon
from .grammar import as_command, capitalised, command, quote, split, stems
from .names import call_command, name_words, title_command
from .sentence import Sentence, Weight

STATEMENT_WORDS, TEST_WORDS = 18, 22
GOALS = 3


@dataclass(frozen=True, slots=True)
class Said:
    step: Step
    sentence: Sentence


def _joined(clauses: Sequence[str]) -> str:
    *leading, last = clauses
    return f"{', '.join(leading)} and {last}" if leading else last


def _length(text: str) -> int:
    return len(text.split())


def _distinct(said: Sequence[Said]) -> list[Said]:
    """The steps, less each that a later one says again."""
    meanings = [stems(split(one.sentence.gist)) for one in said]
    return [
        one
        for at, one in enumerate(said)
        if not any(meanings[at] <= later for later in meanings[at + 1 :])
    ]


def _weightiest(said: Sequence[Said]) -> list[Said]:
    sure = [one for one in said if not one.step.operation.is_optional] or said
    top = max(one.sentence.weight for one in sure)
    return _distinct([one for one in sure if one.sentence.weight == top])


def _fitting(clauses: Sequence[str], limit: int) -> str:
    """The last clauses that fit: a flow's purpose is at its end."""
    options = (_joined(clauses[at:]) for at in range(len(clauses)))
    return next((text for text in options if _length(text) <= limit), clauses[-1])


def _user(said: Sequence[Said]) -> str | None:
    typed = (one.step.operation for one in said if one.step.operation.action is Action.TYPE)
    name = next((op.content for op in typed if not op.is_secret), None)
    return f"as {quote(name)}" if name and HOLE not in name else None


def _checks(said: Sequence[Said], limit: int) -> str:
    clauses = [one.sentence.core for one in _distinct(said)]
    if not all(clause.startswith("check that ") for clause in clauses):
        return clauses[-1]
    facts = [clause.removeprefix("check that ") for clause in clauses]
    if len(facts) > 1 and all(fact.endswith(" is shown") for fact in facts):
        things = [fact.removesuffix(" is shown") for fact in facts]
        options = (things, *([*things[:n], "more"] for n in range(len(things) - 1, 0, -1)))
        lists = (_joined(option) for option in options)
        if listed := next((text for text in lists if _length(text) <= limit - 4), None):
            return f"check that {listed} are shown"
    return "check that " + _fitting(facts, limit - 2)


def statement(said: Sequence[Said]) -> str:
    """One sentence for all that a statement causes."""
    acting = [one for one in said if one.sentence.weight is not Weight.CHECKING]
    checks = [one for one in said if one.sentence.weight is Weight.CHECKING]
    telling = [one for one in acting if one.sentence.weight > Weight.PREPARING]
    if not telling and checks and not any(one.step.widget for one in acting):
        return capitalised(_checks(checks, STATEMENT_WORDS))
    telling = [one for one in telling if not one.step.operation.is_optional] or telling
    main = _distinct(telling or acting or checks)
    if not acting:
        return capitalised(_checks(checks, STATEMENT_WORDS))
    if len(main) == 1:
        return main[0].step.intention
    top = _weightiest(main)
    if top[-1].sentence.gist.startswith(("log in", "sign in")) and _user(said):
        last = top[-1].sentence
        core = " ".join(last.gist.split()[:2])
        return Sentence(core, last.weight, (_user(said), *last.details)).text()
    whole = _joined([one.sentence.core for one in main])
    if len(main) == 2 and _length(whole) <= STATEMENT_WORDS:
        return capitalised(whole)
    own = _fitting([one.sentence.gist for one in top], STATEMENT_WORDS)
    outermost = said[0].step.operation.calls[:1]
    if outermost and all(one.step.operation.calls[:1] == outermost for one in said):
        named = call_command(outermost[0])
        if named and _length(named) <= STATEMENT_WORDS and top[0].sentence.weight < Weight.DOING:
            return capitalised(named)
    return capitalised(own)


def _stated_goal(script: Script) -> tuple[str | None, str | None]:
    """What the test's name says: as an imperative if it is one, or else as a topic."""
    prose = script.title or (script.name if " " in script.name else None)
    if titled := title_command(prose):
        return titled, None
    words = name_words(prose or script.name)
    while words[:1] and words[0] in lexicon.CHECKING_VERBS | {"that", "user", "can"}:
        words = words[1:]
    if found := as_command(words):
        return command(found), None
    return None, " ".join(words) or None


def test_goal(script: Script, said: Sequence[Said]) -> str:
    """What the test is for: its goal, and the outcome that it checks."""
    checks = [one for one in said if one.sentence.weight is Weight.CHECKING]
    acting = [one for one in said if one.sentence.weight is not Weight.CHECKING]
    outcome = checks[-1].sentence.core if checks else None
    room = TEST_WORDS - (_length(outcome) + 1 if outcome else 0)
    stated, topic = _stated_goal(script)
    done = None
    if acting:
        done = _fitting([one.sentence.gist for one in _weightiest(acting)][-GOALS:], room)
    told = stems(split(f"{done or ''} {outcome or ''}"))
    if stated and not stems(split(stated)) <= told:
        done = stated
    clauses = [clause for clause in (done, outcome) if clause]
    if topic and not stems(topic.split()) <= told:
        lead = f"test {topic}"
        options = (f"{lead}: {_joined(kept)}" for kept in (clauses, clauses[:1]) if kept)
        return capitalised(next((text for text in options if _length(text) <= TEST_WORDS), lead))
    if len(clauses) == 2 and _length(" and ".join(clauses)) <= TEST_WORDS + 2:
        return capitalised((", then " if " and " in clauses[0] else " and ").join(clauses))
    return capitalised(clauses[0]) if clauses else ""
