import pytest
from android import ANDROID

pytest.importorskip("resvg_py")

from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from vision_pictures import icon

from atg.source.project import Project
from intention.vision.captioner import shipped_captioner
from intention.vision.images import Box

ARROW = """<path android:strokeColor="?attr/tint" android:strokeWidth="2"
    android:pathData="M20,12H5 M12,5l-7,7 7,7"/>"""


def vector(body):
    size = 'android:viewportWidth="24" android:viewportHeight="24"'
    return f"<vector {ANDROID} {size}>{body}</vector>"


def selector(*names):
    items = "".join(f'<item android:drawable="@drawable/{name}"/>' for name in names)
    return f"<selector {ANDROID}>{items}</selector>"


@pytest.fixture
def project(write):
    plus = '<path android:fillColor="#FFFFFFFF" android:pathData="M11,5h2v14h-2z M5,11h14v2H5z"/>'
    clear = '<path android:fillColor="#00000000" android:pathData="M0,0h24v24H0z"/>'
    turn = 'android:rotation="180" android:pivotX="12" android:pivotY="12"'
    drawables = {
        "filled": vector(clear + plus),
        "stroked": vector(ARROW),
        "turned": vector(f"<group {turn}>{ARROW}</group>"),
        "states": selector("filled", "bitmap"),
        "loop": selector("loop"),
        "shape": "<shape/>",
        "cut": "<vector",
    }
    files = {f"res/drawable/{name}.xml": xml for name, xml in drawables.items()}
    root = write({"AndroidManifest.xml": "<manifest/>", "res/drawable/bad.png": "x", **files})
    icon("search", "white").save(root / "res/drawable/bitmap.png")
    return Project.load(root)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("filled", "add"),
        ("stroked", "go back"),
        ("turned", "next"),
        ("bitmap", "search"),
        ("states", "search"),
        ("loop", None),
        ("shape", None),
        ("absent", None),
    ],
)
def test_drawables_are_captioned_by_name(project, name, expected):
    assert shipped_captioner().caption_drawable(project, name).text == expected
    assert not project.problems


@pytest.mark.parametrize("file", ["bad.png", "cut.xml"])
def test_a_broken_drawable_is_a_problem(project, file):
    assert shipped_captioner().caption_drawable(project, file[:3]).text is None
    assert [problem.file for problem in project.problems] == [f"res/drawable/{file}"]


def toolbar():
    screenshot = Image.new("RGBA", (540, 300), "navy")
    screenshot.alpha_composite(icon("search", "white"), (250, 0))
    screenshot.alpha_composite(icon("more options", "white"), (396, 0))
    return screenshot


@pytest.mark.parametrize(
    ("bounds", "expected"),
    [
        ("[250,0][394,144]", "search"),
        ("[396,-20][600,144]", "more options"),
        ("[0,0][144,144]", None),
        ("[600,0][700,144]", None),
    ],
)
def test_widgets_are_captioned_by_bounds(bounds, expected):
    assert shipped_captioner().caption_at(toolbar(), Box.parse(bounds)).text == expected


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.builds(Box, *[st.integers(-50, 600)] * 4))
def test_any_bounds_give_a_short_caption_or_none(box):
    text, confidence = shipped_captioner().caption_at(toolbar(), box)
    assert text is None or 1 <= len(text.split()) <= 4
    assert 0 <= confidence <= 1
