import os
import sys

import pytest

pytest.importorskip("PIL")

from PIL import Image
from vision_pictures import ICONS, icon, put_text

from atg.errors import InputError
from intention.vision.engines import ENGINES
from intention.vision.images import Box
from intention.vision.ocr import TextReader


@pytest.fixture(scope="module", params=list(ENGINES))
def reader(request):
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    pytest.importorskip(request.param)
    return TextReader(request.param)


@pytest.fixture(scope="module")
def screenshot():
    image = Image.new("RGBA", (720, 560), "white")
    put_text(image, (20, 20), "Cancel")
    put_text(image, (190, 20), "Save note")
    put_text(image, (20, 120), "Delete this\nreminder")
    put_text(image, (420, 120), "7")
    image.alpha_composite(icon("search").resize((72, 72)), (410, 484))
    put_text(image, (472, 496), "Search")
    put_text(image, (420, 420), "Vitamin C")
    image.paste("navy", (0, 260, 720, 404))
    image.alpha_composite(icon("search", "white"), (0, 260))
    return put_text(image, (150, 308), "Find a city", "white")


@pytest.mark.parametrize(
    ("box", "expected"),
    [
        (Box(0, 0, 170, 90), "Cancel"),
        (Box(170, 0, 900, 90), "Save note"),
        (Box(0, 100, 360, 240), "Delete this reminder"),
        (Box(380, 100, 480, 200), "7"),
        (Box(0, 260, 720, 404), "Find a city"),
        (Box(400, 484, 720, 560), "Search"),
        (Box(400, 410, 720, 480), "Vitamin C"),
        (Box(0, 420, 400, 560), None),
        (Box(0, 600, 720, 700), None),
    ],
)
def test_a_widget_gets_its_own_text(reader, screenshot, box, expected):
    assert reader.text_at(screenshot, box) == expected


@pytest.mark.parametrize("name", ICONS)
def test_an_icon_is_not_read_as_a_letter(reader, name):
    assert reader.text_at(icon(name, ground="white"), Box(0, 0, 144, 144)) is None


@pytest.mark.parametrize(("engine", "extra"), [("rapidocr", "vision"), ("easyocr", "easyocr")])
def test_a_missing_engine_names_its_extra(monkeypatch, screenshot, engine, extra):
    monkeypatch.setitem(sys.modules, engine, None)
    with pytest.raises(InputError, match=rf"with \[{extra}\]"):
        TextReader(engine).text_at(screenshot, Box(0, 0, 170, 90))


def test_easyocr_downloads_nothing(monkeypatch, tmp_path, screenshot):
    monkeypatch.setattr(pytest.importorskip("easyocr.easyocr"), "MODULE_PATH", str(tmp_path))
    with pytest.raises(InputError, match="models are missing: download them with"):
        TextReader("easyocr").text_at(screenshot, Box(0, 0, 170, 90))


def test_an_unknown_engine_is_refused():
    with pytest.raises(InputError, match="choose rapidocr or easyocr"):
        TextReader("other")
