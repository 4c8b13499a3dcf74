"""Writes atg/catalog/declared.json: the ids and texts of the framework and of AppCompat.

    python tools/extract_catalog.py FRAMEWORK_APK APK_WITH_APPCOMPAT

It needs Debian's aapt. The first file comes from Debian's android-framework-res, and npm's
android-apidemos holds a second.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

from atg.source.strings import with_holes

TARGET = Path(__file__).resolve().parents[1] / "atg" / "catalog" / "declared.json"
LONGEST_LABEL = 24  # longer texts are messages, which tests do not find widgets by


def dump(*arguments: str) -> str:
    command = ["aapt2", "dump", *arguments]
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


def ids_by_number(table: str) -> dict[str, str]:
    return dict(re.findall(r"resource (0x\w+) id/(\w+)", table))


def labels(table: str, names: str) -> list[str]:
    found = re.findall(rf'string/(?:{names})\w*.*\n\s+\(\) "(.*)"\n', table)
    short = {with_holes(text) for text in found if len(text) <= LONGEST_LABEL}
    return sorted(text for text in short if re.match(r"[A-Z]\w", text))


def framework(apk: str) -> dict[str, list[str]]:
    table = dump("resources", apk)
    return {"ids": sorted(ids_by_number(table).values()), "texts": labels(table, "(?!config_)")}


def appcompat(apk: str) -> dict[str, list[str]]:
    """An APK mixes its libraries with the app, so go by AppCompat's own layouts and strings."""
    table = dump("resources", apk)
    names = ids_by_number(table)
    layouts = re.findall(r"\(file\) (res/layout[^/]*/abc_\w+\.xml)", table)
    trees = dump("xmltree", apk, *(word for file in layouts for word in ("--file", file)))
    numbers = re.findall(r"android:id\(\w+\)=@(0x\w+)", trees)
    ids = {names[number] for number in numbers if number in names}
    return {"ids": sorted(ids), "texts": labels(table, "abc_")}


if __name__ == "__main__":
    framework_apk, appcompat_apk = sys.argv[1:]
    declared = {"framework": framework(framework_apk), "appcompat": appcompat(appcompat_apk)}
    TARGET.write_text(json.dumps(declared, indent=0) + "\n", encoding="utf-8")
