"""A game with helpers, pictures and maps: every command finds the same files."""

import json
import os
import re
import zipfile

import pytest
from PIL import Image

from bytecade_sim.cartridge.helpers import spell_imports
from bytecade_tools import build, own_files
from bytecade_tools.cli import main
from bytecade_tools.games import Shelf
from bytecade_tools.installer import zipped
from bytecade_tools.maker import check
from bytecade_tools.wasm import runner
from owners import marked, write
from tiled_maps import tmx

BODY = """
def start(self, options):
    self.world = tiled.grid(f"maps/{levels.FIRST}.tmx")
def build(self, screen, theme):
    self.world.show(screen, art.sheet(screen, theme, "Tiles.PNG", 4, 4))
def tick(self, pads):
    self.score = levels.worth(self.world.get(1, 0))
"""
LEVELS = """
from rules import TIMES
FIRST = "one"
def worth(tile):
    return tile * TIMES
"""
FILES = {"games/hop.py"} | {
    f"games/_hop/{name}" for name in ("levels.py", "rules.py", "tiles.sheet", "maps_one.map")
}


def hop(folder, main_name="hop.py", times=7):
    (folder / "maps").mkdir(parents=True)
    (folder / "levels.py").write_text(LEVELS)
    (folder / "rules.py").write_text(f"TIMES = {times}")
    (folder / "maps/one.tmx").write_text(tmx([[1, 2], [2, 1]]))
    Image.new("RGB", (8, 4), "red").save(folder / "tiles.png")
    # None of these is the game's.
    Image.new("RGB", (900, 900)).save(folder / "screenshot.png")
    (folder / "test_hop.py").write_text("import pytest")
    return write(folder, BODY, main_name, "import levels\nfrom bytecade import tiled")


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("main_name", "given"), [("hop.py", "hop"), ("hop.py", "hop/hop.py"), ("main.py", "hop/")]
)
def test_every_command_takes_the_same_files(here, capsys, main_name, given):
    hop(here / "hop", main_name)
    assert set(own_files.games([here / given])) == FILES
    assert not main(f"play {given} --headless --ticks 9 --record r.toml --shot s.png".split())
    assert (255, 0, 0) in [colour for _, colour in Image.open("s.png").getcolors()]
    assert not main(f"run r.toml --game {given}".split())
    assert json.loads(capsys.readouterr().out)["score"] == 7
    assert not main(f"build --board pybadge --game {given} --out out.zip".split())
    packed = {name for name in zipfile.ZipFile("out.zip").namelist() if "/games/_" in name}
    assert packed == {f"bytecade_lib/{name}" for name in FILES - {"games/hop.py"}}


def test_check_plays_a_folder_and_names_a_helpers_file_and_line(here, capsys, monkeypatch):
    hop(here / "hop")
    assert not check.examine(here / "hop", 15).findings
    (here / "hop/levels.py").write_text(LEVELS.replace("return", "[tile]  # here\n    return"))
    examine = check.examine
    monkeypatch.setattr(check, "examine", lambda path, **more: examine(path, 15, **more))
    assert main(["check", "hop"]) == 1
    line = marked(here / "hop/levels.py")[0]
    assert f"levels.py:{line}: this makes a list" in capsys.readouterr().out


@pytest.mark.parametrize("fault", ["1 // 0", "def oops(", "import nowhere"])
def test_every_command_names_the_helper_that_is_at_fault(here, capsys, fault):
    hop(here / "hop")
    (here / "hop/rules.py").write_text(f"TIMES = 1\n{fault}")
    (here / "r.toml").write_text('game = "hop.py"')
    for command in ("play hop --headless --ticks 1", "run r.toml --game hop", "check hop"):
        assert main(command.split()) == 1
        assert re.search(r"rules\.py(:|, line )2", "".join(capsys.readouterr()))


def test_two_games_keep_their_own_helpers_and_pictures(handheld, tmp_path):
    hop(tmp_path / "hop")
    hop(tmp_path / "skip", "skip.py", 9)
    (tmp_path / "skip/maps/one.tmx").write_text(tmx([[2, 2, 2]]))
    device = handheld("pybadge", games=[tmp_path / "hop", tmp_path / "skip"])
    assert device.scene.names[3:] == ["hop.py", "skip.py"]
    for name, expected in (("hop.py", (7, 2)), ("skip.py", (9, 3)), ("hop.py", (7, 2))):
        device.arcade.start(name, False)
        device.run(3)
        assert (device.scene.game.score, device.scene.game.world.columns) == expected


def test_a_zips_game_finds_its_files_behind_the_owners_folder_on_micropython(tmp_path):
    drive = zipped.lay_out(build.drive("pybadge") | own_files.games([hop(tmp_path / "hop")]))
    drive["games/theirs.py"] = b""
    steps = [
        drive["code.txt"].decode().partition('"""')[0],
        "from bytecade_firmware.main import *",
        "arcade = Arcade(open_device()); loop = Loop(arcade.device, arcade, ticks_ms)",
        "arcade.start('hop.py', True)",
        "for _ in range(9): fakes.clock.advance(loop.frame())",
        "print(arcade.scene.game.score)",
    ]
    assert runner.run(drive, "pybadge", steps) == [7]


def test_a_large_game_is_compiled_and_an_edit_on_the_drive_still_counts(here):
    path = hop(here / "hop")
    path.write_text(path.read_text() + "# " + "long " * 2000)
    assert not main("build --board raspberry_pi_bonnet --game hop --out pi".split())
    assert not list((here / "pi/games").rglob("*.mpy"))
    assert not main("build --board pybadge --game hop --out out".split())
    games = {
        file.relative_to(here / "out").as_posix(): file.read_bytes()
        for file in (here / "out/games").rglob("*.*")
    }
    assert [place for place in games if place.endswith(".py")] == ["games/hop.py"]
    steps = [
        "from bytecade_firmware.main import *",
        "arcade = Arcade(open_device()); loop = Loop(arcade.device, arcade, ticks_ms)",
        "arcade.start('hop.py', True)",
        "for _ in range(9): fakes.clock.advance(loop.frame())",
        "game = arcade.scene.game; print(json.dumps([game.score, game.__module__[:12]]))",
    ]
    drive = build.drive("pybadge") | games
    assert runner.run(drive, "pybadge", steps) == [[7, "games._hop._"]]
    drive["games/hop.py"] = drive["games/hop.py"].replace(b"get(1, 0)", b"get(1, 1)")
    assert runner.run(drive, "pybadge", steps) == [[0, "games.hop"]]


def test_uninstalling_takes_a_games_folder_too(here):
    hop(here / "hop")
    drive = here / "CIRCUITPY"
    drive.mkdir()
    (drive / "boot_out.txt").write_text("Adafruit CircuitPython 9.2.9 on x\nBoard ID:pybadge\n")
    assert not main("flash CIRCUITPY --yes --game hop".split())
    assert {file.relative_to(drive).as_posix() for file in drive.glob("games/**/*.*")} == FILES
    assert not main("flash CIRCUITPY --yes --uninstall".split())
    assert [path.name for path in drive.iterdir()] == ["boot_out.txt"]


def test_building_again_drops_only_the_files_that_a_game_no_longer_has(here):
    hop(here / "hop")
    hop(here / "skip", "skip.py")
    assert not main("build --board pybadge --game hop --game skip --out out".split())
    (here / "hop/levels.py").write_text(LEVELS.replace("from rules import TIMES", "TIMES = 1"))
    (here / "out/games/_hop/notes.txt").write_text("mine")
    assert not main("build --board pybadge --game hop --out out".split())
    left = {path.name for path in (here / "out/games/_hop").iterdir()}
    assert left == {"levels.py", "tiles.sheet", "maps_one.map", "notes.txt"}
    assert (here / "out/games/_skip/rules.py").exists()
    assert not (here / "out/bytecade_backup").exists()


@pytest.mark.parametrize("file", ["rules.py", "tiles.png", "maps/one.tmx"])
def test_play_notices_a_change_to_any_of_its_files(handheld, tmp_path, file):
    device = handheld("pybadge", "hop.py", games=[hop(tmp_path)])
    os.utime(tmp_path / "screenshot.png", (1, 1))
    assert not device.importer.sources_changed()
    os.utime(tmp_path / file, (1, 1))
    assert device.importer.sources_changed()


@pytest.mark.parametrize(
    "top",
    [
        "import math, bag as it",
        "from bag import *; import bag as it  # all",
        "from . import bag as it",
        "from .bag import (\n    COINS,\n)\nimport bag as it",
        "from things import (\n    box as it,\n)",
        "import things.box\nit = things.box",
        "from games import _bag as it",
        "from games._mine import bag as it",
    ],
)
def test_a_helper_may_be_imported_in_any_usual_way(handheld, tmp_path, top):
    (tmp_path / "things").mkdir()
    for name in ("bag.py", "_bag.py", "things/lid.py"):
        (tmp_path / name).write_text("COINS = 5")
    (tmp_path / "things/box.py").write_text("from .lid import COINS")
    (tmp_path / "math.py").write_text("this is not the board's")
    path = write(tmp_path, "COINS = it.COINS", top=top)
    assert handheld("pybadge", "mine.py", games=[path]).scene.game.COINS == 5
    assert Shelf([path]).kind("mine.py").COINS == 5


def test_what_imports_no_helper_is_left_as_it_is():
    source = 'import  math ,sys\n"""\nimport\nfrom here on, import less;\n"""\nfrom a import b\r\n'
    assert spell_imports(source, "", lambda name: "") == source


@pytest.mark.parametrize(
    ("name", "taken"),
    [
        ('"a1.png"', "a1"),
        ('f"a{n}.png"', "a1 a2"),
        ('"a%d.png" % n', "a1 a2"),
        ('"a{}.png".format(n)', "a1 a2"),
        ('"a" + str(n) + ".png"', "a1 a2"),
        ('NAMES[n] + ".png"', "a1 a2 b"),
        ('"draw it as a .png"', ""),
    ],
)
def test_a_name_that_is_worked_out_brings_every_file_that_it_could_be(tmp_path, name, taken):
    for stem in ("a1", "a2", "b", "._a1"):
        Image.new("RGB", (1, 1)).save(tmp_path / f"{stem}.png")
    files = own_files.games([write(tmp_path, f"def picture(self, n):\n    return {name}")])
    assert list(files)[1:] == [f"games/_mine/{stem}.sheet" for stem in taken.split()]


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (lambda folder: (folder / "tiles.png").unlink(), "there is no hop/Tiles.PNG"),
        (
            lambda folder: (folder / "tiles.png").write_text("text"),
            "tiles.png: it is not a picture",
        ),
        (lambda folder: (folder / "maps/one.tmx").write_text(""), "one.tmx: it is empty"),
        (lambda folder: (folder / "hop.py").unlink(), "hop has no game in it"),
    ],
)
def test_every_command_says_what_is_missing_or_broken(here, capsys, spoil, says):
    hop(here / "hop")
    spoil(here / "hop")
    for command in (
        "play hop --headless --ticks 1",
        "check hop",
        "build --board pybadge --out out --game hop",
        "flash nowhere --game hop",
        "web --out out --game hop",
    ):
        assert main(command.split()) == 1
        assert says in capsys.readouterr().err.replace("\\", "/"), command
    assert not (here / "out").exists()
