"""The rules of `check`. Each module named in `_MODULES` defines one `RULE`."""

from importlib import import_module

from .rule import Rule

# Where two rules explain why a step's widget is not found, the earlier one is heard.
_MODULES = (
    "invalid_locator",
    "stale_locator",
    "unreachable_transition",
    "invalid_launch",
    "removed_api",
)

RULES: dict[str, Rule] = {
    rule.name: rule for rule in (import_module(f".{name}", __name__).RULE for name in _MODULES)
}

__all__ = ["RULES", "Rule"]
