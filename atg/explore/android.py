"""A real device: starts activities, runs the explorer, and watches where the app goes."""

import re
import shlex
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from atg.errors import InputError
from atg.source.manifest import Manifest

from .adb import Adb, last_line
from .events import TAGS, Follower
from .explorer import Explorer
from .session import Arrival
from .territory import Territory

OLDEST_API = 26  # older systems lack the event that says which activity is in front
_POLL_SECONDS = 2.0  # the most that a lost device can take with it
_FAILURES = 3  # of the explorer, in a row
_AS_HOME_DOES = "-a android.intent.action.MAIN -c android.intent.category.LAUNCHER "
_STARTED = re.compile(r"^Status: (ok|timeout)", re.MULTILINE)


def installed_package(adb: Adb, candidates: Sequence[str]) -> str:
    # Asked about all users, it fails on a phone with a work profile or a secure folder.
    user = shlex.quote(last_line(adb.shell("am get-current-user")))
    listing = adb.shell(f"pm list packages --user {user}")
    listed = {line.removeprefix("package:") for line in listing.split()}
    found = [name for name in dict.fromkeys(candidates) if name in listed]
    if not found:
        wanted = " or ".join(candidates) or "the app"
        raise InputError(f"{wanted} is not installed on {adb.serial}; --package names another")
    if len(found) > 1:
        raise InputError(f"pick one of the installed variants with --package: {', '.join(found)}")
    return found[0]


def is_root(adb: Adb) -> bool:
    return last_line(adb.shell("id -u")) == "0"


class Android:
    def __init__(
        self, adb: Adb, package: str, manifest: Manifest, territory: Territory, explorer: Explorer
    ) -> None:
        level = last_line(adb.shell("getprop ro.build.version.sdk"))
        if not (level.isdecimal() and int(level) >= OLDEST_API):
            raise InputError(f"{adb.serial} has API level {level}; explore needs {OLDEST_API}")
        self._adb = adb
        self._package = package
        self._territory = territory
        self._explorer = explorer
        # The log is shared with other tools, so it is read from now on and never cleared.
        self._follower = Follower(manifest, package, f"{last_line(adb.shell('date +%s'))}.000")
        self._failures = 0

    def now(self) -> float:
        return time.monotonic()

    def start(self, activity: str) -> list[Arrival]:
        entry = self._territory.entries[activity]
        component = shlex.quote(f"{self._package}/{entry.runtime_name}")
        self._adb.shell(f"am force-stop {self._package}")
        self._poll()
        self._follower.forget()
        # With another intent, the explorer's own first launch would stack a second launcher.
        intent = _AS_HOME_DOES if entry.is_launcher else ""
        has_started = _STARTED.search(self._adb.shell(f"am start -W {intent}-n {component}"))
        arrivals = self._poll()
        # A launcher may at once put a permission request or a browser in front.
        is_open = self._follower.front or activity == self._territory.launcher
        return arrivals if has_started and is_open else []

    def explore(self, seconds: float) -> Iterator[Arrival]:
        ends = self.now() + seconds
        command = self._explorer.command(self._package, seconds)
        with tempfile.TemporaryDirectory() as folder:
            log = Path(folder, "explorer.log")
            with log.open("wb") as output:
                process = self._adb.spawn(f"echo $$; {command}", output)
            try:
                while process.poll() is None and (left := ends - self.now()) > 0:
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(min(left, _POLL_SECONDS))
                    yield from self._poll()
                has_failed = bool(process.poll())
            except KeyboardInterrupt:
                with suppress(InputError):
                    yield from self._poll()
                raise
            finally:
                self._stop(process, log)
            self._failures = self._failures + 1 if has_failed else 0
            if self._failures == _FAILURES:
                said = last_line(log.read_text(encoding="utf-8", errors="replace"))
                raise InputError(f"the explorer failed {_FAILURES} times in a row: {said}")
        yield from self._poll()

    def _stop(self, process: subprocess.Popen[bytes], log: Path) -> None:
        """Ending adb may leave the explorer running. Only the shell that we began is signalled."""
        has_finished = process.poll() == 0
        process.kill()
        process.wait()
        with log.open("rb") as output:
            shell = output.readline().strip()
        if shell.isdigit() and not has_finished:
            with suppress(InputError):
                self._adb.shell(f"pkill -P {int(shell)}; kill {int(shell)}")

    def _poll(self) -> list[Arrival]:
        since = shlex.quote(self._follower.since)
        log = self._adb.shell(f"logcat -b events -d -v epoch -T {since} -s {' '.join(TAGS)}")
        return list(self._follower.follow(log))
