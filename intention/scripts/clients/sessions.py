"""Starting a session, and its capabilities."""

import re

from atg.model import HOLE
from atg.words import words_in
from intention.scripts import naming
from intention.scripts.values import Driver, Instance, Table, Term, known_text, text_of
from intention.scripts.vocabulary import CONSTANTS, DECLINED, GUESSES, Invocation, word

DRIVERS = frozenset(
    {"Remote", "WebDriver", "AndroidDriver", "AppiumDriver", "RemoteWebDriver", "IOSDriver"}
)
# Only these are kept: others may hold the keys of a device cloud.
_CAPABILITIES = (
    "appPackage", "appActivity", "appWaitPackage", "appWaitActivity", "noReset", "fullReset", "app",
    "autoLaunch", "autoWebview", "autoGrantPermissions", "platformName", "automationName",
    "browserName", "language", "locale", "disableIdLocatorAutocompletion",
    "intentAction", "optionalIntentArguments", "dontStopAppOnReset",
    "mapTestTagToResourceId", "enableMultiWindows", "allowInvisibleElements",
)  # fmt: skip
_OTHER_PLATFORM = "iOS or a browser"
_BY_KEY = {naming.key_of(name): name for name in _CAPABILITIES}
CONSTANTS |= {
    f"{owner}.{'_'.join(words_in(name)).upper()}": name
    for owner in ("MobileCapabilityType", "AndroidMobileCapabilityType", "CapabilityType")
    for name in _CAPABILITIES
}
CONSTANTS |= {"MobilePlatform.ANDROID": "Android", "MobilePlatform.IOS": "iOS"}


def _capabilities(value: object, depth: int = 0) -> dict[str, str]:
    found = {HOLE: HOLE} if isinstance(value, Table) and value.is_partial else {}
    entries = value.entries if isinstance(value, Table) and depth < 3 else {}
    for key, each in entries.items():
        bare = (key.last if isinstance(key, Term) else text_of(key)).removeprefix("appium:")
        name = _BY_KEY.get(naming.key_of(bare.removeprefix("settings[").removesuffix("]")))
        text = str(each).lower() if isinstance(each, bool) else known_text(each)
        if isinstance(each, Instance):
            text = known_text(text_of(each))
        if name and text is not None:
            # Of a build only the file's name is kept, since its URL may hold credentials.
            found[name] = re.split(r"[/\\]", text.partition("?")[0])[-1] if name == "app" else text
        if naming.means_android(bare) is not False:
            found |= _capabilities(each, depth + 1)
    return found


@word(
    "DesiredCapabilities MutableCapabilities UiAutomator2Options EspressoOptions AppiumOptions "
    "AndroidOptions BaseOptions XCUITestOptions"
)
def _options(call: Invocation) -> object:
    options = Table({"platformName": "iOS"} if call.key.startswith("xcui") else {}, is_open=True)
    for given in call.args:
        options.entries |= given.entries if isinstance(given, Table) else {}
    return options


@word("set_capability amend", on=Table)
def _set_capability(call: Invocation) -> object:
    assert isinstance(call.receiver, Table)
    call.run.heap.set(call.receiver.entries, call.arg(0, "name"), call.arg(1, "value"))
    return call.receiver


@word(" ".join(f"set{key} {key}" for key in _BY_KEY), on=Table)
def _set_option(call: Invocation) -> object:
    assert isinstance(call.receiver, Table)
    value = call.args[0] if call.args else True
    call.run.heap.set(call.receiver.entries, call.key.removeprefix("set"), value)
    return call.receiver


@word("to_capabilities as_map", on=Table)
def _as_capabilities(call: Invocation) -> object:
    return call.receiver


@word(" ".join(DRIVERS))
def _start_session(call: Invocation) -> object:
    if call.name[0].islower():
        return DECLINED
    driver = Driver()
    for value in call.values:
        driver.capabilities |= _capabilities(value)
    platform = "ios" if call.key == "iosdriver" else driver.capabilities.get("platformName", "")
    is_ours = naming.means_android(platform) is not False
    _note_target(call, driver.capabilities.get("appPackage", "") if is_ours else _OTHER_PLATFORM)
    if is_ours or not call.trace.sessions:
        call.trace.is_foreign = not is_ours
        call.trace.capabilities = driver.capabilities
        call.trace.in_webview = driver.capabilities.get("autoWebview") == "true" or bool(
            driver.capabilities.get("browserName")
        )
    call.trace.sessions += 1
    return driver


def _note_target(call: Invocation, target: str) -> None:
    """A step does not tell which of two drivers it goes to. An empty target is some Android app."""
    run = call.run
    earlier = run.facts.get("target", target)
    if earlier != target and ((earlier and target) or _OTHER_PLATFORM in (earlier, target)):
        run.excuse()
    run.heap.set(run.facts, "target", target or earlier)


def _other_driver(call: Invocation) -> object:
    """A driver class of any other client starts a session if it is given an Android app."""
    if not call.name.endswith("Driver"):
        return DECLINED
    given = {key: it for value in call.values for key, it in _capabilities(value).items()}
    is_android = "appPackage" in given or naming.means_android(given.get("platformName", ""))
    return _start_session(call) if is_android else DECLINED


GUESSES.append(_other_driver)


@word("Chrome Firefox Edge Safari ChromeDriver FirefoxDriver EdgeDriver SafariDriver")
def _start_browser(call: Invocation) -> object:
    if call.name[0].islower():
        return DECLINED
    _note_target(call, _OTHER_PLATFORM)
    call.trace.is_foreign = not call.trace.sessions
    return Term("driver")


@word("update_settings set_settings set_setting set_driver_options")
def _update_settings(call: Invocation) -> object:
    given = Table({call.args[0]: call.args[1]}) if len(call.args) == 2 else call.arg(0, "settings")
    call.trace.capabilities = call.trace.capabilities | _capabilities(given)
    return call.receiver


@word("capabilities desired_capabilities caps", on=Driver, is_property=True)
@word("get_capabilities", on=Driver)
def _read_capabilities(call: Invocation) -> object:
    known = {name: text_of(value) for name, value in call.trace.capabilities.items()}
    return Table(dict(known), is_open=True)


@word("context")
def _switch_context(call: Invocation) -> object:
    if not call.values:
        return DECLINED
    call.trace.has_switched = True
    call.trace.in_webview = "NATIVE" not in text_of(call.values[0]).upper()
    return call.receiver
