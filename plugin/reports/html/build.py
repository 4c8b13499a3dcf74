"""Gathers all that a report shows."""

from collections.abc import Collection, Sequence
from os.path import realpath

from atg.app import App
from atg.model import HOLE, Place, Role, Screen, ScreenKind
from intention.coverage import Coverage
from intention.coverage.routes import Leg, in_words
from intention.model import Test
from intention.rules.phrases import screen_name

from ...findings import baseline
from ...findings.review import review
from ...inputs import Inputs
from ...output import printable
from ...whole_graph import predictions, whole_graph
from ..coverage import Figures, ScreenRow, Share, Summary, TransitionRow
from .layout import NODE_SIZE
from .maps import Maps
from .model import LegData, Page, Report, ScreenData, TransitionData
from .storyboards import Say, Storyboards


def build(inputs: Inputs, *, predicts: bool, only: Collection[object] | None) -> Report:
    """`only` holds the real path, group and name of each test to show."""
    suite, app = inputs.suite, inputs.app
    tests = [test for test in suite.tests if only is None or _key(test) in only]
    checked = review(inputs, None)
    if inputs.settings.baseline:
        checked = baseline.without_known(checked, inputs.settings.baseline)
    graph = whole_graph(inputs, predictions(app) if predicts else [])
    coverage = Coverage(app, graph.screens, graph.transitions, tests)

    def say(text: str) -> str:
        return printable(suite.conceal(text))

    maps = Maps(coverage.atlas)
    boards = Storyboards(maps, checked.findings, inputs.library, say)
    for test, trail in zip(tests, coverage.trails, strict=True):
        boards.add(test, trail)
    page = Page(
        app=say(_app_name(app)),
        node_size=NODE_SIZE,
        screens=[_screen(it, coverage, maps, say) for it in coverage.atlas.screens],
        transitions=_transitions(coverage, maps, say),
        levels=maps.levels(),
        layouts=maps.layouts,
        tests=boards.tests,
        steps=list(boards.steps),
        findings=boards.findings,
    )
    problems = sorted({*checked.problems, *app.problems})
    keys = list(map(_key, tests))
    return Report(_summary(coverage, say), page, keys, list(boards.pictures), problems)


def _key(test: Test) -> tuple[str, str | None, str]:
    return realpath(test.script.file), test.script.group, test.script.name


def _app_name(app: App) -> str:
    if app.is_empty:
        return "Recorded screens"
    label = app.project.manifest.application.get("label")
    name = app.project.resources.text(label) if label else None
    fallback = next(iter(app.project.application_ids), app.project.root.resolve().name)
    return name if name and HOLE not in name else fallback


def _summary(coverage: Coverage, say: Say) -> Summary:
    atlas, routes = coverage.atlas, coverage.routes
    screens = [
        ScreenRow(
            printable(it.name),
            say(screen_name(atlas.app, it)),
            it.kind.value,
            len(coverage.reached.get(it, ())),
            say(in_words(routes.to(it))),
        )
        for it in atlas.screens
    ]
    transitions = [
        TransitionRow(
            printable(pair[0].name),
            printable(pair[1].name),
            atlas.launches[pair].origin.value,
            len(coverage.taken.get(pair, ())),
            say(in_words(routes.through(pair))),
        )
        for pair in atlas.counted
    ]
    activities = [it for it in screens if it.kind == ScreenKind.ACTIVITY]
    figures = Figures(_share(activities), _share(screens), _share(transitions))
    return Summary(len(coverage.trails), figures, screens, transitions)


def _share(rows: Sequence[ScreenRow | TransitionRow]) -> Share:
    return Share(sum(row.tests > 0 for row in rows), len(rows))


def _screen(screen: Screen, coverage: Coverage, maps: Maps, say: Say) -> ScreenData:
    atlas = coverage.atlas
    label, caption = _words(atlas.app, screen)
    return ScreenData(
        name=printable(screen.name),
        label=say(label),
        caption=say(caption),
        kind=screen.kind.value,
        place=_cited(screen.place),
        is_launcher=screen in atlas.app.screens.launchers(),
        tests=coverage.reached.get(screen, []),
        route=_legs(coverage.routes.to(screen), maps, say),
        returns_to=[maps.number[target] for source, target in atlas.returns if source == screen],
        focus=maps.around(screen),
    )


def _words(app: App, screen: Screen) -> tuple[str, str]:
    """A box's two lines: its name, and what tells it from its like."""
    short, title = screen.short_owner, app.screens.title(screen)
    if not screen.part:
        return short, f"“{title}”" if title else screen.kind.value
    what = screen_name(app, screen).removesuffix(f" of {short}").partition(" ")[2]
    texts = (it.text for it in app.screens.tree(screen).walk() if it.role is Role.TEXT)
    if screen.kind is ScreenKind.DIALOG and not title:
        title = next((it for it in texts if it and it.strip(HOLE)), None)
    return f"“{title}”" if title else what.capitalize(), f"{screen.kind} of {short}"


def _transitions(coverage: Coverage, maps: Maps, say: Say) -> list[TransitionData]:
    return [
        TransitionData(
            source=maps.number[it.source],
            target=maps.number[it.target],
            origin=it.origin.value,
            probability=round(it.probability, 2),
            place=_cited(it.place),
            tests=coverage.taken.get(pair, []),
            route=_legs(coverage.routes.through(pair), maps, say),
        )
        for pair, it in coverage.atlas.launches.items()
    ]


def _cited(place: Place | None) -> str | None:
    return printable(place.cited) if place else None


def _legs(route: Sequence[Leg], maps: Maps, say: Say) -> list[LegData]:
    number = maps.number
    return [
        LegData(number.get(leg.source) if leg.source else None, number[leg.target], say(leg.words))
        for leg in route
        if leg.target in number
    ]
