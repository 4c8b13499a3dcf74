"""Writes atg/catalog/library_ids.json: the ids that common libraries declare, in any version.

    python tools/extract_library_ids.py CLONES

CLONES holds each repository of SOURCES as `<owner>+<name>`. Only the names of ids are taken.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

TARGET = Path(__file__).resolve().parents[1] / "atg" / "catalog" / "library_ids.json"
SUPPORT = "aosp-mirror+platform_frameworks_support"

# A library of libraries.toml, its repository, and the folders that its res/ has ever been in.
SOURCES = [
    ("appcompat", SUPPORT, r"(v7/)?appcompat"),
    ("material", SUPPORT, r"design"),
    ("material", "material-components+material-components-android", r"lib(/java/.*)?"),
    ("preference", SUPPORT, r"(v7/|v14/)?preference"),
    ("mediarouter", SUPPORT, r"(v7/)?mediarouter"),
    ("player", "androidx+media", r"library(/ui)?|libraries/ui"),
    ("material-dialogs", "afollestad+material-dialogs", r"(?!sample)\w+"),
    ("appintro", "AppIntro+AppIntro", r"library|appintro"),
    ("material-drawer", "mikepenz+MaterialDrawer", r"library|materialdrawer"),
    ("about-libraries", "mikepenz+AboutLibraries", r"library|aboutlibraries"),
    ("datetime-picker", "wdullaer+MaterialDateTimePicker", r"library"),
    ("color-picker", "jaredrummler+ColorPicker", r"library"),
    ("color-wheel", "QuadFlask+colorpicker", r"library"),
    ("cropper", "Yalantis+uCrop", r"ucrop"),
    ("image-cropper", "CanHub+Android-Image-Cropper", r"cropper"),
]
# A notification's layout is never part of an app's screen.
FILES = r"(layout|menu)[^/]*/(?!notification_)\w+|values/\w*ids"
RESOURCE = rf"(/src/(main|androidMain))?/res/({FILES})\.xml"
DECLARATION = re.compile(
    rb'android:id="@\+?id/(\w+)"|<item\s+(?:name="(\w+)"\s+type="id"|type="id"\s+name="(\w+)")'
)


def git(clone: Path, *arguments: str, given: bytes = b"") -> bytes:
    command = ["git", "-C", str(clone), *arguments]
    return subprocess.run(command, input=given, check=True, capture_output=True).stdout


def declared_ids(clone: Path, folders: str) -> set[str]:
    """From every version of the library's layouts, menus and files of ids."""
    log = git(clone, "log", "--format=", "--raw", "--no-abbrev", "--no-renames", "--", "*.xml")
    changes = re.findall(rf"(\w{{40}}) [AM]\t(?:{folders}){RESOURCE}\n", log.decode())
    blobs = "\n".join({change[0] for change in changes})
    contents = git(clone, "cat-file", "--batch", given=blobs.encode())
    return {b"".join(groups).decode() for groups in DECLARATION.findall(contents)}


if __name__ == "__main__":
    (clones,) = map(Path, sys.argv[1:])
    ids: dict[str, set[str]] = {}
    for library, repository, folders in SOURCES:
        ids.setdefault(library, set()).update(declared_ids(clones / repository, folders))
    document = {library: sorted(names) for library, names in ids.items()}
    TARGET.write_text(json.dumps(document, indent=0) + "\n", encoding="utf-8")
