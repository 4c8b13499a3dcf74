"""Resources become widget trees."""

from atg.inflate.layouts import CustomView, Inflater
from atg.inflate.menus import MenuItem
from atg.inflate.navigation import Destination, NavAction, NavGraph

__all__ = ["CustomView", "Destination", "Inflater", "MenuItem", "NavAction", "NavGraph"]
