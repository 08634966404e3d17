"""`games/` on a drive that is not there: what the simulator and scenarios open and import."""

import errno
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path, PurePosixPath
from types import CodeType

from bytecade_sim.cartridge.gathering import PACKAGE, Cartridge, together


class GamesFolder:
    def __init__(self, games: Iterable[Path] = ()) -> None:
        self.cartridges = [Cartridge(path) for path in games]
        self._owners = together(self.cartridges)

    def has_changed(self) -> bool:
        return any(cartridge.has_changed() for cartridge in self.cartridges)

    def places(self) -> list[str]:
        """Those of its files and folders, from the root of the drive."""
        folders = [str(up) for place in self._owners for up in PurePosixPath(place).parents[:-1]]
        return list(dict.fromkeys([*self._owners, *folders]))

    def open(self, file: str) -> BytesIO:
        """A picture or a map that is at fault says so now, when the game can show it."""
        place = f"{PACKAGE}/{file}"
        owner = self._owners.get(place)
        if owner is None:
            raise FileNotFoundError(errno.ENOENT, "No such file or directory", place)
        if place in owner.faults:
            raise ValueError(owner.faults[place])
        return BytesIO(owner.files[place])

    def origin(self, file_name: str) -> Path | None:
        """The maker's file that a traceback calls by this name."""
        for place, owner in self._owners.items():
            if place in owner.origins and file_name == self._file_name(place):
                return owner.origins[place]
        return None

    def code(self, module: str) -> CodeType:
        """Raises ImportError, or SyntaxError."""
        stem = module.replace(".", "/")
        for place in (stem + "/__init__.py", stem + ".py"):
            if place in self._owners:
                return self.code_at(place)
        if module != PACKAGE and stem not in self.places():
            raise ImportError(f"no module named '{module}'")
        return compile("", stem, "exec")

    def code_at(self, place: str) -> CodeType:
        source = self._owners[place].sources[place]
        return compile(source, self._file_name(place), "exec", dont_inherit=True)

    def _file_name(self, place: str) -> str:
        """The board knows a line for the game's by its file's name, or by its being in `games/`."""
        owner = self._owners[place]
        return str(owner.main) if place == owner.place and owner.main.name == owner.name else place
