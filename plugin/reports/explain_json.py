"""An explained suite as the JSON document that users' scripts rely on."""

from atg.model import HOLE, Handler
from intention.model import Action, Step, Suite, Test


def document(suite: Suite) -> dict[str, object]:
    return {
        "tests": [_test(test) for test in suite.tests],
        "problems": [{"file": p.file, "message": p.message} for p in sorted(set(suite.problems))],
    }


def _test(test: Test) -> dict[str, object]:
    return {
        "file": test.script.file,
        "name": test.script.name,
        "group": test.script.group,
        "line": test.script.line,
        "intention": test.intention or None,
        "setup": [_step(step) for step in test.setup],
        "statements": [{"line": s.line, "intention": s.intention} for s in test.statements],
        "steps": [_step(step) for step in test.steps],
        "unfollowed": list(test.script.unfollowed),
    }


def _step(step: Step) -> dict[str, object]:
    operation, locator = step.operation, step.operation.locator
    is_typed = operation.action is Action.TYPE and not operation.is_secret
    screen = step.activity or step.screen
    return {
        "line": operation.line or None,  # a fixture's step is on no line of the test
        "action": operation.action.value,
        "by": _known(locator.by) if locator else None,
        "selector": _known(locator.selector) if locator else None,
        "content": _known(operation.content) if is_typed else None,
        "optional": operation.is_optional,
        "intention": step.intention or None,
        "screen": screen.name if screen else None,
        "opens": step.opens.name if step.opens else None,
        "widget": step.widget.place.document() if step.widget and step.widget.place else None,
        "handler": _handler(step.handler) if step.handler else None,
        "seen": {"file": step.seen.file, "age": step.seen.age.value} if step.seen else None,
    }


def _known(text: str | None) -> str | None:
    return None if text is None or HOLE in text else text


def _handler(handler: Handler) -> dict[str, object]:
    return {**handler.place.document(), "template": handler.template}
