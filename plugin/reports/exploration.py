"""An exploration's plan and its result, as text and as JSON."""

from collections.abc import Iterator, Sequence

from atg.explore.schedule import Schedule
from atg.explore.session import Played, Progress, Sample
from atg.explore.territory import Territory

from ..output import count
from .coverage import Share

HEADING = f"{'time':>7}  {'activities':<18}{'transitions':<18}episode"


def plan_document(schedule: Schedule) -> dict[str, object]:
    rows = [
        {"activity": name, "degree": degree, "seconds": round(seconds, 1), "start": start}
        for name, degree, seconds, start in _plan(schedule)
    ]
    return {"plan": rows}


def plan_lines(schedule: Schedule) -> Iterator[str]:
    width = max(len(_short(name)) for name in (*schedule.shares, "activity"))
    yield f"{'activity':<{width}}  degree     time  starts at"
    for name, degree, seconds, start in _plan(schedule):
        where = "itself" if start == name else _short(start)
        yield f"{_short(name):<{width}}  {degree:>6}  {_clock(seconds):>7}  {where}"


def _plan(schedule: Schedule) -> Iterator[tuple[str, int, float, str]]:
    for name, seconds in sorted(schedule.shares.items(), key=lambda it: (-it[1], it[0])):
        yield name, schedule.degrees[name], seconds, next(schedule.starts(name))


def episode_line(played: Played, territory: Territory) -> str:
    activities, transitions = _shares(played.after, territory)
    start = "" if played.start == played.target else f", from {_short(played.start)}"
    figures = f"{activities!s:<18}{transitions!s:<18}"
    return f"{_clock(played.after.seconds):>7}  {figures}{_short(played.target)}{start}"


def result_lines(progress: Progress) -> Iterator[str]:
    territory = progress.territory
    if missed := [_short(it) for it in territory.activities if it not in progress.seen]:
        yield f"Not seen: {', '.join(missed)}"
    activities, transitions = _shares(progress.sample(0), territory)
    new = count(len(progress.edges - territory.edges), "transition")
    yield f"Covered activities {activities}, transitions {transitions}; {new} not in the graph."


def result_document(progress: Progress, episodes: Sequence[Played]) -> dict[str, object]:
    territory = progress.territory
    return {
        "activities": {"seen": sorted(progress.seen), "total": len(territory.activities)},
        "transitions": {
            "seen": [
                {"from": source, "to": target, "new": (source, target) not in territory.edges}
                for source, target in sorted(progress.edges)
            ],
            "total": len(territory.edges),
        },
        "timeline": [sample._asdict() for sample in progress.timeline],
        "episodes": [
            {"target": it.target, "start": it.start, **it.after._asdict()} for it in episodes
        ],
    }


def _shares(sample: Sample, territory: Territory) -> tuple[Share, Share]:
    activities = Share(sample.activities, len(territory.activities))
    return activities, Share(sample.transitions, len(territory.edges))


def _short(name: str) -> str:
    return name.rpartition(".")[2]


def _clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))
