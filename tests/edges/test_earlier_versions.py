"""`--base` and `--since`, with real git."""

import json
import shutil
from pathlib import Path

import pytest
from shops import CART, commit, edit, git


@pytest.fixture(autouse=True)
def _committed(shop, write):
    write({".gitattributes": "app/res export-ignore"})
    commit()


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_since_agrees_with_base_and_writes_nothing(cli, shop, tmp_path_factory):
    old = shutil.copytree("app", tmp_path_factory.mktemp("old") / "app")
    edit(CART, "@+id/b1", "@+id/b2")
    Path("tests/test_pay.py").touch()
    before = files(shop)
    since = cli("check", "--since", "HEAD")
    assert since == cli("check", "--base", old)
    assert since.code == 1
    assert "res/layout/cart.xml:2 (earlier version)" in since.out
    assert cli("affected", "--since", "HEAD").code == 0
    assert files(shop) == before


def test_a_base_that_equals_the_app_changes_no_finding(cli):
    edit("tests/test_pay.py", '"b1"', '"b1s"')
    unread = cli("check", "--notes", "--since", "HEAD")
    assert "try `b1`" in unread.out
    assert cli("check", "--notes", "--base", "app") == unread


def test_an_app_among_the_tests_resources_is_compared_too(cli):
    app = shutil.move("app", "src/test/resources/app")
    commit()
    edit(f"src/test/resources/{CART}", "@+id/b1", "@+id/b2")
    assert "(earlier version)" in cli("check", "tests", "--app", app, "--since", "HEAD").out


def test_a_ref_that_has_moved_is_read_again(cli):
    edit(CART, "Pay now", "Pay")
    assert "Selected 1 of 1" in cli("affected", "--since", "HEAD").out
    commit()
    assert "Selected 0 of 1" in cli("affected", "--since", "HEAD").out


def test_works_from_a_subfolder_inside_a_git_hook(cli, monkeypatch):
    edit(CART, "@+id/b1", "@+id/b2")
    monkeypatch.setenv("GIT_DIR", ".git")
    monkeypatch.setenv("GIT_INDEX_FILE", ".git/index")
    monkeypatch.chdir("tests")
    assert "(earlier version)" in cli("check", "--since", "HEAD").out


def test_submodules_and_links_are_part_of_a_commit(cli, tmp_path_factory):
    library = shutil.move("app/res", tmp_path_factory.mktemp("library") / "res")
    for command in (["init"], ["add", "."], ["commit", "-m", "Layouts"]):
        git("-C", library, *command)
    commit()
    git("submodule", "add", library, "app/shared")
    Path("app/res").symlink_to("shared")
    commit()
    assert json.loads(cli("affected", "--since", "HEAD", "--format", "json").out)["tests"] == []
    edit(CART, "@+id/b1", "@+id/b2")
    assert "(earlier version)" in cli("check", "--since", "HEAD").out
    assert "Selected 1 of 1" in cli("affected", "--since", "HEAD").out


@pytest.mark.parametrize(
    ("ref", "cause"),
    [
        ("nowhere", "git knows no commit `nowhere`"),
        ("HEAD..HEAD", "git knows no commit"),
        ("HEAD:app", "git knows no commit"),
        ("--output=made", "is not a git ref"),
        ("", "is not a git ref"),
    ],
)
def test_bad_ref_is_one_line(cli, ref, cause):
    code, out, error = cli("check", f"--since={ref}")
    assert (code, out, error.count("\n")) == (2, "", 1)
    assert cause in error
    assert not Path("made").exists()


@pytest.mark.parametrize(
    ("option", "advice"), [("--depth=1", "fetch-depth: 0"), ("--filter=blob:none", "lacks files")]
)
def test_incomplete_clone_gets_advice(cli, shop, tmp_path_factory, monkeypatch, option, advice):
    edit(CART, "Pay now", "Pay")
    commit()
    git("config", "uploadpack.allowFilter", "true")
    clone = tmp_path_factory.mktemp("clone")
    git("clone", option, shop.as_uri(), clone)
    monkeypatch.chdir(clone)
    assert advice in cli("check", "--since", "HEAD^").err


def test_commit_without_the_app(cli):
    git("mv", "app", "android")
    assert "`HEAD` has no Android project in android/" in cli("check", "--since", "HEAD").err


def test_no_repository_and_no_git(cli, monkeypatch):
    shutil.rmtree(".git")
    assert "not in a usable git repository" in cli("check", "--since", "HEAD").err
    monkeypatch.setenv("PATH", "")
    assert "git is not installed" in cli("check", "--since", "HEAD").err


def test_one_earlier_version_at_most_and_for_affected_at_least(cli):
    assert cli("check", "--since", "HEAD", "--base", "app").code == 2
    assert cli("affected").code == 2
