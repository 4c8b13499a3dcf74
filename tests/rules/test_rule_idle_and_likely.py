"""Stale ids that fail no test, ids that may be a library's, and what is suggested for them."""

from pathlib import Path

import pytest

APPCOMPAT = "implementation 'androidx.appcompat:appcompat:1.6.1'"
UNKNOWN_LIBRARY = {APPCOMPAT: f"{APPCOMPAT}\nimplementation 'org.example:widgets:1.0'"}


def _said(findings):
    return [f"{it.severity}: {it.message}" for it in findings]


def _with_ids(*names):
    views = "".join(f'<Button android:id="@+id/{name}"/>' for name in names)
    return {'android:hint="Username"/>': f'android:hint="Username"/>{views}'}


def test_a_check_for_the_absence_of_an_unknown_id_is_a_note(checked):
    absent = 'assert not driver.find_elements("id", "{}")'
    assert _said(checked(absent.format("org.shop:id/error"))) == [
        "note: the app has no id `error`, so this check for its absence cannot fail"
    ]
    for known in ("org.shop:id/pay", "org.shop:id/search_src_text", "org.other:id/error"):
        assert checked(absent.format(known)) == []


def test_a_stale_locator_that_no_test_uses_is_a_note_at_its_own_line(checked):
    ids = """
        USER = "org.shop:id/user"
        # OLD = "org.shop:id/name"
        BANNER = "org.shop:id/banner"
        PAY = "org.shop:id/pay"
        ROW = "org.shop:id/row_"
        SHUTTER = "org.camera:id/shutter"
    """
    (note,) = checked("import ids\ntap(driver, ids.USER)", files={"suite/ids.py": ids})
    assert _said([note]) == [
        "note: the app has no id `banner`, but no checked test uses this locator"
    ]
    lines = Path(note.place.file).read_text(encoding="utf-8").splitlines()
    assert lines[note.place.line - 1].startswith("BANNER")


def test_that_note_shows_the_locator_and_names_no_test(shop, write, cli):
    test = "from ids import PAY\ndef test_pay(driver): driver.find_element('id', PAY).click()"
    write({"tests/test_pay.py": test, "tests/ids.py": 'PAY = "b1"\nOLD = "org.shop:id/banner"'})
    shown = cli("check", "--notes").out
    assert '2 | OLD = "org.shop:id/banner"' in shown
    assert "test_pay" not in shown
    assert "Affects no test" in cli("check", "--notes", "--format", "github").out


@pytest.mark.parametrize(
    ("name", "severity"),
    [("menu_item_user", "warning"), ("menu_item_zoom", "note"), ("map_item_user", "note")],
)
def test_an_id_named_like_the_apps_own_is_not_taken_for_a_librarys(checked, name, severity):
    edits = UNKNOWN_LIBRARY | _with_ids("menu_item_gift_wrapping")
    (finding,) = checked(f'tap(driver, "{name}")', edits=edits)
    assert (finding.severity, finding.fix) == (severity, None)


@pytest.mark.parametrize(
    ("old", "ids", "fix"),
    [
        ("cartBt", ["cartButton"], "try `cartButton`"),
        ("order_row_next1", ["order_row_next", "order_row_note1"], "try `order_row_next`"),
        ("order_row_next", ["order_row_total"], None),
        ("size_option3", ["size_option1", "size_option2"], None),
    ],
)
def test_a_replacement_is_suggested_only_where_it_stands_out(checked, old, ids, fix):
    (finding,) = checked(f'tap(driver, "{old}")', edits=_with_ids(*ids))
    assert finding.fix == fix


@pytest.mark.parametrize(
    ("dependency", "name"),
    [
        ("com.google.android.material:material", "touch_outside"),
        ("androidx.preference:preference", "switchWidget"),
        ("com.mikepenz:aboutlibraries", "libraryName"),
    ],
)
def test_a_librarys_id_is_stale_only_without_that_library(alarms, dependency, name):
    edits = {APPCOMPAT: f"implementation '{dependency}:1.0'"}
    assert alarms(f'tap(driver, "{name}")', edits=edits) == []
    assert alarms(f'tap(driver, "{name}")')[0].startswith("error stale-locator")


def test_an_include_in_a_comment_does_not_use_its_layout(alarms):
    edits = {'"@+id/total"/>': '"@+id/total"/><!-- <include layout="@layout/old_cart"/> -->'}
    (alarm,) = alarms('tap(driver, "coupon")', edits=edits)
    assert "which nothing uses" in alarm
