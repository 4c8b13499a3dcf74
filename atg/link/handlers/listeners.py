"""From the registration of a listener to the code that it runs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from atg.link.code import Code, Context, Site, Value
from atg.link.handlers import events
from atg.link.handlers.query import Query, Response
from atg.link.screens.reading import setter_name
from atg.model import Event
from atg.source.facts import Assign, Call, Lambda, MethodRef, This

Wanted = Callable[[str], bool]  # tells a listener's method for the event by its name


def registered(
    query: Query, uses: Iterable[tuple[Site, Value]], accept: Wanted = bool
) -> Iterator[Response]:
    """The responses of the listeners for the query's event that these uses attach."""
    for anchor, use in sorted(uses, key=lambda found: events.is_secondary(found[1].site.name)):
        name = setter_name(use.site)
        if events.registers(name) is query.event and accept(name):
            for response in attached_by(query, use):
                yield response.tied_at(anchor, use.site)


def attached_by(query: Query, use: Value, wanted: Wanted | None = None) -> list[Response]:
    """The responses of the listener that a call is passed, or that is assigned."""
    site = use.site
    is_assigned = isinstance(site.node, Assign)
    listeners = site.children[1:] if is_assigned else site.args[::-1]
    wanted = wanted or _callback_of(setter_name(site), query.event)
    context = use.context.on(use.context.this or query.scope.own_class)
    found = (responses(query.code, listener, context, wanted) for listener in listeners)
    return next(filter(None, found), [])


def _callback_of(setter: str, event: Event) -> Wanted:
    """One class often has several listeners, so the method must fit the setter."""
    traits = ("Click", "Item", "Checked", "Preference", "Selected", "Menu")

    def fits(name: str) -> bool:
        if events.callback_for(name) is not event:
            return False
        if setter == "setOnClickListener":
            return name == "onClick"
        return all(trait in name for trait in traits if trait in setter)

    return fits


def responses(
    code: Code, listener: Site | None, context: Context, wanted: Wanted, depth: int = 0
) -> list[Response]:
    """The code that a listener runs, be it a lambda, a method reference or an object."""
    found = []
    for value in code.values(listener, context):
        site, node = value.site, value.node
        if isinstance(node, Lambda):
            found.append(Response(site, value.context))
        elif isinstance(node, MethodRef):
            methods = code.callees(site, value.context.this)
            found += [Response(m, value.context, (site,)) for m in methods or [site]]
        elif cls := _class_of(code, value):
            found += _methods_of(code, cls, value, wanted)
        elif isinstance(node, Call) and depth < 2:
            # A wrapper such as `OnClickListener { }` or a library's debouncer.
            found += responses(code, site.arg(-1), value.context, wanted, depth + 1)
    return found


def _class_of(code: Code, value: Value) -> Site | None:
    cls, this = code.class_of(value.site), value.context.this
    is_concrete = isinstance(value.node, This) and this and cls in code.ancestors(this)
    return this if is_concrete else cls


def _methods_of(code: Code, cls: Site, value: Value, wanted: Wanted) -> list[Response]:
    context = value.context
    if isinstance(value.node, Call) and cls.name:
        context = Context((*context.calls, value.site), cls, context.via)
    methods = [m for base in code.ancestors(cls) for m in base.parts("methods") if m.part("body")]
    fitting = [method for method in methods if wanted(method.name)]
    if not cls.name and not any(method.cls is cls for method in fitting):
        # A base class's callback hands over to the one method that the anonymous class has.
        fitting = cls.parts("methods") if len(cls.parts("methods")) == 1 else fitting
    fitting.sort(key=lambda m: (not _has_statements(m), events.is_secondary(m.name)))
    return [Response(method, context, (value.site,)) for method in fitting[:1]]


def _has_statements(method: Site) -> bool:
    body = method.part("body")
    return bool(body and body.children)
