"""Appium's locators, matched against a widget tree."""

from intention.locators.literals import Clues, clues
from intention.locators.matching import Match, match
from intention.locators.query import InvalidLocator

__all__ = ["Clues", "InvalidLocator", "Match", "clues", "match"]
