"""Appium's locators, matched against a widget tree."""

from intention.locators.literals import Clues, clues
from intention.locators.matching import Match, Matcher, match
from intention.locators.query import InvalidLocator
from intention.locators.strategies import STRATEGIES

__all__ = ["STRATEGIES", "Clues", "InvalidLocator", "Match", "Matcher", "clues", "match"]
