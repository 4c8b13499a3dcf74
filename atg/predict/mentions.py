"""Weak signals: how near to each activity's code every other activity is mentioned.

They come from the files' words alone. So they exist whether or not the static analysis could
attribute a mention, and the launches that it found can teach what those that it missed look like.
"""

from __future__ import annotations

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from pathlib import PurePosixPath

from atg.predict.sample import FAR, MENTION_KINDS

# A pattern that begins with a letter, and only then looks behind it, is several times faster.
_NOISE = re.compile(
    r'"(?:[^"\\\n]++|\\.)*+"?|//.*|/\*(?s:.*?)(?:\*/|\Z)|<!--(?s:.*?)(?:-->|\Z)|i(?<!.i)mport .*'
)
_DESIGN_TIME = re.compile(r'tools:\w++="[^"]*+"')
_WORD = re.compile(r"\w\w\w+")
_STRING = re.compile(r'"([\w.]{3,200})"')
_KEYWORD = "|".join(rf"{it}(?<![.:\w]{it})" for it in ("class", "interface", "object", "enum"))
_TYPE = re.compile(rf"(?:{_KEYWORD}) +([A-Z]\w*)")
_TOP_FUNCTION = re.compile(r"^(?:internal |inline |suspend )*fun [^(\n]{0,80}?(\w+)\(", re.M)
_FUNCTION = re.compile(
    r"\b(?:fun|public|protected|private|static|void) [^(\n=;]{0,80}?\b(\w++) ?\("
)
_BASE = re.compile(r"class(?<!\wclass) \w++[^{:]{0,200}?(?:\bextends|:)\s*+([\w.]++)")
_LITERAL = re.compile(r"([A-Z](?<!\w.)\w*+)(?:\.class|::class|>\s?[({])")
_CALL = re.compile(r"([A-Z](?<!\w.)\w*+)\.(?!class\b|this\b)[a-z]\w*+\s?[({]")
_STARTS = re.compile(r"[sS]tartActivit|\.launch\(")
_DEFERS = re.compile(r"PendingIntent|TaskStackBuilder|Shortcut|SHORTCUT|ComponentEnabled")
BEFORE, AFTER = 150, 400  # the characters around a class literal that tell what it is for
# A name that more files declare, such as ViewHolder or Builder, leads nowhere in particular.
MOST_DECLARATIONS = 3


@dataclass(frozen=True, slots=True)
class _File:
    declares: set[str]
    words: set[str]
    base: str | None
    literals: set[str]
    strings: set[str]
    started: Set[str] = frozenset()
    deferred: Set[str] = frozenset()
    calls: Set[str] = frozenset()
    helpers: Set[tuple[str, str]] = frozenset()  # a function, and a class literal in it


def find_mentions(
    files: Iterable[tuple[str, str]],
    activities: Sequence[str],
    actions: Mapping[str, Collection[str]],
) -> dict[str, tuple[str, ...]]:
    """The mention rows of a Sample, from each file's path and text."""
    web = _Web({path: _read(path, text) for path, text in files}, activities, actions)
    rows: dict[str, list[str]] = {kind: [] for kind in MENTION_KINDS}
    for activity in activities:
        rings = web.rings(activity)
        for kind, found in rows.items():
            sources = web.guests(activity) if kind == "guest" else rings
            named = web.targets["literal" if kind == "guest" else kind]
            digits = [str(FAR)] * len(activities)
            for distance, ring in reversed(list(enumerate(sources))):
                for target in set().union(*(named[path] for path in ring)):
                    digits[target] = str(distance)
            found.append("".join(digits))
    return {kind: tuple(found) for kind, found in rows.items()}


def simple_name(qualified: str) -> str:
    return qualified.replace("$", ".").rpartition(".")[2]


def _read(path: str, text: str) -> _File:
    text = _NOISE.sub(lambda found: found[0] if found[0][0] == '"' else "", text)
    stem = PurePosixPath(path).stem
    if path.endswith(".xml"):
        words = set(_WORD.findall(text := _DESIGN_TIME.sub("", text)))
        names = {stem, f"{stem.title().replace('_', '')}Binding"}
        return _File(names, words, None, words, set(_STRING.findall(text)))
    strings = set(_STRING.findall(text))
    literals = list(_LITERAL.finditer(text))
    base = _BASE.search(text)

    def near(signs: re.Pattern[str]) -> set[str]:
        return {
            at[1] for at in literals if signs.search(text, at.start() - BEFORE, at.end() + AFTER)
        }

    return _File(
        declares={stem, *_TYPE.findall(text), *_TOP_FUNCTION.findall(text)},
        words=set(_WORD.findall(text)),
        base=simple_name(base[1]) if base else None,
        literals={found[1] for found in literals} | {simple_name(s) for s in strings if "." in s},
        strings=strings,
        started=near(_STARTS),
        deferred=near(_DEFERS),
        calls=set(_CALL.findall(text)),
        helpers=set(_helpers(text, literals)) if literals else set(),
    )


def _helpers(text: str, literals: list[re.Match[str]]) -> Iterator[tuple[str, str]]:
    functions = list(_FUNCTION.finditer(text))
    starts = [function.start() for function in functions]
    for literal in literals:
        if before := bisect(starts, literal.start()):
            name = functions[before - 1][1]
            if not re.match("on[A-Z]", name):  # the framework calls these, not the app
                yield name, literal[1]


class _Web:
    """Which files use which, and which activities each file mentions."""

    def __init__(
        self,
        files: dict[str, _File],
        activities: Sequence[str],
        actions: Mapping[str, Collection[str]],
    ) -> None:
        self._files = files
        declaring: defaultdict[str, set[str]] = defaultdict(set)
        for path, file in files.items():
            for name in file.declares:
                declaring[name].add(path)
        self._declaring = {
            name: paths for name, paths in declaring.items() if len(paths) <= MOST_DECLARATIONS
        }
        self._uses = {path: self._declarers(file.words) - {path} for path, file in files.items()}
        self._homes = {name: self._home(name, declaring[simple_name(name)]) for name in activities}
        self._activity_files = set().union(*self._homes.values())
        self.targets = self._targets(activities, actions)

    def rings(self, activity: str) -> list[set[str]]:
        """Its file, its base classes' files, then those ever further off, short of activities."""
        home = self._homes[activity]
        bases: set[str] = set()
        ring = home
        while ring := self._declarers({self._files[path].base for path in ring}) - home - bases:
            bases |= ring
        rings = [home, bases]
        ring = home | bases
        seen = ring | self._activity_files
        while len(rings) < FAR:
            ring = set().union(*(self._uses[path] for path in ring)) - seen
            seen |= ring
            rings.append(ring)
        return rings

    def guests(self, activity: str) -> list[set[str]]:
        """Files that name it without launching it, as a fragment names its host; then theirs."""
        name = simple_name(activity)
        guests = {
            path
            for path, file in self._files.items()
            if name in file.words and name not in file.literals
        } - self._activity_files
        return [guests, set().union(*(self._uses[path] for path in guests)) - self._activity_files]

    def _declarers(self, names: Iterable[str | None]) -> set[str]:
        return set().union(*(self._declaring[name] for name in self._declaring.keys() & names))

    @staticmethod
    def _home(activity: str, candidates: set[str]) -> set[str]:
        ending = activity.replace(".", "/")
        exact = {path for path in candidates if path.rpartition(".")[0].endswith(ending)}
        return exact or candidates

    def _targets(
        self, activities: Sequence[str], actions: Mapping[str, Collection[str]]
    ) -> dict[str, dict[str, set[int]]]:
        known_as: defaultdict[str, set[int]] = defaultdict(set)
        answering: defaultdict[str, set[int]] = defaultdict(set)
        for position, activity in enumerate(activities):
            known_as[simple_name(activity)].add(position)
            for action in actions.get(activity, ()):
                constant = "ACTION_" + simple_name(action).removeprefix("ACTION_")
                answering[action].add(position)
                answering[constant].add(position)

        def among(table: Mapping[str, set[int]], names: Set[str | None]) -> set[int]:
            return set().union(*(table[name] for name in table.keys() & names))

        def through_helpers(path: str) -> set[str]:
            words = self._files[path].words
            used = (self._files[other] for other in self._uses[path])
            return {name for file in used for helper, name in file.helpers if helper in words}

        files = self._files.items()
        return {
            "literal": {path: among(known_as, file.literals) for path, file in files},
            "started": {path: among(known_as, file.started) for path, file in files},
            "deferred": {path: among(known_as, file.deferred) for path, file in files},
            "base": {path: among(known_as, {file.base}) for path, file in files},
            "helper": {path: among(known_as, through_helpers(path)) for path, _ in files},
            "call": {path: among(known_as, file.calls) for path, file in files},
            "name": {path: among(known_as, file.words) for path, file in files},
            "action": {path: among(answering, file.strings | file.words) for path, file in files},
        }
