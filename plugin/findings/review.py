"""Applies the user's levels and suppression comments to what the rules find."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping
from contextlib import nullcontext
from functools import cache

from msgspec.structs import replace

from atg.errors import InputError
from atg.model import Place
from atg.paths import relative
from intention.model import Finding, Script, Severity, Suite
from intention.rules import RULES

from ..earlier import Earlier
from ..inputs import Inputs
from ..memory import rare_collections
from ..repeats import Repeats
from ..settings import suggest
from .checking import checked
from .frames import frame_of
from .ignores import Ignores
from .result import Framed, Result
from .sources import Source


def levels_in(inputs: Inputs) -> Mapping[str, str]:
    """Settings cannot check the names themselves: the rules are slow to import."""
    for name in inputs.settings.rules:
        if name not in RULES:
            raise InputError(f"setting `rules`: unknown rule `{name}`; {suggest(name, [*RULES])}")
    return inputs.settings.rules


def review(inputs: Inputs, earlier: Earlier | None, repeats: Repeats | None = None) -> Result:
    """With `repeats`, what an earlier run found in unchanged tests may be used."""
    levels, source_of = levels_in(inputs), cache(Source)
    with earlier.load(inputs.app) if earlier else nullcontext() as base, rare_collections():
        suite, found = checked(inputs, base, repeats, ("findings", earlier))
    found = [_levelled(it, levels) for it in found if levels.get(it.rule) != "off"]
    ignores, scripts = Ignores(source_of, RULES), _Scripts(suite)
    kept = [it for it in found if not ignores.silences(it, scripts.of(it))]

    def framed(finding: Finding) -> Framed:
        step = Place(finding.file, finding.line)
        places = (step, finding.place or step)
        return Framed(
            finding, *(frame_of(finding, it, source_of(it.file), suite.conceal) for it in places)
        )

    return Result(
        framed=list(map(framed, kept)),
        tests=[(test.script.file, test.script.name) for test in suite.tests],
        app=relative(root) if (root := inputs.app.project.root).is_dir() else None,
        rules={name: (rule.summary, rule.help) for name, rule in RULES.items()},
        problems=sorted({*suite.problems, *inputs.app.problems, *ignores.problems}),
        ignored=sum(it.severity is not Severity.NOTE for it in set(found) - set(kept)),
    )


def _levelled(finding: Finding, levels: Mapping[str, str]) -> Finding:
    """A note says that nothing could be told, which no setting can make a fault."""
    if finding.rule not in levels or finding.severity is Severity.NOTE:
        return finding
    return replace(finding, severity=Severity(levels[finding.rule]))


class _Scripts:
    """Two classes of a file may each have a test of the same name."""

    def __init__(self, suite: Suite) -> None:
        self._named: dict[tuple[str, str], list[Script]] = defaultdict(list)
        for script in sorted((test.script for test in suite.tests), key=lambda it: it.line):
            self._named[script.file, script.name].append(script)

    def of(self, finding: Finding) -> Script:
        alike = self._named[finding.file, finding.test]
        return alike[max(bisect_right(alike, finding.line, key=lambda it: it.line) - 1, 0)]
