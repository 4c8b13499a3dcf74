"""Which methods override another. Bytecode does not keep `@Override`, and linking needs it."""

import re
from functools import cache

from atg.apk.code.dex import Class, Flag, Method
from atg.apk.code.values import OBJECT

_CALLBACK = re.compile(
    r"on[A-Z]\w*|run|call|doInBackground|handleMessage|\w+TextChanged|should\w+|dispatch\w+Event"
    r"|get(?:View\w*|Count|Item\w*|Child\w*|Group\w*|DropDownView)|(?:bind|new)View|finish"
)
_ON_VIEW = re.compile(r"on(?:Long|Context)?Click|onView(?:Attached|Detached)\w+")


class Overrides:
    def __init__(self, classes: dict[str, Class]) -> None:
        self._classes = classes
        self._inherited = cache(self._inherited_by)

    def includes(self, method: Method) -> bool:
        """The framework's classes are not in the APK, so there the method's name has to tell."""
        ref = method.ref
        if method.flags & (Flag.STATIC | Flag.PRIVATE):
            return False
        shapes, has_framework_base = self._inherited(ref.owner)
        is_for_layout = ref.params == ("Landroid/view/View;",) and not _ON_VIEW.fullmatch(ref.name)
        is_callback = _CALLBACK.fullmatch(ref.name) and not is_for_layout
        return (ref.name, len(ref.params)) in shapes or bool(has_framework_base and is_callback)

    def _inherited_by(self, type: str) -> tuple[set[tuple[str, int]], bool]:
        """The name and arity of its supertypes' methods, and whether any of those is absent."""
        lineage = [type]
        for known in lineage:
            if cls := self._classes.get(known):
                lineage += (it for it in (cls.base, *cls.interfaces) if it not in lineage)
        bases = [self._classes.get(it) for it in lineage[1:] if it != OBJECT]
        refs = (ref for base in bases if base for ref in base.methods)
        return {(ref.name, len(ref.params)) for ref in refs}, None in bases
