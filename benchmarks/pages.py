"""The report of each whole suite in Chromium, with every view and some tests and screens chosen."""

import tempfile
from pathlib import Path

from harness import Bench

TOUR = """
const { page } = JSON.parse(document.getElementById("data").textContent);
for (const button of document.querySelectorAll("#levels button, #tabs button")) button.click();
for (const [kind, items] of Object.entries({ test: page.tests, screen: page.screens })) {
  for (const number of items.keys().filter((it) => it % Math.ceil(items.length / 5) === 0)) {
    location.hash = `${kind}=${number}`;
    await new Promise((done) => addEventListener("hashchange", done, { once: true }));
  }
}
return document.querySelectorAll(".node").length;
"""


def run(bench: Bench) -> dict[str, float]:
    import chromium  # the other benchmarks do without Selenium

    if not chromium.is_installed():
        raise SystemExit(chromium.MISSING)
    sizes, clean = [], 0
    with tempfile.TemporaryDirectory() as folder, chromium.launch() as browser:
        browser.set_script_timeout(110)
        for name, case in bench.cases("steps"):
            page, app = Path(folder, f"{name}.html"), bench.corpus.folder(case["app"])
            arguments = (case["suite"]["path"], "--app", app, "--output", page)
            answer = bench.ask("report", *arguments, cwd=bench.corpus.tree(case["suite"]))
            sizes.append(page.stat().st_size / 1e6 if answer else 0)
            if not answer:
                continue
            browser.get(page.as_uri())
            is_drawn = browser.execute_script(TOUR) > 0
            faults = chromium.faults(browser)
            clean += is_drawn and not faults
            shares = (f"{k} {v['reached']}/{v['total']}" for k, v in answer["coverage"].items())
            print(f"{name:28} {sizes[-1]:.2f} MB  {len(faults)} faults  {', '.join(shares)}")
            for fault in faults:
                bench.miss(f"{name}: {fault}")
    return {"reports": len(sizes), "clean": clean, "largest_mb": round(max(sizes), 2)}
