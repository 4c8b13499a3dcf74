"""Real screen dumps, and the locators that real scripts ran on them."""

import json

from harness import Bench, Tally


def run(bench: Bench) -> dict[str, float]:
    folder = bench.folder_of("screens")
    tally = Tally()
    for screen in json.loads((folder / "index.json").read_text(encoding="utf-8")):
        dump = screen["dump"]
        if bench.only not in dump:
            continue
        tally.add("dump_loads", bool(count_matches(bench, folder / dump, "xpath", "//*")))
        for locator in screen["locators"]:
            found = count_matches(bench, folder / dump, locator["by"], locator["selector"])
            tally.add("locator_count_right", found == locator["matches"])
            if found != locator["matches"]:
                bench.miss(f"{dump}: {locator} found {found}")
    return tally.report()


def count_matches(bench: Bench, dump: object, by: str, selector: str) -> int | None:
    answer = bench.ask("locate", dump, "--by", by, f"--selector={selector}")
    return len(answer["matches"]) if answer else None
