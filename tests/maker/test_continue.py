"""Continue gives exactly the owner's game that was saved, or saving says what it cannot keep."""

import gc
import shutil
import weakref
from pathlib import Path

import pytest

from bytecade.shell import guests
from bytecade.shell.setup import Setup, make_game
from bytecade.storage import snapshot
from bytecade.storage.saves import Saves
from bytecade_tools import build
from bytecade_tools.games import Shelf
from bytecade_tools.maker import check
from bytecade_tools.wasm import runner
from owners import EXAMPLES, marked, write
from support import DESKTOP, DRIVER, Handheld

SHAPES = Path(__file__).with_name("shapes.py").read_text("utf-8")
RELEASED = Path(__file__).parents[1] / "data/released/owners"


def shaped(seed):
    return SHAPES.replace("SEED = 0", f"SEED = {seed}")


def fresh(source, seed):
    contents = {"__name__": "games.shapes"}
    exec(source, contents)
    return make_game(Setup("shapes.py", guests.game_in(contents, "shapes.py"), {}, seed), DESKTOP)


def states(text):
    return [line for line in text.splitlines() if line.startswith("STATE")]


def test_any_shape_of_state_comes_back(capsys):
    for seed in range(300):
        game, again = fresh(shaped(seed), seed), fresh(shaped(seed), seed + seed % 2)
        game.advance([0])
        snapshot.thaw(again, [], snapshot.freeze(game, []))
        again.say()
    said = states(capsys.readouterr().out)
    assert said[::2] == said[1::2] and len(set(said)) == 300
    for kind in ("deque", "Point", "Room", "Boss", "OrderedDict", "array", "method", "range"):
        assert sum(kind in state for state in said) > 40, kind


def test_any_shape_of_state_comes_back_on_micropython():
    games = {f"games/shape{seed}.py": shaped(seed).encode() for seed in range(40)}
    steps = ["from driver import *; import microcontroller"]
    for seed in range(40):
        steps += [
            f"microcontroller.nvm[:] = bytes(len(microcontroller.nvm)); rig = Rig({seed})",
            f"rig.start('shape{seed}.py', False, {{}}, {{}}); rig.frames(3)",
            "rig.press('menu down down a'); rig = Rig(99); rig.frames(1); rig.press('down a')",
        ]
    drive = build.drive("pybadge") | games
    said = states(runner.run_for_text(drive, "pybadge", steps, DRIVER))
    assert said[::2] == said[1::2] and len(set(said)) == 40


def test_a_damaged_state_is_restored_or_refused(capsys):
    game = fresh(shaped(3), 3)
    game.advance([0])
    state = snapshot.freeze(game, [])
    code = compile(shaped(3), "shapes", "exec")
    for end in range(0, len(state), 7):
        with pytest.raises(ValueError, match="does not fit"):
            snapshot.thaw(fresh(code, 3), [], state[:end])
    refused = 0
    for at in range(0, len(state), 2):
        try:
            snapshot.thaw(fresh(code, 3), [], state[:at] + bytes([at % 44]) + state[at + 1 :])
        except ValueError:
            refused += 1
    assert refused > len(state) // 8


def saved_and_continued(handheld, tmp_path, games, edit=lambda: None, mode=""):
    given = {"games": games, "save": tmp_path / "save"}
    device = handheld("pybadge", **given)
    device.press("left")
    device.play_card(mode) if mode else device.press("a")
    device.run(10)
    device.press("menu")
    device.pick("SAVE AND QUIT")
    edit()
    device = handheld("pybadge", seed=7, **given)
    device.press("down a")
    return device


def test_constants_keep_their_identity_and_an_edit_to_one_takes_effect(handheld, tmp_path):
    top = """
    class Weapon:
        def __init__(self, power):
            self.power = power
    STICK, SWORD = Weapon(1), Weapon(9)
    UP, FIGHTING, SPEED = (0, -1), "in a fight", 2
    """
    body = """
    def start(self, options):
        self.weapon, self.way, self.doing, self.step = STICK, None, None, self.walk
    def walk(self):
        self.weapon, self.way, self.doing, self.step = SWORD, UP, FIGHTING, self.fight
    def fight(self):
        self.seen = self.weapon is SWORD, self.way is UP, self.doing is FIGHTING, STICK.power, SPEED
    def tick(self, pads):
        self.step()
    """
    path = write(tmp_path, body, top=top)

    def edit():
        write(tmp_path, body, top=top.replace('", 2', '", 3\n    ADDED = [Weapon(4)]'))

    device = saved_and_continued(handheld, tmp_path, [path], edit)
    assert device.scene.game.seen == (True, True, True, 1, 3)


@pytest.mark.parametrize(
    "edit", ["Grid(6, 6)", "Grid(2, 8)", "Grid(4, 4); self.more = 1", "Sprite()"]
)
def test_an_edit_to_what_start_makes_is_refused_and_the_save_stays(handheld, tmp_path, edit):
    body = "def start(self, options):\n    self.room = "
    path = write(tmp_path, body + "Grid(4, 4)")
    device = saved_and_continued(handheld, tmp_path, [path], lambda: write(tmp_path, body + edit))
    assert "does not fit" in device.scene.text and Saves(device.hardware.nvm, {}).get("suspended")


def test_a_start_that_is_never_the_same_twice_is_no_edit(handheld, tmp_path):
    body = """
    def start(self, options):
        self.room = Grid(random.randint(1, 9999), 1)
        self.width = self.room.columns
    """
    path = write(tmp_path, body, top="import random")
    game = saved_and_continued(handheld, tmp_path, [path]).scene.game
    assert game.ticks > 10 and game.width == game.room.columns == len(game.room.cells)


def test_a_helpers_globals_and_a_computers_plan_come_back(handheld, tmp_path):
    (tmp_path / "_bag.py").write_text("coins = 0")
    top = """
    from bytecade.game import Pilot
    from games import _bag
    class Bot(Pilot):
        turns = 0
        def read(self, held):
            self.turns += 1
            return self.turns
    """
    body = """
    def start(self, options):
        self.seats = 2
    def make_bot(self, seat):
        return Bot()
    def tick(self, pads):
        _bag.coins += 1
        self.seen = _bag.coins, pads[1]
    """
    games = [write(tmp_path, body, top=top), tmp_path / "_bag.py"]
    game = saved_and_continued(handheld, tmp_path, games).scene.game
    assert game.ticks > 10 and game.seen == (game.ticks, game.ticks)


@pytest.mark.parametrize(
    "choice",
    [
        'SAVE = "ball far"',
        'def saved_parts(self, pilots):\n        return [(self, "ticks ball far")]',
    ],
)
def test_what_is_not_named_is_as_start_makes_it_and_still_shares(handheld, tmp_path, choice):
    body = f"""
    {choice}
    def start(self, options):
        self.ball = Sprite()
        self.all = [self.ball]
        self.far = False
        self.steps = (n for n in range(999))
    def tick(self, pads):
        self.ball.x += 1
        self.far += 0.5
        self.last = next(self.steps)
    """
    game = saved_and_continued(handheld, tmp_path, [write(tmp_path, body)]).scene.game
    assert game.all[0].x == game.ticks == 2 * game.far > 10 and game.last < 5


@pytest.mark.parametrize(
    ("name", "allowed", "value"),
    [
        ("level", '("easy", "very hard")', "very hard"),
        ("my level", '("a", " très = 100%41 ")', " très = 100%41 "),
        ("game", '("a", "A")', "A"),
        ("score", "range(-5, 5)", -3),
        ("size", "((1, 2), (3, 4))", (3, 4)),
        ("foes", 'Subset(("big bat", "rat", "ox"))', "big bat,ox"),
    ],
)
def test_any_option_comes_back(handheld, tmp_path, name, allowed, value):
    default = '"rat"' if name == "foes" else f"{allowed}[0]"
    body = f"""
    OPTIONS = (Option({name!r}, "IT", {allowed}, {default}),)
    MODES = (Mode("HARD", "Hard.", **{{{name!r}: {value!r}}}),)
    """
    path = write(tmp_path, body, top="from bytecade.options import Subset")
    game = saved_and_continued(handheld, tmp_path, [path], mode="HARD").scene.game
    assert game.options[name] == value and game.ticks > 10


UNKEPT = {
    "self.it, which holds a generator": "self.it = (n for n in range(9))  # here",
    "self.it, which holds a function made": "self.it = lambda: self.score  # here",
    "self.it[0].x, which holds a": "self.it = [Sprite(iter(self.all))]  # here",
    "self.it, a method of something": "self.it = Grid(2, 2).set  # here",
    "self.it, which holds a Pool": "self.it = Pool()  # here",
    "later, which holds a generator": "global later; later = (n for n in ())  # here",
    "self.options, which the game": "self.options['volume'] = self.ticks - 9  # here",
}


@pytest.mark.parametrize("says", UNKEPT)
def test_what_cannot_be_kept_is_said_at_once_and_by_check_beforehand(handheld, tmp_path, says):
    body = "def start(self, options):\n    self.it, self.all = None, []\n"
    body += f"def tick(self, pads):\n    {UNKEPT[says]}"
    path = write(tmp_path, body, top="class Pool(list):\n    pass")
    device = handheld("pybadge", "mine.py", games=[path])
    device.run(5)
    assert says in device.arcade.switch_off()
    device.press("menu")
    device.pick("SAVE AND QUIT")
    assert device.showing == "NOT SAVED" and says in device.scene.text
    device.press("a b")
    assert device.showing == "Session" and not Saves(device.hardware.nvm, {}).names("suspended")
    found = [each for each in check.examine(path, 3).findings if "cannot keep" in each.what]
    assert [(each.line, says in each.what) for each in found] == [(*marked(path), True)]


def test_check_names_a_state_too_large_for_the_saves(tmp_path):
    path = write(tmp_path, "def start(self, options):\n    self.map = bytearray(b'xy' * 2500)")
    (fault,) = check.examine(path, 3).findings
    assert "outgrows" in fault.what


@pytest.mark.parametrize(("row", "score"), [(0, 800), (1, 230), (2, 780)])
def test_owners_games_that_the_release_suspended_go_on_as_they_did(tmp_path, row, score):
    games = [*EXAMPLES, RELEASED / "hoard.py"]
    shutil.copy(RELEASED / "suspended.sav", tmp_path / "save")
    with Handheld("pybadge", games=games, save=tmp_path / "save") as device:
        began = []
        device.arcade.on_game = lambda session: began.append(session.game)
        device.pick("CONTINUE (3)")
        device.press("down " * row)
        device.hardware.set_button(device.button("a"), True)
        while not began:
            assert device.showing == "CONTINUE" and not getattr(device.scene, "text", "")
            device.run(1)
    (game,) = began
    for _ in range(600):
        game.advance([game.autoplay()])
    assert (game.ticks, game.score) == (800, score)
    if not row:
        assert game.options["level"] == "very hard" and game.chosen is game.free[1]
        assert game.plain == [True, 2**80, 0.5, "é", b"x", b"\1\0", (1, [2]), {3}, {"a": 4}]
        assert (game.weapon.power, game.grid.get(2, 1), game.chosen.x) == (9, 9, 5)
        assert type(game).start.__globals__["STICK"].power == 1 and list(game.numbers) == [0, -300]


def test_a_continued_game_is_recorded_with_its_globals(handheld, tmp_path):
    from bytecade_tools import scenario
    from bytecade_tools.recording import Recording

    body = """
    def start(self, options):
        self.room = Grid(2, 2)
    def tick(self, pads):
        SEEN.append(1)
        self.room = Grid(len(SEEN), 1)
        self.score = self.room.columns
    """
    path = write(tmp_path, body, top="SEEN = []")
    device = saved_and_continued(handheld, tmp_path, [path])
    recording = Recording(device.scene, Shelf([path]))
    device.run(5)
    (tmp_path / "game.toml").write_text(recording.text())
    state = scenario.play_file(tmp_path / "game.toml", DESKTOP, Shelf([path]))[1]
    assert state["score"] == state["tick"] == device.scene.game.ticks > 15


@pytest.mark.parametrize("holder", ["None", "self.level.append"])
def test_a_first_level_is_let_go_unless_something_may_still_hold_it(handheld, tmp_path, holder):
    body = f"""
    def start(self, options):
        self.level, self.lasting = [Grid(9, 9)], Sprite()
        self.holder = {holder}
    def go_on(self):
        self.level = [Grid(5, 5)]
    def tick(self, pads):
        if self.pressed:
            self.between(self.go_on)
    """
    device = handheld("pybadge", "mine.py", games=[write(tmp_path, body)])
    first = weakref.ref(device.scene.game.level[0])
    device.press("a")
    gc.collect()
    assert device.scene.game.level[0].columns == 5 and (first() is None) == (holder == "None")
