"""Framework and library widgets, as data."""

from atg.catalog.views import ViewClass, guess_view_class, view_class
from atg.catalog.widgets import has_template, ids_of, part, template, widget_for

__all__ = [
    "ViewClass",
    "guess_view_class",
    "has_template",
    "ids_of",
    "part",
    "template",
    "view_class",
    "widget_for",
]
