"""Stands in for adb, with one app on each device. It answers only the commands that it knows.

ADB_WORLD names a folder. Its `world.json` describes the devices and the app; the event log, the
back stack and the commands received are kept beside it.
"""

import json
import os
import re
import shlex
import signal
import sys
import time
from pathlib import Path

FOLDER = Path(os.environ["ADB_WORLD"])
WORLD = json.loads((FOLDER / "world.json").read_text())
PACKAGE, HOME = WORLD["package"], "com.android.launcher3/.Launcher"
PREFIX = "wm" if WORLD["api"] >= 30 else "am"
LOG, STACK, LOST = FOLDER / "events", FOLDER / "stack", FOLDER / "lost"
BOOT = 1_700_000_000


def lines(file):
    return file.read_text().splitlines() if file.exists() else []


def append(file, line):
    with file.open("a") as stream:
        stream.write(line + "\n")


def log(tag, values):
    now = BOOT + 1 + len(lines(LOG)) // 2 / 1000  # two lines share each instant
    for line in f"[{values}]".splitlines():  # logcat gives each line of an entry the same head
        append(LOG, f"{now:19.3f}  1711  3159 I {tag}: {line}")


def show(stack):
    STACK.write_text("\n".join(stack))
    front = f"{PACKAGE}/{stack[-1]}" if stack else HOME
    log(f"{PREFIX}_set_resumed_activity", f"0,{front},resumeTopActivity")


def create(activity, action="NULL"):
    log(f"{PREFIX}_create_activity", f"0,2452,51,{PACKAGE}/{activity},{action},NULL,NULL,0")
    show([*lines(STACK), activity])
    if activity in WORLD["crashing"]:
        log("am_crash", f"4205,0,{PACKAGE},1,java.lang.IllegalStateException,No\nrow,A.java,9")
        show(lines(STACK)[:-1])


def start(arguments):
    activity = arguments[-1].removeprefix(f"{PACKAGE}/").removeprefix(PACKAGE)
    print(f"Starting: Intent {{ cmp={arguments[-1]} }}")
    if activity not in WORLD["exported"] and not WORLD["root"]:
        sys.exit("java.lang.SecurityException: Permission Denial: starting Intent not exported")
    create(activity, arguments[arguments.index("-a") + 1] if "-a" in arguments else "NULL")
    print(f"Status: ok\nLaunchState: COLD\nActivity: {arguments[-1]}\nTotalTime: 9\nComplete")


def explore():
    """Opens each activity that the one in front leads to, and goes back from it."""
    print(os.getpid(), flush=True)
    if WORLD["explorer"] == "fails":
        sys.exit("** No activities found to run, monkey aborted.")
    before = lines(STACK)
    for target in WORLD["opens"].get(before[-1], ()):
        create(target)
        show(before)
    episode = sum("echo $$" in line for line in lines(FOLDER / "commands"))
    if WORLD["explorer"] == "is unplugged" and episode == 2:
        LOST.touch()
        sys.exit(255)
    if WORLD["explorer"] == "is interrupted":
        os.kill(os.getppid(), signal.SIGINT)
    if WORLD["explorer"] in ("goes on", "is interrupted"):
        time.sleep(60)


def shell(command):
    match shlex.split(command):
        case ["am", "get-current-user"]:
            print(10)
        case ["pm", "list", "packages"]:
            sys.exit("SecurityException: Shell does not have permission to access user 150")
        case ["pm", "list", "packages", "--user", "10"]:
            print(*(f"package:{name}" for name in ("android", *WORLD["installed"])), sep="\n")
        case ["getprop", "ro.build.version.sdk"]:
            print(WORLD["api"])
        case ["id", "-u"]:
            print(0 if WORLD["root"] else 2000)
        case ["date", "+%s"]:
            print(BOOT + 1 + len(lines(LOG)) // 2000)
        case ["am", "force-stop", package] if package == PACKAGE:
            show([])
        case ["am", "start", "-W", *arguments]:
            start(arguments)
        case ["logcat", "-b", "events", "-d", "-v", "epoch", "-T", since, "-s", *tags]:
            print("--------- beginning of events")
            for line in lines(LOG):
                if float(line.split()[0]) >= float(since) and line.split()[4][:-1] in tags:
                    print(line, end="\r\n")
        case ["echo", "$$;", *_]:
            explore()
        case _ if not re.fullmatch(r"pkill -P (\d+); kill \1", command):
            sys.exit(f"/system/bin/sh: {command}: inaccessible or not found")


append(FOLDER / "commands", " ".join(sys.argv[1:]))
match sys.argv[1:]:
    case ["devices"]:
        print("* daemon started successfully\nList of devices attached")
        print(*(f"{serial}\t{state}\n" for serial, state in WORLD["devices"].items()), sep="")
    case ["-s", serial, *_] if LOST.exists() or serial not in WORLD["devices"]:
        sys.exit(f"adb: device '{serial}' not found")
    case ["-s", serial, "get-state"]:
        print(WORLD["devices"][serial])
    case ["-s", _, "shell", command]:
        shell(command)
    case _:
        sys.exit("adb: unknown command")
