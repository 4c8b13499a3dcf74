"""The explorer's command, which runs in the device's shell."""

import math
import re

from atg.errors import InputError

# Monkey has no time limit, so it is given more events than it can send, and is stopped.
# It refuses to start with system keys on a device that has none, as many emulators do.
MONKEY = (
    "monkey -p {package} -s {seed} --throttle 200 --pct-syskeys 0 --ignore-crashes"
    " --ignore-timeouts --ignore-security-exceptions 100000000"
)

_PLACEHOLDER = re.compile(r"(?<!\$)\{(\w*)\}")


class Explorer:
    def __init__(self, template: str, seed: int) -> None:
        self._template = template
        self._seed = seed
        if template.split()[:1] in ([], ["adb"]):
            raise InputError("--explorer takes what follows `adb shell`")
        self._fill("", 0)

    def command(self, package: str, seconds: float) -> str:
        """Each episode has its own seed, or all from one start would do the same."""
        command = self._fill(package, seconds)
        self._seed += 1
        return command

    def _fill(self, package: str, seconds: float) -> str:
        values = {
            "package": package,
            "seconds": math.ceil(seconds),
            "minutes": math.ceil(seconds / 60),
            "seed": self._seed,
        }
        for name in _PLACEHOLDER.findall(self._template):
            if name not in values:
                raise InputError(f"--explorer: no value for {{{name}}}; use {', '.join(values)}")
        return _PLACEHOLDER.sub(lambda found: str(values[found[1]]), self._template)
