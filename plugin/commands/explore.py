"""`atg-intent explore`: lets the app's graph guide an explorer on a device."""

import argparse
import os
import re
from collections.abc import Iterable
from pathlib import Path

from atg.errors import InputError
from atg.explore.adb import Adb
from atg.explore.android import Android, installed_package, is_root
from atg.explore.explorer import MONKEY, Explorer
from atg.explore.schedule import Schedule
from atg.explore.session import Played, Progress, play
from atg.explore.territory import Territory
from intention.screens.explored import save_explored
from intention.screens.observed import Move

from ..inputs import Inputs, add_app_option, add_format_option
from ..output import CLEAN, print_json, printable, warn, warn_of
from ..reports import exploration
from ..whole_graph import activity_graph

_UNITS = {"s": 1, "m": 60, "h": 3600}


def configure(parser: argparse.ArgumentParser) -> None:
    add_app_option(parser)
    option = parser.add_argument
    option("--dry-run", action="store_true", help="print the plan, and touch no device")
    option("--budget", type=_seconds, default="10m", metavar="TIME", help="default: %(default)s")
    option("--episode", type=_seconds, default="1m", metavar="TIME", help="the longest one")
    option("--device", metavar="SERIAL", help="default: ANDROID_SERIAL, or the only one attached")
    option("--package", metavar="NAME", help="default: the app's variant that is installed")
    option("--explorer", default=MONKEY, metavar="TEMPLATE", help="a command (default: Monkey)")
    option("--seed", type=int, default=1, help="the first episode's (default: %(default)s)")
    option("--adb", type=Path, metavar="FILE", help="default: on PATH, or under ANDROID_HOME")
    option("--no-predict", action="store_true", help="plan without predicted transitions")
    add_format_option(parser, ("text", "json"))


def _seconds(text: str) -> float:
    found = re.fullmatch(r"(\d{1,6}(?:\.\d+)?)([smh])", text)
    if not (found and float(found[1])):
        raise argparse.ArgumentTypeError(f"`{text}` is not a time such as 90s, 10m or 1h")
    return float(found[1]) * _UNITS[found[2]]


def run(arguments: argparse.Namespace) -> int:
    explorer, inputs = Explorer(arguments.explorer, arguments.seed), Inputs.of(arguments)
    if inputs.app.is_empty:
        raise InputError("explore needs the app's manifest: name the app with --app")
    project = inputs.app.project
    adb = None if arguments.dry_run else Adb.connect(arguments.adb, arguments.device)
    wanted = [arguments.package] if arguments.package else project.application_ids
    package = installed_package(adb, wanted) if adb else ""
    transitions = activity_graph(inputs, predicts=not arguments.no_predict)
    warn_of(inputs.app.problems)
    territory = Territory.of(project.manifest, transitions, as_root=bool(adb and is_root(adb)))
    schedule = Schedule(territory, arguments.budget, arguments.episode)
    is_json = arguments.format == "json"
    if adb:
        device = Android(adb, package, project.manifest, territory, explorer)
        warn(f"exploring {package} on {adb.serial}; Ctrl-C stops and keeps what was found")
        progress = Progress(territory)
        episodes = play(schedule, device, progress, arguments.budget)
        _follow(episodes, progress, inputs.recording_folder, is_json=is_json)
    elif is_json:
        print_json(exploration.plan_document(schedule))
    else:
        _print(exploration.plan_lines(schedule))
    return CLEAN


def _follow(episodes: Iterable[Played], progress: Progress, folder: Path, *, is_json: bool) -> None:
    """However it ends, what was seen is saved and reported."""
    played = []
    try:
        _print([] if is_json else [exploration.HEADING])
        for episode in episodes:
            played.append(episode)
            _print([] if is_json else [exploration.episode_line(episode, progress.territory)])
    finally:
        if moves := [
            Move(it.source, it.target, it.goes_back) for it in progress.moves if it.source
        ]:
            save_explored(folder, moves)
            warn(f"the observed transitions are in {os.path.relpath(folder)}")
        if is_json:
            print_json(exploration.result_document(progress, played))
        else:
            _print(exploration.result_lines(progress))


def _print(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line), flush=True)
