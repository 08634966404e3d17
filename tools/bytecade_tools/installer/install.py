"""Puts files on a drive, and takes them off, without losing any of the owner's.

Every step can be interrupted. Files arrive under a temporary name, the manifest lists both old and
new contents meanwhile, and a `code.txt`, which CircuitPython prefers to `code.py`, keeps a mixture
from running.
"""

import os
from collections.abc import Callable, Container
from contextlib import suppress
from functools import reduce
from pathlib import Path

from bytecade_sim.user_files import UserError
from bytecade_tools import drives
from bytecade_tools.build import Files
from bytecade_tools.installer import manifest

BACKUP = "bytecade_backup"
GUARD = "code.txt"
GUARD_CODE = b"""import time

print("Bytecade: install not finished.")
print("Run bytecade flash again.")
while True:
    time.sleep(1)
"""
_TEMPORARY = "bytecade_copy.tmp"


class Target:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._real_root = root.resolve()
        listing = self.path(manifest.NAME)
        self.manifest = manifest.parse(listing.read_bytes()) if listing.is_file() else {}

    def path(self, name: str) -> Path:
        path = reduce(drives.child, name.split("/"), self.root)
        if not path.parent.resolve().is_relative_to(self._real_root):
            raise UserError(
                f"{path.parent} is a link that leaves the drive. Remove it and try again."
            )
        return path

    def has(self, name: str) -> bool:
        return os.path.lexists(self.path(name))

    def read(self, name: str) -> bytes | None:
        path = self.path(name)
        return path.read_bytes() if path.is_file() and not path.is_symlink() else None

    def is_ours(self, name: str) -> bool:
        """One that the owner has edited since is theirs."""
        data = self.read(name)
        if data is None or name == GUARD:
            return data == GUARD_CODE
        return manifest.digest(data) in self.manifest.get(name, ())

    def our_files(self, but: Container[str] = ()) -> list[str]:
        found = []
        for name in self.manifest:
            with suppress(UserError):
                found += [name] if name not in but and self.is_ours(name) else []
        return found

    def write(self, name: str, data: bytes) -> None:
        temporary = self.path(_TEMPORARY)
        temporary.unlink(missing_ok=True)
        try:
            with temporary.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            self.move(_TEMPORARY, name)
        finally:
            temporary.unlink(missing_ok=True)
        self._remove_shadow(name)
        if self.read(name) != data:
            self.path(name).unlink()
            raise OSError(f"{name} did not read back as it was written")

    def move(self, name: str, new_name: str) -> None:
        self.path(new_name).parent.mkdir(parents=True, exist_ok=True)
        os.replace(self.path(name), self.path(new_name))

    def remove(self, name: str) -> None:
        self.path(name).unlink(missing_ok=True)
        self._remove_shadow(name)
        self.prune(name)

    def prune(self, name: str) -> None:
        """Remove the folders above a path that are now empty, but for `lib`."""
        while (name := name.rpartition("/")[0]) not in ("", "lib"):
            with suppress(OSError):
                self.path(name).rmdir()

    def backups(self) -> list[str]:
        """Their folders, oldest first."""
        top = self.path(BACKUP)
        names = [entry.name for entry in top.iterdir()] if top.is_dir() else []
        return [f"{BACKUP}/{n}" for n in sorted((n for n in names if n.isdecimal()), key=int)]

    def flush(self) -> None:
        if hasattr(os, "O_DIRECTORY"):
            folder = os.open(self.root, os.O_DIRECTORY)
            with suppress(OSError):
                os.fsync(folder)
            os.close(folder)

    def _remove_shadow(self, name: str) -> None:
        """macOS keeps a file's attributes in another beside it."""
        path = self.path(name)
        path.with_name("._" + path.name).unlink(missing_ok=True)


def _rivals(name: str) -> list[str]:
    """Whatever CircuitPython would import in place of this file."""
    parts = name.split("/")
    if not name.endswith(".mpy"):
        return []
    stem = name.removesuffix(".mpy")
    top = parts[1].removesuffix(".mpy")
    return [stem + ".py", stem, top, top + ".py", top + ".mpy"]


class Plan:
    """What installing would do. Making one writes nothing."""

    def __init__(self, root: Path, files: Files) -> None:
        self.target = target = Target(root)
        # A library that the owner already has, byte for byte, stays theirs.
        self.files = {
            name: data
            for name, data in files.items()
            if not name.startswith("lib/adafruit_")
            or name in target.manifest
            or target.read(name) != data
        }
        self.writes = sorted(name for name, data in self.files.items() if target.read(name) != data)
        self.stale = target.our_files(but=self.files)
        folders = {str(parent.as_posix()) for name in files for parent in Path(name).parents[:-1]}
        self._new_folders = [name for name in folders if not target.path(name).is_dir()]
        in_the_way = [GUARD, *sorted(self._new_folders), *self.writes]
        in_the_way += [rival for name in files for rival in _rivals(name) if rival not in folders]
        self.theirs = [
            name
            for name in dict.fromkeys(in_the_way)
            if target.has(name) and not target.is_ours(name)
        ]
        numbers = [int(name.split("/")[1]) for name in target.backups()]
        self.backup = f"{BACKUP}/{max(numbers, default=0) + 1}"

    def is_needed(self) -> bool:
        unlisted = self.target.manifest != manifest.of(self.files)
        return bool(self.writes or self.stale or self.theirs or unlisted or self.target.has(GUARD))

    def clusters_needed(self, cluster: int) -> int:
        def clusters(data: bytes | None) -> int:
            return -(-len(data or b"") // cluster)

        target = self.target
        listing = manifest.spell(self._both_manifests())
        freed = [name for name in self.stale + self.writes if target.is_ours(name)]
        growth = sum(clusters(self.files[name]) for name in self.writes)
        growth -= sum(clusters(target.read(name)) for name in freed)
        # A name takes up to four directory entries of 32 bytes, and each folder a cluster at least.
        folders = len(self._new_folders) + sum(2 + name.count("/") for name in self.theirs)
        folders += 128 * (len(self.writes) - len(set(freed) & set(self.writes))) // cluster
        temporary = max(clusters(data) for data in [listing, *map(self.files.get, self.writes)])
        return max(0, growth) + folders + temporary + clusters(listing) + clusters(GUARD_CODE)

    def carry_out(self, progress: Callable[[int, int], None]) -> None:
        target = self.target
        if GUARD in self.theirs:
            self._back_up(GUARD)
        target.write(GUARD, GUARD_CODE)
        for name in self.theirs:
            if name != GUARD and target.has(name):
                self._back_up(name)
        target.write(manifest.NAME, manifest.spell(self._both_manifests()))
        last = [name for name in self.writes if name == "code.py"]
        # An old code.py goes now, so that the final manifest need not list it.
        for name in self.stale + last:
            target.remove(name)
        final = self.files | {manifest.NAME: manifest.spell(manifest.of(self.files))}
        order = [name for name in self.writes if name not in last] + [manifest.NAME] + last
        for number, name in enumerate(order, 1):
            target.write(name, final[name])
            progress(number, len(order))
        target.remove(GUARD)
        target.flush()

    def _back_up(self, name: str) -> None:
        as_spelt = self.target.path(name).relative_to(self.target.root).as_posix()
        self.target.move(name, f"{self.backup}/{as_spelt}")

    def _both_manifests(self) -> manifest.Manifest:
        old, new = self.target.manifest, manifest.of(self.files)
        return {name: old.get(name, set()) | new.get(name, set()) for name in old | new}


def uninstall(target: Target) -> tuple[list[str], list[str]]:
    """Returns the owner's files that were put back, and the backups that could not be."""
    if not target.has(GUARD):
        target.write(GUARD, GUARD_CODE)
    for name in target.our_files():
        target.remove(name)
    restored, left = [], []
    kept = [
        (path.relative_to(target.path(backup)).as_posix(), backup)
        for backup in reversed(target.backups())
        for path in sorted(target.path(backup).rglob("*"))
        if path.is_symlink() or not path.is_dir()
    ]
    # The newest copy of each goes back, and the guard stays until last.
    for name, backup in sorted(kept, key=lambda pair: pair[0].lower() == GUARD):
        if target.has(name) and not (name.lower() == GUARD and target.is_ours(GUARD)):
            left.append(f"{backup}/{name}")
        else:
            target.move(f"{backup}/{name}", name)
            target.prune(f"{backup}/{name}")
            restored.append(name)
    for name in (manifest.NAME, _TEMPORARY, *([GUARD] if target.is_ours(GUARD) else [])):
        target.remove(name)
    target.flush()
    return restored, left
