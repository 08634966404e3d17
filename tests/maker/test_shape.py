"""Progress, changes of level, title screens, endings and games for two."""

import tomllib

import pytest

from bytecade import sound
from bytecade.buttons import RIGHT, A, B
from bytecade_tools import scenario
from bytecade_tools.games import Shelf
from bytecade_tools.recording import Recording
from owners import write
from support import DESKTOP, Pair, TextWatcher

LEVELS = """
KEEP = {"unlocked": 1, "best time": 0.5}
def start(self, options):
    self.builds = 0
    self.level = self.kept["unlocked"]
    self.load()
def load(self):
    self.world = Grid(self.level, 2)
def next_level(self):
    self.level += 1
    self.kept["unlocked"] = max(self.level, self.kept["unlocked"])
    self.load()
def build(self, screen, theme):
    self.builds += 1
    self.world.show(screen, art.tiles(screen, theme, ["oooooooo"] * 8))
def tick(self, pads):
    self.score = self.level
    if self.pressed & A:
        self.play(sound.LEVEL)
        self.between(self.next_level)
    if self.pressed & UP:
        self.kept["best time"] += 1
    if self.pressed & DOWN:
        self.win()
    if self.pressed & LEFT:
        self.kept["best time"] = "soon"
"""
DUEL = """
TWO_PLAYERS = True
KEEP = {"duels": 0}
OPTIONS = (Option("goal", "GOAL", range(1, 9), 3),)
def start(self, options):
    self.taps = [0, 0]
    self.rounds = self.kept["duels"]
def next_round(self):
    self.rounds += 1
    self.kept["duels"] += 1
def tick(self, pads):
    for seat in range(2):
        if self.presses[seat] & A:
            self.taps[seat] += 1
            self.between(self.next_round)
            if self.taps[seat] == self.options["goal"]:
                self.win(seat)
"""


@pytest.fixture
def levels(handheld, tmp_path):
    """Switches on, with the same save each time."""
    path = write(tmp_path, LEVELS)

    def switch_on(game="mine.py", **options):
        return handheld("pybadge", game, save=tmp_path / "save", games=[path], **options)

    switch_on.shelf = Shelf([path])
    return switch_on


def test_between_changes_the_level_and_builds_again_with_no_break_in_play(levels):
    device = levels(waits=True)
    device.run(80)
    played = []
    device.arcade.sound.play = lambda effect, notes=b"": played.append(effect)
    device.hardware.set_button(device.button("right"), True)
    device.press("a")
    game = device.scene.game
    assert (game.world.columns, game.builds, game.held) == (2, 2, RIGHT)
    assert device.scene.countdown is None and played == [sound.LEVEL]
    device.arcade.waits_for_people = False
    device.assert_picture_is_a_full_repaint()


@pytest.mark.parametrize("then", ["a", "menu", "down", "closing", "left menu"])
def test_progress_outlives_the_power(levels, then):
    device = levels()
    device.press("a up")
    if then == "closing":
        device.arcade.switch_off()
    else:
        device.press(then)
        device.run(100)
    kept = levels().scene.game.kept
    assert kept["unlocked"] == (3 if then == "a" else 2)
    # What is no number stops the game, and spoils nothing that was stored.
    assert kept["best time"] == (0.5 if "left" in then else 1.5)
    assert ("'best time': 'soon'" in device.arcade.failure) == ("left" in then)


def test_continue_gives_the_old_level_with_the_newer_progress(levels):
    device = levels()
    device.press("a menu")
    device.pick("SAVE AND QUIT")
    levels().press("a a a")
    device = levels("")
    device.pick("CONTINUE MINE")
    game = device.scene.game
    assert (game.level, game.world.columns, game.kept["unlocked"]) == (2, 2, 5)
    device.press("a")
    assert levels().scene.game.kept["unlocked"] == 5


def test_a_demo_neither_uses_nor_changes_progress(levels):
    levels().press("a")
    demo = levels(demo=True)
    assert demo.scene.game.level == 1
    demo.scene.game.kept["unlocked"] = 9
    demo.arcade.switch_off()
    assert levels().scene.game.level == 2


def test_a_recording_holds_the_progress_that_it_began_with(levels):
    levels().press("a a")
    device = levels("")
    recordings = []
    device.arcade.on_game = lambda session: recordings.append(Recording(session, levels.shelf))
    device.arcade.start("mine.py")
    device.run(2)
    device.press("a up a")
    table = tomllib.loads(recordings[0].text())
    assert table["kept"] == {"unlocked": 3, "best time": 0.5} and "snapshot" not in table
    run = scenario.Run(scenario.from_table(table, DESKTOP, levels.shelf))
    assert run.finish()["score"] == device.scene.game.score == 5


@pytest.mark.parametrize(
    ("game", "kept", "said"),
    [("mine.py", {"unlocked": "two"}, "kept.unlocked"), ("blocks", {"a": 1}, "has no KEEP")],
)
def test_a_scenarios_progress_is_checked(levels, game, kept, said):
    with pytest.raises(ValueError, match=said):
        scenario.from_table({"game": game, "kept": kept}, DESKTOP, levels.shelf)


def test_winning_says_so(levels):
    device = levels()
    device.press("down")
    device.until("Initials")
    device.run(40)
    device.press("a a a")
    assert device.showing == "YOU WIN"


def test_a_released_games_own_use_of_these_names_means_nothing(handheld, tmp_path):
    body = """
    KEEP = COUNTDOWN = TWO_PLAYERS = TITLE_SCREEN = CHORD_PAUSES = 0
    def start(self, options):
        self.kept, self.presses, self.win = [], 0, False
    def between(self, low, high):
        return low < self.ticks < high
    def tick(self, pads):
        self.presses += self.between(1, 5)
    """
    device = handheld("pybadge", "mine.py", games=[write(tmp_path, body)], waits=True)
    device.run(10)
    assert (device.scene.game.presses, device.scene.game.seats) == (3, 1)
    device.pause()
    assert device.showing == "PAUSED"


@pytest.mark.parametrize("game", ["", "mine.py"])
def test_a_title_screen_comes_first_and_play_starts_at_once(handheld, tmp_path, game):
    body = LEVELS + 'TITLE_SCREEN = "Find the way out."\nCOUNTDOWN = False\nPICTURE = "o* *?"'
    device = handheld("pybadge", game, games=[write(tmp_path, body)], waits=True)
    if not game:
        text = TextWatcher(device)
        device.press("left a")
        assert text.shows("MINE FIND THE WAY OUT.")
    assert device.showing == "TitleScreen"
    device.press("a")
    assert device.scene.game.ticks > 0 and device.scene.game.level == 1


@pytest.mark.parametrize(("board", "pauses"), [("pybadge", False), ("meowbit_v121", True)])
def test_the_chord_is_the_games_only_where_there_is_another_way_to_pause(
    handheld, tmp_path, board, pauses
):
    device = handheld(board, "mine.py", games=[write(tmp_path, "CHORD_PAUSES = False")])
    game = device.scene.game
    for place in "ab":
        device.hardware.set_button(device.button(place), True)
    device.run(40)
    assert (device.showing == "PAUSED", game.held) == (pauses, A | B)


def test_two_play_on_one_device_each_with_their_own_presses(handheld, tmp_path):
    device = handheld("desktop", "mine.py", games=[write(tmp_path, DUEL)], waits=True)
    device.pick("ON THIS DEVICE")
    device.hold("a", 1)
    device.hold("a", 1, seat=1)
    for seat in (1, 0, 1):
        device.hold("a", 9, seat)
    assert device.scene.game.taps == [1, 2]
    device.hold("a", 1, seat=1)
    device.until("P2 WINS")


def test_two_play_over_the_cable_with_the_hosts_options(handheld, tmp_path):
    games = [write(tmp_path, DUEL)]
    host = handheld("pybadge", "mine.py", games=games, waits=True, goal=2)
    host.run(40)
    guest = handheld("desktop", "mine.py", seed=2, games=games, waits=True)
    guest.pick("OVER THE CABLE")
    pair = Pair(host, guest)
    pair.run(60)
    for device, place in ((host, "a"), (guest, "drop"), (guest, "a"), (guest, "a")):
        for down in (True, False):
            device.hardware.set_button(device.button(place), down)
            pair.run(10)
    assert [(each.game.taps, each.game.rounds) for each in pair.sessions] == [([1, 2], 3)] * 2
    pair.run(140)
    assert pair.showing() == ["RIVAL WINS", "YOU WIN"]
    assert not host.arcade.saves().names("kept")
    guest.press("a")
    assert guest.showing == "LINK CABLE"


def test_a_board_with_no_second_player_says_so(handheld, tmp_path):
    device = handheld("ugame22", "mine.py", games=[write(tmp_path, DUEL)], waits=True)
    assert "no link cable" in device.scene.text
    device.press("a")
    assert device.showing == "Launcher"
