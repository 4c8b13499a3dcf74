"""A fault of ours costs one test, not the suite."""

from contextlib import AbstractContextManager

from atg.errors import Problem, contained
from intention.model import Script


def left_out_on_fault(script: Script, problems: list[Problem]) -> AbstractContextManager[None]:
    return contained(problems.append, script.file, f"the test on line {script.line} is left out")
