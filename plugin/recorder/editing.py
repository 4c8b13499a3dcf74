"""A test's tape becomes a recording that holds no secret."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from atg.errors import InputError
from atg.model import Widget
from intention.model import Step
from intention.screens.alignment import align
from intention.screens.dumps import parse_dump, qualified_activity
from intention.screens.index import Lookup, Moment, digest
from intention.screens.shots import Shot
from intention.screens.statements import statement_at
from intention.scripts.naming import is_secret
from intention.secrets import takes_secret

from .masking import Masker
from .tape import Frame, Tape


def edit(
    tape: Tape, steps: Sequence[Step], spans: list[range], masker: Masker
) -> tuple[list[Moment], dict[str, bytes]]:
    """The moments, and the files of their screens by name."""
    shots = {source: _shot(source) for source in {frame.source for frame in tape.frames}}
    unseen = _learn_secrets(tape.frames, shots, steps, masker)
    moments, files = [], {}
    for frame in (it for it in tape.frames if not it.has_failed):
        shot, screen = shots[frame.source], None
        if shot and frame.source:
            masked = masker.masked(frame.source, frame.activity)
            screen = digest(encoded(masked))
            files[f"{screen}.xml"] = encoded(masked)
            # A picture shows more than its dump, such as the keyboard's guess at the secret.
            is_safe = masked == frame.source and frame.activity not in unseen
            is_safe = is_safe and not masker.may_be_filled(shot.tree, frame.activity)
            if is_safe and (picture := tape.pictures.get(frame.source)):
                files[f"{screen}.png"] = picture
        moment = Moment(
            action=frame.deed.action if frame.deed else None,
            statement=None if frame.line is None else statement_at(spans, frame.line),
            lookup=_hidden(frame.lookup, masker),
            point=frame.deed.point if frame.deed else None,
            activity=qualified_activity(frame.activity or "", shot.package if shot else None),
            screen=screen,
        )
        moments.append(moment)
    return moments, files


def encoded(source: str) -> bytes:
    return source.encode("utf-8", "replace")


def _shot(source: str | None) -> Shot | None:
    with suppress(InputError):  # a web page, or another platform
        return Shot(Path(), parse_dump(encoded(source or "")))
    return None


def _learn_secrets(
    frames: list[Frame], shots: dict[str | None, Shot | None], steps: Sequence[Step], masker: Masker
) -> set[str | None]:
    """Gives the activities on which something was typed into a field that no dump shows.

    A text is a secret if the suite's names, the locator or the field itself say so.
    """
    unseen = set()
    outline = [Moment(action=it.deed and it.deed.action, lookup=it.lookup) for it in frames]
    named = {at for i, at in align(steps, outline).items() if steps[i].operation.is_secret}
    for at, frame in enumerate(frames):
        if frame.deed and (text := frame.deed.text):
            field = _field(frame, shots[frame.source])
            is_named = frame.lookup is not None and is_secret(frame.lookup.selector)
            # What is typed into a field that cannot be seen may be anything.
            is_hidden = at in named or is_named or masker.conceal(text) != text
            if is_hidden or field is None or takes_secret(field):
                masker.learn(text, field, frame.activity)
            if field is None:
                unseen.add(frame.activity)
    return unseen


def _field(frame: Frame, shot: Shot | None) -> Widget | None:
    if shot is None:
        return None
    if frame.lookup:
        return next(iter(shot.find(frame.lookup.locator())), None)
    return next((it for it in shot.tree.walk() if it.attributes.get("focused") == "true"), None)


def _hidden(lookup: Lookup | None, masker: Masker) -> Lookup | None:
    if lookup is None:
        return None
    selector = lookup.selector if lookup.by == "id" else masker.hidden(lookup.selector)
    return Lookup(lookup.by, selector, lookup.index, _hidden(lookup.within, masker))
