"""The code that a call may hand control to without naming it: callbacks, tasks and observers."""

from __future__ import annotations

from collections.abc import Iterator

from atg.link.code import Code, Context, Site, Value
from atg.link.effects import vocabulary as words
from atg.link.effects.outcomes import verb
from atg.link.screens.reading import target_of
from atg.source.facts import Call, Lambda, MethodRef, This


class Callbacks:
    def __init__(self, code: Code, screen: Site | None) -> None:
        self._code = code
        self._screen = screen

    def entered_by(self, call: Site, context: Context) -> list[Value]:
        """The methods and lambdas that a call may run, each with the context that it runs in."""
        code = self._code
        targets = code.targets(call)
        if not targets and (functions := code.invoked(call, context)):
            return [body for f in functions for body in self.bodies(f, None, call)]
        if not targets and call.receiver and words.STARTS_TASK.fullmatch(call.name):
            return self._of_objects(call.receiver, context, words.TASK_METHODS)
        is_abstract = targets and not any(target.part("body") for target in targets)
        if call.receiver and (
            is_abstract or (not targets and words.CALLS_BACK.fullmatch(call.name))
        ):
            if is_abstract and (own := self._own_listeners(call, targets[0], context)):
                return own
            objects = code.values(call.receiver, context)
            found = [body for value in objects for body in self.bodies(value, call.name, call)]
            if found:
                return found
        callees = code.callees(call, context.this)
        return [Value(callee, context.enter(call)) for callee in callees if callee.part("body")]

    def _own_listeners(self, call: Site, target: Site, context: Context) -> list[Value]:
        """Of a shared view's many listeners, the named class that the screen itself declares."""
        screen, interface = self._screen or context.this, target.cls
        is_shared = interface.parent is call.owner and interface.kind == "interface"
        if screen is None or not is_shared or call.owner in self._code.ancestors(screen):
            return []
        classes = self._code.classes_in(screen.file)
        listeners = [cls for cls in classes if interface in self._code.ancestors(cls)]
        methods = self._code.methods(listeners[0], call.name) if len(listeners) == 1 else []
        return [Value(method, context.enter(call)) for method in methods[:1] if method.part("body")]

    def bodies(self, function: Value, name: str | None, call: Site | None = None) -> list[Value]:
        """What runs when a method of this name, or any method, is called on a listener."""
        site, context = function.site, function.context
        if isinstance(site.node, Call) and len(site.args) == 1 and site.is_kotlin:
            site = site.args[0] if isinstance(site.args[0].node, Lambda) else site
        if isinstance(site.node, Lambda):
            return [Value(site, context)]
        if isinstance(site.node, MethodRef):
            return [Value(method, context) for method in self._code.callees(site, context.this)]
        if name is None:
            anonymous = site.part("body") if isinstance(site.node, Call) else None
            return [Value(m, context) for m in anonymous.parts("methods")] if anonymous else []
        cls = self._code.class_of(site)
        if cls is None or not (
            isinstance(site.node, This) or getattr(site.node, "constructs", None)
        ):
            return []
        if context.this and cls in self._code.ancestors(context.this):
            cls = context.this
        context = context.on(cls if cls.name else context.this)
        methods = [method for method in self._code.methods(cls, name) if method.part("body")]
        return [Value(m, context.enter(call) if call else context) for m in methods[:1]]

    def _of_objects(self, site: Site, context: Context, names: tuple[str, ...]) -> list[Value]:
        made = (v for v in self._code.values(site, context) if isinstance(v.node, Call))
        return [body for value in made for body in self.methods_of(value, names)]

    def methods_of(self, made: Value, names: tuple[str, ...]) -> list[Value]:
        """These methods of a new object, with its constructor's arguments bound."""
        cls = made.site.part("body") or self._code.constructed_by(made.site)
        if cls is None:
            return []
        context = made.context.enter(made.site)
        context = context.on(cls) if cls.name else context
        return [Value(m, context) for name in names for m in self._code.methods(cls, name)[:1]]

    def observers(self, use: Site) -> list[Value]:
        """The code that watches the LiveData, flow or channel to which this gives a value."""
        stream = target_of(use).receiver if words.EMITS.fullmatch(verb(use)) else None
        field = stream and self._code.declaration(stream)
        if not field or not field.is_field:
            return []
        watchers = (v for site in self._watching(field) for v in self._code.values(site))
        return [body for watcher in watchers for body in self.bodies(watcher, None)]

    def _watching(self, field: Site) -> Iterator[Site]:
        streams = [field]
        for stream in streams:
            for holder in self._code.flow(stream).holders:
                call = holder.site.parent
                if call is None or not isinstance(call.node, Call) or call in streams:
                    continue
                if words.AS_STREAM.fullmatch(call.name):
                    streams.append(call)
                elif words.OBSERVES.fullmatch(call.name) or call.name == "subscribe":
                    yield from call.args[-1:]
