"""One device, through adb. Every command but the listing names its serial."""

from __future__ import annotations

import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from atg.errors import InputError

_TIMEOUT = 60  # seconds for any command that is not the explorer
_ONLINE = "device"


class Adb:
    def __init__(self, program: str, serial: str) -> None:
        self._prefix = [program, "-s", serial]
        self.serial = serial

    @classmethod
    def connect(cls, program: Path | None, serial: str | None) -> Adb:
        """To the device that is named, here or in ANDROID_SERIAL, or else to the only one."""
        found = _find(program)
        listing = _run([found, "devices"])
        if listing.returncode:
            raise InputError(f"`adb devices` failed: {last_line(listing.stdout)}")
        states = dict(line.split("\t", 1) for line in listing.stdout.splitlines() if "\t" in line)
        serial = serial or os.environ.get("ANDROID_SERIAL")
        if not states:
            raise InputError("no device is attached: `adb devices` lists none")
        if not serial and len(states) > 1:
            raise InputError(f"name a device with --device: {', '.join(states)}")
        serial = serial or next(iter(states))
        if serial not in states:
            raise InputError(f"no device is called {serial}; attached: {', '.join(states)}")
        if states[serial] != _ONLINE:
            raise InputError(f"device {serial} is {states[serial]}")
        return cls(found, serial)

    def shell(self, command: str) -> str:
        """What it printed. A command may fail; only a lost device is an error."""
        done = _run([*self._prefix, "shell", command])
        if done.returncode and last_line(_run([*self._prefix, "get-state"]).stdout) != _ONLINE:
            raise InputError(f"device {self.serial} was lost: {last_line(done.stdout)}")
        return done.stdout

    def spawn(self, command: str, output: IO[bytes]) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [*self._prefix, "shell", command],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
        )


def last_line(output: str) -> str:
    return output.strip().rpartition("\n")[2].strip() or "no output"


def _find(program: Path | None) -> str:
    if program:
        found = shutil.which(program)
    else:
        sdk = os.environ.get("ANDROID_HOME")
        found = shutil.which("adb") or (sdk and shutil.which("adb", path=f"{sdk}/platform-tools"))
    if not found:
        raise InputError(f"{program or 'adb'} was not found: put it on PATH, or name it with --adb")
    return found


def _run(command: Sequence[str]) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=_TIMEOUT,
        )
    except subprocess.TimeoutExpired:
        raise InputError(f"adb did not answer `{command[-1]}` in {_TIMEOUT} seconds") from None
