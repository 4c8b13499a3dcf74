"""The examples in docs/vision.md."""

import re
import shlex
from pathlib import Path

import pytest

pytest.importorskip("rapidocr")
pytest.importorskip("resvg_py")

from PIL import Image
from vision_pictures import icon, put_text

from atg.app import App

PAGE = (Path(__file__).parents[2] / "docs" / "vision.md").read_text("utf-8")


def example_in(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def without_figures(text):
    return re.sub(r"\d+%", "", text)


def test_the_command_prints_what_the_page_shows(example, cli):
    icon("search").save("magnifier.png")
    Image.new("RGB", (96, 96), "tan").save("avatar.png")
    command, _, shown = example_in("console").partition("\n")
    assert without_figures(cli(*shlex.split(command)[2:]).out) == without_figures(shown)


def test_each_call_gives_what_its_comment_says(example):
    screenshot = Image.new("RGBA", (720, 280), "white")
    screenshot.paste(icon("go back", ground="white"), (0, 64))
    put_text(screenshot, (200, 110), "Save note").save("screen.png")
    given = {"path": Path("screen.png"), "app": App.load(Path("notes-app"))}
    checks, made = re.subn(r'(?m)^(.*)  # (".*").*', r"assert \1 == \2", example_in("python"))
    exec(checks, given)
    assert made == 3
