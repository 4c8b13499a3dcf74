import pytest

pytest.importorskip("torch")
pytest.importorskip("resvg_py")

import torch
from pytest_atg_intent.cli import main
from vision_pictures import ICONS, icon

from intention.vision.captioner import Captioner
from intention.vision.training.collect import collect
from intention.vision.training.fit import Settings, Training
from intention.vision.training.glyphs import Glyphs
from intention.vision.training.labels import label_of
from intention.vision.views import views_of

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M2 1v7l6-3.5z"/></svg>'
MENU = """<menu xmlns:android="http://schemas.android.com/apk/res/android">
    <item android:icon="@drawable/pic7" android:title="Search"/></menu>"""
HELD_OUT_APP = "app1"


@pytest.fixture
def sources(write):
    app = f"apps/{HELD_OUT_APP}"
    root = write(
        {
            "set/play-fill.svg": SVG,
            "set/pause.svg": "<svg",
            f"{app}/AndroidManifest.xml": "<manifest/>",
            f"{app}/res/menu/main.xml": MENU,
            f"{app}/res/drawable/empty.xml": "<shape/>",
        }
    )
    icon("add").save(root / "set/ic_menu_add_holo_dark.png")
    icon("go back").save(root / "set/arrow-left.png")
    icon("search").save(root / app / "res/drawable/pic7.png")
    return root


@pytest.mark.parametrize(
    ("name", "caption"),
    [
        ("ic_baseline_delete_forever_24", "delete"),
        ("ic_menu_search_holo_light", "search"),
        ("ic_action_menu", "open navigation menu"),
        ("circle-xmark", "close"),
        ("check-square-bold", "checkbox"),
        ("folder-music", "folder"),
        ("ic_launcher_round", ""),
        ("wifi-off", None),
        ("filter_7", None),
    ],
)
def test_names_become_captions(name, caption):
    label = label_of(name)
    assert (label and label.caption) == caption


def test_the_command_draws_trains_and_repeats_itself(sources, capsys, monkeypatch):
    pytest.importorskip("torch_geometric")
    monkeypatch.chdir(sources)
    command = ["train", "captioner", "glyphs.npz", "--steps=2", "--batch=4", "--device=cpu"]
    assert main([*command, "--icons", "set", "--apps", "apps", "--output", "first"]) == 0
    assert "set/pause: cannot be drawn" in capsys.readouterr().err
    glyphs = Glyphs.read(sources / "glyphs.npz")
    assert set(glyphs.captions) == {"", "add", "go back", "play", "search"}
    assert list(glyphs.captions[glyphs.is_held_out]) == ["search"]

    assert main([*command, "--output", "second"]) == 0
    assert (sources / "first").read_bytes() == (sources / "second").read_bytes()
    assert main(["caption", "set/arrow-left.png", "--weights", "first"]) == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "nothing to do"),
        (["--icons", "absent"], "absent: no such file"),
        (["--icons", "apps"], "found no icon"),
        (["--icons", "set", "--fonts", "set/pause.svg"], "pause.svg is not a font"),
        (["--icons", "set", "--output", "out"], "too few glyphs"),
        (["--output", "out"], "holds no glyphs"),
    ],
)
def test_bad_usage_is_explained(sources, capsys, monkeypatch, arguments, message):
    pytest.importorskip("torch_geometric")
    monkeypatch.chdir(sources)
    assert main(["train", "captioner", "set/pause.svg", *arguments]) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("encoder", ["small", "medium", "vgg16"])
def test_the_exported_model_agrees_with_torch(sources, encoder):
    if encoder == "vgg16":
        pytest.importorskip("torchvision")
    apps = [sources / "apps" / HELD_OUT_APP]
    glyphs, _ = collect([sources / "set"], apps, [], 0, lambda *_: None)
    training = Training(glyphs, Settings(encoder, steps=12, batch=4, seed=0, device="cpu"))
    training.fit(lambda *_: None)
    training.write(sources / "weights")
    exported = Captioner(sources / "weights")
    for name in ICONS:
        views = views_of(icon(name))
        images = torch.tensor(views).permute(0, 3, 1, 2)
        text, confidence = exported.likeliest(views)
        words = torch.tensor([0, *map(training.words.index, text.split()), 0])
        with torch.no_grad():
            each = training.network(images, words[:-1].expand(len(views), -1)).softmax(2)
        expected = each[:, range(len(words) - 1), words[1:]].prod(1).mean()
        assert confidence == pytest.approx(float(expected), rel=0.02)
        assert confidence > 0.98 * training.probabilities(images).mean(0)[1:].max()
