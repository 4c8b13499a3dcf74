"""The paper's ablations and its two noise tests, as one table and one plot."""

from __future__ import annotations

import multiprocessing
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import mean, pstdev
from typing import Any

import torch
from msgspec.structs import replace

from atg.predict.features import Design
from atg.predict.training.collect import read_set
from atg.predict.training.fit import Progress, Run
from atg.predict.training.scoring import BASELINES, Figures
from atg.predict.training.settings import Settings

TABLE, PLOT = "ablations.md", "noise.png"
DEFAULT = "Default"
VARIANTS: dict[str, dict[str, Any]] = {
    DEFAULT: {},
    "GCN in place of GIN": {"design": Design(network="gcn")},
    "BERT and MiniLM in place of Word2Vec": {"design": Design(text="paper")},
    "No signals (the paper's model), Word2Vec": {"design": Design(signals=False)},
    "No signals, BERT and MiniLM": {"design": Design(text="paper", signals=False)},
    "Both loss weights learned": {"learn_link_weight": True},
    "No widget loss": {"widgets": "none"},
    "No widget loss, link weight learned": {"widgets": "none", "learn_link_weight": True},
    "Neither seed consistency nor bootstrapping": {"consistency": False},
    "Bootstrapping only": {"consistency": False, "bootstrapping": True},
    "Seed consistency and bootstrapping": {"bootstrapping": True},
    "Widget type only": {"widgets": "type"},
    "Widget summary only": {"widgets": "summary"},
    "Activity name only": {"design": Design(summaries=False)},
    "Activity name only, no widget loss": {"design": Design(summaries=False), "widgets": "none"},
    "Activity summary only": {"design": Design(name="none")},
    "Qualified activity name": {"design": Design(name="qualified")},
    "Activity name without its suffix": {"design": Design(name="no-suffix")},
    "Balanced sampling": {"sampling": "balanced"},
}
NOISES = {"false-positive": "False launches added", "flip": "Pairs flipped"}
NOISE_RATES = (0.0, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1.0)
COLUMNS = {
    "average_precision": "Average precision",
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
    "f1_at_half": "F1 at 0.5",
    "threshold": "Threshold",
}


class Study:
    def __init__(self, folder: Path, epochs: int, seeds: int) -> None:
        self._folder = folder
        self._bases = [Settings(epochs=epochs, seed=seed) for seed in range(seeds)]
        self._results: dict[Settings, dict[str, Figures]] = {}

    def run(self, device: str, jobs: int, progress: Progress) -> None:
        changes = [*VARIANTS.values(), *(_noisy(n, r) for n in NOISES for r in NOISE_RATES)]
        runs = list(dict.fromkeys(replace(b, **change) for change in changes for b in self._bases))
        with multiprocessing.get_context("spawn").Pool(jobs) as pool:
            results = pool.imap(partial(_measure, self._folder, device), runs)
            for settings, result in zip(runs, results, strict=True):
                self._results[settings] = result
                progress(len(self._results), len(runs))

    def table(self) -> str:
        rows = {name: self._figures(change) for name, change in VARIANTS.items()}
        rows |= {f"Baseline: {name}": self._figures({}, name) for name in BASELINES}
        lines = [["Variant", *COLUMNS.values()], ["---"] * (len(COLUMNS) + 1)]
        lines += [[name, *(_spread(runs, key) for key in COLUMNS)] for name, runs in rows.items()]
        return "".join(f"| {' | '.join(line)} |\n" for line in lines)

    def plot(self, path: Path) -> None:
        from matplotlib.figure import Figure

        figure = Figure(figsize=(9, 3.4), layout="constrained")
        panels = figure.subplots(1, len(NOISES), sharey=True)
        for panel, (noise, title) in zip(panels, NOISES.items(), strict=True):
            runs = [self._figures(_noisy(noise, rate)) for rate in NOISE_RATES]
            for key in ("average_precision", "f1", "f1_at_half"):
                means = [mean(run[key] for run in seeds) for seeds in runs]
                panel.plot(NOISE_RATES, means, marker="o", label=COLUMNS[key])
            panel.set(title=title, xlabel="Noise rate in the training graphs", ylim=(0, 1))
            panel.grid(alpha=0.3)
        panels[0].legend(loc="lower left")
        figure.savefig(path, dpi=100, metadata={"Software": None})

    def _figures(self, change: dict[str, Any], of: str = DEFAULT) -> list[Figures]:
        return [self._results[replace(base, **change)][of] for base in self._bases]


def _noisy(noise: str, rate: float) -> dict[str, Any]:
    return {"noise": noise, "noise_rate": rate} if rate else {}


def _measure(folder: Path, device: str, settings: Settings) -> dict[str, Figures]:
    torch.set_num_threads(1)
    run = Run(read_set(folder), settings, device, store=folder)
    run.fit()
    return {DEFAULT: run.figures(), **run.baselines()}


def _spread(runs: Sequence[Figures], key: str) -> str:
    values = [run[key] for run in runs]
    return f"{mean(values):.3f} ± {pstdev(values):.3f}"
