"""Reads a map of Tiled's, in any of its formats, into the one shape that `formats` takes."""

import zlib
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

import pytiled_parser as tiled
import zstd
from pytiled_parser.tiled_object import Text, Tile, TiledObject

from bytecade_sim.cartridge.formats import map_file

Table = dict[str, Any]

# What the library lets through from a file that it cannot follow.
_MISREADINGS = (
    AssertionError, AttributeError, EOFError, LookupError, RuntimeError, TypeError, ValueError,
    ParseError, tiled.UnknownFormat, zlib.error, zstd.Error,
)  # fmt: skip


def convert(path: Path) -> bytes:
    """Raises ValueError or OSError."""
    if not path.read_bytes().strip():
        raise ValueError("it is empty. Save it again from Tiled")
    try:
        # It prints a stray word for some templates.
        with redirect_stdout(StringIO()):
            found = tiled.parse_map(path, "utf-8-sig")
        table = {
            "orientation": found.orientation,
            "infinite": found.infinite,
            "width": int(found.map_size.width),
            "height": int(found.map_size.height),
            "tilewidth": int(found.tile_size.width),
            "tileheight": int(found.tile_size.height),
            "tilesets": [_tileset(first, each) for first, each in found.tilesets.items()],
            "layers": list(map(_layer, found.layers)),
        }
    except _MISREADINGS as error:
        cause = error.__context__ if isinstance(error, tiled.UnknownFormat) else None
        why = f"it has no {error}" if isinstance(error, KeyError) else cause or error
        raise ValueError(
            f"it cannot be read as a map ({why}). Save it again from Tiled, with CSV or Base64 "
            "as its Tile Layer Format"
        ) from None
    return map_file(table)


def _properties(properties: tiled.Properties | None) -> list[Table]:
    return [{"name": name, "value": _plain(value)} for name, value in (properties or {}).items()]


def _plain(value: object) -> object:
    if isinstance(value, tiled.Color):
        return f"#{value.alpha:02x}{value.red:02x}{value.green:02x}{value.blue:02x}"
    return value.as_posix() if isinstance(value, Path) else value


def _tileset(first: int, tileset: tiled.Tileset) -> Table:
    return {
        "firstgid": first,
        "margin": tileset.margin,
        "spacing": tileset.spacing,
        "objectalignment": tileset.alignment or "",
        "tiles": [
            {"id": number, "type": tile.class_, "properties": _properties(tile.properties)}
            for number, tile in (tileset.tiles or {}).items()
        ],
    }


def _cells(size: tiled.Size | None, rows: list[list[int]] | None) -> Table:
    width, height = size or (0, 0)
    cells = [int(cell) for row in rows or () for cell in row]
    return {"width": int(width), "height": int(height), "data": cells}


def _layer(layer: tiled.Layer) -> Table:
    table = {"name": layer.name, "visible": layer.visible, "type": "imagelayer"}
    table |= {"offsetx": layer.offset.x, "offsety": layer.offset.y}
    if isinstance(layer, tiled.LayerGroup):
        return table | {"type": "group", "layers": list(map(_layer, layer.layers or ()))}
    if isinstance(layer, tiled.ObjectLayer):
        return table | {"type": "objectgroup", "objects": list(map(_object, layer.tiled_objects))}
    if isinstance(layer, tiled.TileLayer):
        chunks = [
            _cells(chunk.size, chunk.data)
            | {"x": int(chunk.coordinates.x), "y": int(chunk.coordinates.y)}
            for chunk in layer.chunks or ()
        ]
        return table | {"type": "tilelayer", "chunks": chunks} | _cells(layer.size, layer.data)
    return table


def _object(thing: TiledObject) -> Table:
    table = {
        "name": thing.name,
        "type": thing.class_,
        "x": float(thing.coordinates.x),
        "y": float(thing.coordinates.y),
        "width": float(thing.size.width),
        "height": float(thing.size.height),
        "properties": _properties(thing.properties),
    }
    if isinstance(thing, Tile):
        return table | {"gid": thing.gid}
    return table | {"text": {"text": thing.text}} if isinstance(thing, Text) else table
