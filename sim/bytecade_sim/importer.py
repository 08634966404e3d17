"""An import system for one virtual board, which sees only what the real one would."""

import builtins
import importlib
import importlib.util
from functools import cache
from io import TextIOWrapper
from pathlib import Path, PurePosixPath
from types import CodeType, ModuleType, SimpleNamespace
from typing import IO, Any

from bytecade_sim.cartridge.games_folder import GamesFolder

DEVICE_PACKAGES = ("bytecade", "bytecade_firmware", "bytecade_boards")
# Adafruit's libraries run as they do under Blinka, shared by every board in the process.
_LIBRARIES = ("adafruit_display_text", "adafruit_st7789")
# Built in on every board, and not used by the engine.
FOR_GAMES: dict[str, Any] = {
    name: importlib.import_module(name) for name in ("collections", "json", "math", "random", "re")
} | {"micropython": SimpleNamespace(const=lambda value: value)}
# Modules of the engine that no board is given.
DESKTOP_ONLY = ("checks", "ports", "scenario")


@cache
def package_folder(name: str) -> Path:
    spec = importlib.util.find_spec(name)
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent


def portable_sources() -> list[Path]:
    """The stand-ins that MicroPython is given too."""
    return sorted(Path(__file__).with_name("portable").glob("[!_]*.py"))


def code_py() -> Path:
    """A checkout has it beside the firmware package. A wheel carries it as data."""
    firmware = package_folder("bytecade_firmware").parent
    carried = Path(__file__).parent / "data" / "code.py"
    return carried if carried.exists() else firmware / "code.py"


@cache
def _compiled(path: Path, modified: int) -> CodeType:
    return compile(path.read_text(encoding="utf-8"), str(path), "exec", dont_inherit=True)


@cache
def _places(folder: Path, *names: str) -> tuple[Path, Path]:
    place = folder.joinpath(*names)
    return place / "__init__.py", place.with_suffix(".py")


class Importer:
    def __init__(self, built_in: dict[str, Any], extra_builtins: dict[str, Any]) -> None:
        self.modules: dict[str, Any] = {}
        # Packages by name, and single files in the root of the drive.
        self.folders = {name: package_folder(name) for name in DEVICE_PACKAGES}
        self.files: dict[str, Path] = {}
        # Any other file on the drive, by its path from the root.
        self.drive: dict[str, Path] = {}
        self.games = GamesFolder()
        self._modified: dict[Path, int] = {}
        system = SimpleNamespace(modules=self.modules, path=[""], **vars(built_in["sys"]))
        self._built_in = FOR_GAMES | built_in | {"sys": system}
        built_in["os"].listdir = self._list
        self._collect = built_in["gc"].collect
        self.builtins = (
            vars(builtins) | extra_builtins | {"__import__": self._import, "open": self._open}
        )

    def run(self, path: Path, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self.builtins
        modified = path.stat().st_mtime_ns
        self._modified.setdefault(path, modified)
        exec(_compiled(path, modified), vars(module))

    def sources_changed(self) -> bool:
        """Whether any file that this board has run or read has been saved since."""
        return self.games.has_changed() or any(
            path.exists() and path.stat().st_mtime_ns != modified
            for path, modified in self._modified.items()
        )

    def _list(self, folder: str) -> list[str]:
        places = [PurePosixPath("/", name) for name in (*self.drive, *self.games.places())]
        return [place.name for place in places if str(place.parent) == folder]

    def _open(self, path: str, mode: str = "r") -> IO[Any]:
        if path.startswith("/games/") and not mode.strip("rbt"):
            data = self.games.open(path.removeprefix("/games/"))
            return data if "b" in mode else TextIOWrapper(data, "utf-8")
        file = self.drive.get(path.removeprefix("/"))
        if file is not None:
            self._modified.setdefault(file, file.stat().st_mtime_ns)
        # Only a board that saves to a file is given a path on this computer.
        return open(file or path, mode)

    def _import(
        self, name: str, _globals: Any = None, _locals: Any = None, names: Any = (), level: int = 0
    ) -> Any:
        top = name.partition(".")[0]
        if top in _LIBRARIES:
            return importlib.__import__(name, fromlist=names)
        module = self.load(name)
        for child in names or ():
            if not hasattr(module, child) and child != "*" and top in (*self.folders, "games"):
                self.load(f"{name}.{child}")
        return module if names else self.load(top)

    def load(self, name: str) -> Any:
        if name in self._built_in:
            return self._built_in[name]
        if name in self.modules:
            return self.modules[name]
        parent_name, _, child = name.rpartition(".")
        parent = self.load(parent_name) if parent_name else None
        module = self.modules[name] = ModuleType(name)
        try:
            if name.partition(".")[0] == "games":
                vars(module)["__builtins__"] = self.builtins
                exec(self.games.code(name), vars(module))
            else:
                self.run(self._find(name), module)
        except BaseException:
            del self.modules[name]
            raise
        # As CircuitPython does.
        self._collect()
        if parent is not None:
            setattr(parent, child, module)
        return module

    def _find(self, name: str) -> Path:
        top, *rest = name.split(".")
        if (place_on_drive := name.replace(".", "/") + ".py") in self.drive:
            return self.drive[place_on_drive]
        if name in self.files:
            return self.files[name]
        if top in self.folders and not set(rest) & set(DESKTOP_ONLY):
            for path in _places(self.folders[top], *rest):
                if path.is_file():
                    return path
        raise ImportError(f"no module named '{name}'")
