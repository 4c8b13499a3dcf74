"""The two costly readings of an APK: its resources and its code, each as named texts."""

from __future__ import annotations

import re
import struct
from functools import cached_property

from androguard.core.axml import ResParserError

from atg.apk.archive import MANIFEST, MAX_CODE_BYTES, TABLE, Archive
from atg.apk.binary_xml import decoded
from atg.apk.code.dex import DAMAGE, Class, Dex
from atg.apk.code.listing import Listing
from atg.apk.code.program import Program
from atg.apk.contents import Contents
from atg.apk.table import Table
from atg.source.files import MAX_FILE_BYTES
from atg.source.resource_files import SCREEN_KINDS

_FILE_KINDS = (*SCREEN_KINDS, "drawable", "mipmap", "raw")
_BAD_RESOURCE = (ResParserError, struct.error, LookupError, ValueError, AssertionError, TypeError)
# The catalog knows these libraries' widgets, and where they show.
_LIBRARY_LAYOUT = re.compile(
    r"(?:abc|design|mtrl|m3|material|notification_(?:template|action|media)|select_dialog|exo"
    r"|support_simple|browser_actions|ime|leak_canary|md|preference_(?:widget|category|dropdown"
    r"|information|dialog_edittext|list_fragment|recyclerview|material))(?:_|$)"
)
_OBFUSCATED_SHARE = 0.25  # of methods with a name of one or two letters


class Unpacker:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive

    @cached_property
    def _table(self) -> Table:
        archive = self._archive
        try:
            return Table(archive.read(TABLE) if TABLE in archive.sizes else None)
        except _BAD_RESOURCE:
            raise archive.refusal(f"is damaged: its {TABLE} cannot be read") from None

    def xml(self, data: bytes) -> bytes | None:
        try:
            return decoded(data, self._table)
        except _BAD_RESOURCE:
            return None

    def resources(self) -> Contents:
        """Files are named as in source, since builds shorten the names of members."""
        archive, table, found = self._archive, self._table, Contents()
        screens = {MANIFEST: MANIFEST}
        for entry in table.entries:
            member = table.path_of(entry) if entry.kind in _FILE_KINDS else None
            name = table.names[entry.id][1]
            if member not in archive.sizes or member is None:
                continue
            stem = f"res/{entry.kind}{entry.qualifiers}/{name}"
            if entry.kind not in SCREEN_KINDS:
                found.members[f"{stem}.{member.rpartition('/')[2].partition('.')[2]}"] = member
            elif entry.kind != "layout" or not _LIBRARY_LAYOUT.match(name):
                screens[f"{stem}.xml"] = member
        for member in screens.values():
            archive.check_total([member], MAX_FILE_BYTES)
        archive.check_total(list(screens.values()), MAX_CODE_BYTES)
        for file, member in screens.items():
            if text := self.xml(archive.read(member)):
                # The merged manifest's lines are those of a file that only the build saw.
                found.texts[file] = text.replace(b"\n", b"") if file == MANIFEST else text
            else:
                found.problems[file] = "is not compiled XML"
        for qualifiers, values in table.value_files().items():
            found.texts[f"res/values{qualifiers}/values.xml"] = values.encode()
        if table.has_lost_names:
            found.problems[TABLE] = "its resources have lost their names, so ids tell nothing"
        return found

    def code(self, application_id: str, components: list[str]) -> Contents:
        archive, found = self._archive, Contents()
        try:
            program = Program(Dex(archive.read(name)) for name in archive.dex_files)
            own = program.own(application_id, components)
            listing = Listing(program, own, self._table.in_code)
            found.texts = listing.files()
        except DAMAGE:
            raise archive.refusal("is damaged: its dex files cannot be read") from None
        losses = []
        if _is_obfuscated(own):
            losses.append(
                "is obfuscated: widgets, texts and activities are read, but the names of methods "
                "are lost, and with them some handlers, fragments, dialogs and transitions"
            )
        if any(b"import androidx.compose.runtime.Composer;" in it for it in found.texts.values()):
            losses.append("has Compose screens, whose widgets are read only from source")
        if listing.unread:
            losses.append(f"has methods that cannot be read, such as {listing.unread[0]}")
        if losses:
            found.problems[archive.dex_files[0]] = "; it ".join(losses)
        return found


def _is_obfuscated(own: list[Class]) -> bool:
    names = [ref.name for cls in own for ref in cls.methods if not ref.name.startswith(("<", "on"))]
    return sum(len(name) <= 2 for name in names) > _OBFUSCATED_SHARE * len(names)
