"""Plans an uninstall, which leaves the drive as it was before the first install."""

from __future__ import annotations

from bytecade_tools.installer import manifest, zipped
from bytecade_tools.installer.steps import FILE, FOLDER, SYNC, Step
from bytecade_tools.installer.target import BACKUP, ENTRY_POINTS, GUARD, NOTES, survey
from bytecade_tools.installer.tree import shadow

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade_tools.installer.steps import FileSystem
    from bytecade_tools.installer.target import Target


async def plan(drive: FileSystem, launcher: bytes) -> Uninstall:
    """`launcher` is our `code.py`."""
    return Uninstall(await survey(drive, [], launcher))


def _order(path: str) -> tuple[bool, bool, bool, bool, str]:
    """What runs goes first. What the rest are known by, if this is cut short, goes last."""
    is_engine = path.startswith("lib/bytecade")
    return path not in ENTRY_POINTS, path == zipped.MANIFEST, is_engine, path.endswith(".txt"), path


class Uninstall:
    """What uninstalling would do: no `steps`, if Bytecade is not there."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self._tree = tree = target.tree
        self.steps = tree.steps
        self.put_aside = target.put_aside
        self.put_back: list[str] = []
        games = sorted([path for path in target.manifest if path.startswith(zipped.GAME_FOLDERS)])
        self.games_removed = [path for path in games if target.is_ours(path)]
        # The folders that hold the owner's later changes, from this and from earlier updates.
        self.kept_in: list[str] = []
        if not target.is_installed:
            return
        target.sweep()
        self._remove_ours()
        self._put_back()
        if target.is_ours(GUARD) and GUARD not in [path.lower() for path in self.put_back]:
            tree.remove(GUARD)
        for folder in target.backup_folders():
            tree.prune(folder + "/", but=BACKUP)
        tree.remove(NOTES)
        tree.prune(NOTES)
        self.steps.append(Step(SYNC))
        self.kept_in = target.backup_folders()

    def _remove_ours(self) -> None:
        """Nothing is written until there is room, and nothing runs once code.py has gone."""
        target, tree = self._target, self._tree
        paths = sorted(target.manifest, key=_order)
        for path in paths:
            if target.is_ours(path):
                target.remove_ours(path)
        target.write_notes()
        for path in paths:
            # A game that the owner has edited is theirs, and can stay where it is.
            for place in () if path.startswith(zipped.GAME_FOLDERS) else (shadow(path), path):
                if tree.kind(place) == FILE:
                    target.keep(tree.spelt(place))
            tree.prune(path, but="lib" if target.notes.had_lib else "")
        if target.is_ours(manifest.NAME):
            target.remove_ours(manifest.NAME)
        elif target.is_listed:
            target.keep(tree.spelt(manifest.NAME))

    def _put_back(self) -> None:
        target, tree = self._target, self._tree
        originals = []
        for path, copy in target.originals():
            if copy == target.original(path) or tree.kind(copy) == FOLDER:
                originals.append((path, copy))
            else:
                target.keep(copy, path)
                tree.prune(copy)
        # A program comes back after its libraries, and whatever replaces the guard is last.
        originals.sort(key=lambda pair: ([pair[0].lower() == name for name in ENTRY_POINTS], pair))
        for path, copy in originals:
            self._restore(path, copy)
            tree.prune(copy, but=BACKUP)

    def _restore(self, path: str, copy: str) -> None:
        target, tree = self._target, self._tree
        if tree.kind(copy) == FOLDER:
            if target.has_room_for(path):
                tree.make_folder(path)
            tree.remove(copy)
            return
        if path.lower() == GUARD and target.is_ours(GUARD):
            tree.remove(GUARD)
        elif target.may_replace(copy, path):
            tree.remove(copy)
            return
        elif target.may_replace(path, copy):
            tree.remove(path)
        elif tree.kind(path) == FILE:
            target.keep(tree.spelt(path))
        if target.has_room_for(path):
            tree.move(copy, path)
            self.put_back.append(path)
        else:
            target.keep(copy, path)
