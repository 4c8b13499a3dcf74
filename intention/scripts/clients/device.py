"""Commands to the device, launches, and `mobile:` scripts."""

from atg.model import HOLE
from intention.model import Action
from intention.scripts import naming
from intention.scripts.clients.finders import element_of, find, make_locator
from intention.scripts.clients.keys import press
from intention.scripts.operators import SCREEN
from intention.scripts.values import (
    UNKNOWN,
    Driver,
    Items,
    Table,
    Term,
    concatenate,
    known_text,
    text_of,
)
from intention.scripts.vocabulary import DECLINED, Invocation, word

# Each command with the other names that it goes by.
_COMMANDS = {
    "hide_keyboard": "",
    "background_app": "run_app_in_background",
    "terminate_app": "",
    "close_app": "",
    "install_app": "",
    "remove_app": "",
    "clear_app": "",
    "open_notifications": "",
    "lock": "lock_device",
    "unlock": "unlock_device",
    "shake": "",
    "toggle_wifi": "",
    "toggle_data": "",
    "toggle_airplane_mode": "",
    "toggle_location_services": "toggle_gps",
    "set_network_connection": "set_connection set_connectivity",
    "set_location": "set_geolocation",
    "set_clipboard": "set_clipboard_text",
    "push_file": "",
    "finger_print": "",
    "send_sms": "",
    "make_gsm_call": "gsm_call",
    "change_permissions": "",
    "accept_alert": "",
    "dismiss_alert": "",
    "deep_link": "",
    "pinch": "pinch_close_gesture",
    "zoom": "pinch_open_gesture",
}
_COMMAND_BY_KEY = {
    naming.key_of(name): command
    for command, others in _COMMANDS.items()
    for name in (command, *others.split())
}
_SCRIPT_ACTIONS = {
    "clickgesture": Action.TAP,
    "doubleclickgesture": Action.TAP,
    "tap": Action.TAP,
    "doubletap": Action.TAP,
    "longclickgesture": Action.LONG_PRESS,
    "longclick": Action.LONG_PRESS,
    "touchandhold": Action.LONG_PRESS,
    "swipegesture": Action.SWIPE,
    "scrollgesture": Action.SWIPE,
    "flinggesture": Action.SWIPE,
    "draggesture": Action.SWIPE,
    "swipe": Action.SWIPE,
    "scroll": Action.SWIPE,
    "type": Action.TYPE,
    "replaceelementvalue": Action.TYPE,
}
_OPPOSITE = {"up": "down", "down": "up", "left": "right", "right": "left"}
_READINGS = {
    "current_activity": "activity",
    "current_package": "package",
    "page_source": "source",
    "orientation": "orientation",
    "is_keyboard_shown": "keyboard",
    "is_app_installed": "installed",
    "query_app_state": "app state",
    "is_locked": "locked",
    "clipboard_text": "clipboard",
}
_READING_BY_KEY = {naming.key_of(name): subject for name, subject in _READINGS.items()}


def _known(value: object) -> str | None:
    text = known_text(value)
    return str(text) if text else None


@word(" ".join(_COMMAND_BY_KEY), on=Driver)
def _command(call: Invocation) -> object:
    command = _COMMAND_BY_KEY[call.key]
    package = _known(call.arg(0, "app_id")) if command.endswith("_app") else None
    is_path = command == "install_app"
    call.trace.act(Action.DEVICE, call.name, None, command, None if is_path else package)
    return call.receiver


@word("rotate set_orientation", on=Driver)
def _rotate(call: Invocation) -> object:
    given = call.arg(0)
    side = (given.last if isinstance(given, Term) else text_of(given)).lower()
    call.act(
        Action.DEVICE, None, f"rotate_{side}" if side in {"landscape", "portrait"} else "rotate"
    )
    return None


@word("accept dismiss")
def _answer_alert(call: Invocation) -> object:
    if "alert" not in call.owner.lower():
        return DECLINED
    call.act(Action.DEVICE, None, f"{call.key}_alert")
    return None


@word("launch_app reset reset_app activate_app", on=Driver)
def _launch(call: Invocation) -> object:
    call.trace.act(Action.LAUNCH, call.name, package=_known(call.arg(0, "app_id")))
    return call.receiver


@word("start_activity")
def _start_activity(call: Invocation) -> object:
    given = [call.arg(0, "app_package"), call.arg(1, "app_activity")]
    if isinstance(given[0], Term) and len(given[0].args) == 2:  # new Activity(package, name)
        given = list(given[0].args)
    call.trace.act(Action.LAUNCH, call.name, None, text_of(given[1]), _known(given[0]))
    return call.receiver


@word("get", on=Driver)
def _open_link(call: Invocation) -> object:
    if "://" not in text_of(call.arg(0, "url")):
        return call.receiver if not call.args else DECLINED  # a ThreadLocal of the driver
    call.act(Action.DEVICE, None, "deep_link")
    return None


@word(" ".join(_READINGS), on=Driver, is_property=True)
@word(" ".join(f"get_{name}" for name in _READINGS), on=Driver)
def _read(call: Invocation) -> object:
    return call.trace.read(None, _READING_BY_KEY[call.key.removeprefix("get")])


@word("wait_activity")
def _wait_for_activity(call: Invocation) -> object:
    reading = call.trace.read(None, "activity").expecting(value=_known(call.arg(0, "activity")))
    call.trace.check(reading)
    return UNKNOWN


@word("get_window_size get_window_rect")
@word("get_size")
def _screen_size(call: Invocation) -> object:
    return Table(dict(SCREEN)) if "window" in f"{call.key} {call.owner}" else DECLINED


@word("execute_script execute")
def _script(call: Invocation) -> object:
    prefix, _, name = text_of(call.arg(0, "script")).partition(":")
    if prefix.strip() != "mobile":
        return DECLINED
    given = call.arg(1)
    options = given if isinstance(given, Table) else Table()
    call.name = f"mobile: {name.strip()}"
    key = naming.key_of(name.strip())
    if key in _SCRIPT_ACTIONS:
        _gesture_script(call, key, options)
    elif key in {"presskey", "performeditoraction"}:
        press(call, options)
    elif key in {"startactivity", "activateapp"}:
        _launch_script(call, options)
    elif key == "shell":
        _shell(call, options)
    elif key in _COMMAND_BY_KEY:
        package = _known(options.entries.get("appId"))
        call.trace.act(Action.DEVICE, call.name, None, _COMMAND_BY_KEY[key], package)
    elif subject := _READING_BY_KEY.get(key.removeprefix("get")):
        return call.trace.read(None, subject)
    return UNKNOWN


def _gesture_script(call: Invocation, key: str, options: Table) -> None:
    given, action = options.entries, _SCRIPT_ACTIONS[key]
    target = element_of(given.get("elementId", given.get("element")))
    if "selector" in given:
        find(call, make_locator(given.get("strategy"), given["selector"]), many=False)
    content: object = given.get("text", UNKNOWN) if action is Action.TYPE else None
    if action is Action.SWIPE and (direction := _known(given.get("direction"))):
        # A direction is the finger's; scrolling down moves it up.
        content = direction.lower() if key.startswith("swipe") else _OPPOSITE.get(direction.lower())
    call.act(action, target, content)


def _launch_script(call: Invocation, options: Table) -> None:
    given = options.entries
    component = text_of(given.get("intent", given.get("component", "")))
    package, _, activity = component.partition("/")
    activity = activity or text_of(given.get("appActivity", HOLE if component else ""))
    named = given.get("appId", given.get("appPackage", package))
    call.trace.act(Action.LAUNCH, call.name, None, activity or None, _known(named))


def _shell(call: Invocation, options: Table) -> None:
    given = options.entries.get("args", "")
    parts = [
        options.entries.get("command"),
        *(given.items if isinstance(given, Items) else [given]),
    ]
    run_shell(call, concatenate(each for part in parts for each in (part, " ")))


def run_shell(call: Invocation, command: str) -> None:
    match command.split():
        case ["input", "keyevent", key, *_]:
            press(call, key)
        case ["input", "tap" | "swipe" as gesture, *_]:
            call.act(Action(gesture))
        case ["input", "text", *words]:
            call.act(Action.TYPE, None, " ".join(words).strip("'\""))
        case ["am", "start", *words]:
            component = next((w for w in words if "/" in w and "://" not in w), f"/{HOLE}")
            package, _, activity = component.partition("/")
            call.trace.act(Action.LAUNCH, call.name, None, activity, _known(package))
        case ["am", "force-stop", package, *_] | ["pm", "clear", package, *_]:
            name = "clear_app" if command.startswith("pm") else "terminate_app"
            call.trace.act(Action.DEVICE, call.name, None, name, _known(package))


@word("system popen run call check_call check_output exec ProcessBuilder")
def _adb(call: Invocation) -> object:
    given = call.args[0].items if call.args and isinstance(call.args[0], Items) else call.args
    program, _, command = " ".join(map(text_of, given)).partition(" shell ")
    if "adb" not in program:
        return DECLINED
    run_shell(call, command)
    return UNKNOWN
