"""What a saved screen says about a finding that was made from source."""

from msgspec.structs import replace

from intention.model import Age, Severity
from intention.rules.rule import Fault

# A screen from anywhere shows that a widget exists. Only the test's own run shows the way to it.
_ABOUT_THE_WAY = ("unreachable-transition", "invalid-launch")
_ABOUT_THE_CLIENT = ("removed-api",)


def heard(rule: str, fault: Fault) -> Fault | None:
    """None if the step was seen to work. A screen that is too old to count is named."""
    seen = fault.step.seen if fault.step else None
    if seen is None or rule in _ABOUT_THE_CLIENT:
        return fault
    if rule in _ABOUT_THE_WAY and not seen.is_in_order and seen.age is not Age.OUTDATED:
        return fault
    # The source outweighs a screen of unknown age only where it proves the fault.
    if seen.age is Age.OUTDATED or (seen.age is Age.UNKNOWN and fault.severity is Severity.ERROR):
        return replace(fault, message=f"{fault.message} ({seen.file} shows it, but is out of date)")
    return None
