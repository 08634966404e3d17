"""Gives the page's tools their own copies of the device's modules that they import.

Those of the board being played will not do: they are linked and renamed, and come and go.
"""

import re
from importlib import import_module
from pathlib import Path

_PACKAGE = "bytecade_tools.borrowed."
_IMPORT = re.compile(r"^from (bytecade(?:_firmware|_boards)?(?:\.[\w.]+)?) import", re.MULTILINE)


def with_copies(path: str, source: str) -> dict[str, str]:
    """This file and the copies, by their paths."""
    sources: dict[str, str] = {}

    def borrow(found: re.Match[str]) -> str:
        copy = _PACKAGE + found[1].replace(".", "_")
        original = Path(str(import_module(found[1]).__file__))
        sources.update(with_copies(copy.replace(".", "/") + ".py", original.read_text("utf-8")))
        return f"from {copy} import"

    sources[path] = _IMPORT.sub(borrow, source)
    return sources
