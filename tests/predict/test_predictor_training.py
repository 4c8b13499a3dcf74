import sys
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from pytest_atg_intent.cli import main
from synthetic_apps import synthetic_sample, write_set

from atg.errors import InputError
from atg.predict.features import Design, unknown_pairs
from atg.predict.inference import Model
from atg.predict.sample import Launch
from atg.weights import read_weights, shipped

torch = pytest.importorskip("torch")
pytest.importorskip("torch_geometric")

from atg.predict.training import ablations  # noqa: E402
from atg.predict.training.batches import Question, join  # noqa: E402
from atg.predict.training.collect import read_set  # noqa: E402
from atg.predict.training.fit import Run, prepare  # noqa: E402
from atg.predict.training.network import LEAST_WEIGHT, LearnedWeight  # noqa: E402
from atg.predict.training.scoring import average_precision  # noqa: E402
from atg.predict.training.settings import Settings  # noqa: E402

SAMPLES = [synthetic_sample(seed) for seed in range(40)]
BRIEF = Settings(epochs=3)
NEEDS_CUDA = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")
DEVICES = ["cpu", pytest.param("cuda", marks=NEEDS_CUDA)]


@pytest.fixture(autouse=True)
def _one_thread():
    torch.set_num_threads(1)


def example_of(sample, settings=BRIEF):
    return prepare([sample], settings, None)[0]


def train(*arguments):
    return main(["train", "predictor", *map(str, arguments)])


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("design", [Design(), Design(network="gcn"), Design(signals=False)])
def test_numpy_gives_the_scores_of_torch(tmp_path, design, device):
    settings = replace(BRIEF, design=design)
    run = Run(SAMPLES, settings, device)
    run.fit()
    run.export(tmp_path / "weights", run)
    sample = synthetic_sample(99, size=250)  # more pairs than numpy takes at once
    example = example_of(sample, settings)
    asked = unknown_pairs(example.found)
    batch = join([Question(example, example.found, asked, example.found)], device)
    wanted = run.network.eval().decode(batch, run.network.encode(batch)).sigmoid()
    found = Model(tmp_path / "weights").probabilities(sample)[asked]
    np.testing.assert_allclose(found, wanted.detach().cpu().numpy(), atol=1e-4)


@pytest.mark.parametrize("device", DEVICES)
def test_it_ranks_hidden_launches_above_the_baselines(device):
    run = Run(SAMPLES, Settings(epochs=30, apps_a_batch=8), device)
    run.fit()
    best = max(figures["average_precision"] for figures in run.baselines().values())
    assert run.figures()["average_precision"] > best + 0.05


def test_no_predicted_pair_carries_messages():
    sample = replace(synthetic_sample(1, size=12), confirmed=(Launch(11, 0),))
    example, random = example_of(sample), np.random.default_rng(0)
    scored = example.for_scoring(random)
    for question in [*scored, *(example.for_training(BRIEF, random) for _ in range(20))]:
        assert not (question.visible & question.asked).any()
        assert (question.visible | question.asked).sum() == 12 * 11
        assert question.truth[11, 0] and not question.visible[11, 0]
    assert (sum(q.asked & example.found for q in scored) == example.found).all()


def test_balanced_sampling_asks_as_many_false_pairs_as_true_ones():
    example = example_of(synthetic_sample(1, size=40))
    question = example.for_training(Settings(sampling="balanced"), np.random.default_rng(0))
    assert question.truth[question.asked].mean() == 0.5


@pytest.mark.parametrize(("noise", "edges"), [("false-positive", 18), ("flip", 81)])
def test_noise_at_full_rate(noise, edges):
    example = example_of(synthetic_sample(1, size=10))
    example.corrupt(Settings(noise=noise, noise_rate=1), np.random.default_rng(0))
    assert example.found.sum() == edges


def test_a_learned_weight_does_not_collapse():
    weight = LearnedWeight()
    optimiser = torch.optim.Adam(weight.parameters(), 0.3)
    for _ in range(200):
        optimiser.zero_grad()
        weight(torch.tensor(0.5)).backward()
        optimiser.step()
    assert weight.value.item() > 3 * LEAST_WEIGHT


def test_tied_scores_earn_nothing_from_their_order():
    labels = np.array([True, False, False, False])
    assert average_precision(np.zeros(4), labels) == 0.25
    assert average_precision(np.array([3, 4, 2, 1]), labels) == 0.5


def test_a_resumed_run_gives_the_bytes_of_an_unbroken_one(tmp_path):
    def stop(done, _):
        if done == 2:
            raise KeyboardInterrupt

    whole = Run(SAMPLES, BRIEF, "cpu")
    whole.fit()
    whole.export(tmp_path / "whole", whole)
    with pytest.raises(KeyboardInterrupt):
        Run(SAMPLES, BRIEF, "cpu").fit(tmp_path / "checkpoint", stop)
    resumed, epochs = Run(SAMPLES, BRIEF, "cpu"), []
    resumed.fit(tmp_path / "checkpoint", lambda done, _: epochs.append(done))
    resumed.export(tmp_path / "resumed", resumed)
    assert epochs == [3]
    assert (tmp_path / "resumed").read_bytes() == (tmp_path / "whole").read_bytes()
    with pytest.raises(InputError, match="delete it"):
        Run(SAMPLES, replace(BRIEF, seed=1), "cpu").fit(tmp_path / "checkpoint")


@pytest.mark.parametrize("content", [b"", b"not a checkpoint", b"PK\x03\x04 cut short"])
def test_a_broken_checkpoint_is_refused(tmp_path, content):
    (tmp_path / "checkpoint").write_bytes(content)
    with pytest.raises(InputError, match="delete it"):
        Run(SAMPLES, BRIEF, "cpu").fit(tmp_path / "checkpoint")


def test_the_command_fine_tunes_the_shipped_weights(tmp_path, capsys):
    folder, output = write_set(tmp_path / "set"), tmp_path / "tuned.safetensors"
    assert train(folder, "--output", output, "--fine-tune", "shipped", "--epochs", 2) == 0
    assert "Degree of both ends" in capsys.readouterr().out
    (before, _), (after, card) = (
        read_weights(path, "predictor") for path in (shipped("predictor"), output)
    )
    assert 0 < np.abs(after["pair.weight"] - before["pair.weight"]).max() < 0.01
    assert card["is_fine_tuned"]
    assert card["apps"] == 20
    assert card["trial"]["apps"] == {"training": 14, "validation": 2, "test": 4}
    assert sorted(path.name for path in tmp_path.iterdir()) == ["set", "tuned.safetensors"]


@pytest.mark.parametrize(
    ("line", "message"),
    [("", "needs 3 apps"), ("{", "graphs.jsonl:1"), ('{"app": 1}', "graphs.jsonl:1")],
)
def test_a_bad_set_is_one_line(write, capsys, line, message):
    folder = write({"set/graphs.jsonl": line})
    assert train(folder / "set", "--output", folder / "weights") == 2
    assert message in capsys.readouterr().err


def test_the_study_writes_a_row_for_each_variant_and_a_plot(tmp_path, monkeypatch):
    pytest.importorskip("matplotlib")
    # The paper's encoders would need a download.
    variants = {name: v for name, v in ablations.VARIANTS.items() if "BERT" not in name}
    monkeypatch.setattr(ablations, "VARIANTS", variants)
    folder = write_set(tmp_path / "set", apps=6)
    options = ["--output", str(tmp_path), "--epochs", "1", "--seeds", "1"]
    assert main(["train", "ablations", str(folder), *options]) == 0
    table = (tmp_path / "ablations.md").read_text(encoding="utf-8")
    assert all(f"| {name} | " in table for name in [*variants, "Baseline: Degree of both ends"])
    assert (tmp_path / "noise.png").read_bytes().startswith(b"\x89PNG")


def test_the_kept_set_trains_with_the_papers_encoders_and_no_download(monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    folder = Path(__file__).parents[2] / "training" / "predictor"
    examples = prepare(read_set(folder), Settings(Design(text="paper")), folder)
    assert len(examples) == read_weights(shipped("predictor"), "predictor")[1]["apps"] >= 250
    features = examples[0].features
    assert (features.names.shape[1], features.summaries.shape[1]) == (768, 384)
