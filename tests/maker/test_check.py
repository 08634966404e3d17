"""`bytecade new` and `bytecade check`."""

import codecs

import pytest

from bytecade_tools.cli import main
from bytecade_tools.maker import check
from owners import EXAMPLES, marked, write

# Long enough for a menu, and for a game to be suspended and resumed.
TICKS = 15


def faults(path):
    found = sorted(check.examine(path, TICKS).findings)
    assert all(finding.instead for finding in found)
    return [finding for finding in found if finding.is_fault]


@pytest.fixture
def quick(monkeypatch, tmp_path):
    examine = check.examine
    monkeypatch.setattr(
        check, "examine", lambda path, ticks=TICKS, **more: examine(path, ticks, **more)
    )
    monkeypatch.chdir(tmp_path)


def test_a_new_game_is_short_plays_and_passes(quick, tmp_path, capsys):
    assert main(["new", "sprite_fun"]) == 0
    assert "bytecade play sprite_fun.py" in capsys.readouterr().out
    text = (tmp_path / "sprite_fun.py").read_text()
    assert len(text.splitlines()) <= 80 and "def tick(" in text and '"SPRITE FUN"' in text
    assert main("play sprite_fun.py --headless --demo --ticks 200".split()) == 0
    assert main(["check", "sprite_fun.py"]) == 0
    said = capsys.readouterr().out
    assert "Pictures a second" in said and "320x240" in said and "PicoSystem" in said
    assert said.endswith("no faults.\n") and "warning" not in said


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("old", "there already"),
        ("old.py", "there already"),
        ("", "needs a name"),
        ("my game", "my_game.py"),
        ("2048", "a letter first"),
        ("random", "has a module"),
        ("nowhere/fine", "No such file"),
    ],
)
def test_new_refuses_clearly_and_changes_nothing(quick, tmp_path, capsys, name, says):
    (tmp_path / "old.py").write_text("precious")
    assert main(["new", name]) == 1 and says in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_the_examples_pass(path):
    report = check.examine(path, 40)
    assert not report.findings and list(report.held) == list(check.SIZES)
    assert all(1 < check.milliseconds(costs) < 1000 / 60 for costs in report.worst.values())
    assert all(usual > 55 for usual, _ in report.rates.values()) and len(report.rates) == 4
    assert report.held[128, 128] < report.held[320, 240]


def test_every_allocation_is_found_and_nothing_else(tmp_path):
    body = """
    def start(self, options):
        self.trail = []
        self.x = self.y = 0.5
        self.speeds = [1.5, 2.5]
        self.ball = Sprite()
        self.bat = Sprite()
    def build(self, screen, theme):
        self.label = art.figure(screen, theme, "N", 4)
    def two(self):
        return self.ticks, self.score  # here: tuple
    def one(self):
        return self.ticks
    def tick(self, pads):
        print("said to the console", self.ticks)
        self.x += math.sin(self.ticks / 9) * abs(-self.y)
        self.speeds[self.ticks % 2] *= 1.001
        self.ball.x = self.x
        self.ball.touches(self.bat)
        self.x, self.y = self.y, self.x
        for step in (-1, 1):
            self.score = max(step, self.one())
        self.two()
        a, b, c = self.x, self.y, self.score  # here: at most two
        pair = [self.one(), 2]  # here: list
        self.trail.append(1)  # here: grow
        if self.pressed & A:
            self.spare = Sprite()  # here: object
        try:
            self.speeds[7]  # here: allocates
        except Exception:
            pass
        for at, speed in enumerate(self.speeds):  # here: iterator
            if at == 0:
                continue
    def draw(self):
        self.label.text(f"{self.score}")  # here: label.number
        if self.ticks < 0:
            return any(self.x > s for s in self.speeds)  # here: `for` loop
    """
    path = write(tmp_path, body, top="import math")
    found = check.examine(path, TICKS).findings
    stutters = {f.line: f.what + f.instead for f in found if "stutter" in f.what}
    assert sorted(stutters) == marked(path)
    lines = path.read_text().split("\n")
    assert all(lines[line - 1].split("# here: ")[1] in stutters[line] for line in stutters)
    others = {(f.line, f.is_fault) for f in found if "stutter" not in f.what}
    assert others == {(*marked(path, "math.sin"), False), (*marked(path, "self.spare"), True)}


def test_modules_and_syntax_that_a_board_lacks(quick, tmp_path, capsys):
    top = """
    import math
    import itertools  # here
    from dataclasses import dataclass  # here
    from collections import deque, defaultdict  # here
    from bytecade.shell import scenes  # here
    from bytecade.grid import Gird  # here
    import random  # warned
    try:
        from typing import Any
    except ImportError:
        pass
    """
    body = """
    def tick(self, pads):
        match self.held:  # here
            case 1:
                self.all = [*pads, 1]  # here
        self.far = math.hypot(1, 2)  # here
    def summarize(self):
        pass
    """
    path = write(tmp_path, body, top=top)
    # As Notepad saves it.
    path.write_bytes(codecs.BOM_UTF8 + path.read_bytes().replace(b"\n", b"\r\n"))
    assert [finding.line for finding in faults(path)] == marked(path)
    assert main(["check", "mine.py"]) == 1
    said = capsys.readouterr().out
    assert f"mine.py:{marked(path, '# warned')[0]}: warning:" in said
    assert "warning: nothing ever calls `summarize`.\n    Did you mean summarise?" in said
    assert "Did you mean Grid?" in said and "Write if and elif" in said and "8 faults" in said


FAULTY = {
    "SyntaxError": "def tick(self, pads)  # here\n    pass",
    "cannot read this": """
        def tick(self, pads):
            with (open("a") as a, open("b") as b):  # here
                pass
        """,
    "for ever": "def tick(self, pads):\n    while self.ticks:  # here\n        self.score = 1",
    "too deep": """
        def down(self, depth):
            return depth and self.down(depth - 1)  # here
        def tick(self, pads):
            self.down(40)
        """,
    "off the screen, which is 128x128": """
        def build(self, screen, theme):
            screen.fill(100, 0, 50, 10, theme.ink)  # here
        """,
    "off the grid": """
        def start(self, options):
            self.grid = Grid(4, 4)
        def tick(self, pads):
            self.grid.set(self.ticks, 0, 1)  # here
        """,
    "no tile 2": """
        def start(self, options):
            self.grid = Grid(4, 4)
        def build(self, screen, theme):
            self.grid.show(screen, art.tiles(screen, theme, "oo oo", "** **"))
        def tick(self, pads):
            self.grid.set(0, 0, self.ticks)  # here
        """,
    "loses self.pace": """
        SAVE = "far"
        def start(self, options):
            self.far = self.pace = 0
        def tick(self, pads):
            self.pace += 1  # here
            self.far += self.pace
            self.score = self.far
        """,
    "self.hero has no picture 1": """
        def start(self, options):
            self.hero = Sprite()
        def build(self, screen, theme):
            self.hero.show(art.backdrop(screen, 0), art.tiles(screen, theme, "oo oo"))
        def tick(self, pads):
            self.hero.picture = self.ticks // 9  # here
            self.score = 1
        """,
    "TUNE has a mistake": "TUNE = (9, 'c4 h4')  # here",
    "is the engine's": "def tick(self, pads):\n    self.due_effect = 1  # here",
    "sets self.over": "def over(self):  # here\n    self.over",
    "font has no Ж €": "TITLE = 'É€Ж'  # here",
    "changes a file": "def summarise(self):\n    open('best', mode='w')  # here",
    "Read-only": "def start(self, options):\n    open('best', 'rw'[self.ticks + 1])  # here",
    'Write `b"\\x03" in self.grid.cells`': """
        def start(self, options):
            self.grid = Grid(4, 4)
        def tick(self, pads):
            self.over = 3 in self.grid.cells  # here
        """,
    "range(len(row) - 1, -1, -1)": """
        def start(self, options):
            for row in ("ab", "cd"):
                self.row = row[::-1]  # here
        """,
    "loops for ever": "def start(self, options):\n    any(n < 0 for n in range(10**9))  # here",
    "for ever, or": "def start(self, options):\n    sum(range(10**9))  # here",
    "ZeroDivisionError": """
        def tick(self, pads):
            self.over = True
        def summarise(self):
            return 1 // 0  # here
        """,
}


@pytest.mark.parametrize("says", FAULTY)
def test_each_fault_is_found_once_on_its_line(tmp_path, says):
    path = write(tmp_path, FAULTY[says])
    (fault,) = faults(path)
    assert says in fault.what + fault.instead and [fault.line] == marked(path)


def test_a_heavy_game_is_told_its_heap_and_where_its_time_goes(quick, tmp_path, capsys):
    body = """
    SAVE = "over"
    def start(self, options):
        self.maps = [bytearray(2000) for _ in range(40)]
    def think(self):
        for at in range(3000):
            self.maps[0][0] = 1
    def tick(self, pads):
        if self.ticks == 3:
            self.think()
    """
    write(tmp_path, body)
    assert main(["check", "mine.py"]) == 1
    said = capsys.readouterr().out
    assert "holds over 100 KB" in said and "ms: think " in said and "may drop frames" in said


def test_between_may_allocate_and_what_is_next_to_it(tmp_path):
    body = """
    KEEP = {"level": 0}
    TWO_PLAYERS = True
    def start(self, options):
        self.world = Grid(2, 2)
    def build(self, screen, theme):
        self.world.show(screen, art.tiles(screen, theme, "oo oo"))
        self.name = "LEVEL " + str(self.kept["level"])
    def grow(self):
        self.world = Grid(2 + self.kept["level"] % 5, 2)
        self.later = [n for n in range(4000)][:2]
    def tick(self, pads):
        if self.presses[1]:
            self.pair = [1, 2]  # here
        if self.ticks % 20 == 0:
            self.kept["level"] += 1
            self.between(self.grow)
    """
    path = write(tmp_path, body.replace("self.pair =", "pair ="))
    report = check.examine(path, TICKS)
    assert [finding.line for finding in report.findings] == marked(path)
    assert all(check.milliseconds(costs) < 5 for costs in report.worst.values())


def test_the_rate_is_that_of_whole_pictures_on_each_display(tmp_path):
    body = """
    def start(self, options):
        self.world = Grid(15, 13)
    def build(self, screen, theme):
        self.world.show(screen, art.tiles(screen, theme, ["o" * 8] * 8, ["*" * 8] * 8))
    def tick(self, pads):
        if self.ticks % 6 == 0:
            for x in range(15):
                for y in range(5):
                    self.world.set(x, y, self.ticks // 6 % 2)
    """
    rates = check.examine(write(tmp_path, body), 40).rates
    assert 10 < rates[320, 240][0] < rates[128, 128][0] <= 30


def test_a_winner_can_be_set_and_a_slow_game_is_not_called_endless(tmp_path):
    body = """
    def tick(self, pads):
        self.winner = 0
        for _ in range(40_000):
            pass
    """
    shares = []
    report = check.examine(write(tmp_path, body), 40, shares.append)
    assert not report.findings and check.milliseconds(report.worst[128, 128]) > 100
    assert shares == sorted(shares) and shares[-1] == 1 and len(shares) > 30
