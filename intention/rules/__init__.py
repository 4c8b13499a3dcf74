"""The rules of `check`. Each module named in `_MODULES` defines one `RULE`."""

from importlib import import_module

from .rule import Rule

# Of two findings of one severity on a step, that of the earlier rule is kept.
_MODULES = ("invalid_locator",)

RULES: dict[str, Rule] = {
    rule.name: rule for rule in (import_module(f".{name}", __name__).RULE for name in _MODULES)
}

__all__ = ["RULES", "Rule"]
