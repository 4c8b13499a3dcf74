"""Training code2seq, and running what was trained without torch."""

import pytest
from pytest_atg_intent.cli import main

from atg.weights import read_weights, shipped
from intention.code2seq.model import KIND, Model
from intention.code2seq.paths import LABEL, NAME, paths_of
from intention.code2seq.source import Source
from intention.code2seq.training.examples import Example, write_examples

torch = pytest.importorskip("torch")

BODIES = {"save": "store.write(%s);", "delete": "rows.drop(%s);", "share": "send(chooser(%s));"}


def snippet_of(body):
    return Source("A.java", f"class A {{ void f() {{ {body} }} }}".encode()).method("f")


def test_training_learns_and_is_repeatable(tmp_path):
    pytest.importorskip("torch_geometric")
    examples = [
        Example(app, is_handler, [verb], snippet_of(body % app))
        for app in ("red", "green", "blue", "black")
        for verb, body in BODIES.items()
        for is_handler in (True, False)
    ]
    write_examples(tmp_path / "set.gz", examples)
    for name in "ab":
        options = ["--epochs", "12", "--device", "cpu", "--output", str(tmp_path / name)]
        assert main(["train", "code2seq", str(tmp_path / "set.gz"), *options, "--batch", "9"]) == 0
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    model = Model.read(tmp_path / "a")
    assert model.card["test"]["handlers"]["f1"] == 1
    assert model.label(examples[0].snippet) == ()  # too few handlers to trust any threshold


@pytest.mark.parametrize("task", [NAME, LABEL])
@pytest.mark.parametrize("body", BODIES.values())
def test_numpy_answers_as_torch_does(body, task):
    from intention.code2seq.training.network import Network

    arrays, card = read_weights(shipped(KIND), KIND)
    model, network = Model(arrays, card), Network(len(card["kinds"]), len(card["words"]), 0)
    network.load_state_dict({name: torch.tensor(array) for name, array in arrays.items()})
    snippet = snippet_of(f"if (note != null) {{ {body % 'note'} }}")
    guesses = list(model.guesses(snippet, task))
    tokens = model.words.ids([guess.word for guess in guesses])
    paths = torch.tensor(paths_of(snippet, model.kinds, model.words)).long()
    padded = torch.nn.functional.pad(paths, (0, 0, 0, 5))
    best = network(padded[None], torch.tensor([[task, *tokens[:-1]]]))[0].softmax(-1).max(-1)
    assert best.indices.tolist() == tokens
    assert best.values.cumprod(0).tolist() == pytest.approx([it[1] for it in guesses], abs=2e-4)
