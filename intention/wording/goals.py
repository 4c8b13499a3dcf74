"""What a whole test is for: its goal, and the outcome that it checks."""

from collections.abc import Sequence

from intention.model import Script

from . import lexicon
from .grammar import as_command, capitalised, command, is_english, split, stems
from .merging import Said, distinct, joined, length
from .names import name_words, title_command
from .sentence import Weight

TEST_WORDS = 23
CLAUSES = 3


def _stated(script: Script) -> tuple[str | None, str | None]:
    """What the test's name says: as an imperative if it is one, or else as a topic."""
    prose = script.title or (script.name if " " in script.name else None)
    if titled := title_command(prose):
        return titled, None
    for name in filter(None, (prose, script.name)):
        words = name_words(name)
        while words[:1] and words[0] in lexicon.CHECKING_VERBS | {"that", "user", "can"}:
            words = words[1:]
        if found := as_command(words):
            return command(found), None
        if words and sum(is_english((word,)) for word in words) * 2 > len(words):
            return None, " ".join(words)
    return None, None


def _by_importance(acting: Sequence[Said]) -> list[Said]:
    """What the test does, then where it goes to do it, then the rest. Later steps come first."""
    sure = [one for one in acting if not one.step.operation.is_optional] or list(acting)
    telling = distinct([one for one in sure if one.sentence.weight > Weight.CHECKING] or sure)
    doing = [one for one in telling if one.sentence.weight is Weight.DOING]
    moving = [one for one in telling if one.sentence.weight is Weight.MOVING]
    rest = [one for one in reversed(telling) if one not in doing and one not in moving]
    if not doing:
        return [*moving[-1:], *rest[:1], *moving[-2::-1], *rest[1:]]
    afterwards = [one for one in moving if telling.index(one) > telling.index(doing[-1])]
    place = [*afterwards[-1:], *moving[:1]] if len(doing) < CLAUSES else []
    return [*reversed(doing), *dict.fromkeys(place)]


def _done(acting: Sequence[Said], room: int) -> list[str]:
    """The most important steps that fit, in the test's order."""
    kept: list[Said] = []
    for one in _by_importance(acting):
        fits = length(joined([it.sentence.gist for it in (*kept, one)])) <= room
        if not kept or (fits and len(kept) < CLAUSES):
            kept.append(one)
    return [one.sentence.gist for one in acting if one in kept]


def _outcome(said: Sequence[Said]) -> str | None:
    """Of the checks that end the test, the last one that says what it expects."""
    checks = [one.sentence.core for one in said if one.sentence.weight is Weight.CHECKING]
    ending = []
    for one in reversed(said):
        if one.sentence.weight is Weight.CHECKING:
            ending.append(one.sentence.core)
        elif ending:
            break
    return next(
        (it for it in ending if it.startswith("check that")), checks[-1] if checks else None
    )


def _then(clauses: Sequence[str], outcome: str | None) -> str:
    if not clauses or not outcome:
        return joined(clauses) if clauses else outcome or ""
    done = joined(clauses)
    return f"{done}, then {outcome}" if " and " in done else f"{done} and {outcome}"


def goal(script: Script, said: Sequence[Said]) -> str:
    acting = [one for one in said if one.sentence.weight is not Weight.CHECKING]
    outcome = _outcome(said)
    stated, topic = _stated(script)
    room = TEST_WORDS - (length(outcome) + 1 if outcome else 0)
    text = _then(_done(acting, room) if acting else [], outcome)
    told = stems(split(text))
    if stated and not stems(split(stated)) <= told:
        options = (_then([stated], outcome), stated)
        text = next((it for it in options if length(it) <= TEST_WORDS), stated)
    elif topic and not stems(topic.split()) <= told:
        lead = f"test {topic}"
        done = _done(acting, room - length(lead)) if acting else []
        endings = filter(None, (_then(done, outcome), outcome, _then(done, None)))
        leads = (f"{lead}: {it}" for it in endings)
        text = next((it for it in leads if length(it) <= TEST_WORDS), lead)
    return capitalised(text)
