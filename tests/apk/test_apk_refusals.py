import contextlib
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from atg.apk import archive
from atg.app import App
from atg.errors import InputError


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as out:
        for name, data in members.items():
            out.writestr(name, data)
    return path


def members_of(apk):
    with zipfile.ZipFile(apk) as source:
        return {name: source.read(name) for name in source.namelist()}


def refusal(cli, path):
    outcome = cli("graph", "--app", path)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    return outcome.err


@pytest.mark.parametrize(
    ("member", "cause"),
    [
        ("notes.txt", "not an APK: it has no AndroidManifest.xml"),
        ("base/manifest/AndroidManifest.xml", "app bundle: make a universal APK with `bundletool"),
        ("splits/base-master.apk", "split APKs: make a universal APK with `bundletool"),
        ("universal.apk", "unzip it"),
    ],
)
def test_other_zips(cli, tmp_path, member, cause):
    assert cause in refusal(cli, zipped(tmp_path / "app.apk", {member: b"x"}))


def test_a_file_that_is_no_zip(cli, write):
    assert "neither a folder nor an APK" in refusal(cli, write({"app.apk": "<html>"}) / "app.apk")


def test_a_member_that_unpacks_past_the_limit(cli, tmp_path):
    members = {"AndroidManifest.xml": b"", "classes.dex": bytes(archive.MAX_MEMBER_BYTES + 1)}
    error = refusal(cli, zipped(tmp_path / "app.apk", members))
    assert "classes.dex that unpacks to more than the limit of 100 MB" in error


def test_a_missing_extra(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("atg.errors.find_spec", lambda module: None)
    assert "[apk]" in refusal(cli, zipped(tmp_path / "app.apk", {"AndroidManifest.xml": b""}))


def test_a_truncated_download(cli, tmp_path, shop_apk):
    (tmp_path / "app.apk").write_bytes(shop_apk.read_bytes()[:-500])
    assert "truncated" in refusal(cli, "app.apk")


@pytest.mark.parametrize(
    ("member", "cause"),
    [
        ("AndroidManifest.xml", "AndroidManifest.xml is not compiled XML"),
        ("resources.arsc", "resources.arsc cannot be read"),
        ("classes2.dex", "dex files cannot be read"),
    ],
)
def test_a_truncated_member(cli, tmp_path, shop_apk, member, cause):
    members = members_of(shop_apk)
    members[member] = members[member][:200]
    assert cause in refusal(cli, zipped(tmp_path / "app.apk", members))


def test_a_bad_layout_is_reported_and_the_rest_is_read(cli, tmp_path, shop_apk):
    members = members_of(shop_apk) | {"res/layout/checkout.xml": b"junk"}
    outcome = cli("graph", "--app", zipped(tmp_path / "app.apk", members))
    assert "res/layout/checkout.xml: is not compiled XML" in outcome.err
    assert "opens Help" in outcome.out


def test_one_split_is_refused(cli, build_apk):
    apk = build_apk(("manifest.xml", "package=", 'split="config.de" package='))
    assert "one split of an app (config.de): make a universal APK" in refusal(cli, apk)


def test_a_base_without_its_splits_is_read_with_a_warning(build_apk):
    mark = '<meta-data android:name="com.android.vending.splits.required" android:value="true"/>'
    app = App.load(build_apk(("manifest.xml", "</application>", f"{mark}</application>")))
    assert "other splits may hold more" in app.problems[0].message
    assert not app.project.are_dependencies_certain


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(
    member=st.sampled_from(
        ["classes.dex", "resources.arsc", "AndroidManifest.xml", "res/layout/cart.xml"]
    ),
    changes=st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 255)), min_size=1, max_size=6),
)
def test_damaged_bytes_are_read_or_refused(shop_apk, member, changes):
    members = members_of(shop_apk)
    data = members[member] = bytearray(members[member])
    for position, byte in changes:
        data[position * 7919 % len(data)] = byte
    with contextlib.suppress(InputError):
        project = App.load(zipped(shop_apk.with_name("damaged.apk"), members)).project
        assert all(map(project.files.read, project.code_files))
