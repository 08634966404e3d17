"""Plans an install or an update."""

from __future__ import annotations

from bytecade_tools.installer import InstallError, manifest, my_program, spares
from bytecade_tools.installer.manifest import GAMES
from bytecade_tools.installer.steps import FILE, FOLDER, SYNC, Step
from bytecade_tools.installer.target import GUARD, GUARD_CODE, library_package, rivals, survey
from bytecade_tools.installer.tree import parents, shadow
from bytecade_tools.installer.zipped import GAME_FOLDERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade_tools.installer.manifest import Files
    from bytecade_tools.installer.steps import FileSystem
    from bytecade_tools.installer.target import Target

_POINTERS = [my_program.POINTER, my_program.RUNNER]


async def plan(drive: FileSystem, files: Files) -> Install:
    target = await survey(drive, list(files) + _POINTERS, files.get("code.py", b""))
    return Install(target, files)


def _copying_order(path: str) -> tuple[bool, bool, str]:
    return path == "code.py", path in spares.PATHS, path


class Install:
    """What installing would do: no `steps`, if it is all there already."""

    def __init__(self, target: Target, files: Files) -> None:
        self._target = target
        self._tree = tree = target.tree
        self.is_update = bool(target.manifest)
        self.is_unfinished = target.is_unfinished
        self.put_aside = target.put_aside
        self.steps = tree.steps
        # As on FAT, Hop.py is the hop.py that an earlier install put there.
        spellings = {path.lower(): path for path in target.manifest if path.startswith(GAMES)}
        files = {spellings.get(path.lower(), path): data for path, data in files.items()}
        stems = [path[len(GAMES) : -len(".py")].lower() for path in files if path.startswith(GAMES)]
        self._renewed = tuple([f"{GAMES}_{stem}/" for stem in stems])
        # A library or a game that the owner already has, byte for byte, stays theirs.
        self._files = {
            path: data
            for path, data in files.items()
            if not path.startswith(("lib/adafruit_", GAMES))
            or path in target.manifest
            or tree.read(path) != data
        }
        self._folders = sorted({folder for path in files for folder in parents(path)})
        target.sweep()
        in_the_way = self._in_the_way(list(files))
        if target.is_board or in_the_way:
            target.write_notes()
        self._put_aside([leaf for leaf in in_the_way if leaf.lower() in (GUARD, shadow(GUARD))])
        unguarded = len(self.steps)
        if tree.read(GUARD) != GUARD_CODE:
            tree.write(GUARD, GUARD_CODE)
        guarded = len(self.steps)
        self._put_aside([leaf for leaf in in_the_way if leaf.lower() not in (GUARD, shadow(GUARD))])
        self._files.update(my_program.files(target))
        self.has_my_program = my_program.POINTER in self._files
        self.copied = self._copy()
        if len(self.steps) == guarded > unguarded:
            # There turned out to be nothing to guard.
            self.steps.pop()
        else:
            self.steps.append(Step(SYNC))
            tree.remove(GUARD)
        if self.steps:
            self.steps.append(Step(SYNC))

    def _in_the_way(self, paths: list[str]) -> list[str]:
        """The owner's files that would be overwritten, or be run or imported in place of ours."""
        target, tree = self._target, self._tree
        changed = [path for path in sorted(self._files) if tree.read(path) != self._files[path]]
        written = changed + [GUARD] + _POINTERS + ([] if target.is_listed else [manifest.NAME])
        places = [folder for folder in self._folders if tree.kind(folder) == FILE]
        for path in written:
            if target.is_ours(path):
                continue
            # Attributes go first, or macOS would move them unasked.
            places += [shadow(path), path] if tree.kind(path) or path in changed else []
        for rival in sorted({rival for path in paths for rival in rivals(path)}):
            # Off a board, a folder beside `lib` is imported by nothing, and could be a clone.
            bystander = not target.is_board and "/" not in rival and tree.kind(rival) == FOLDER
            if tree.kind(rival) and not (bystander or rival in self._folders):
                places += [shadow(rival), rival]
        if tree.kind("bytecade/.git") and "bytecade" in self._folders:
            raise InstallError("there is a clone called bytecade there. Choose another folder.")
        leaves: list[str] = []
        for leaf in [leaf for place in places for leaf in tree.leaves(place)]:
            if leaf not in leaves and not target.is_ours(leaf):
                leaves.append(leaf)
        return leaves

    def _put_aside(self, leaves: list[str]) -> None:
        target, tree = self._target, self._tree
        # Anything in a place that was already ours came after the first install.
        taken = list(target.manifest) + ([GUARD] if target.manifest else [])
        taken += [rival for path in taken for rival in rivals(path)]
        later = {place.lower() for path in taken for place in (path, shadow(path))}
        for leaf in leaves:
            if later & set(parents(leaf.lower() + "/")):
                target.keep(leaf)
                continue
            # A package cannot be imported from two folders, so the backup gets all of it.
            package = library_package(leaf)
            for other in tree.leaves(package) if package else []:
                if other not in leaves and other.lower() not in target.manifest:
                    target.copy_original(other)
            target.back_up(leaf)
        for leaf in leaves:
            for folder in reversed(parents(leaf)):
                if folder.lower() not in self._folders and tree.leaves(folder) == [folder]:
                    tree.remove(folder)

    def _copy(self) -> int:
        """Returns how many files are written."""
        target, tree, files = self._target, self._tree, self._files
        old = target.manifest
        # A game stays until an uninstall. One that is named again keeps only the files it has now.
        games = [path for path in old if path.startswith(GAME_FOLDERS)]
        new = {path: old[path] for path in games if not path.startswith(self._renewed)}
        new |= manifest.of(files)
        used = {folder for path in old for folder in parents(path)} | {"lib"}
        for folder in self._folders:
            if folder not in used and tree.kind(folder) == FOLDER and not tree.children(folder):
                target.copy_original(folder)
        changed = [path for path in sorted(files) if tree.read(path) != files[path]]
        # The guard has taken the place of a zip's launcher.
        stale = [path for path in sorted(old) if path not in new and path != GUARD]
        if not changed and old == new == manifest.parse(tree.read(manifest.NAME) or b""):
            return 0
        if target.is_listed and not target.is_ours(manifest.NAME):
            target.keep(manifest.NAME, copy=True)
        # Meanwhile the manifest lists both the old contents and the new.
        self._list(manifest.merged(old, new))
        for path in stale:
            if target.is_ours(path):
                target.remove_ours(path)
            elif tree.kind(path) == FILE:
                target.keep(tree.spelt(path))
            tree.prune(path, but="lib")
        for path in sorted(changed, key=_copying_order):
            tree.drop_attributes(path)
            tree.write(path, files[path])
        self._list(new)
        return len(changed)

    def _list(self, files: manifest.Manifest) -> None:
        if self._tree.read(manifest.NAME) != manifest.spell(files):
            self._tree.write(manifest.NAME, manifest.spell(files))
