"""Fills a step with what a saved screen shows: its widget, its screen and where it leads."""

from collections.abc import Sequence

from atg.app import App
from atg.model import Role, Screen, ScreenKind, Widget
from intention.locators import clues
from intention.locators.values import GUESS
from intention.model import EVENTS, Action, Reach, Step
from intention.wording.labels import own_label

from .observed import Move, activity_named
from .origins import Origins, is_same
from .shots import Shot, in_copy
from .sightings import Sighting, is_certain


class Filler:
    def __init__(self, app: App) -> None:
        self._app = app
        self._origins = Origins(app)
        self.titles: dict[Screen, str | None] = {}  # of the dialogs that only dumps know

    def place(self, step: Step, sighting: Sighting, typed: set[str]) -> None:
        """`typed` holds the texts that the test enters."""
        shot, seen = sighting.shot, sighting.widget
        activity = activity_named(self._app, shot.activity) if shot.activity else None
        is_there = activity is None or activity == step.activity
        step.activity = activity or step.activity
        if seen is None:
            step.screen = step.screen if is_there and step.screen else self._screen(shot, None)
            return
        seen = shot.interpreted(seen)
        is_placed = is_there and step.reach in (Reach.SHOWN, Reach.NEAR) and step.doubt < GUESS
        if not (is_placed and step.widget and _agrees(step, seen)):
            self._replace_widget(step, shot, seen, activity)
        step.reach, step.doubt = Reach.SHOWN, 0
        _label(step, seen, typed)

    def lead(self, step: Step, before: Shot, after: Shot, move: Move | None) -> None:
        """What the next screen says of where the step goes."""
        if move:
            target = activity_named(self._app, move.target)
            if target != step.opens and not (move.goes_back and step.goes_back):
                step.shows, step.goes_back = target, move.goes_back
                step.opens = None if move.goes_back else target
            return
        if step.opens and before.activity and after.activity:
            step.opens = step.shows = None
        old, new = (self._screen(it, it.drawer) for it in (before, after))
        if step.shows is None and new and new.is_overlay and (old is None or old.kind != new.kind):
            step.shows, step.goes_back = new, False

    def _replace_widget(
        self, step: Step, shot: Shot, seen: Widget, activity: Screen | None
    ) -> None:
        found = self._origins.find(seen, shot, activity)
        if found and found.widget is step.widget and found.screen == step.screen:
            return
        if found is None and step.widget and step.widget.place and is_same(step.widget, seen):
            step.screen = self._screen(shot, seen)  # the source has the widget, but not its screen
            return
        step.screen, step.widget = found or (self._screen(shot, seen), seen)
        event = EVENTS.get(step.operation.action)
        step.handler = self._app.handlers.of(*found[::-1], event) if found and event else None
        step.opens = step.shows = step.opener = None
        step.goes_back = step.is_data = False
        if step.text is None and (locator := step.operation.locator):
            asked = clues(locator)
            step.text = next(iter((*asked.texts, *asked.descriptions)), locator.text)
            labels = {label for it in seen.walk() for label in (it.text, it.description)}
            step.text = step.text if step.text in labels else None

    def _screen(self, shot: Shot, widget: Widget | None) -> Screen | None:
        kind, drawer = shot.window, shot.drawer
        above = [it.attributes for it in widget.lineage()] if widget else []
        if drawer and drawer.attributes in above:
            kind = ScreenKind.DRAWER
        if kind is not ScreenKind.ACTIVITY:
            screen = Screen(f"{shot.activity or ''}#{kind}:{shot.path.stem}", kind)
            self.titles[screen] = shot.title
            return screen
        return activity_named(self._app, shot.activity) if shot.activity else None


def find_openers(steps: Sequence[Step]) -> None:
    """Give each step that a dump has placed the step that brought up its screen."""
    for position, step in enumerate(steps):
        screen = step.screen
        if step.opener is None and step.seen and screen:
            earlier = (it for it in reversed(steps[:position]) if it.shows and not it.goes_back)
            step.opener = next((it for it in earlier if _brings_up(it, screen)), None)


def _brings_up(step: Step, screen: Screen) -> bool:
    assert step.shows is not None
    return step.shows == screen or (screen.is_overlay and step.shows.kind is screen.kind)


def _agrees(step: Step, seen: Widget) -> bool:
    assert step.widget is not None
    is_nameless = not (seen.id or step.widget.id) and step.widget.cls == seen.cls
    return is_same(step.widget, seen) or (is_nameless and is_certain(step))


def _label(step: Step, seen: Widget, typed: set[str]) -> None:
    """Add the words that only the running app has: a row's text, a label set in code."""
    widget, action = step.widget, step.operation.action
    assert widget is not None
    if widget.role is Role.FIELD:
        # Older dumps give an empty field's hint as its text.
        text = seen.attributes.get("text", "")
        is_old = action is Action.TYPE and "showing-hint" not in seen.attributes
        is_hint = is_old and text not in typed and any(map(str.isalpha, text))
        if own_label(widget) is None and (hint := seen.hint or (text if is_hint else None)):
            step.widget = in_copy(widget)
            step.widget.hint = hint
        return
    label = next(filter(None, map(own_label, seen.walk())), None)
    row = seen.row
    if row and row.parent and step.position is None and not step.text:
        step.position = row.parent.children.index(row)
    if widget is seen:
        if row and (step.text or label) in typed:
            step.text, step.is_data = step.text or label, True
    elif label and not step.text and action is not Action.CHECK:
        if widget.row and widget.role not in (Role.BUTTON, Role.TOGGLE, Role.IMAGE):
            step.is_data = not any(label == own_label(it) for it in widget.walk())
            step.text = label if step.is_data else None
        elif not any(map(own_label, widget.walk())):
            step.widget = in_copy(widget)
            step.widget.text = label
