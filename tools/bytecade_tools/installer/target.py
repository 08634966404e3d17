"""Whose each file on a drive is, and where the owner's are put aside.

`bytecade_backup/N/` holds originals, which an uninstall puts back. `bytecade_backup/kept-N/` holds
what the owner changed after the first install, which stays there.
"""

from __future__ import annotations

from bytecade_tools.installer import InstallError, boot_out, manifest, spares, unlisted, zipped
from bytecade_tools.installer.steps import BROWSER_SWAP, FILE, FOLDER, SWAP
from bytecade_tools.installer.tree import Tree, parents, shadow

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade_tools.installer.manifest import Manifest
    from bytecade_tools.installer.steps import FileSystem

BACKUP = "bytecade_backup"
NOTES = BACKUP + "/first_install.txt"
# CircuitPython runs the first of these that it finds.
ENTRY_POINTS = ["code.txt", "code.py", "main.py", "main.txt"]
# So this keeps a half-installed mixture from running.
GUARD = "code.txt"
GUARD_CODE = b"""import time

print("Bytecade: install not finished.")
print("Run bytecade flash again.")
while True:
    time.sleep(1)
"""
_NOTES_HEADING = "# How this drive was before Bytecade. An uninstall needs this."
_KEPT = BACKUP + "/kept-"
_OLD_SWAP = "bytecade_copy.tmp"


def rivals(path: str) -> list[str]:
    """Whatever CircuitPython would import in place of this file."""
    if not (path.startswith("lib/") and path.endswith(".mpy")):
        return []
    stem = path[: -len(".mpy")]
    top = stem.split("/")[1]
    return [stem + ".py", stem, top, top + ".py", top + ".mpy"]


def library_package(path: str) -> str:
    """The folder of the Adafruit library that this is part of, if it is."""
    return "".join(parents(path)[1:2]) if path.lower().startswith("lib/adafruit_") else ""


def by_folder(put_aside: dict[str, str]) -> list[tuple[str, list[str]]]:
    """Each of the backup's folders that gains files, and their paths within it."""
    folders: dict[str, list[str]] = {}
    for copy in sorted(put_aside.values()):
        folders.setdefault(parents(copy)[1], []).append(copy.split("/", 2)[2])
    return sorted(folders.items())


class Notes:
    """How the drive was before the first install."""

    def __init__(self, first_backup: int, had_lib: bool, program: str) -> None:
        self.first_backup = first_backup
        self.had_lib = had_lib
        self.program = program

    def spell(self) -> bytes:
        facts = f"first_backup {self.first_backup}\nhad_lib {int(self.had_lib)}"
        return f"{_NOTES_HEADING}\n{facts}\nprogram {self.program}\n".encode()


def _parse_notes(data: bytes) -> Notes | None:
    lines = manifest.lines(data)
    if not lines:
        return None
    if lines[0] != _NOTES_HEADING:
        raise InstallError(f"{NOTES} is not as Bytecade wrote it. Rename it, and try again.")
    facts = {line.partition(" ")[0]: line.partition(" ")[2] for line in lines}
    first, program = facts.get("first_backup", ""), facts.get("program", "")
    return Notes(
        int(first) if first.isdigit() else 1,
        facts.get("had_lib") != "0",
        program if program in ENTRY_POINTS else "",
    )


def _numbers(tree: Tree, prefix: str) -> list[int]:
    """Of the backup's folders whose paths are this and a number."""
    ends = [
        path[len(prefix) :] for path in tree.children(BACKUP) if path.lower().startswith(prefix)
    ]
    return sorted([int(end) for end in ends if end and not end.strip("0123456789")])


async def _ours(tree: Tree, launcher: bytes) -> Manifest:
    """What was installed or unpacked."""
    await tree.look(manifest.NAME)
    await tree.look(zipped.MANIFEST)
    listed = manifest.parse(tree.read(manifest.NAME) or b"")
    zips_list = tree.read(zipped.MANIFEST)
    if zips_list is not None and manifest.is_untouched(zips_list):
        listed[zipped.MANIFEST] = {manifest.digest(zips_list)}
    listed = manifest.merged(listed, manifest.parse(zips_list or b""))
    return manifest.merged(listed, await unlisted.find(tree, launcher, listed))


async def survey(drive: FileSystem, paths: list[str], launcher: bytes) -> Target:
    """Read all that installing these files, or uninstalling, could touch.

    `launcher` is our `code.py`, by which to know it if the manifest is lost.
    """
    tree = Tree(drive)
    ours = await _ours(tree, launcher)
    await tree.look(NOTES)
    paths = paths + list(ours)
    for number in _numbers(tree, BACKUP + "/"):
        await tree.look(f"{BACKUP}/{number}")
        paths += [leaf.split("/", 2)[-1] for leaf in tree.leaves(f"{BACKUP}/{number}")]
    paths += ENTRY_POINTS + [manifest.NAME, _OLD_SWAP]
    paths += [rival for path in paths for rival in rivals(path)]
    paths += [library_package(path) for path in paths]
    paths += [folder for path in paths for folder in parents(path)]
    paths += [shadow(path) for path in paths if path]
    for path in sorted(set(paths) - {""}):
        # Off a board, a folder such as `bytecade` could be anything, of any size.
        on_board = bool(tree.kind(boot_out.NAME)) and path.lower() not in ("lib", "games", BACKUP)
        await tree.look(path, within=on_board or "/" in path)
    return Target(tree, paths, ours)


class Target:
    def __init__(self, tree: Tree, paths: list[str], ours: Manifest) -> None:
        self.tree = tree
        self.is_board = bool(tree.kind(boot_out.NAME))
        self.manifest = ours
        self.is_listed = bool(manifest.parse(tree.read(manifest.NAME) or b""))
        self.is_unfinished = tree.read(GUARD) == GUARD_CODE
        # Where each of the owner's files is going, by where it was.
        self.put_aside: dict[str, str] = {}
        self._paths = sorted(set(paths) - {""})
        self._backups = _numbers(tree, BACKUP + "/")
        number = max([0] + self._backups + _numbers(tree, _KEPT)) + 1
        self._originals_folder = f"{BACKUP}/{number}"
        self._kept_folder = f"{_KEPT}{number}"
        self._backups.append(number)
        notes = _parse_notes(tree.read(NOTES) or b"")
        self._had_notes = notes is not None
        leaves = tree.leaves(zipped.FOLDER) + tree.leaves(spares.FOLDER)
        self._emptied = [leaf for leaf in leaves if tree.kind(leaf) == FOLDER]
        barely_begun = tree.kind(BACKUP) == FOLDER and not tree.children(BACKUP)
        has_notes = any(map(tree.kind, [NOTES, NOTES + SWAP]))
        self.is_installed = any([ours, self.is_unfinished, self._emptied, barely_begun, has_notes])
        # Unpacking a zip puts nothing aside, so it does not count.
        begun = self.is_listed or self.is_unfinished or self._is_launcher("code.py")
        self.notes = notes or Notes(1, True, "")
        if not (begun or (notes and self.originals())):
            # Whatever is in the backup is left from an earlier install.
            self.notes = Notes(number, bool(tree.kind("lib")), "")
        if self.notes is not notes:
            self.notes.program = self._first_program()

    def is_ours(self, path: str) -> bool:
        """One that the owner has edited since is theirs. An empty one was cut short."""
        data = self.tree.read(path)
        if data is None:
            return False
        if path in (GUARD, manifest.NAME) and not data:
            return self._had_notes
        if path == manifest.NAME:
            return self.is_listed and manifest.is_untouched(data)
        if path == GUARD and data == GUARD_CODE:
            return True
        return path in self.manifest and (not data or manifest.digest(data) in self.manifest[path])

    def originals(self) -> list[tuple[str, str]]:
        """Where each leaf of this install's backups belongs, and where it is. Oldest first."""
        folders = [f"{BACKUP}/{n}" for n in self._backups if n >= self.notes.first_backup]
        leaves = [leaf for folder in folders for leaf in self.tree.leaves(folder)]
        return [(leaf.split("/", 2)[2], leaf) for leaf in leaves if leaf.count("/") > 1]

    def original(self, path: str) -> str:
        """Where it is in the backup, if it is."""
        copies = [f"{BACKUP}/{n}/{path}" for n in self._backups if n >= self.notes.first_backup]
        return "".join([self.tree.spelt(copy) for copy in copies if self.tree.kind(copy)][:1])

    def backup_folders(self) -> list[str]:
        return [path for path in self.tree.children(BACKUP) if self.tree.kind(path) == FOLDER]

    def sweep(self) -> None:
        """Remove what was left by a cut: swap files, and empty folders of ours."""
        for folder in self._emptied:
            self.tree.prune(folder + "/")
        written = self._paths + [NOTES]
        swaps = [path + SWAP for path in written]
        if self.is_installed:
            swaps += [path + BROWSER_SWAP for path in written]
            swaps += [] if self._had_notes else [_OLD_SWAP]
        swaps += [copy for path, copy in self.originals() if self._is_swap(path)]
        for path in swaps:
            if self.tree.kind(path) == FILE:
                self.tree.remove(path)

    def write_notes(self) -> None:
        # Before there were notes, edits of our files were backed up among the originals.
        for path, copy in [] if self._had_notes else self.originals():
            if self._is_edit(path, copy):
                self.keep(copy, path)
                self.tree.prune(copy)
        if self.tree.read(NOTES) != self.notes.spell():
            self.tree.write(NOTES, self.notes.spell())

    def remove_ours(self, path: str) -> None:
        self.tree.remove(path)
        self.tree.drop_attributes(path)

    def back_up(self, leaf: str) -> None:
        """Move an original aside."""
        tree = self.tree
        copy = self.original(leaf)
        if copy and tree.kind(leaf) == FOLDER:
            tree.remove(leaf)
        elif copy and not self.may_replace(copy, leaf):
            self.keep(leaf)
        else:
            self.put_aside[leaf] = copy or f"{self._originals_folder}/{leaf}"
            tree.move(leaf, self.put_aside[leaf])

    def copy_original(self, leaf: str) -> None:
        """Back up a file, or an empty folder, that also stays where it is."""
        copy = self.original(leaf)
        data = self.tree.read(leaf)
        if data is not None and (not copy or (data and self.tree.read(copy) == b"")):
            self.tree.write(copy or f"{self._originals_folder}/{leaf}", data)
        elif self.tree.kind(leaf) == FOLDER and not copy:
            self.tree.make_folder(f"{self._originals_folder}/{leaf}")

    def keep(self, leaf: str, path: str = "", copy: bool = False) -> None:
        """Put aside, for good, a later change that belongs at `path`."""
        if self.tree.read(leaf) == b"":
            # A write was cut short, and there is nothing to keep.
            self.tree.remove(leaf)
            return
        path = path or leaf
        while not self.has_room_for(f"{self._kept_folder}/{path}"):
            self._kept_folder = f"{_KEPT}{int(self._kept_folder[len(_KEPT) :]) + 1}"
        self.put_aside[leaf] = f"{self._kept_folder}/{path}"
        if copy:
            self.tree.write(self.put_aside[leaf], self.tree.read(leaf) or b"")
        else:
            self.tree.move(leaf, self.put_aside[leaf])

    def may_replace(self, path: str, source: str) -> bool:
        """Whether nothing is lost by moving `source` over it, as after a move was cut short."""
        data = self.tree.read(source)
        return data is not None and self.tree.read(path) in (b"", data)

    def has_room_for(self, path: str) -> bool:
        kinds = [self.tree.kind(folder) for folder in parents(path) if folder != BACKUP]
        return not self.tree.kind(path) and all(kind in ("", FOLDER) for kind in kinds)

    def _is_swap(self, path: str) -> bool:
        """Whether this is the unfinished backup of a file that is still in its place."""
        stem = path.rpartition(".")[0]
        return path in (stem + SWAP, stem + BROWSER_SWAP) and self.tree.kind(stem) == FILE

    def _is_launcher(self, path: str) -> bool:
        return unlisted.is_launcher(self.tree.read(path))

    def _is_edit(self, path: str, copy: str) -> bool:
        if path.lower() == "code.py":
            return self._is_launcher(copy)
        return path.startswith("lib/bytecade") and path in self.manifest

    def _first_program(self) -> str:
        for path in ENTRY_POINTS:
            copy = self.original(path)
            taken = self.is_ours(path) or (self.is_listed and path.startswith("code."))
            place = copy or ("" if taken else path)
            if place and self.tree.kind(place) == FILE and not self._is_launcher(place):
                return path
        return ""
