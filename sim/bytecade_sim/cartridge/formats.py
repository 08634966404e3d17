"""Writes the pictures and maps of docs/formats.md. This runs on MicroPython too."""

from __future__ import annotations

import json
from struct import pack

from bytecade.files.layout import (
    EMPTY_CELL,
    MAP_MAGIC,
    MOST_NARROW_COLOURS,
    SHEET_HEADER,
    SHEET_MAGIC,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    Table = dict[str, Any]
    Layer = tuple[Table, bool, float, float]
    """With whether it is visible and its offset, both of which its groups have a say in."""

# A board could hold neither of these, and the limits keep a mistake from filling its drive.
MOST_PIXELS = 320 * 240
MOST_CELLS = 256 * 256

_OPAQUE = 128
# Above a tile's number, Tiled keeps a bit for each way of flipping it.
_ID_BITS = 28
_FLIP_X = 8
_FLIP_Y = 4
_ID_MASK = (1 << _ID_BITS) - 1


def check_picture_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS or max(width, height) > 0xFFFF:
        raise ValueError(f"it is {width}x{height}, and a board has no room for over 320x240 pixels")


def sheet_file(width: int, height: int, rgba: bytes) -> bytes:
    """From four bytes a pixel, row after row. Raises ValueError."""
    check_picture_size(width, height)
    numbers: dict[int, int] = {}
    palette = bytearray()
    pixels = []
    for at in range(0, 4 * width * height, 4):
        if rgba[at + 3] < _OPAQUE:
            pixels.append(0)
            continue
        colour = rgba[at] >> 3 << 11 | rgba[at + 1] >> 2 << 5 | rgba[at + 2] >> 3
        if colour not in numbers:
            numbers[colour] = len(numbers) + 1
            palette += pack(">H", colour)
        pixels.append(numbers[colour])
    if len(numbers) > 0xFFFF:
        raise ValueError("it has every colour that there is, and none is left to be the clear one")
    is_wide = len(numbers) > MOST_NARROW_COLOURS
    body = b"".join([pack("<H", number) for number in pixels]) if is_wide else bytes(pixels)
    return SHEET_MAGIC + pack(SHEET_HEADER, width, height, len(numbers)) + bytes(palette) + body


def map_file(tiled: Table) -> bytes:
    """From a map as a `.tmj` has it, with each `data` a list of numbers, and each tileset and
    template in its place. Raises ValueError.
    """
    if tiled.get("orientation", "orthogonal") != "orthogonal":
        raise ValueError(f"it is {tiled['orientation']}. Make an orthogonal map")
    layers = list(_flattened(tiled["layers"], True, 0, 0))
    of_tiles = [layer for layer in layers if layer[0]["type"] == "tilelayer"]
    box = _bounds(tiled, of_tiles)
    choices = {"": [layer for layer in of_tiles if layer[1]] or of_tiles}
    for layer in of_tiles:
        if layer[0]["name"]:
            choices.setdefault(layer[0]["name"], []).append(layer)
    stored: list[bytes] = []
    places = []
    for name in sorted(choices):
        # A layer that no grid can hold is a fault only in a game that asks for it.
        try:
            cells = _cells(tiled, choices[name], box)
        except ValueError as error:
            places.append((name, json.dumps(str(error))))
            continue
        if cells not in stored:
            stored.append(cells)
        places.append((name, str(stored.index(cells))))
    left, top = box[0] * tiled["tilewidth"], box[1] * tiled["tileheight"]
    objects = [
        _line(_object(tiled, thing, layer["name"], x - left, y - top))
        for layer, _, x, y in layers
        for thing in layer.get("objects", ())
    ]
    table = ",".join([json.dumps(name) + ":" + place for name, place in places])
    head = f"[{box[2]},{box[3]}," + "{" + table + "}]\n"
    tail = "\n".join([str(len(objects))] + objects) + "\n"
    return MAP_MAGIC + head.encode() + b"".join(stored) + tail.encode()


def _line(table: Table) -> str:
    """In one order, whichever Python writes it."""
    return "{" + ",".join([json.dumps(k) + ":" + json.dumps(table[k]) for k in sorted(table)]) + "}"


def _flattened(layers: list[Table], visible: bool, x: float, y: float) -> Iterator[Layer]:
    for layer in layers:
        shows = visible and layer.get("visible", True)
        left, top = x + layer.get("offsetx", 0), y + layer.get("offsety", 0)
        if layer["type"] == "group":
            yield from _flattened(layer.get("layers", []), shows, left, top)
        else:
            yield layer, shows, left, top


def _painted(layer: Table) -> Iterator[tuple[int, int, int]]:
    """The place and number of each cell that has a tile."""
    for chunk in layer.get("chunks") or ([layer] if layer.get("data") else []):
        width, data = chunk["width"], chunk["data"]
        if len(data) != width * chunk["height"]:
            size = f"{width}x{chunk['height']}"
            raise ValueError(f"layer '{layer['name']}' is {size}, but has {len(data)} cells")
        for at in range(len(data)):
            if data[at]:
                yield chunk.get("x", 0) + at % width, chunk.get("y", 0) + at // width, data[at]


def _bounds(tiled: Table, layers: list[Layer]) -> tuple[int, int, int, int]:
    """An infinite map is cut down to its tiles."""
    box = 0, 0, tiled["width"], tiled["height"]
    cells = [cell for layer in layers for cell in _painted(layer[0])]
    if tiled.get("infinite") and cells:
        across, down = [cell[0] for cell in cells], [cell[1] for cell in cells]
        box = min(across), min(down), max(across) - min(across) + 1, max(down) - min(down) + 1
    if min(box[2:]) < 1 or box[2] * box[3] > MOST_CELLS:
        raise ValueError(f"it is {box[2]}x{box[3]}, and a map may have 1 to {MOST_CELLS} cells")
    return box


def _tileset(tiled: Table, number: int) -> Table:
    found: Table | None = None
    for tileset in tiled["tilesets"]:
        if (found["firstgid"] if found else 0) < tileset["firstgid"] <= number & _ID_MASK:
            found = tileset
    if found is None:
        raise ValueError(f"tile {number & _ID_MASK} is in none of its tilesets")
    return found


def _cells(tiled: Table, layers: list[Layer], box: tuple[int, int, int, int]) -> bytes:
    left, top, columns, rows = box
    cells = bytearray([EMPTY_CELL] * (columns * rows))
    first = None
    for layer, _, shift_x, shift_y in layers:
        for x, y, number in _painted(layer):
            tileset = _tileset(tiled, number)
            first = first or tileset
            tile = (number & _ID_MASK) - tileset["firstgid"]
            fault = ""
            if number >> _ID_BITS:
                fault = "is flipped or turned. Draw it that way in the tileset, and use that tile"
            elif tile >= EMPTY_CELL:
                fault = f"has ID {tile}, and a grid's tiles are 0 to {EMPTY_CELL - 1}"
            elif tileset is not first:
                fault = "is from a second tileset. Keep each to a layer, and ask for one by name"
            elif tileset.get("margin") or tileset.get("spacing"):
                fault = "is from a tileset with a margin or spacing. Use a picture without"
            elif shift_x or shift_y:
                fault = "is moved by an offset. Set that to 0"
            elif not (0 <= x - left < columns and 0 <= y - top < rows):
                fault = "is outside the map"
            if fault:
                raise ValueError(f"the tile at ({x}, {y}) in layer '{layer['name']}' {fault}")
            cells[(y - top) * columns + x - left] = tile
    return bytes(cells)


def _object(tiled: Table, thing: Table, layer: str, x: float, y: float) -> Table:
    width, height = thing.get("width", 0), thing.get("height", 0)
    kind = thing.get("type") or thing.get("class", "")
    properties = thing.get("properties", [])
    made: Table = {"name": thing.get("name", ""), "layer": layer}
    if thing.get("gid"):
        tileset = _tileset(tiled, thing["gid"])
        flips = thing["gid"] >> _ID_BITS
        made["picture"] = (thing["gid"] & _ID_MASK) - tileset["firstgid"]
        made["flip_x"], made["flip_y"] = bool(flips & _FLIP_X), bool(flips & _FLIP_Y)
        # Such an object hangs from its bottom left, unless its tileset says otherwise.
        anchor = tileset.get("objectalignment", "").replace("unspecified", "") or "bottomleft"
        x -= 0 if "left" in anchor else width if "right" in anchor else width / 2
        y -= 0 if "top" in anchor else height if "bottom" in anchor else height / 2
        for tile in tileset.get("tiles", ()):
            if tile["id"] == made["picture"]:
                kind = kind or tile.get("type") or tile.get("class", "")
                properties = tile.get("properties", []) + properties
    if "text" in thing:
        made["text"] = thing["text"]["text"]
    made["kind"] = kind
    sides = {"x": x + thing["x"], "y": y + thing["y"], "width": width, "height": height}
    for name in sides:
        made[name] = int((sides[name] + 0.5) // 1)
    for each in properties:
        made[each["name"]] = each["value"]
    return made
