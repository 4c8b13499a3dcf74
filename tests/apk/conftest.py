import os
import re
import shutil
import subprocess
import sys
import zipfile
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import pytest
from pytest_atg_intent.cli import main

APP = Path(__file__).with_name("app")
FRAMEWORK = Path("/usr/share/android-framework-res/framework-res.apk")
API_DEMOS = Path(sys.prefix, "share", "ApiDemos-debug.apk")


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


def need(is_there, what):
    if not (is_there and find_spec("androguard")):
        stop = pytest.fail if os.environ.get("ATG_INTENT_TEST_APKS") == "required" else pytest.skip
        stop(f"needs the apk extra and {what}: `./run apk-tools` installs them")


@pytest.fixture(scope="session")
def assemble(tmp_path_factory):
    """Makes a dex file of classes in smali."""
    need(shutil.which("smali"), "smali")

    @cache
    def dex_of(*classes):
        folder = tmp_path_factory.mktemp("smali")
        for number, text in enumerate(classes):
            (folder / f"{number}.smali").write_text(text, encoding="utf-8")
        subprocess.run(["smali", "assemble", ".", "-o", "out.dex"], cwd=folder, check=True)
        return (folder / "out.dex").read_bytes()

    return dex_of


@pytest.fixture(scope="session")
def build_apk(tmp_path_factory, assemble):
    """Builds app/ after these edits, each (file, old text, new text)."""
    need(shutil.which("aapt2") and FRAMEWORK.exists(), "aapt2 with the framework's resources")

    def build(*edits):
        folder = shutil.copytree(APP, tmp_path_factory.mktemp("build") / "app")
        for file, old, new in edits:
            text = (folder / file).read_text(encoding="utf-8")
            assert old in text
            (folder / file).write_text(text.replace(old, new), encoding="utf-8")
        aapt = partial(subprocess.run, cwd=folder, check=True)
        aapt(["aapt2", "compile", "--dir", "res", "-o", "res.zip"])
        outputs = ["-o", "app.apk", "--output-text-symbols", "R.txt", "--no-auto-version"]
        aapt(["aapt2", "link", "--manifest", "manifest.xml", "-I", FRAMEWORK, *outputs, "res.zip"])
        symbols = re.findall(r"int (\w+) (\w+) (\w+)", (folder / "R.txt").read_text())
        ids = {f"{{{kind}/{name}}}": number for kind, name, number in symbols}
        with zipfile.ZipFile(folder / "app.apk", "a") as apk:
            for name in ("classes", "classes2"):
                texts = (path.read_text() for path in sorted(folder.glob(f"{name}/*.smali")))
                classes = (re.sub(r"\{\w+/\w+\}", lambda it: ids[it[0]], text) for text in texts)
                apk.writestr(f"{name}.dex", assemble(*classes))
        return folder / "app.apk"

    return build


@pytest.fixture(scope="session")
def shop_apk(build_apk):
    return build_apk()


@pytest.fixture(scope="session")
def api_demos():
    need(API_DEMOS.exists(), "the APK of npm's android-apidemos")
    return API_DEMOS


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        return Outcome(main([str(argument) for argument in arguments]), *capsys.readouterr())

    return run
