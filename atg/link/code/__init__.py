"""Questions about an app's code, answered from the facts of as few files as possible.

Each layer builds on the one before: index, classes, names, types, calls, then values and flow.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, cached_property, partial

from atg.link.code.calls import Calls
from atg.link.code.flow import Flow
from atg.link.code.memo import memoised
from atg.link.code.nearby import NearbySearch
from atg.link.code.sites import ANYWHERE, Context, Site, Value
from atg.link.code.values import Search

__all__ = ["ANYWHERE", "Code", "Context", "Site", "Value"]


class Code(Calls):
    def values(self, site: Site | None, context: Context = ANYWHERE) -> list[Value]:
        """Where an expression's value is made, or where it cannot be followed further.

        A variable gives what it is set to, and a method what it returns.
        """
        return self._values(site, context) if site else []

    @memoised(list)
    def _values(self, site: Site, context: Context) -> list[Value]:
        return list(dict.fromkeys(Search(self).follow(site, context)))

    def given_values(self, site: Site, context: Context = ANYWHERE) -> list[Value]:
        """Like `values`, but cheap: it goes only as far as a constant is likely to lie."""
        return list(dict.fromkeys(NearbySearch(self, context).follow(site, context)))

    def elements(self, site: Site, context: Context = ANYWHERE) -> list[Value]:
        """What an array, list, vararg or enum holds, in order."""
        return Search(self).elements(site, context)

    def invoked(self, call: Site, context: Context = ANYWHERE) -> list[Value]:
        """The lambdas and method references that `f()` or `f.invoke()` may run."""
        return Search(self).invoked(call, context)

    def flow(self, start: Value | Site) -> Flow:
        """Where an object goes from the expression that makes it, or from its variable."""
        return self._flows(start if isinstance(start, Value) else Value(start))

    @cached_property
    def _flows(self) -> Callable[[Value], Flow]:
        return cache(partial(Flow, self))

    def calls_on(self, start: Value | Site) -> list[Site]:
        """The calls made on an object, and the assignments to its properties."""
        return list(dict.fromkeys(use.site for use in self.flow(start).uses))
