"""Maps that were drawn in Tiled. This is for `start` and `between`, and allocates."""

from __future__ import annotations

import json

from bytecade._marks import cold
from bytecade.buffers import ALL
from bytecade.files.layout import EMPTY_CELL, MAP, MAP_MAGIC
from bytecade.files.opening import damaged, open_beside
from bytecade.grid import Grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO


@cold("tiled")
def grid(name: str, layer: str = "", empty: int = 0, into: Grid | None = None) -> Grid:
    """Each cell has its tile's ID in Tiled, or `empty`.

    Unless a layer is named, that is the tile in the highest visible layer that has one there.
    It is read `into` the last level's grid, if that is given, since a second may find no room.
    """
    with open_beside(name, MAP, MAP_MAGIC) as file:
        columns, rows, layers = _next_line(file, name)
        if layer not in layers:
            known = ", ".join(sorted([each for each in layers if each]))
            raise ValueError(f"{name} has no layer of tiles called '{layer}'. It has: {known}")
        if isinstance(layers[layer], str):
            raise ValueError(f"{name}: {layers[layer]}")
        file.seek(layers[layer] * columns * rows, 1)
        made = into or Grid(columns, rows)
        made.columns, made.rows = columns, rows
        if into:
            into.camera_x = into.camera_y = 0
        # A row at a time, since a board may have room for only one block of the whole size.
        made.cells[ALL] = b""
        for _ in range(rows):
            row = file.read(columns)
            if len(row) != columns:
                raise damaged(name)
            made.cells += row.replace(bytes((EMPTY_CELL,)), bytes((empty,)))
    return made


@cold("tiled")
def objects(name: str) -> list[dict[str, Any]]:
    """Each has `name`, `kind`, `layer`, `x`, `y`, `width`, `height` and its own properties."""
    with open_beside(name, MAP, MAP_MAGIC) as file:
        columns, rows, layers = _next_line(file, name)
        stored = {place for place in layers.values() if isinstance(place, int)}
        file.seek(len(stored) * columns * rows, 1)
        return [_next_line(file, name) for _ in range(_next_line(file, name))]


def _next_line(file: BinaryIO, name: str) -> Any:
    try:
        return json.loads(file.readline())
    except ValueError:
        raise damaged(name) from None
