"""The camera, the pace of pictures and saves, in a game that is being played."""

from itertools import pairwise

import pytest

from bytecade.storage.packing import Reader, put_runs
from bytecade_tools import build
from bytecade_tools.wasm import runner
from owners import write
from support import DRIVER

TOP = """
from bytecade.body import *
from bytecade.particles import Particles
from bytecade.pool import Pool
from bytecade.text import Label, Pen
EDGES = (OUTSIDE,)
TILES = ("........ " * 8, "o*o*o*o* " * 8)
"""
EVERYTHING = """
def start(self, options):
    self.world = Grid.of(["#" + "." * 38 + "#"] * 9 + ["#.." * 13 + "#"] * 20, ".#")
    self.hero = Body(20, 9, 6, 6)
    self.shots = Pool([Body() for _ in range(4)])
    self.dust = Particles(6, 3)
def build(self, screen, theme):
    tiles = art.tiles(screen, theme, *TILES)
    self.world.show(screen, tiles, window=(120, 104))
    for each in (self.hero, self.shots, self.dust):
        each.show(self.world, art.tiles(screen, theme, "o.! **. .-o", "!!. ... o.o"))
    self.beside = art.figure(screen, theme, "X", 3)
    self.over_it = Label(Pen(screen, screen.scale, 0, 0xFFFFFF, True), 70, 50, 3)
def tick(self, pads):
    self.hero.move(self.world, 70, 33 if self.ticks % 90 < 40 else 0, EDGES)
    self.hero.animate((0, 1), 7)
    self.hero.flip_x = self.ticks % 20 < 9
    self.hero.flip_y = self.ticks % 30 < 9
    self.score += self.hero.find(self.world, (1,)) > 0
    if self.ticks % 25 == 0:
        self.shots.spawn(self.hero.x + 30, self.hero.y, 1)
        self.dust.burst(self.hero.x, self.hero.y, 4)
        self.world.set(self.ticks // 25, 3, 1)
    if self.ticks == 10:
        self.world.shake(9)
    shot = self.shots.touching(self.hero)
    if shot:
        shot.picture = HIDDEN
    self.dust.tick()
    self.world.follow(self.hero, 5, 5)
def draw(self):
    self.beside.number(self.world.camera_x)
    self.over_it.number(self.ticks // 9)
"""
CROWD = """
def start(self, options):
    self.world = Grid.of(["#." * 20, ".#" * 20] * 20, ".#")
    self.crowd = [Sprite(n % 8 * 15, n // 8 * 13) for n in range(64)]
    self.moving = self.speed = 0
def build(self, screen, theme):
    self.world.show(screen, art.tiles(screen, theme, *TILES), window=(120, 104))
    tiles = art.tiles(screen, theme, "!!!!!!!! " * 8)
    for sprite in self.crowd:
        sprite.show(self.world, tiles)
def tick(self, pads):
    for n in range(self.moving):
        self.crowd[n].x = n % 8 * 15 + self.ticks % 7
    self.world.camera_y += self.speed
"""


def playing(handheld, folder, body, board="pybadge", **options):
    return handheld(board, "mine.py", games=[write(folder, body, top=TOP)], **options)


def gaps(device, frames=60):
    """The ticks from each picture to the next, once the pace has settled."""
    device.run(30)
    drawn = []
    for _ in range(frames):
        device.run(1)
        drawn += [device.scene.game.ticks] if device.panel.boxes else []
    return {later - earlier for earlier, later in pairwise(drawn)}


def test_a_heavy_picture_is_drawn_evenly_and_a_light_one_on_every_tick(handheld, tmp_path):
    device = playing(handheld, tmp_path, CROWD)
    game = device.scene.game
    for game.moving, period in ((12, 1), (32, 2), (12, 1)):
        device.run(30)
        assert gaps(device) == {period} == {device.arcade.screen.pace.period}
    assert game.ticks == 360


def test_a_computer_draws_every_tick(handheld, tmp_path):
    device = playing(handheld, tmp_path, CROWD, "desktop")
    device.scene.game.moving = 64
    assert gaps(device, 5) == {1}


def test_slow_rules_slow_the_picture_to_an_even_pace_too(handheld, tmp_path):
    device = playing(handheld, tmp_path, CROWD)
    game, screen = device.scene.game, device.arcade.screen
    game.moving = 8
    assert gaps(device) == {1}
    draw = game.world.layer.draw

    def with_slow_rules():
        draw()
        device.hardware.ms += 19

    game.world.layer.draw = with_slow_rules
    assert gaps(device) == {2} == {screen.pace.period}


def test_the_panel_spares_the_bus_most_of_a_scroll(handheld, tmp_path):
    body = CROWD.replace("range(64)", "range(0)")
    device = playing(handheld, tmp_path, body, "pimoroni_picosystem")
    device.scene.game.speed = 1
    assert gaps(device) == {1} and device.panel.bytes_sent < 1500


def test_open_sky_is_not_sent_again(handheld, tmp_path):
    body = CROWD.replace("range(64)", "range(0)").replace("camera_y", "camera_x")
    body = body.replace('["#." * 20, ".#" * 20] * 20', '["." * 40] * 11 + ["#" * 40] * 2')
    device = playing(handheld, tmp_path, body)
    device.scene.game.speed = 1
    assert gaps(device) == {1} and device.panel.bytes_sent < 2 * 120 * 20


def test_the_camera_stays_inside_and_follows_with_slack(handheld, tmp_path):
    game = playing(handheld, tmp_path, CROWD).scene.game
    world, sprite = game.world, game.crowd[0]
    world.camera_x, world.camera_y = 9999, -5
    assert (world.camera_x, world.camera_y) == (200, 0)
    world.camera_x -= 1
    assert world.camera_x == 199
    sprite.x, sprite.y = 156, 148
    world.follow(sprite)
    assert (world.camera_x, world.camera_y) == (100, 100)
    sprite.x, sprite.y = 170, 140
    world.follow(sprite, 10, 10)
    assert (world.camera_x, world.camera_y) == (104, 100)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("(120, 104)", "120", "must be (width, height)"),
        ("(120, 104)", "(120, -1)", "must be (width, height)"),
        ("(120, 104)", "(200, 104)", "off the screen"),
        ("(120, 104)", "(120, 104), painter=print", "a window or a painter"),
        ("    self.hero = ", "    self.world.cell_size = 16\n    self.hero = ", "cell_size"),
        (
            "    self.beside = ",
            "    Grid(2, 2).show(screen, tiles)\n    self.beside = ",
            "lies over",
        ),
    ],
)
def test_a_mistake_in_a_world_is_explained(handheld, tmp_path, old, new, words):
    device = playing(handheld, tmp_path, EVERYTHING.replace(old, new))
    device.run(2)
    assert device.showing != "Session" and words in " ".join(device.hardware.console)


def test_save_and_quit_keeps_a_whole_world(handheld, tmp_path):
    unbroken = playing(handheld, tmp_path, EVERYTHING, "desktop")
    device = playing(handheld, tmp_path, EVERYTHING, "desktop", save=tmp_path / "save")
    device.run(103)
    device.press("menu")
    device.pick("SAVE AND QUIT")
    device.close()
    device = handheld("desktop", games=[tmp_path / "mine.py"], save=tmp_path / "save")
    device.pick("CONTINUE MINE")
    unbroken.run(device.scene.game.ticks - unbroken.scene.game.ticks)
    assert device.scene.game.world.camera_x > 50
    for _ in range(40):
        assert device.panel.image() == unbroken.panel.image()
        device.run(1)
        unbroken.run(1)


@pytest.mark.parametrize("board", ["pybadge", "pimoroni_picosystem", "seeeduino_wio_terminal"])
def test_a_world_allocates_nothing_on_micropython_and_can_be_continued(tmp_path, board):
    path = write(tmp_path, EVERYTHING, top=TOP)
    steps = """
from driver import *
rig = Rig()
rig.start("mine.py", False, {}, {})
allocated = empty = 0
empty = used()
rig.frames(130)
allocated = used() - empty
def state():
    game = rig.arcade.scene.game
    dust = list(game.dust.numbers), game.dust.sprites[0].y
    return [game.ticks, game.world.camera_x, game.hero.fine_x, dust]
before = state()
rig.arcade.switch_off()
rig.arcade.go(rig.arcade.scenes.resume, "suspended")
rig.frames(1)
print(json.dumps([allocated, before, state()]))
"""
    drive = build.drive(board) | {"games/mine.py": path.read_bytes()}
    ((allocated, before, after),) = runner.run(drive, board, [steps], DRIVER)
    assert allocated == 0
    assert before == after and before[0] >= 130 and before[1] > 50


def test_a_picture_that_does_not_fit_doubled_is_shown_small(handheld, tmp_path):
    greed = "    if screen.scale > 1:\n        raise MemoryError\n    self.beside ="
    body = EVERYTHING.replace("    self.beside =", greed)
    device = playing(handheld, tmp_path, body, "pimoroni_picosystem")
    for _ in range(2):
        device.run(60)
        world = device.scene.game.world
        assert (world.x, world.tiles.width) == (60, 8)
        device.assert_picture_is_a_full_repaint()
        device.press("menu")
        assert device.scene.paint.unit == 2
        device.press("b")


@pytest.mark.parametrize("board", ["pybadge", "pimoroni_picosystem"])
def test_one_that_still_does_not_fit_does_without_short_cuts(handheld, tmp_path, board):
    pictures = []
    for lack in ("screen.scale > 1", "not screen.is_cramped"):
        greed = f"    if {lack}:\n        raise MemoryError\n    self.beside ="
        device = playing(handheld, tmp_path, EVERYTHING.replace("    self.beside =", greed), board)
        device.run(60)
        device.assert_picture_is_a_full_repaint()
        pictures.append(device.panel.image())
    assert device.arcade.screen.is_cramped and pictures[0] == pictures[1]


@pytest.mark.parametrize("cells", [[7] * 300 + [0, 20, 20] + [1] * 600, [1, 2, 3, 0] * 200])
def test_a_large_map_is_saved_in_few_bytes(cells):
    packed, again = bytearray(), bytearray(b"\xff" * len(cells))
    put_runs(packed, bytes(cells))
    Reader(bytes(packed)).fill(again)
    assert list(again) == cells and len(packed) < len(cells) // 3
