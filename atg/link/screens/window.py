"""An activity and its fragments as one tree, the way a page source would give it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from atg.link.screens.chrome import LENT
from atg.link.screens.draft import detach, with_role
from atg.model import Role, Screen, Widget

_HOLDS_FRAGMENTS = re.compile(r"(?i)frag|container|content|frame|host|main")


def assemble(root: Widget, fragments: Sequence[tuple[Screen, Widget]]) -> Widget:
    """Put each fragment's tree into the container that it most probably fills."""
    for screen, tree in fragments:
        holder = max(root.walk(), key=lambda widget: _fitness(widget, screen))
        toolbars = with_role(root, Role.TOOLBAR)
        for lent in [child for child in tree.children if LENT in child.attributes and toolbars]:
            toolbars[0].add(*detach(lent).children[0].children)
        holder.add(tree)
    return root


def _fitness(widget: Widget, fragment: Screen) -> int:
    named = widget.attributes.get("fragment", "")
    if named and fragment.name.endswith(named):
        return 5
    if widget.children or widget.role not in (Role.CONTAINER, Role.PAGER):
        return int(widget.id == "content" and widget.id_package == "android")
    if widget.role is Role.PAGER or "navGraph" in widget.attributes:
        return 4
    is_frame = widget.id is not None and widget.cls.endswith("Layout") and not named
    return is_frame * (2 + bool(_HOLDS_FRAGMENTS.search(widget.id or "")))
