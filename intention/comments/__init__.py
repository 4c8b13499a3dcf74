"""Intentions as comments in the tests' own files."""

from .edits import Change
from .files import read_sources, write_all
from .notes import adopt_kept, plan_suite

__all__ = ["Change", "adopt_kept", "plan_suite", "read_sources", "write_all"]
