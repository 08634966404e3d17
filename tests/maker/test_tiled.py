"""Maps, as Tiled saves them."""

import json
from pathlib import Path

import pytest

from bytecade import tiled
from bytecade.grid import Grid
from bytecade.shell.guests import use_folder
from bytecade_sim.cartridge import formats, helpers
from bytecade_sim.cartridge.games_folder import GamesFolder
from bytecade_tools import build
from bytecade_tools.wasm import runner
from owners import write
from tiled_maps import TILESET, layer, tmj, tmx

ROWS = [[1, 2, 0], [255, 0, 11]]
CELLS = [0, 1, 0, 254, 0, 10]
FLIP_X = 1 << 31


@pytest.fixture
def saved(tmp_path):
    def save(text, name="cave.tmx", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        use_folder(GamesFolder([write(tmp_path, f"MAP = {name!r}")]).open, "mine.py")
        return name

    return save


@pytest.mark.parametrize("compression", [None, "", "zlib", "gzip", "zstd"])
@pytest.mark.parametrize(("writer", "name"), [(tmx, "cave.tmx"), (tmj, "cave.tmj")])
def test_every_format_gives_the_same_grid(saved, writer, name, compression):
    text = writer(ROWS, compression=compression)
    grid = tiled.grid(saved(text.replace("\n", "\r\n"), name, "utf-8-sig"))
    assert (grid.columns, grid.rows, list(grid.cells)) == (3, 2, CELLS)
    assert tiled.grid(name, "ground", empty=7).get(2, 0) == 7 and tiled.objects(name) == []


@pytest.mark.parametrize("size", [(1, 1), (3, 2), (9, 9)])
def test_a_map_is_read_into_the_last_ones_grid(saved, size):
    world = Grid(*size)
    cells, world.camera_x = world.cells, 40
    assert tiled.grid(saved(tmx(ROWS)), into=world) is world and world.cells is cells
    assert (world.columns, world.rows, list(cells), world.camera_x) == (3, 2, CELLS, 0)


def test_the_highest_visible_tile_shows_and_any_layer_can_be_named(saved):
    group = f'<group id="5" name="g" visible="0">{layer([[9] * 3] * 2, "solid")}</group>'
    name = saved(tmx(ROWS, layer([[0, 5, 6], [0] * 3], "trees") + group))
    assert list(tiled.grid(name).cells) == [0, 4, 5, 254, 0, 10]
    assert list(tiled.grid(name, "solid").cells) == [8] * 6
    with pytest.raises(ValueError, match=r"no layer of tiles called 'Trees'.*ground, solid, trees"):
        tiled.grid(name, "Trees")


def test_objects_are_placed_by_their_top_left_and_have_their_tiles_properties(saved, tmp_path):
    (tmp_path / "foes.tsx").write_text(
        """<?xml version="1.0" encoding="UTF-8"?>
<tileset name="foes" tilewidth="8" tileheight="16" tilecount="4" columns="4">
 <image source="foes.png" width="32" height="16"/>
 <tile id="2" type="bat"><properties><property name="speed" type="int" value="3"/>
  <property name="awake" type="bool" value="false"/></properties></tile>
</tileset>"""
    )
    things = f"""<objectgroup id="2" name="things" offsetx="1" offsety="0">
  <object id="1" name="Zoë" type="hero" x="7.6" y="8"><point/></object>
  <object id="2" gid="{FLIP_X + 303}" x="16" y="16" width="8" height="16">
   <properties><property name="awake" type="bool" value="true"/>
    <property name="says">Two\nlines</property></properties></object>
 </objectgroup>"""
    name = saved(tmx(ROWS, things, tileset=TILESET + '<tileset firstgid="301" source="foes.tsx"/>'))
    hero, bat = tiled.objects(name)
    assert hero == {
        "name": "Zoë", "kind": "hero", "layer": "things", "x": 9, "y": 8, "width": 0, "height": 0,
    }  # fmt: skip
    assert bat == {
        "name": "", "kind": "bat", "layer": "things", "x": 17, "y": 0, "width": 8, "height": 16,
        "picture": 2, "flip_x": True, "flip_y": False, "speed": 3, "awake": True,
        "says": "Two\nlines",
    }  # fmt: skip


def test_an_infinite_map_is_cut_down_to_its_tiles(saved):
    table = json.loads(tmj(ROWS, [{"x": 0, "y": 8}])) | {"infinite": True}
    del table["layers"][0]["data"]
    table["layers"][0]["chunks"] = [
        {"x": -2, "y": 0, "width": 2, "height": 2, "data": [0, 0, 0, 3]},
        {"x": 0, "y": 0, "width": 2, "height": 2, "data": [0, 0, 4, 0]},
    ]
    name = saved(json.dumps(table), "cave.tmj")
    assert list(tiled.grid(name).cells) == [2, 3]
    assert [(thing["x"], thing["y"]) for thing in tiled.objects(name)] == [(8, 0)]


SECOND = TILESET + TILESET.replace('firstgid="1"', 'firstgid="301"')
FAULTS = {
    r"\(1, 0\) in layer 'ground' is flipped": tmx([[1, FLIP_X + 1]]),
    "has ID 255": tmx([[256]]),
    "second tileset": tmx([[1, 301]], tileset=SECOND),
    "margin or spacing": tmx([[1]], tileset=TILESET.replace("columns", 'spacing="1" columns')),
    "it is isometric": tmx(ROWS).replace("orthogonal", "isometric"),
    "is 3x2, but has 5 cells": tmx(ROWS).replace(",11", ""),
    "gone.tsx: No such file": tmx(ROWS, tileset='<tileset firstgid="1" source="gone.tsx"/>'),
    "cannot be read as a map .*line": tmx(ROWS)[:400],
    "cannot be read as a map .it has no 'tilesets'": "{}",
    "with CSV or Base64": tmx([[1]], compression="zstd").replace("   K", "   A"),
}


@pytest.mark.parametrize("says", FAULTS)
def test_what_a_grid_cannot_hold_is_explained(saved, says):
    with pytest.raises(ValueError, match=r"cave\.tmx: .*" + says):
        tiled.grid(saved(FAULTS[says]))


def test_micropython_makes_the_same_files_as_python():
    table = json.loads(tmj(ROWS, [{"x": 3.5, "y": 8, "gid": FLIP_X + 2, "height": 8}]))
    calls = [
        f"formats.map_file({table!r})",
        "formats.sheet_file(2, 1, bytes((1, 2, 3, 0, 200, 100, 50, 255)))",
        "formats.sheet_file(300, 1, bytes([b for n in range(300) for b in (n & 248, n % 8 * 4, "
        "n // 256 * 8, 255)]))",
        "helpers.spell_imports('import a, b as c', '', lambda name: 'games._x.' + name).encode()",
    ]
    sources = {"bytecade/files/layout": Path(tiled.__file__).with_name("files") / "layout.py"}
    sources |= {"formats": Path(formats.__file__), "helpers": Path(helpers.__file__)}
    modules = {name: path.read_text("utf-8") for name, path in sources.items()}
    steps = ["import formats, helpers"] + [f"print(list({call}))" for call in calls]
    made = runner.run(build.drive("pybadge"), "pybadge", steps, modules)
    assert made == [list(eval(call)) for call in calls]
