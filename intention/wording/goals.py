"""What a whole test is for: its goal, and the outcome that it checks."""

import re
from collections.abc import Sequence

from intention.model import Script

from .checks import VAGUE
from .grammar import capitalised, split, stems
from .merging import Said, checked, distinct, joined, length
from .names import Aim, stated_aim
from .sentence import STEP_WORDS, Weight

TEST_WORDS = 23
CLAUSES = 3


def _signs(said: Said) -> bool:
    return said.sentence.gist.startswith(("log in", "log out", "sign in", "sign out"))


def _by_importance(acting: Sequence[Said]) -> list[Said]:
    """What the test does, then where it goes to do it, then the rest. Later steps come first."""
    if any(one.sentence.weight is Weight.DOING and not _signs(one) for one in acting):
        acting = [one for one in acting if not _signs(one)]  # then it is only the way in and out
    sure = [one for one in acting if not one.step.operation.is_optional] or list(acting)
    telling = distinct([one for one in sure if one.sentence.weight > Weight.CHECKING] or sure)
    doing = [one for one in telling if one.sentence.weight is Weight.DOING]
    moving = [one for one in telling if one.sentence.weight is Weight.MOVING]
    rest = [one for one in reversed(telling) if one not in doing and one not in moving]
    if not telling:
        return []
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
    """Of the checks that end the test, the last one that says the most."""
    ending: list[Said] = []
    for one in reversed(said):
        if one.sentence.weight is Weight.CHECKING:
            ending.append(one)
        elif ending and one.sentence.weight > Weight.PREPARING:
            break
    typed = {one.step.operation.content for one in said} - {None, ""}

    def worth(one: Said) -> tuple[bool, ...]:
        core = one.sentence.core
        is_ours = any(f'"{text}' in core for text in typed)
        return (
            not one.step.operation.is_optional,
            core.startswith("check that"),
            is_ours,
            '"' in core,
        )

    best = max(ending, key=worth, default=None)
    if best is None or not best.step.operation.is_alternative:
        return best.sentence.core if best else None
    line = best.step.operation.line
    return checked(
        [one for one in said if one in ending and one.step.operation.line == line], STEP_WORDS
    )


def _then(clauses: Sequence[str], outcome: str | None) -> str:
    if not clauses or not outcome:
        return joined(clauses) if clauses else outcome or ""
    done = joined(clauses)
    return f"{done}, then {outcome}" if " and " in done else f"{done} and {outcome}"


def _fitting(*options: str | None) -> str | None:
    return next((it for it in options if it and length(it) <= TEST_WORDS), None)


def goal(script: Script, said: Sequence[Said]) -> str:
    acting = [one for one in said if one.sentence.weight is not Weight.CHECKING]
    outcome, stated = _outcome(said), stated_aim(script)
    if outcome and outcome.startswith(VAGUE) and acting:
        outcome = None
    room = TEST_WORDS - (length(outcome) + 1 if outcome else 0)
    text = _then(_done(acting, room), outcome)
    # A verb inside a quotation is the test's data, and does not say what the test does.
    told = stems(split(re.sub(r'"[^"]*"', "", text) if stated.kind is Aim.COMMAND else text))
    adds = not stems(split(stated.text)) <= told
    if stated.kind is Aim.COMMAND and adds:
        text = _fitting(_then([stated.text], outcome), stated.text) or text
    elif stated.kind is Aim.CLAIM:
        claim = f"check that {stated.text}"
        text = _fitting(_then(_done(acting, TEST_WORDS - length(claim) - 1), claim), claim) or text
    elif stated.kind is Aim.TOPIC and adds:
        lead = f"test {stated.text}"
        done = _done(acting, room - length(lead))
        endings = filter(None, (_then(done, outcome), _then(done, None), outcome))
        telling = (f"{lead}: {it}" for it in endings if not stems(split(it)) <= stems(split(lead)))
        text = _fitting(*telling, lead) or text
    return capitalised(text)
