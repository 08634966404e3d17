"""A game's files for a drive, made by the command's own code from what the page has decoded.

Large things cross in files: each method reads what the page has just put in one.
"""

from __future__ import annotations

import io
import json
import sys
from binascii import crc32

from bytecade.files.layout import MAP, SHEET, file_of
from bytecade_sim.cartridge.formats import map_file, sheet_file
from bytecade_sim.cartridge.helpers import spell_imports

_FACTS = "/host/facts.json"
_GIVEN = "/host/given"
_MADE = "/host/made"


def _read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def _syntax_fault(source: str, path: str) -> str:
    try:
        compile(source, path, "exec")
    except SyntaxError as error:
        text = io.StringIO()
        sys.print_exception(error, text)  # type: ignore[attr-defined]
        line = text.getvalue().rpartition(", line ")[2].split()[0].rstrip(",")
        return f"{path}, line {line}\n{type(error).__name__}: {error}"
    return ""


class Cartridge:
    def __init__(self, main: str) -> None:
        """The page has a game's name only in letters, digits and `_`."""
        self._main = main
        facts = json.loads(_read(_FACTS))
        self._built_in: list[str] = facts["builtIn"]
        self._large_bytes: int = facts["largeBytes"]
        self._source_bytes = self._check = 0
        self._own = "_" + main[: -len(".py")].lower()
        self._sources: dict[str, str] = json.loads(_read(_GIVEN))
        self._places: list[tuple[str, str]] = []
        self._seen: set[str] = set()
        self._faults: list[tuple[str, str]] = []

    def add_sources(self) -> str:
        """The game's file, and the helpers that it imports. Returns their faults, in JSON."""
        self._add_source(self._main, "games/" + self._main)
        return json.dumps(self._faults)

    def add_picture(self, path: str, width: int, height: int) -> str:
        """This and `add_map` return a fault, or nothing."""
        return self._add_file(path, SHEET, sheet_file(width, height, _read(_GIVEN)))

    def add_map(self, path: str) -> str:
        try:
            return self._add_file(path, MAP, map_file(json.loads(_read(_GIVEN))))
        except ValueError as error:
            return str(error)
        except (LookupError, TypeError) as error:
            return f"it cannot be read as a map ({error!r}). Save it again from Tiled"

    def listing(self) -> str:
        is_large = self._source_bytes >= self._large_bytes
        compiled = f"games/{self._own}/_{self._check:08x}.mpy" if is_large else ""
        name = self._main.lower()
        return json.dumps({"name": name, "compiledPlace": compiled, "places": self._places})

    def _add_file(self, path: str, suffix: str, data: bytes) -> str:
        place = f"games/{self._own}/{file_of(path, suffix)}"
        for taken, other in self._places:
            if taken == place:
                return f"it and {other} are one name to a board. Rename one"
        self._write(place, path, data)
        return ""

    def _write(self, place: str, origin: str, data: bytes) -> None:
        with open(f"{_MADE}/{len(self._places)}", "wb") as file:
            file.write(data)
        self._places.append((place, origin))

    def _add_source(self, path: str, place: str) -> None:
        if place not in self._seen:
            self._seen.add(place)
            package = path.rpartition("/")[0].replace("/", ".")
            source = spell_imports(self._sources[path], package, self._helper)
            if fault := _syntax_fault(source, path):
                self._faults.append((path, fault))
            data = source.encode()
            self._source_bytes += len(data)
            self._check = crc32(data) if path == self._main else self._check
            self._write(place, path, data)

    def _helper(self, module: str) -> str:
        """Adds it, if it is one, and returns its name on the drive."""
        parts = module.split(".") if module else []
        own = ".".join(["games", self._own] + parts)
        if parts[:1] == ["games"]:
            return self._by_its_full_name(parts[1:])
        if not parts:
            return own
        if parts[0] in self._built_in or parts[0].startswith(("bytecade", "adafruit_")):
            return ""
        if module + ".py" == self._main:
            return "games." + module
        if len(parts) > 1 and not self._helper(".".join(parts[:-1])):
            return ""
        stem = "/".join(parts)
        for path in (stem + "/__init__.py", stem + ".py"):
            if path in self._sources:
                self._add_source(path, f"games/{self._own}/{path}")
                return own
        return own if any(path.startswith(stem + "/") for path in self._sources) else ""

    def _by_its_full_name(self, parts: list[str]) -> str:
        if parts[:1] == [self._own] and len(parts) > 1:
            return self._helper(".".join(parts[1:]))
        path = ".".join(parts) + ".py"
        if path.startswith("_") and path in self._sources:
            self._add_source(path, "games/" + path)
        return ""
