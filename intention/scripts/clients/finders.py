"""Locators and searches in Selenium and Appium, old and new, and PageFactory."""

from collections.abc import Sequence
from dataclasses import replace

from atg.model import HOLE
from intention.model import Locator
from intention.scripts import naming
from intention.scripts.values import (
    UNKNOWN,
    Class,
    Element,
    Elements,
    Found,
    Instance,
    Items,
    Table,
    Term,
    Variables,
    concatenate,
    contents,
    either,
    entry,
    text_of,
)
from intention.scripts.vocabulary import CONSTANTS, DECLINED, LIBRARY_PACKAGES, Invocation, word

LIBRARY_PACKAGES |= {"appium", "selenium", "io.appium", "org.openqa"}

# Each strategy by the name of its constant, with the value that goes to the driver.
_STRATEGIES = {
    "ID": "id",
    "XPATH": "xpath",
    "ACCESSIBILITY_ID": "accessibility id",
    "CLASS_NAME": "class name",
    "ANDROID_UIAUTOMATOR": "-android uiautomator",
    "ANDROID_VIEWTAG": "-android viewtag",
    "ANDROID_DATA_MATCHER": "-android datamatcher",
    "ANDROID_VIEW_MATCHER": "-android viewmatcher",
    "NAME": "name",
    "TAG_NAME": "tag name",
    "CSS_SELECTOR": "css selector",
    "LINK_TEXT": "link text",
    "PARTIAL_LINK_TEXT": "partial link text",
    "IMAGE": "-image",
    "CUSTOM": "-custom",
    "IOS_PREDICATE": "-ios predicate string",
    "IOS_CLASS_CHAIN": "-ios class chain",
}
_BY_CLASSES = ("By", "AppiumBy", "MobileBy")
_BY_KEY = {naming.key_of(name): value for name, value in _STRATEGIES.items()} | {
    "accessibility": "accessibility id",
    "uiautomator": "-android uiautomator",
    "css": "css selector",
    "iosnspredicatestring": "-ios predicate string",
}
CONSTANTS |= {f"{by}.{name}": value for by in _BY_CLASSES for name, value in _STRATEGIES.items()}
CONSTANTS |= {f"How.{name}": value for name, value in _STRATEGIES.items()}


def make_locator(strategy: object, selector: object) -> Locator:
    by, text = text_of(strategy), text_of(selector)
    if isinstance(strategy, Term):
        by = text_of(_BY_KEY.get(naming.key_of(strategy.last), HOLE))
    spelled = "uiautomator" if by == "-android uiautomator" else str(by)
    # A letter that a file in another encoding than UTF-8 has lost could be any.
    return Locator(spelled, str(text).replace("\ufffd", HOLE), name=text.name, place=text.place)


def locator_of(values: Sequence[object]) -> Locator | None:
    """The locator that a call's arguments spell, in any of the usual ways."""
    match values:
        case [Locator() as locator, *_]:
            return locator
        case [Items((_, _, *_)) as pair, *_]:
            return locator_of(contents(pair))
        case [Items((only,)), *_]:
            return locator_of([only])
        case [Table(entries) as table, *_] if "value" in entries:
            return make_locator(entry(table, "by", entries.get("using")), entries["value"])
        case [Instance(_, variables) as holder, *_] if _holds_pair(variables):
            parts = [variables["_value_"]] if "_value_" in variables else variables.values()
            return locator_of([Items(tuple(parts)[:2], holder.name)])
        case [str() | Term() | Instance() as strategy, selector, *_] if selector is not None:
            return make_locator(strategy, selector)
    return None


def _holds_pair(variables: Variables) -> bool:
    return len(variables) >= 2 and not isinstance(variables.get("_value_"), str)


def find(call: Invocation, locator: Locator | None, *, many: bool, is_lazy: bool = False) -> Found:
    """Search from the call's receiver. A lazy search is made when its result is used."""
    parent = call.receiver if isinstance(call.receiver, Found) else None
    if locator and parent:
        locator = replace(locator, within=parent.locator)
    apis = (*(parent.apis if parent else ()), call.name)
    if many:
        return Elements(locator, apis)
    element = Element(locator, apis, is_lazy=is_lazy)
    if not is_lazy:
        call.trace.look_up(element)
    return element


@word(" ".join(_BY_KEY))
def _by(call: Invocation) -> object:
    is_by = call.owner in _BY_CLASSES or (call.owner in {"", "by"} and len(call.args) == 1)
    if not is_by or not call.args or not isinstance(call.args[0], str | Term):
        return DECLINED
    return make_locator(_BY_KEY[call.key], call.args[0])


@word(" ".join(f"by{key}" for key in _BY_KEY))
def _by_class(call: Invocation) -> object:
    return make_locator(_BY_KEY[call.key.removeprefix("by")], call.arg(0))


@word("ByChained")
def _chained(call: Invocation) -> object:
    chain = None
    for link in call.args:
        chain = replace(link, within=chain) if isinstance(link, Locator) else chain
    return chain or UNKNOWN


@word("find_element find_elements", on=object)
def _find(call: Invocation) -> object:
    given = [call.arg(0, "by") or "id", call.arg(1, "value")]
    locator = locator_of(given)
    if locator is None and isinstance(given[0], Term):
        locator = Locator(HOLE, HOLE, name=given[0].name)
    return find(call, locator, many=call.key.endswith("s"))


@word(" ".join(f"findelement{s}by{key}" for key in _BY_KEY for s in ("", "s")), on=object)
def _find_by(call: Invocation) -> object:
    kind, _, key = call.key.partition("by")
    locator = make_locator(_BY_KEY[key], next(iter(call.values), None))
    return find(call, locator, many=kind.endswith("s"))


@word("scrollTo scrollToExact")
def _scroll_to_text(call: Invocation) -> object:
    if len(call.args) != 1 or not isinstance(call.args[0], str):
        return DECLINED
    method = "text" if call.key.endswith("exact") else "textContains"
    start = "new UiScrollable(new UiSelector().scrollable(true)).scrollIntoView(new UiSelector()"
    selector = concatenate([f'{start}.{method}("', call.args[0], '"))'])
    return find(call, make_locator("uiautomator", selector), many=False)


@word("active_element", is_property=True)
def _active_element(call: Invocation) -> object:
    return Element(None, (call.name,))


# PageFactory's annotations, the one that Android prefers first.
_ANNOTATIONS = (
    "AndroidFindBy", "AndroidFindBys", "AndroidFindAll", "FindBy", "FindBys", "FindAll",
)  # fmt: skip


@word("annotated_field")
def _page_factory_field(call: Invocation) -> object:
    kind = call.keywords.get("type")
    if isinstance(kind, Class):  # a widget, or something injected
        return Term(declared=kind)
    annotations = [each for each in call.args if isinstance(each, Term)]
    ours = [each for name in _ANNOTATIONS for each in annotations if each.last == name]
    if not ours or (locator := _annotated(ours[0])) is None:
        return UNKNOWN
    if any(_allows_any(each) for each in annotations):
        locator = either(locator, *filter(None, map(_annotated, ours[1:])))
    is_list = isinstance(kind, Term) and kind.last.endswith(("List", "Collection"))
    apis = (ours[0].last,)
    return Elements(locator, apis) if is_list else Element(locator, apis, is_lazy=True)


def _allows_any(annotation: Term) -> bool:
    strategy = annotation.keywords.get("androidAutomation")
    return isinstance(strategy, Term) and strategy.last == "ALL_POSSIBLE"


def _annotated(annotation: Term) -> Locator | None:
    given = annotation.keywords
    if "using" in given:
        return make_locator(given.get("how", "id"), given["using"])
    for name, value in given.items():
        if strategy := _BY_KEY.get(naming.key_of(name)):
            return make_locator(strategy, value)
    group = next(iter((*annotation.args, *given.values())), None)
    parts = group.items if isinstance(group, Items) else [group]
    links = [link for part in parts if isinstance(part, Term) and (link := _annotated(part))]
    if links and annotation.last.endswith("All"):
        return either(*links)
    chain = None
    for link in links:
        chain = replace(link, within=chain)
    return chain


def element_of(value: object) -> Found | None:
    """The element that an argument stands for, found or still to be found."""
    if isinstance(value, Found):
        return value
    locator = locator_of([value])
    return Element(locator) if locator else None


def receiver_element(call: Invocation) -> Found:
    """The element acted on. An unknown wrapper may have been given its locator."""
    receiver = call.receiver
    if isinstance(receiver, Found):
        return receiver
    if isinstance(receiver, Term):
        if found := next(filter(None, map(element_of, receiver.args)), None):
            return found
        if receiver.name and receiver.name != "getKeyboard":
            return Element(Locator(HOLE, HOLE, name=receiver.name))
    return Element(None)
