"""The page reads pictures and maps with other libraries than the command's, to the same bytes."""

import io
import json

import pytest
from PIL import Image

from bytecade_tools import own_files
from drive_folders import put
from tiled_maps import TILESET, layer, tmj, tmx
from web.pages import game, link

pytestmark = pytest.mark.xdist_group("web")

ROWS = [[1, 2, 0], [255, 0, 11]]
FOES = """<tileset name="foes" tilewidth="8" tileheight="16" tilecount="4" columns="4">
 <image source="foes.png" width="32" height="16"/>
 <tile id="2" type="bat">
  <properties><property name="speed" type="int" value="3"/></properties></tile>
</tileset>"""
BAT = """<template><tileset firstgid="1" source="foes.tsx"/>
 <object name="7" gid="3" width="8" height="16"/></template>"""
THINGS = f"""<objectgroup id="2" name="things" offsetx="1" offsety="0">
 <object id="1" name="Zoë &amp; co" type="hero" x="7.6" y="8"><point/></object>
 <object id="2" gid="{(1 << 31) + 303}" x="16" y="16" width="8" height="16">
  <properties><property name="awake" type="bool" value="true"/>
   <property name="pace" type="float" value="0.5"/><property name="code" value="007"/>
   <property name="says">Two\nlines</property></properties></object>
 <object id="3" template="bat.tx" x="4" y="20"/>
</objectgroup>
<group id="5" name="g" visible="0">{layer([[9] * 3] * 2, "solid")}</group>"""
SHOW = """
import os
for name in os.listdir("/games/_tiny"):
    print(name, open("/games/_tiny/" + name, "rb").read().hex())
"""


def png(image, **options):
    image.save(file := io.BytesIO(), "PNG", **options)
    return file.getvalue()


def test_every_format_gives_the_commands_bytes(visit, tmp_path):
    maps = {
        f"{writer.__name__}_{compression}.{writer.__name__}": writer(ROWS, compression=compression)
        for writer in (tmx, tmj)
        for compression in (None, "", "zlib", "gzip", "zstd")
    }
    tilesets = TILESET + '<tileset firstgid="301" source="foes.tsx"/>'
    endless = json.loads(tmj(ROWS, [{"x": 0, "y": 8}])) | {"infinite": True}
    del endless["layers"][0]["data"]
    endless["layers"][0]["chunks"] = [{"x": -2, "y": 0, "width": 2, "height": 1, "data": [0, 3]}]
    maps |= {"things.tmx": tmx(ROWS, THINGS, tileset=tilesets), "endless.tmj": json.dumps(endless)}
    files = {name: text.encode() for name, text in maps.items()}
    colours = Image.frombytes("RGBA", (4, 2), bytes(range(0, 256, 8)))
    colours.putalpha(Image.frombytes("L", (4, 2), bytes([0, 127, 255, 255] * 2)))
    files |= {f"{mode}.png": png(colours.convert(mode)) for mode in ("RGBA", "RGB", "LA", "1")}
    files["P.png"] = png(colours.convert("RGB").quantize(4), transparency=1, bits=2)
    files = game(top=f"NAMES = {list(files)}{SHOW}") | files
    files |= {"foes.tsx": FOES.encode(), "bat.tx": BAT.encode()}
    page = visit("make.html" + link("tiny", files))
    page.wait_for_selector("#console >> text=.map")
    shown = dict(line.split() for line in page.inner_text("#console").splitlines())
    put(tmp_path, files)
    made = own_files.games([tmp_path / "tiny.py"])
    del made["games/tiny.py"]
    # MicroPython's JSON has such a letter as it is.
    made["games/_tiny/things.map"] = made["games/_tiny/things.map"].replace(
        rb"\u00eb", "ë".encode()
    )
    assert {f"games/_tiny/{name}": bytes.fromhex(data) for name, data in shown.items()} == made


def test_a_bad_picture_or_map_is_named_if_the_game_names_it(visit):
    files = {"torn.tmx": tmx(ROWS)[:400].encode(), "words.png": b"hello"}
    files["vast.png"] = png(Image.new("1", (4000, 4000)))
    files = game(top=f"NAMES = {list(files)}") | files | {"unused.png": b""}
    page = visit("make.html" + link("tiny", files))
    said = page.inner_text("#console .bad")
    assert "torn.tmx: it cannot be read as a map" in said and "unused" not in said
    assert "words.png: it is not a picture" in said and "vast.png: it is 4000x4000" in said
