"""What a screen's code does to a widget that its declaration does not show."""

from atg.app import App
from atg.link.code import Site
from atg.model import HOLE, Screen, Widget

_SETS_VISIBILITY = ("visib", "gone", "show")
_SETS_DESCRIPTION = ("setContentDescription", "contentDescription")
_SETS_TEXT = ("setText", "setTitle")


def is_never_shown(widget: Widget, app: App) -> bool:
    """Whether it is declared as gone, and all the code that finds it leaves it so."""
    if widget.attributes.get("visibility") != "gone" or widget.id is None or widget.key:
        return False
    uses = app.code.resource_uses("id", widget.id)
    finds = [
        use.passed_to for use in uses if use.passed_to and use.passed_to.name == "findViewById"
    ]
    if not finds or len(finds) < len(uses):
        return False
    handled = (it for find in finds for it in app.code.flow(find).holders)
    if any(it.site.passed_to and not app.code.targets(it.site.passed_to) for it in handled):
        return False  # a library is given it, and may show it
    return not any(_may_show(call) for find in finds for call in app.code.calls_on(find))


def _may_show(use: Site) -> bool:
    names = {part.name for part in use.walk()}
    sets = any(word in name.lower() for name in names for word in _SETS_VISIBILITY)
    return sets and ("GONE" not in names or "VISIBLE" in names)


def may_be_described(app: App, screen: Screen) -> bool:
    """Whether the screen's code sets a description, or a helper or binding adapter does."""
    code, files = app.code, {it.file for it in app.screens.classes(screen)}
    if any(files.intersection(code.files_naming(word)) for word in _SETS_DESCRIPTION):
        return True
    methods = (it.method for word in _SETS_DESCRIPTION for it in code.sites(word) if it.method)
    return any(
        it.annotation("BindingAdapter") or any(call.file in files for call in code.callers(it))
        for it in methods
    )


def extended(text: str, widget: Widget, app: App) -> tuple[str, Site] | None:
    """The longer label that the widget's own file makes of this string, and where."""
    resources, code = app.project.resources, app.code
    names = [it for it in resources.strings_containing(text) if resources.string(it) == text]
    for use in (it for name in names for it in code.resource_uses("string", name)):
        call = next((it for it in use.lineage() if it.name in _SETS_TEXT and it.args), None)
        if call and widget.place and call.file == widget.place.file:
            for value in code.values(call.args[0]):
                if value.text and value.text.replace(HOLE, "").replace(text, "").strip():
                    return value.text.replace(HOLE, text, text not in value.text), call
    return None
