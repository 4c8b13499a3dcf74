"""What is kept when the app is only an APK: launches, step intentions, and the cost of a run.

Needs the `apk` extra in this interpreter, and the ApiDemos APK that `./run apk-tools` fetches.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from faults import score_breakage
from graphs import our_graphs
from harness import Bench, Json, Tally
from speed import ROUNDS, measure
from steps import score_case

BUILDS_REPO, BUILDS_COMMIT = "hanada31/Fax", "6d51db1"
BUILDS = {
    "launch-felixwiemuth.lincal": "Apps/Lincal.apk",
    "launch-com.mikifus.padland": "Apps/Padland.apk",
    "launch-net.mabako.steamgifts": "Apps/SteamGifts.apk",
}
API_DEMOS = Path(sys.prefix, "share", "ApiDemos-debug.apk")
API_DEMOS_CASE = "py-apidemos-client"
ANDROGUARD = """
import sys, loguru, androguard.misc
loguru.logger.remove()
androguard.misc.AnalyzeAPK(sys.argv[1])
"""


def built(bench: Bench, path: str) -> Path:
    apk = bench.corpus.trees / "apks" / Path(path).name
    if not apk.exists():
        show = ["git", "-C", bench.corpus.clone(BUILDS_REPO), "show", f"{BUILDS_COMMIT}:{path}"]
        content = subprocess.run(show, capture_output=True, check=True).stdout
        apk.parent.mkdir(parents=True, exist_ok=True)
        apk.write_bytes(content)
    return apk


def run_graphs(bench: Bench) -> dict[str, float]:
    """Static launches only, from each app's APK and from its source."""
    tally = Tally()
    for name, case in bench.cases("graphs"):
        if name not in BUILDS:
            continue
        truth = {(a, b) for a, b in case["edges"]}
        apps = {"apk": built(bench, BUILDS[name]), "source": bench.corpus.folder(case["app"])}
        for form, app in apps.items():
            edges = our_graphs(bench.ask("graph", "--no-predict", "--app", app), case)[
                "ours_static"
            ]
            print(f"{name:32} {form:6} {len(edges & truth)} of {len(truth)}, {len(edges)} reported")
            for edge in sorted(truth):
                tally.add(f"{form}_launch_recall", edge in edges)
                if edge not in edges:
                    bench.miss(f"{name} {form} lacks {edge[0]} -> {edge[1]}")
            for edge in edges:
                tally.add(f"{form}_launch_precision", edge in truth)
    return tally.report()


def run_breakage(bench: Bench) -> dict[str, float]:
    """The breakage cases whose two releases lie beside the scripts as APKs, then their source."""
    builds, sources = [], []
    for name, case in bench.cases("breakage"):
        folder, pins = bench.corpus.folder(case["suite"]), (case["old"], case["new"])
        apks = [apk for pin in pins for apk in folder.glob(f"* v{pin['version']}.apk")]
        if len(apks) == 2:
            builds.append((name, case, *apks))
            sources.append((name, case, *map(bench.corpus.folder, pins)))
    figures = {}
    for form, cases in {"apk": builds, "source": sources}.items():
        print(form)
        figures |= {f"{form}_{key}": it for key, it in score_breakage(bench, cases).items()}
    return figures


def api_demos_case(bench: Bench) -> Json:
    if not API_DEMOS.exists():
        raise SystemExit(f"no {API_DEMOS}: `./run apk-tools` fetches it")
    return dict(bench.cases("steps"))[API_DEMOS_CASE]


def run_steps(bench: Bench) -> dict[str, float]:
    """Labels name widgets and handlers by source file, so those two are left out."""
    case, tally = api_demos_case(bench), Tally()
    for form, app in {"apk": API_DEMOS, "source": bench.corpus.folder(case["app"])}.items():
        for scores, detail in score_case(bench, case, app):
            kept = {key: right for key, right in scores.items() if key not in ("widget", "handler")}
            for key, right in kept.items():
                tally.add(f"{form}_{key}", right)
            if not all(kept.values()):
                bench.miss(f"{form} {detail} {[key for key in kept if not kept[key]]}")
    return tally.report()


def run_speed(bench: Bench) -> dict[str, float]:
    """A first `explain` of the whole suite beside androguard's full analysis, in CPU seconds."""
    case = api_demos_case(bench)
    suite = bench.corpus.tree(case["suite"])
    command = [*bench.tool, "explain", case["suite"]["path"], "--app", API_DEMOS]
    ours, theirs = [], []
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory() as cache:
            ours.append(measure(command, suite, cache))
        theirs.append(measure([sys.executable, "-c", ANDROGUARD, API_DEMOS], suite))
    first, full = (min(cost.cpu_seconds for cost in costs) for costs in (ours, theirs))
    return {
        "first_run_seconds": round(first, 2),
        "androguard_seconds": round(full, 2),
        "ratio": round(first / full, 2),
        "peak_megabytes": round(max(cost.megabytes for cost in ours)),
        "androguard_megabytes": round(max(cost.megabytes for cost in theirs)),
    }
