"""What the replay driver cannot show: gestures, odd secrets and damaged folders."""

import time
from xml.sax.saxutils import quoteattr

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest_atg_intent.recorder.commands import Deed, deed_of
from pytest_atg_intent.recorder.masking import Masker
from pytest_atg_intent.recorder.tape import Session, Tape
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains
from selenium.webdriver.remote.webelement import WebElement

from intention.model import Action
from intention.screens import index
from intention.screens.dumps import parse_dump


class Listener:
    """Stands in for a driver, to hear what the real ActionChains sends."""

    def execute(self, command, parameters):
        self.deed = deed_of(command, parameters)


def test_w3c_actions_are_told_apart():
    driver = Listener()
    element = WebElement(driver, "e1")

    def deed(build):
        chain = ActionChains(driver, duration=0)
        build(chain, chain.w3c_actions.pointer_action)
        chain.perform()
        return driver.deed

    assert deed(lambda chain, _: chain.click(element)) == Deed(Action.TAP, "e1")
    held = deed(lambda chain, _: chain.click_and_hold(element).pause(1).release())
    assert held == Deed(Action.LONG_PRESS, "e1")
    assert deed(lambda _, finger: finger.move_to_location(5, 9).click()).point == (5, 9)
    swipe = deed(
        lambda _, it: it.move_to_location(5, 900).pointer_down().move_to_location(5, 9).release()
    )
    assert swipe == Deed(Action.SWIPE)
    assert deed(lambda chain, _: chain.send_keys("abc")) == Deed(Action.TYPE, text="abc")


@pytest.mark.parametrize(
    ("script", "given", "deed"),
    [
        ("mobile: longClickGesture", [{"elementId": "e"}], Deed(Action.LONG_PRESS, "e")),
        ("mobile:pressKey", [{"keycode": 4}], Deed(Action.BACK)),
        ("mobile: type", [{"text": "x"}], Deed(Action.TYPE, text="x")),
        ("mobile: acceptAlert", [], Deed(Action.DEVICE)),
        ("mobile: getCurrentActivity", [], None),
        ("return 1", [], None),
    ],
)
def test_scripts(script, given, deed):
    assert deed_of("w3cExecuteScript", {"script": script, "args": given}) == deed


@pytest.mark.parametrize(("error", "asked"), [(WebDriverException, 4), (TimeoutError, 1)])
def test_a_server_that_stops_answering_is_asked_no_more(error, asked):
    commands = []

    def send(command, parameters):
        commands.append(command)
        raise error

    tape = Tape(lambda source: True)
    tape.before(Session(send), "goBack", {}, None)
    tape.end()
    assert len(commands) == asked


def screen(*texts):
    return "<hierarchy>{}</hierarchy>".format("".join(f"<a text={it} />" for it in map(_q, texts)))


def _q(text):
    return quoteattr(text, {'"': "&quot;"})


@pytest.mark.parametrize(
    ("typed", "shown", "kept"),
    [
        ("4111111111111111", ["Card 4111 1111 1111 1111"], ["Card •••"]),
        ("hunter2\ue007", ["HUNTER2"], ["•••"]),
        ("7391", ["Code", "7", "3", "9", "1"], ["Code", *["•••"] * 4]),
        ("123", ["123", "41234"], ["•••", "41234"]),
        ("password", ["Password"], ["Password"]),
    ],
)
def test_a_secret_is_masked_however_it_is_shown(typed, shown, kept):
    masker = Masker()
    masker.learn(typed, None, None)
    assert masker.masked(screen(*shown), None) == screen(*kept)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text("ab<&\"'é😀.*", min_size=4, max_size=9))
def test_a_masked_screen_still_loads_and_lacks_the_secret(secret):
    masker = Masker()
    masker.learn(secret, None, None)
    tree = parse_dump(masker.masked(screen(f"Say {secret} now", "Other"), None).encode())
    assert [it.text for it in tree.children] == ["Say ••• now", "Other"]


def test_a_password_field_that_reports_no_text_may_still_be_filled():
    def may_be_filled(attributes):
        dump = f'<hierarchy><a password="true" {attributes}/></hierarchy>'
        return Masker().may_be_filled(parse_dump(dump.encode()), None)

    assert may_be_filled('text=""')
    assert not may_be_filled('text="PIN" hint="PIN"')


def test_old_screens_go_and_a_passed_run_outlives_a_failed_one(tmp_path):
    def save(screen, passed):
        steps = (index.Moment(screen=screen),)
        recording = index.Recording(file="t.py", name="test", passed=passed, steps=steps)
        return index.save(tmp_path, recording, {f"{screen}.xml": b""})

    assert [save("a" * 16, True), save("b" * 16, True), save("c" * 16, False)] == [1, 1, 0]
    (tmp_path / "screens" / "mine.xml").touch()
    (tmp_path / "tests" / "conflicted.json").write_text("<<<<<<<")
    index.prune(tmp_path, time.time() + 9)
    assert len(list(tmp_path.glob("screens/*"))) == 3
    (tmp_path / "tests" / "conflicted.json").unlink()
    index.prune(tmp_path, time.time() + 9)
    assert sorted(it.stem for it in tmp_path.glob("screens/*")) == ["b" * 16, "mine"]
