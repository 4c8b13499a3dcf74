"""The rules of `check`. A module here that defines `RULE` is picked up."""

import pkgutil
from importlib import import_module

from .rule import Rule


def _rules() -> list[Rule]:
    modules = (import_module(f".{it.name}", __name__) for it in pkgutil.iter_modules(__path__))
    rules = (module.RULE for module in modules if hasattr(module, "RULE"))
    return sorted(rules, key=lambda rule: (rule.priority, rule.name))


RULES = {rule.name: rule for rule in _rules()}

__all__ = ["RULES", "Rule"]
