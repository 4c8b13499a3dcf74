"""`--screens` with the dumps of other tools, and the settings that read pictures."""

import json
import sys
from pathlib import Path

import pytest
from android import app_with

TEST = """
    def test_1(driver):
        driver.find_element("xpath", "/hierarchy/*/android.widget.Button").click()
"""
BUTTON = 'package="org.shop" class="android.widget.Button" text="Pay now" bounds="[0,0][300,90]"'
DUMPS = {
    # As the UiAutomator2 server writes it: no null attributes, display size on the root.
    "today.xml": f"""<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>
        <hierarchy index="0" class="hierarchy" rotation="0" width="1080" height="2400">
          <com.shop.Frame.Inner index="0" class="com.shop.Frame$Inner" displayed="true">
            <android.widget.Button index="0" {BUTTON} a11y-important="true" drawing-order="1"
              showing-hint="false" live-region="0" window-id="7" displayed="true" />
          </com.shop.Frame.Inner>
          <android.widget.Toast index="1" class="android.widget.Toast" text="Hi" displayed="true"/>
        </hierarchy>""",
    "older.xml": f"""<hierarchy rotation="0"><android.view.View instance="0">
        <android.widget.Button {BUTTON} instance="0"/></android.view.View></hierarchy>""",
    "window.uix": f'<hierarchy><node class="android.view.View"><node {BUTTON}/></node></hierarchy>',
    "state.json": json.dumps(
        {
            "foreground_activity": "org.shop/.Cart",
            "views": [{"children": [1]}, {"class": "android.widget.Button", "text": "Pay now"}],
        }
    ),
}


@pytest.fixture
def project(write, monkeypatch):
    monkeypatch.chdir(write({".git/HEAD": "", "test_pay.py": TEST}))
    return write


def first_step(answer):
    return answer["tests"][0]["steps"][0]


@pytest.mark.parametrize("name", DUMPS)
def test_each_format_stands_in_for_the_app(project, ask, name):
    project({f"dumps/{name}": DUMPS[name]})
    step = first_step(ask("explain", "--screens", "dumps"))
    assert "pay" in step["intention"].lower()
    assert step["seen"] == {"file": f"dumps/{name}", "age": "unknown"}
    assert step["screen"] == ("org.shop.Cart" if name == "state.json" else None)


def test_unlike_matches_on_several_screens_say_nothing(project, ask):
    other = DUMPS["older.xml"].replace("Pay now", "Delete")
    project({"dumps/1.xml": DUMPS["older.xml"], "dumps/2.xml": other})
    said = first_step(ask("explain", "--screens", "dumps"))["intention"].lower()
    assert "pay" not in said
    assert "delete" not in said


def test_broken_files_are_named_and_skipped(project, ask):
    newer = '{"version": 2}'
    project({"d/a.xml": "<hier", "d/b.xml": DUMPS["older.xml"], "d/r/tests/t.json": newer})
    Path("d/r/screens").mkdir()
    answer = ask("explain", "--screens", "d")
    assert answer["code"] == 0
    assert [it["file"] for it in answer["problems"]] == ["d/a.xml", "d/r/tests/t.json"]
    assert "version 2" in answer["problems"][1]["message"]
    assert "pay" in first_step(answer)["intention"].lower()


@pytest.mark.parametrize("folder", ["nowhere", "test_pay.py", ".git"])
def test_no_app_and_no_screens_is_one_line(project, ask, folder):
    answer = ask("explain", "--screens", folder)
    assert (answer["code"], answer["err"].count("\n")) == (2, 1)


def test_a_secret_in_another_tools_dump_is_not_repeated(project, ask):
    dump = """<hierarchy><a>
        <android.widget.EditText resource-id="x:id/e" package="x" password="true"/>
        <android.widget.Button text="Use hunter2"/></a></hierarchy>"""
    typing = '    driver.find_element("id", "e").send_keys("hunter2")\n'
    project({"dumps/1.xml": dump})
    Path("test_pay.py").write_text(Path("test_pay.py").read_text() + typing)
    answer = ask("explain", "--screens", "dumps")
    assert answer["tests"][0]["steps"][1]["intention"] == "Enter the password"
    assert "hunter2" not in json.dumps(answer)


def test_a_screen_silences_a_doubt_but_not_a_proof(project, ask):
    test = """
        def test_1(driver):
            driver.find_element("id", "b1").click()
            driver.find_element("accessibility id", "Apply coupon").click()

        def test_2(driver):
            driver.find_element("id", "b1").click()
            driver.find_element("id", "coupon_box").click()
    """
    project(app_with('<Button android:id="@+id/b1" android:text="Pay"/>') | {"test_pay.py": test})
    project({"app/build.gradle": "apply plugin: 'com.android.application'"})
    before = {it["test"]: it["severity"] for it in ask("check")["findings"]}
    assert before["test_2"] == "error" != before["test_1"]
    shown = 'package="org.shop" content-desc="Apply coupon" resource-id="org.shop:id/coupon_box"'
    project({"atg-recordings/1.xml": f"<hierarchy><a {shown}/></hierarchy>"})
    (finding,) = ask("check")["findings"]
    assert "atg-recordings/1.xml shows it, but is out of date" in finding["message"]


def test_a_recording_made_with_this_source_silences_even_a_proof(project, ask):
    test = """
        def test_1(driver):
            driver.find_element("id", "b1").click()
            driver.find_element("id", "injected").click()
    """
    project(app_with('<Button android:id="@+id/b1" android:text="Pay"/>') | {"test_pay.py": test})
    project({"app/build.gradle": "apply plugin: 'com.android.application'"})
    assert ask("check")["code"] == 1
    recording = {
        "version": 1,
        "file": "../test_pay.py",
        "name": "test_1",
        "passed": True,
        "steps": [
            {"action": "tap", "lookup": {"by": "id", "selector": it}} for it in ("b1", "injected")
        ],
        "with_app": True,
        "read": [
            {"action": "tap", "selector": "b1", "widget": "layout/cart b1"},
            {"action": "tap", "selector": "injected"},
        ],
    }
    project({"atg-recordings/tests/t.json": json.dumps(recording), "atg-recordings/screens/.k": ""})
    assert ask("check")["findings"] == []


def test_text_is_read_from_the_picture_only_where_a_setting_asks(project, ask):
    pytest.importorskip("rapidocr")
    from PIL import Image, ImageDraw, ImageFont

    project({"dumps/1.xml": DUMPS["older.xml"].replace('text="Pay now"', "")})
    picture = Image.new("RGB", (300, 200), "white")
    ImageDraw.Draw(picture).text((30, 25), "Place order", "black", ImageFont.load_default(36))
    picture.save("dumps/1.png")
    assert "order" not in first_step(ask("explain", "--screens", "dumps"))["intention"]
    project({"atg-intent.toml": 'screens = "dumps"\nocr = "rapidocr"'})
    assert "order" in first_step(ask("explain"))["intention"]
    Path("dumps/1.png").write_bytes(b"broken")
    assert [it["file"] for it in ask("explain")["problems"]] == ["dumps/1.png"]


def test_drawables_are_captioned_only_where_a_setting_asks(project, ask):
    pytest.importorskip("resvg_py")
    bin_ = Path(__file__).parents[2] / "examples/notes-app/app/src/main/res/drawable/ic_delete.xml"
    project(app_with('<ImageButton android:id="@+id/b1" android:src="@drawable/i7"/>'))
    test = 'def test_1(driver):\n    driver.find_element("id", "b1").click()'
    project({"app/res/drawable/i7.xml": bin_.read_text(), "test_pay.py": test})
    assert "delete" not in first_step(ask("explain"))["intention"].lower()
    project({"atg-intent.toml": "caption-drawables = true"})
    assert "delete" in first_step(ask("explain"))["intention"].lower()


def test_screens_alone_cannot_select_tests(project, ask):
    project({"dumps/1.xml": DUMPS["older.xml"]})
    answer = ask("affected", "--screens", "dumps", "--base", ".")
    assert (answer["code"], answer["err"].count("\n")) == (2, 1)
    assert "name the app" in answer["err"]


def test_a_missing_extra_names_its_install(project, ask, monkeypatch):
    project({"dumps/1.xml": DUMPS["older.xml"]})
    monkeypatch.setitem(sys.modules, "rapidocr", None)
    answer = ask("explain", "--screens", "dumps", "--vision")
    assert (answer["code"], answer["err"].count("\n")) == (2, 1)
    assert "[vision]" in answer["err"]
