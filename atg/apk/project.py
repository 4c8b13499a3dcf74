"""The project behind an APK."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path

from atg.apk.archive import MANIFEST, UNIVERSAL, Archive
from atg.apk.contents import ApkFiles
from atg.errors import require
from atg.source.files import attributes_of
from atg.source.manifest import Manifest, merge
from atg.source.project import Project
from atg.source.resource_files import ResourceFolders
from atg.source.resources import Resources

# Members that only an app made with another toolkit has, by the end of their names.
_TOOLKITS = {
    "React Native": ("assets/index.android.bundle", "/libreactnativejni.so", "/libreactnative.so"),
    "Flutter": ("/libflutter.so", "assets/flutter_assets/AssetManifest.json"),
    "Cordova": ("assets/www/cordova.js",),
    "Capacitor": ("assets/capacitor.config.json",),
}


class ApkProject(Project):
    """It has no modules and no dependencies: whatever its libraries declare is in it."""

    def __init__(self, path: Path, cache: Path | None) -> None:
        self._archive = archive = Archive(path)
        require("apk", "androguard")
        self._files = ApkFiles(archive, cache)
        super().__init__(self._files, [])
        root = self.files.xml(MANIFEST)
        if root is None:
            raise archive.refusal(f"is not an APK: its {MANIFEST} is not compiled XML")
        self._root = root
        if root.get("split"):
            raise archive.refusal(f"is one split of an app ({root.get('split')}): {UNIVERSAL}")
        if self._needs_splits():
            self.files.report(
                MANIFEST,
                f"other splits may hold more of the app's languages and screens: {UNIVERSAL}",
            )

    def _needs_splits(self) -> bool:
        marks = {**attributes_of(self._root), **self.manifest.application, **self.manifest.metadata}
        names = ("isSplitRequired", "com.android.vending.splits.required")
        return bool(marks.get("requiredSplitTypes")) or "true" in map(marks.get, names)

    @cached_property
    def source_files(self) -> tuple[str, ...]:
        return (*self._files.names, *self.code_files)

    @cached_property
    def code_files(self) -> tuple[str, ...]:
        manifest = self.manifest
        components = [it.name for it in (*manifest.launchers, *manifest.activities.values())]
        return self._files.load_code(self.namespace, components)

    @property
    def manifest_files(self) -> list[str]:
        return [MANIFEST]

    @cached_property
    def manifest(self) -> Manifest:
        return merge([(MANIFEST, self._root, self.namespace)])

    @cached_property
    def resources(self) -> Resources:
        return Resources(ResourceFolders(self.files, self._files.names), {})

    @cached_property
    def namespace(self) -> str:
        return self._root.get("package", "")

    @cached_property
    def namespaces(self) -> tuple[str, ...]:
        return (self.namespace,)

    @cached_property
    def application_ids(self) -> tuple[str, ...]:
        return (self.namespace,)

    @property
    def are_application_ids_certain(self) -> bool:
        return True

    @cached_property
    def dependencies(self) -> tuple[str, ...]:
        return ()

    @property
    def are_dependencies_certain(self) -> bool:
        return not self._needs_splits()

    @property
    def packed_ids(self) -> frozenset[str]:
        return frozenset(self.resources.names("id"))

    @cached_property
    def foreign_toolkit(self) -> str | None:
        members = self._archive.sizes
        found = (name for name, ends in _TOOLKITS.items() if any(m.endswith(ends) for m in members))
        return next(found, None)
