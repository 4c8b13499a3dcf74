import json
import subprocess
import sys

import pytest

pytest.importorskip("PIL")

from PIL import Image
from pytest_atg_intent.cli import main
from vision_pictures import ICONS, icon, put_text

from atg.weights import shipped


def captions(capsys, *paths):
    assert main(["caption", *map(str, paths), "--format", "json"]) == 0
    output = capsys.readouterr()
    return json.loads(output.out)["captions"], output.err


def saved(folder, images, suffix="png"):
    paths = [folder / f"é {number}.{suffix}" for number in range(len(images))]
    for image, path in zip(images, paths, strict=True):
        (image.convert("RGB") if suffix == "jpg" else image).save(path, quality=50)
    return paths


@pytest.mark.parametrize(
    ("look", "suffix"),
    [
        ({}, "png"),
        ({"ink": "white"}, "webp"),
        ({"ink": "white", "ground": "indigo", "size": (540, 120)}, "png"),
        ({"ink": "#bbb", "ground": "#fafafa"}, "jpg"),
        ({"ink": "white", "ground": "white", "plate": "deeppink", "size": (168, 168)}, "jpg"),
    ],
    ids=["transparent", "white on transparent", "wide", "faint", "floating button"],
)
def test_icons_are_captioned_however_they_are_shown(tmp_path, capsys, look, suffix):
    paths = saved(tmp_path, [icon(name, **look) for name in ICONS], suffix)
    found, _ = captions(capsys, *paths)
    assert [each["caption"] for each in found] == list(ICONS)
    assert [each["file"] for each in found] == [path.as_posix() for path in paths]
    assert all(0.5 < each["confidence"] <= 1 for each in found)


def test_what_is_no_icon_gets_no_caption(tmp_path, capsys):
    images = [
        Image.new("RGB", (1, 1)),
        Image.new("RGBA", (90, 90)),
        Image.linear_gradient("L"),
        put_text(Image.new("RGB", (300, 90), "white"), (20, 20), "Sign in"),
        put_text(Image.new("RGB", (90, 90), "teal"), (30, 20), "R", "white"),
    ]
    found, _ = captions(capsys, *saved(tmp_path, images))
    assert [each["caption"] for each in found] == [None] * len(images)


def test_bad_images_are_reported_and_skipped(tmp_path, capsys):
    good, huge = saved(tmp_path, [icon("add"), Image.new("1", (6000, 6000))])
    (tmp_path / "cut.png").write_bytes(good.read_bytes()[:150])
    (tmp_path / "text.png").write_text("hello")
    bad = [huge, *(tmp_path / name for name in ("cut.png", "text.png", "absent.png", "."))]
    found, errors = captions(capsys, *bad, good)
    assert [each["caption"] for each in found] == ["add"]
    assert len(errors.splitlines()) == len(bad)
    assert "larger than the limit of 25 million pixels" in errors
    assert main(["caption", str(huge)]) == 2


def test_text_output(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved(tmp_path, [icon("search"), Image.new("L", (9, 9))])
    assert main(["caption", "é 0.png", "é 1.png"]) == 0
    first, second = capsys.readouterr().out.splitlines()
    assert first.startswith("é 0.png: search (")
    assert second == "é 1.png: unsure"


def test_other_weights_are_refused(capsys):
    assert main(["caption", "a.png", "--weights", __file__]) == 2
    assert "as captioner weights" in capsys.readouterr().err


def test_a_missing_extra_is_one_line(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "PIL", None)
    assert main(["caption", "a.png"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "install pytest-atg-intent with [vision]" in line


def test_the_shipped_model_is_small_and_needs_no_heavy_library(tmp_path):
    script = (
        "import sys; sys.modules.update(torch=None, onnxruntime=None)\n"
        "from pytest_atg_intent.cli import main; sys.exit(main(sys.argv[1:]))"
    )
    command = [sys.executable, "-c", script, "caption", *saved(tmp_path, [icon("add")])]
    assert b": add (" in subprocess.run(command, capture_output=True, check=True).stdout
    assert shipped("captioner").stat().st_size <= 8_000_000
