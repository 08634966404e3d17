"""The kit, as a game's owner meets it."""

import json
from random import Random

import pytest
from PIL import Image, ImageChops

from bytecade.sprite import HIDDEN, Sprite
from bytecade_tools import build
from bytecade_tools.cli import main
from bytecade_tools.wasm import runner
from owners import EXAMPLES, write
from support import SIZES

COLOURS = {"r": 0xFF0000, "g": 0x00FF00, "b": 0x0000FF, "y": 0xFFFF00, "w": 0xFFFFFF}
TILES = ("bbbbbb bwbbbb bbbbbb bbbbbg", "gggggg gggggg ggwggg gggggg")
SHEETS = (
    ("r.r .r. rrw", "yyy y.y yy."),
    ("wwwwwwwwwwwww w...........r wrrrrrrrrrrry " * 3, "y............ " * 9),
    ("y", "w"),
)
STAGE = f"""
def start(self, options):
    self.grid = Grid(7, 6)
    self.sprites = [Sprite() for _ in range(6)]
def build(self, screen, theme):
    self.grid.show(screen, art.tiles(screen, theme, *{TILES}, colours={COLOURS}), x=9, y=5)
    sheets = [art.tiles(screen, theme, *sheet, colours={COLOURS}) for sheet in {SHEETS}]
    for number, sprite in enumerate(self.sprites):
        sprite.show(self.grid, sheets[number % 3])
"""


def composed(game):
    """By Pillow, a pixel at a time."""
    picture = Image.new("RGB", (42, 24))
    layers = [(at % 7 * 6, at // 7 * 4, TILES[tile]) for at, tile in enumerate(game.grid.cells)]
    for number, sprite in enumerate(game.sprites):
        if sprite.picture != HIDDEN:
            layers.append((sprite.x, sprite.y, SHEETS[number % 3][sprite.picture]))
    for left, top, rows in layers:
        for y, row in enumerate(rows.split(), top):
            for x, mark in enumerate(row, left):
                if mark != "." and 0 <= x < 42 and 0 <= y < 24:
                    picture.putpixel((x, y), tuple(COLOURS[mark].to_bytes(3)))
    return picture


@pytest.mark.parametrize(
    ("board", "scale"), [("pybadge", 1), ("meowbit_v121", 1), ("pimoroni_picosystem", 2)]
)
def test_sprites_match_a_picture_composed_without_them(handheld, tmp_path, board, scale):
    device = handheld(board, "mine.py", games=[write(tmp_path, STAGE)])
    game = device.scene.game
    random = Random(1)
    box = (9, 5, 9 + 42 * scale, 5 + 24 * scale)
    first = device.panel.image()
    for _ in range(120):
        for sprite in random.sample(game.sprites, 2):
            sprite.x, sprite.y = random.randint(-15, 44), random.randint(-10, 26)
            sprite.picture = random.choice((0, 0, 1, HIDDEN))
        random.choice(game.sprites).x += 1
        game.grid.set(random.randrange(7), random.randrange(6), random.randrange(2))
        device.run(3)
        while device.scene.undrawn:
            device.run(1)
        wanted = first.copy()
        wanted.paste(composed(game).resize((42 * scale, 24 * scale), Image.NEAREST), box)
        # Five bits of colour do not reach all the way to 255.
        difference = ImageChops.difference(wanted, device.panel.image())
        assert max(most for _, most in difference.getextrema()) < 8


def test_a_crowd_of_moving_sprites_starves_none_of_them_nor_a_label(handheld, tmp_path):
    body = """
    def start(self, options):
        self.crowd = [Sprite(1 + n % 6 * 20, 1 + n // 6 * 20) for n in range(30)]
    def build(self, screen, theme):
        self.field = art.backdrop(screen, 0)
        tiles = art.tiles(screen, theme, "oooooooo " * 8, "******** " * 8)
        for sprite in self.crowd:
            sprite.show(self.field, tiles)
        self.label = art.figure(screen, theme, "", 3)
    def tick(self, pads):
        for sprite in self.crowd:
            sprite.x += 1 if self.ticks % 6 < 3 else -1
            sprite.picture = self.score
        self.label.number(self.score)
    """
    device = handheld("pybadge", "mine.py", games=[write(tmp_path, body)])
    game = device.scene.game
    device.run(20)
    before = device.panel.image()
    game.score = 1
    device.run(20)
    changes = ImageChops.difference(before, device.panel.image())
    middles = [(game.field.x + sprite.x + 4, game.field.y + sprite.y + 4) for sprite in game.crowd]
    assert all(any(changes.getpixel(middle)) for middle in middles)
    assert changes.crop((0, 0, 160, game.field.y)).getbbox()


def test_sprites_touch_only_where_they_overlap_and_are_shown():
    bat = Sprite(10, 10, 6, 2)
    touching = {(x, y) for x in range(30) for y in range(30) if Sprite(x, y, 3, 4).touches(bat)}
    assert touching == {(x, y) for x in range(8, 16) for y in range(7, 12)}
    hidden = Sprite(10, 10, picture=HIDDEN)
    assert not hidden.touches(bat) and not bat.touches(hidden)


def test_a_label_shows_only_its_latest_words(handheld, tmp_path):
    body = "def build(self, screen, theme):\n    self.label = art.figure(screen, theme, 'N', 5)"
    device = handheld("pybadge", "mine.py", games=[write(tmp_path, body)])
    label = device.scene.game.label

    def picture(method, *given):
        getattr(label, method)(*given)
        device.run(2)
        return bytes(device.panel.pixels)

    seen = set()
    for call, words in [
        (("number", 12345), "12345"),
        (("number", 7), "7"),
        (("number", -40), "-40"),
        (("number", 1234567), "1234K"),
        (("clock", 65), "1:05"),
        (("text", "LV ", 12), "LV 12"),
        (("text", "TOO LONG"), "TOO L"),
    ]:
        seen.add(shown := picture(*call))
        picture("text", "")
        assert shown == picture("text", words), words
    assert len(seen) == 7


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
@pytest.mark.parametrize("board", SIZES)
def test_an_example_plays_itself_and_its_picture_stays_true(handheld, path, board):
    device = handheld(board, path.name, demo=True, games=[path])
    device.run(400)
    assert device.scene.game.score > 0 and len(path.read_text().splitlines()) < 150
    device.assert_picture_is_a_full_repaint()


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_rewards_skill_and_ends_without_it(handheld, path):
    played = handheld("pybadge", path.name, games=[path]).scene.game
    skilled, idle = (type(played)(played.options, 1, played.specs) for _ in "12")
    for _ in range(2 * 60 * 60):
        skilled.advance([skilled.autoplay()])
        idle.advance([0 if idle.over else idle.ticks % 2 * 16])
        if idle.over:
            break
    assert idle.over and not skilled.over and skilled.score > idle.score


COUNTER = """
OPTIONS = (Option("step", "STEP", range(1, 9), 1, help="Points a press."),)
MODES = (Mode("SLOW", "One at a time.", step=1), Mode("FAST", "Five at a time.", step=5))
def tick(self, pads):
    self.score += self.options["step"] * bool(self.pressed & RIGHT)
    self.over = bool(self.pressed & DOWN)
"""


def test_modes_pause_suspend_and_scores_come_free(handheld, tmp_path):
    given = {"games": [write(tmp_path, COUNTER)], "save": tmp_path / "save"}
    device = handheld("pybadge", **given)
    device.press("left")
    device.play_card("FAST")
    device.press("right right")
    device.pause()
    device.pick("SAVE AND QUIT")
    device.close()
    device = handheld("pybadge", **given)
    device.pick("CONTINUE MINE")
    device.press("right down")
    assert device.scene.game.score == 15
    device.until("Initials")
    device.run(60)
    device.press("a a a")
    saves = device.arcade.saves()
    assert saves.names("scores mine.py") == ["scores mine.py 5"]


def test_a_game_of_only_a_tick_has_a_demo_that_can_be_recorded(tmp_path, capsys):
    path = write(
        tmp_path, "def tick(self, pads):\n    self.score += self.held * self.chance.below(9)"
    )
    record = tmp_path / "game.toml"
    assert main(f"play {path} --demo --headless --ticks 200 --record {record}".split()) == 0
    assert main(f"run {record}".split()) == 1 and "--game" in capsys.readouterr().err
    assert main(f"run {record} --game {path}".split()) == 0
    assert json.loads(capsys.readouterr().out)["score"] > 0


def test_a_recording_by_hand_replays_to_the_same_end(tmp_path, capsys):
    from bytecade_tools import play
    from bytecade_tools.games import Shelf

    path = EXAMPLES[0]
    visit = play.Play(
        play.Request("pybadge", path.name, headless=True, seed=3, shelf=Shelf([path]))
    )
    random = Random(2)
    with visit.boot() as machine:
        buttons = [b for b in machine.hardware.model.buttons if b.place in ("left", "right", "a")]
        for _ in range(600):
            machine.frame()
            machine.hardware.set_button(random.choice(buttons), random.random() < 0.5)
        game = machine.arcade.session.game
    (tmp_path / "game.toml").write_text(visit.scenario_text())
    assert main(f"run {tmp_path / 'game.toml'} --game {path}".split()) == 0
    state = json.loads(capsys.readouterr().out)
    assert (state["tick"], state["score"]) == (game.ticks, game.score) and game.score


PLAIN = [None, True, False, -(2**40), 0.1, "é", b"\0x", bytearray(b"\1\0"), (1, [2]), {3}, {"a": 4}]


def test_the_built_engine_takes_keywords_and_suspends_on_micropython(tmp_path):
    body = f"""
    OPTIONS = (Option(name="n", label="N", allowed=range(3), default=2, help="N."),)
    def start(self, options):
        self.grid = Grid(columns=3, rows=options["n"], upward=False)
        self.ball = Sprite(x=1, y=2, width=3, height=4, picture=0)
        self.all = [self.ball]
        self.numbers = array("h")
        self.plain = None
    def build(self, screen, theme):
        tiles = art.tiles(screen, theme, "ab ba", "aa bb", colours={{"a": 1, "b": 2}})
        self.grid.show(screen=screen, tiles=tiles, x=0, y=20)
        self.ball.show(grid=self.grid, tiles=tiles)
        self.label = art.figure(screen=screen, theme=theme, caption="A", digits=2, right=True)
    def tick(self, pads):
        self.grid.set(x=1, y=1, tile=1)
        self.label.text(text="A", number=1)
        self.play(effect=sound.notes(ticks_a_step=2, steps="c4"))
        self.plain = {PLAIN}
        self.numbers.append(-7)
        self.all.append(Sprite(x=9))
    """
    path = write(tmp_path, body, top="from array import array")
    steps = """
from bytecade_firmware.main import *
arcade = Arcade(open_device())
arcade.waits_for_people = False
arcade.start("mine.py")
loop = Loop(arcade.device, arcade, ticks_ms)
for _ in range(2):
    fakes.clock.advance(loop.frame())
game = arcade.scene.game
arcade.switch_off()
arcade.go(arcade.scenes.resume, "suspended")
loop.frame()
again = arcade.scene.game
same = again is not game and again.plain == game.plain and again.all[0] is again.ball
print(json.dumps([same, list(again.grid.cells), list(again.numbers), again.all[1].x]))
"""
    drive = build.drive("pybadge") | {"games/mine.py": path.read_bytes()}
    assert runner.run(drive, "pybadge", [steps]) == [[True, [0, 0, 0, 0, 1, 0], [-7], 9]]
