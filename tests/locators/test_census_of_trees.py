"""The index of a static tree only saves time."""

from random import Random

from atg.catalog.widgets import ALSO_ID
from atg.model import HOLE, Role, Widget
from intention.locators import Matcher
from intention.locators.census import Census
from intention.model import Locator

IDS = ["pay", "row_1", f"row_{HOLE}", f"{HOLE}_1", "Pay"]
TEXTS = ["Pay", "pay", "Straße", f"Hi {HOLE}", "Hi Bob", HOLE, ""]
ASKED = {
    "resource-id": [*IDS, *(f"org.shop:id/{name}" for name in IDS)],
    **dict.fromkeys(("text", "content-desc", "hint"), TEXTS),
}
AXES = ["//", "//", "/", "/descendant::", "/parent::", "/following-sibling::"]
TESTS = ["@{}='{}'", "@{}='{}'", "contains(@{},'{}')", "not(@{}='{}')", "@{}='{}' or @text='Pay'"]


def random_tree(random, depth):
    def maybe(values):
        return random.choice([*values, *[None] * len(values)])

    widget = Widget(
        "android.view.View",
        random.choice([Role.TEXT, Role.CONTAINER, Role.LIST, Role.FIELD, Role.WEB]),
        id=maybe(IDS),
        text=maybe(TEXTS),
        description=maybe(TEXTS),
        hint=maybe(TEXTS[:1]),
        other_labels=random.choice([(), (), ("Pay",)]),
        repeats=random.random() < 0.2,
        is_open=random.random() < 0.2,
        attributes=random.choice([{}, {}, {ALSO_ID: "pay"}]),
    )
    return widget.add(*(random_tree(random, depth - 1) for _ in range(random.randint(0, depth))))


def random_locator(random):
    def hop():
        name = random.choice(list(ASKED))
        test = random.choice(TESTS).format(name, random.choice(ASKED[name]))
        filters = random.sample([test, test, "1", "last()"], random.randint(0, 2))
        return random.choice(AXES) + "*" + "".join(f"[{it}]" for it in filters)

    if random.random() < 0.2:
        return Locator("id", random.choice(ASKED["resource-id"]))
    return Locator("xpath", "".join(hop() for _ in range(random.randint(1, 3))))


def test_judging_every_widget_finds_the_same(monkeypatch):
    random = Random(0)
    trees = [random_tree(random, 3) for _ in range(20)]
    locators = [random_locator(random) for _ in range(100)]

    def matches():
        return [list(map(Matcher(tree, ["org.shop"]).match, locators)) for tree in trees]

    indexed = matches()
    monkeypatch.setattr(Census, "candidates", lambda census, _: census._widgets)
    assert matches() == indexed
    assert sum(bool(found) for of_tree in indexed for found in of_tree) > 500
