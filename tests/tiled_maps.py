"""Maps as Tiled 1.11 saves them."""

import base64
import gzip
import json
import struct
import zlib

import zstd

PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}
TILESET = """<tileset firstgid="1" name="tiles" tilewidth="8" tileheight="8" tilecount="300" \
columns="10">
  <image source="tiles.png" width="80" height="240"/>
 </tileset>"""


def packed(rows, compression):
    cells = [cell for row in rows for cell in row]
    return base64.b64encode(PACKERS[compression](struct.pack(f"<{len(cells)}I", *cells))).decode()


def layer(rows, name="ground", compression=None, more=""):
    """With no `compression`, it is CSV."""
    data = '<data encoding="csv">\n' + ",\n".join(",".join(map(str, row)) for row in rows) + "\n"
    if compression is not None:
        how = f' compression="{compression}"' * bool(compression)
        data = f'<data encoding="base64"{how}>\n   {packed(rows, compression)}\n  '
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    return f'<layer id="1" name="{name}" {size}{more}>\n  {data}</data>\n </layer>'


def tmx(rows, more="", compression=None, tileset=TILESET):
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" tiledversion="1.11.0" orientation="orthogonal" renderorder="right-down" \
width="{len(rows[0])}" height="{len(rows)}" tilewidth="8" tileheight="8" infinite="0" \
nextlayerid="9" nextobjectid="9">
 {tileset}
 {layer(rows, compression=compression)}
 {more}
</map>
"""


def tmj(rows, objects=(), compression=None):
    size = {"width": len(rows[0]), "height": len(rows)}
    common = {"opacity": 1, "visible": True, "x": 0, "y": 0}
    data = {"data": [cell for row in rows for cell in row]}
    if compression is not None:
        data = {"data": packed(rows, compression), "encoding": "base64", "compression": compression}
    blank = {
        "id": 1,
        "name": "",
        "type": "",
        "rotation": 0,
        "visible": True,
        "width": 0,
        "height": 0,
    }
    things = {"id": 2, "name": "things", "type": "objectgroup", "draworder": "topdown"}
    tileset = {
        "firstgid": 1, "name": "tiles", "columns": 10, "tilecount": 300, "margin": 0, "spacing": 0,
        "tilewidth": 8, "tileheight": 8, "image": "tiles.png", "imagewidth": 80, "imageheight": 240,
    }  # fmt: skip
    table = size | {
        "type": "map", "version": "1.10", "tiledversion": "1.11.0", "orientation": "orthogonal",
        "renderorder": "right-down", "tilewidth": 8, "tileheight": 8, "infinite": False,
        "compressionlevel": -1, "nextlayerid": 9, "nextobjectid": 9, "tilesets": [tileset],
    }  # fmt: skip
    table["layers"] = [
        common | size | data | {"id": 1, "name": "ground", "type": "tilelayer"},
        common | things | {"objects": [blank | thing for thing in objects]},
    ]
    return json.dumps(table, indent=1, ensure_ascii=False)
