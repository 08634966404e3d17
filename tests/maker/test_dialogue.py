"""The dialogue box: its words, its choices, and the picture that it leaves."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bytecade.buttons import DOWN, UP, A, B
from bytecade.dialogue import Dialogue
from bytecade.screen import Screen
from bytecade.themes import Theme
from bytecade_tools.maker import check
from owners import write
from support import SIZES, TextWatcher

WIDTH = 19


def opened(*arguments):
    talk = Dialogue()
    talk.show(Screen(128, 128, None), Theme("dusk"))
    talk.say(*arguments)
    return talk


def page(talk):
    text = talk.letters.replace(b"\0", b" ").decode("latin-1")
    return [text[row * WIDTH :][:WIDTH].rstrip() for row in range(talk.rows)]


def pages(words):
    talk = opened(words)
    seen = []
    while talk.is_open:
        seen.append(list(filter(None, page(talk))))
        if talk.read(A) is None and talk.typed:
            talk.read(A)
    return seen


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Crème brûlée, s'il vous plaît", [["Crème brûlée, s'il", "vous plaît"]]),
        ("exactly nineteen ab next", [["exactly nineteen ab", "next"]]),
        ("x" * 20 + " y", [["x" * 19, "x y"]]),
        ("\n    One\n    two\n\n    three\n", [["One", "two"], ["three"]]),
        ("a\r\nb\r\n\r\nc", [["a", "b"], ["c"]]),
        ("1\n2\n3\n4\n5", [["1", "2", "3", "4"], ["5"]]),
        ("Ж€😀!", [["???!"]]),
        ("", [[]]),
    ],
)
def test_words_wrap_and_pages_turn(words, expected):
    assert pages(words) == expected


@given(st.text(st.sampled_from("abé  \n"), max_size=240))
def test_no_letter_is_lost_and_no_short_word_is_split(words):
    lines = [line for each in pages(words) for line in each]
    assert "".join("".join(lines).split()) == "".join(words.split())
    if all(len(word) <= WIDTH for word in words.split()):
        assert " ".join(lines).split() == words.split()


def test_it_waits_and_a_choice_is_made_only_once_it_can_be_seen():
    talk = opened("First.\n\nWhich?", ("Tea", "Café", "None"))
    assert [talk.read(pressed) for pressed in [0] * 200 + [B, A | B, DOWN]] == [None] * 203
    assert page(talk)[0] == "First." and not page(talk)[-1]
    assert [talk.read(A), talk.read(A)] == [None, None]
    assert page(talk) == ["Which?", "", "", "", "  Tea", "  Café", "  None"]
    assert [talk.read(pressed) for pressed in (UP, UP, A)] == [None, None, 1]
    assert not talk.is_open and talk.read(A) is None


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (("é" * 251,), "500 bytes"),
        (("?", "Yes"), "a tuple"),
        ((7,), "a string"),
        (("?", ("x" * 18,)), "17 letters"),
        (("?", ("x",) * 7), "6 choices"),
    ],
)
def test_what_cannot_be_shown_is_refused(arguments, says):
    with pytest.raises((TypeError, ValueError), match=says):
        opened(*arguments)


def test_one_that_was_never_shown_says_so():
    talk = Dialogue()
    talk.say("Hello")
    with pytest.raises(ValueError, match="in build"):
        talk.read(0)


TOP = """
from bytecade.dialogue import Dialogue
from bytecade.text import Label, Pen
TILES = ["o* *o", "12 34", "!5 6-"]
"""
BODY = """
def start(self, options):
    self.talk = Dialogue()
    self.world = Grid({columns}, {rows})
    for at in range(len(self.world.cells)):
        self.world.set_cell(at, at * at // 7 % 3)
    self.hero = Sprite(8, 8)
    self.answers = 0
def build(self, screen, theme):
    self.talk.show(screen, theme)
    big = [[mark * 4 for mark in picture.split() for _ in range(4)] for picture in TILES]
    self.world.show(screen, art.tiles(screen, theme, *big){window})
    if {sprites}:
        self.hero.show(self.world, art.tiles(screen, theme, ["oooooooo"] * 8))
    pen = Pen(screen, screen.scale, theme.accent, theme.paper, True)
    Label(pen, screen.width // 2, screen.height // 2 + 24 * screen.scale, 2).text("HI")
def tick(self, pads):
    if self.held & RIGHT:
        self.hero.x += 1
        self.hero.y += 2
        self.world.camera_{axis} += 1
        self.world.set(3, 7, self.ticks % 3)
    if self.talk.is_open:
        answer = self.talk.read(self.pressed)
        if answer == 0:
            self.talk.say("Sure?", ("No", "Yes"), top=True)
        elif answer:
            self.answers += answer
    elif self.pressed & B:
        self.talk.say("Mind the step.\\n\\nGo on?", ("Again", "Done"))
"""
WINDOW = ", window=(120, 104)"
PICTURES = {
    "a small grid": {"columns": 8, "rows": 9, "sprites": False, "window": ""},
    "sprites": {"columns": 15, "rows": 13, "sprites": True, "window": ""},
    "a window": {"columns": 30, "rows": 30, "sprites": True, "window": WINDOW},
}


def game(folder, picture, board=""):
    # Along the axis on which that panel scrolls by itself.
    axis = "y" if board == "pimoroni_picosystem" else "x"
    return write(folder, BODY.format(axis=axis, **PICTURES[picture]), top=TOP)


def seen(device):
    return device.panel.image().tobytes()


@pytest.mark.parametrize("board", SIZES[1:])
@pytest.mark.parametrize("picture", PICTURES)
def test_nothing_is_drawn_through_it_and_it_leaves_no_trace(handheld, tmp_path, picture, board):
    path = game(tmp_path, picture, board)
    device, plain = (handheld(board, "mine.py", games=[path]) for _ in range(2))
    for each in (device, plain):
        each.hold("right", 9)
    device.press("b")
    device.run(40)
    up = seen(device)
    device.hold("right", 30)
    assert seen(device) == up != seen(plain)
    device.press("a a a")
    device.run(30)
    assert device.scene.game.talk.words == "Sure?" and seen(device) != up
    device.press("down a")
    plain.run(4)
    plain.hold("right", 30)
    for each in (device, plain):
        each.scene.game.world.set(3, 7, 0)
        each.run(20)
    assert device.scene.game.answers == 1 and seen(device) == seen(plain)


def test_its_letters_are_small_ones(handheld, tmp_path):
    device = handheld("pybadge", "mine.py", games=[game(tmp_path, "a small grid")])
    watcher = TextWatcher(device)
    device.press("b")
    device.run(30)
    assert watcher.shows("Mind the ste") and not watcher.shows("MIND")


@pytest.mark.parametrize("picture", PICTURES)
def test_it_comes_back_after_a_pause_and_after_save_and_quit(handheld, tmp_path, picture):
    options = {"games": [game(tmp_path, picture)], "save": tmp_path / "save", "waits": True}
    device = handheld("pybadge", "mine.py", **options)
    device.run(80)
    device.press("b")
    device.run(30)
    device.press("a a down")
    device.run(5)
    up = seen(device)
    device.press("menu b")
    device.run(100)
    assert seen(device) == up
    device.press("menu")
    device.pick("SAVE AND QUIT")
    device = handheld("pybadge", **options)
    device.pick("CONTINUE MINE")
    device.run(100)
    assert seen(device) == up
    device.press("a")
    device.run(20)
    assert device.scene.game.answers == 1
    device.arcade.waits_for_people = False
    device.assert_picture_is_a_full_repaint()


def test_it_allocates_nothing_in_a_frame(tmp_path):
    path = game(tmp_path, "a window")
    path.write_text(path.read_text().replace("self.pressed & B", "True"))
    assert not check.examine(path, 15).findings
