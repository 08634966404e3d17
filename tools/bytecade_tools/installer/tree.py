"""A copy in memory of part of a drive. Changing it writes nothing, but notes the steps."""

from __future__ import annotations

from bytecade_tools.installer import InstallError, spares
from bytecade_tools.installer.steps import (
    FILE,
    FOLDER,
    LINK,
    MAKE_FOLDER,
    MOVE,
    REMOVE,
    WRITE,
    Step,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade_tools.installer.steps import FileSystem

_TWINS = "twins"
_APPLE_DOUBLE = b"\x00\x05\x16\x07"


def parent(path: str) -> str:
    return path.rpartition("/")[0]


def parents(path: str) -> list[str]:
    """Outermost first."""
    parts = path.split("/")
    return ["/".join(parts[:depth]) for depth in range(1, len(parts))]


def shadow(path: str) -> str:
    """Where macOS keeps a file's attributes."""
    folder, slash, name = path.rpartition("/")
    return f"{folder}{slash}._{name}"


def _join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name


def _key(path: str) -> str:
    """As on FAT, letter case does not matter."""
    return path.rpartition("/")[2].lower()


class _Node:
    def __init__(self, path: str, kind: str, data: bytes | None = None) -> None:
        self.path = path
        self.kind = kind
        self.data = data
        self.children: dict[str, _Node] = {}
        self.listed = False


class Tree:
    def __init__(self, drive: FileSystem) -> None:
        self.steps: list[Step] = []
        self._drive = drive
        self._root = _Node("", FOLDER)

    async def look(self, path: str, within: bool = True) -> None:
        """Read a file, or all that is `within` a folder, and list the folders above it."""
        for folder in [""] + parents(path):
            node = self._find(folder)
            if node is None or node.kind != FOLDER:
                return
            await self._list(node)
        node = self._find(path)
        if node is not None and node.kind == FILE and node.data is None:
            node.data = spares.as_installed(node.path, await self._drive.read(node.path))
        elif node is not None and node.kind == FOLDER:
            await self._list(node)
            for child in self.children(path) if within else []:
                await self.look(child)

    def kind(self, path: str) -> str:
        """Empty if nothing is there."""
        node = self._find(path)
        return node.kind if node else ""

    def read(self, path: str) -> bytes | None:
        node = self._find(path)
        return node.data if node else None

    def spelt(self, path: str) -> str:
        """In the letter case that it has, as far as it exists."""
        node = self._find(path)
        return node.path if node else _join(self.spelt(parent(path)), path.rpartition("/")[2])

    def children(self, folder: str) -> list[str]:
        node = self._find(folder)
        return sorted([child.path for child in node.children.values()]) if node else []

    def leaves(self, path: str) -> list[str]:
        """The files, links and empty folders at or below a path."""
        if children := self.children(path):
            return [leaf for child in children for leaf in self.leaves(child)]
        return [self.spelt(path)] if self.kind(path) else []

    def write(self, path: str, data: bytes) -> None:
        self.make_folder(parent(path))
        self.steps.append(Step(WRITE, self.spelt(path), data, frees=len(self.read(path) or b"")))
        self._add(path, FILE, data)

    def move(self, path: str, new_path: str) -> None:
        """A leaf. The place must be free, or hold a file that may be lost."""
        kind, data = self.kind(path), self.read(path)
        if kind == FOLDER:
            self.make_folder(new_path)
            self.remove(path)
            return
        self.make_folder(parent(new_path))
        self.steps.append(Step(MOVE, self.spelt(path), data, self.spelt(new_path)))
        self._add(new_path, kind, data)
        self._forget(path)

    def remove(self, path: str) -> None:
        self.steps.append(Step(REMOVE, self.spelt(path), frees=len(self.read(path) or b"")))
        self._forget(path)

    def prune(self, path: str, but: str = "") -> None:
        """Remove the folders above a path that are empty."""
        for folder in reversed(parents(path)):
            node = self._find(folder)
            if node and node.listed and not node.children and folder.lower() != but:
                self.remove(folder)
                self.drop_attributes(folder)

    def drop_attributes(self, path: str) -> None:
        """Those that macOS gave it."""
        if (self.read(shadow(path)) or b"").startswith(_APPLE_DOUBLE):
            self.remove(shadow(path))

    def make_folder(self, path: str) -> None:
        for folder in parents(path + "/") if path else []:
            kind = self.kind(folder)
            if not kind:
                self.steps.append(Step(MAKE_FOLDER, self.spelt(folder)))
                self._add(folder, FOLDER).listed = True
            elif kind != FOLDER:
                what = "link, which could leave the drive" if kind == LINK else "file"
                raise InstallError(f"{folder} must be a folder, but is a {what}. Rename it.")

    async def _list(self, node: _Node) -> None:
        if not node.listed:
            node.listed = True
            for name, kind in await self._drive.entries(node.path):
                twins = name.lower() in node.children
                node.children[name.lower()] = _Node(
                    _join(node.path, name), _TWINS if twins else kind
                )

    def _find(self, path: str) -> _Node | None:
        node = self._root
        for part in path.lower().split("/") if path else []:
            if part not in node.children:
                return None
            node = node.children[part]
            if node.kind == _TWINS:
                raise InstallError(f"{node.path} is there twice, in different letter case.")
        return node

    def _siblings(self, path: str) -> dict[str, _Node]:
        folder = self._find(parent(path))
        assert folder is not None
        return folder.children

    def _add(self, path: str, kind: str, data: bytes | None = None) -> _Node:
        node = _Node(self.spelt(path), kind, data)
        self._siblings(path)[_key(path)] = node
        return node

    def _forget(self, path: str) -> None:
        del self._siblings(path)[_key(path)]
