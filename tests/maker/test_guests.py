"""The owner's games on the drive, sound and broken."""

import codecs
import os
import re
from io import BytesIO
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bytecade.shell import guests
from bytecade.shell.guest_cards import card_in
from bytecade_sim.models import MODELS
from bytecade_sim.window import Window
from bytecade_tools import build, own_files, play
from bytecade_tools.cli import main
from bytecade_tools.compiler import compile_module
from bytecade_tools.games import Shelf
from bytecade_tools.installer import zipped
from bytecade_tools.wasm import runner
from owners import EXAMPLES, marked, write

SOUND = "def tick(self, pads):\n    self.score += 1"
BROKEN = {
    "SyntaxError": "def tick(self, pads)  # here\n    pass",
    "ImportError": "import numpy  # here",
    "NameError": "def start(self, options):\n    self.x = nothing  # here",
    "picture 1 must be": "def build(self, s, t):\n    art.tiles(s, t, 'oo', 'o')  # here",
    "off the grid": "def tick(self, pads):\n    Grid(2, 2).set(2, 0, 1)  # here",
    "ZeroDivisionError": "def draw(self):\n    1 // (self.ticks - 5)  # here",
    "SystemExit": "def tick(self, pads):\n    raise SystemExit  # here",
    "RecursionError": "def tick(self, pads):\n    self.tick(pads)  # here",
    # The engine is the one to fail over these, so it names the thing at fault in place of a line.
    "one class": "pass\nclass Other(Game):\n    pass",
    "TITLE must be": "TITLE = 7",
    "TUNE has a mistake\nValueError: 'h4' is not a note": "TUNE = (9, 'c4 h4')",
    "TUNE must be": "TUNE = 'c4 e4'",
    "OPTIONS must be": "OPTIONS = (1, 2)",
    "TABLE names pace": "TABLE = ('pace',)",
    "self.foes[1] has no picture 3": """
        def build(self, screen, theme):
            self.foes = [Sprite(), Sprite(picture=3)]
            field = art.backdrop(screen, 0)
            for foe in self.foes:
                foe.show(field, art.tiles(screen, theme, "o"))
        """,
    "a sprite is at (None, 0)": """
        def build(self, screen, theme):
            Sprite(None).show(art.backdrop(screen, 0), art.tiles(screen, theme, "o"))
        """,
    "self.wall has no tile 9 for (1, 0)": """
        def build(self, screen, theme):
            self.wall = art.backdrop(screen, 0)
        def tick(self, pads):
            self.wall.set(1, 0, 9)
        """,
    "make_controls returns nothing": "def make_controls(self, seat):\n    pass",
    "summarise returns a string": """
        def tick(self, pads):
            self.over = True
        def summarise(self):
            return "ALL OVER"
        """,
    "self.score is a string": "def tick(self, pads):\n    self.over = True\n    self.score = 'x'",
    "self.winner is 7": "def tick(self, pads):\n    self.over = True\n    self.winner = 7",
    "play was given 99": "def tick(self, pads):\n    self.play(99)",
}


def choose_last_card(device):
    device.press("left a")
    for _ in range(4):
        if device.showing not in ("THE GAME STOPPED", "Session"):
            device.press("a")


def card(device, name="mine.py"):
    return device.importer.load("bytecade.shell.catalogue").card(device.arcade, name)


def assert_the_rest_works(device):
    device.run(40)
    device.press("a")
    assert device.showing == "Launcher"
    device.press("left")
    device.play_card()
    device.run(5)
    assert device.scene.game.TITLE == "SNAKE" and device.scene.game.ticks


@pytest.mark.parametrize("says", BROKEN)
def test_a_broken_game_says_where_and_the_rest_goes_on(handheld, tmp_path, says):
    path = write(tmp_path, BROKEN[says])
    if says == "one class":
        path.write_text(path.read_text().replace("    class", "class"))
    device = handheld("pybadge", games=[path])
    choose_last_card(device)
    device.until("THE GAME STOPPED", 200)
    place, error = device.arcade.failure.split("\n", 1)
    assert place == "mine.py" + "".join(f", line {line}" for line in marked(path)) and says in error
    assert_the_rest_works(device)


@pytest.mark.parametrize(
    ("data", "says"),
    [(b"", "extends Game"), (b"\x80\0\xff", "Error")],
)
def test_a_file_that_is_no_game_says_so(handheld, tmp_path, data, says):
    (tmp_path / "notes.py").write_bytes(data)
    device = handheld("pybadge", games=[tmp_path / "notes.py"])
    choose_last_card(device)
    assert device.showing == "THE GAME STOPPED" and says in device.arcade.failure
    assert_the_rest_works(device)


@pytest.mark.parametrize(
    ("encoding", "top"),
    [
        *[(name, "") for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")],
        ("latin-1", "# coding: latin-1\n"),
        ("utf-8", "# coding: latin-1\n"),
    ],
)
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_every_command_reads_a_game_alike(handheld, tmp_path, encoding, top, ending):
    path = write(tmp_path, "TITLE = 'BÄR'\n" + SOUND)
    text = (top + path.read_text("utf-8")).replace("\n", ending)
    path.write_bytes(text.encode(encoding))
    device = handheld("pybadge", games=[path])
    assert card(device)[0] == "BÄR"
    choose_last_card(device)
    assert device.scene.game.TITLE == Shelf([path]).kind("mine.py").TITLE == "BÄR"
    copy = own_files.games([path])["games/mine.py"]
    assert copy.decode().splitlines() == text.splitlines() and card_in(BytesIO(copy))[0] == "BÄR"


def test_a_board_says_what_is_wrong_with_utf_16_copied_by_hand():
    file = BytesIO("x = 1".encode("utf-16"))
    with pytest.raises(ValueError, match="Save it as UTF-8"):
        guests._source(SimpleNamespace(open_game=lambda name: file), "notes.py")


def test_a_demo_that_breaks_stops_nothing(handheld, tmp_path):
    device = handheld(
        "pybadge", "mine.py", True, games=[write(tmp_path, "def autoplay(self): pass")]
    )
    device.until("THE GAME STOPPED", 20)
    assert_the_rest_works(device)


@pytest.mark.parametrize("name", ["mine.py", "My Game (2).py", "v1.2.py", "LOUD.PY", "é.py"])
@pytest.mark.parametrize("start", [b"", codecs.BOM_UTF8])
def test_any_name_plays_and_so_does_a_file_from_notepad(handheld, tmp_path, name, start):
    path = write(tmp_path, "def tick(self, pads):\n    1 // (self.ticks - 30)  # here", name)
    path.write_bytes(start + path.read_bytes().replace(b"\n", b"\r\n"))
    device = handheld("pybadge", games=[path])
    choose_last_card(device)
    assert device.scene.game.ticks
    device.until("THE GAME STOPPED", 40)
    assert device.arcade.failure.startswith(f"{name}, line {marked(path)[0]}\nZeroDivision")


@pytest.mark.parametrize(
    "picture",
    [
        '"o* *o"',
        "('o*', '*o')",
        '[\n    "o*",\n    "*o",\n]',
        '"""\n    o*\n    *o\n"""',
        '(\n    "o* *o"\n)',
        '"o* *o"  # its "face" :(',
        """(\n    'o*',  # the "top" :)\n    "*o",  #\n)""",
        "'''\\\n    o*\n    *o'''",
        '"o*\\n*o"',
    ],
)
def test_a_card_is_read_without_running_the_game(handheld, tmp_path, picture):
    path = write(tmp_path, f'PICTURE = {picture}\nTITLE: str = "HOP"\nraise SystemExit')
    device = handheld("pybadge", games=[path])
    assert card(device)[:2] == ("HOP", ["o*", "*o"])


TITLES = {
    """TITLE = 'HELLO'  # the "name\"""": "HELLO",
    """TITLE = "BOB'S #1"  # it's "his\"""": "BOB'S #1",
    """TITLE = 'SAY "HI"'""": 'SAY "HI"',
    r"""TITLE = 'BOB\'S'""": "BOB'S",
    'TITLE = """HOP"""': "HOP",
    'TITLE = (\n    "A "  # first\n    "B"\n)': "A B",
    'TITLE = "A" + "=B"': "A=B",
    'TITLE = "HOP"  # ' + "ä'" * 200: "HOP",
    '"""Give it a\nTITLE = "NAME"\n"""\nTITLE = "HOP"': "HOP",
    '# TITLE = "OLD"\nTITLE = "NEW"': "NEW",
    "TITLE = TITLE": "OUTSIDE",
    # Only running these would tell.
    'TITLE = f"HOP {2}"': "MINE",
    'TITLE = "HOP " + str(2)': "MINE",
}


@pytest.mark.parametrize("body", TITLES, ids=range(len(TITLES)))
@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_a_card_has_the_title_that_python_reads(tmp_path, body, ending):
    path = write(tmp_path, body + "\nPICTURE = 'o* *o'", top="TITLE = 'OUTSIDE'")
    title, rows = card_in(BytesIO(path.read_bytes().replace(b"\n", ending)))
    assert (title or "MINE", rows) == (TITLES[body], ["o*", "*o"])
    assert title in ("", Shelf([path]).kind("mine.py").TITLE)


@given(st.text(st.sampled_from("'\"\\#() \naä="), max_size=60))
def test_any_text_gives_some_card(text):
    title, _ = card_in(BytesIO(f"TITLE = {text}".encode()))
    assert set(title) <= set(text) | {" "}
    plain = text.replace("\n", "")
    assert card_in(BytesIO(f"TITLE = {plain!r}  #{plain}".encode()))[0] == plain


ALIKE = [
    ("bär.py", "bör.py"),
    ("space race.py", "space-race.py"),
    ("a" * 41 + ".py", "a" * 42 + ".py"),
]


def titles(device):
    return {card(device, name)[0]: name for name in device.scene.names[3:]}


@pytest.mark.parametrize("files", ALIKE)
def test_files_with_like_names_are_two_games_and_the_one_once_shown_keeps_its_name(
    handheld, tmp_path, files
):
    paths = [write(tmp_path, f"TITLE = 'G{n}'\n{SOUND}", name) for n, name in enumerate(files)]
    names = titles(handheld("pybadge", games=paths))
    assert names["G1"] == guests.name_of(files[1]) != names["G0"]
    for title, name in names.items():
        assert handheld("pybadge", name, games=paths).scene.game.TITLE == title


def test_a_name_stays_with_the_file_that_was_played_under_it(handheld, tmp_path):
    bear, bore, plain = (
        write(tmp_path, f"TITLE = '{stem}'", stem + ".py") for stem in ("bär", "bör", "b_r")
    )
    save = tmp_path / "save"
    device = handheld("pybadge", "b_r.py", save=save, games=[bear])
    device.run(5)
    device.arcade.switch_off()
    second = guests.second_name_of("bör.py")
    for games, expected in (
        ([bear, bore], {"bär": "b_r.py", "bör": second}),
        ([bore], {"bör": second}),
        ([plain, bore], {"b_r": "b_r.py", "bör": second}),
    ):
        assert titles(handheld("pybadge", save=save, games=games)) == expected


def test_commands_tell_like_names_apart(tmp_path, capsys):
    rules = "OPTIONS = (Option('by', 'BY', range(9), 1),)\ndef tick(self, pads):\n    self.score = "
    paths = [write(tmp_path, f"{rules}{n}", name) for n, name in enumerate(ALIKE[0], 1)]
    save, record = tmp_path / "save", tmp_path / "a.toml"
    visit = play.Play(play.Request("pybadge", "b_r.py", save=save, shelf=Shelf(paths[:1])))
    machine = visit.boot()
    for _ in range(200):
        machine.frame()
    visit.switch_off()
    for number, path in enumerate(paths, 1):
        for shelf in (f"--game {path}", f"--game {paths[0]} --game {paths[1]}"):
            flags = f"--headless --ticks 9 --set by=5 --save {save} --record {record}"
            assert not main(f"play {path} {shelf} {flags}".split())
            assert not main(f"run {record} {shelf}".split())
            assert (
                f'"score": {number}' in capsys.readouterr().out and "by = 5" in record.read_text()
            )
    (tmp_path / "other").mkdir()
    twin = write(tmp_path / "other", SOUND, "BÄR.py")
    assert main(f"play {twin} --game {paths[0]} --headless --ticks 1".split())
    assert "Rename one" in capsys.readouterr().err


def test_the_launcher_points_to_further_cards(handheld, tmp_path):
    others = [write(tmp_path, SOUND, name) for name in ("x.py", "y.py", "_helper.py", "._x.py")]
    device = handheld("pybadge", games=[*EXAMPLES, *others])
    assert device.scene.names[3:] == ["bricks.py", "embers.py", "x.py", "y.py"]

    def arrows():
        picture = device.panel.image()
        paint = device.scene.paint
        corners = (paint.left, paint.left + paint.width - 6)
        boxes = [picture.crop((x, paint.top + 8, x + 6, paint.top + 17)) for x in corners]
        return [len(box.getcolors()) > 1 for box in boxes]

    seen = []
    for _ in range(3):
        seen.append(arrows())
        device.press("right right right")
    assert seen == [[False, True], [True, True], [True, False]]


def test_play_starts_again_at_each_save_even_after_a_failure(tmp_path):
    def save(body, start=b""):
        before = path.stat().st_mtime_ns
        path.write_bytes(start + write(tmp_path, body).read_bytes())
        os.utime(path, ns=(before, before + 10**9))
        for _ in range(35):
            window.frame()
        return window.machine.arcade

    path = write(tmp_path, SOUND)
    visit = play.Play(play.Request("pybadge", "mine.py", shelf=Shelf([path])))
    window = Window(visit, MODELS["pybadge"], "")
    try:
        assert save("TITLE = 'TWO'").session.game.TITLE == "TWO"
        assert "SyntaxError" in save("def tick(", codecs.BOM_UTF8).failure
        assert "NameError" in save("def start(self, options): nothing").failure
        arcade = save("OPTIONS = (Option('fresh', 'FRESH', range(3), 2),)")
        assert not arcade.failure and "fresh = 2" in visit.scenario_text()
    finally:
        window.machine.close()
        window.run(window.ticks)


def test_play_without_a_window_fails_with_the_line(tmp_path, capsys):
    path = write(tmp_path, BROKEN["ZeroDivisionError"])
    assert main(f"play {path} --headless --ticks 20".split()) == 1
    assert f"mine.py, line {marked(path)[0]}: ZeroDivisionError" in capsys.readouterr().err


# CircuitPython has this built in.
TRACEBACK = {
    "traceback": """
import io, sys
def format_exception(error):
    sys.print_exception(error, text := io.StringIO())
    return [text.getvalue()]
"""
}


def test_a_compiled_game_plays_and_tells_its_line_on_micropython(tmp_path):
    body = """
    def tick(self, pads):
        self.score += 1
        if self.ticks == 20:
            1 // 0  # here
    """
    path = write(tmp_path, body)
    compiled = compile_module(path.read_text(), "mine.py")
    steps = [
        "from bytecade_firmware.main import *",
        "arcade = Arcade(open_device()); loop = Loop(arcade.device, arcade, ticks_ms)",
        "arcade.start('mine.py', True)",
        "for _ in range(10): fakes.clock.advance(loop.frame())",
        "print(json.dumps(arcade.scene.game.score))",
        "for _ in range(20): fakes.clock.advance(loop.frame())",
        "print(type(arcade.scene).__name__)",
    ]
    drive = build.drive("pybadge") | {"games/mine.mpy": compiled}
    said = runner.run_for_text(drive, "pybadge", steps, TRACEBACK).splitlines()
    assert int(said[0]) > 5 and said[-1] == "Dialog"
    assert f'  File "mine.py", line {marked(path)[0]}, in tick' in said


def test_an_unpacked_zip_plays_its_games_and_the_owners_on_micropython(tmp_path):
    def game(says):
        return write(
            tmp_path, f"def tick(self, pads):\n    raise ValueError('{says}')"
        ).read_bytes()

    theirs = {"games/bär.py": codecs.BOM_UTF8 + game("bär"), "games/bör.py": game("bör")}
    theirs["games/hop.py"] = game("their hop")
    ours = {"games/hop.py": game("our hop"), "games/dot.py": game("dot")}
    drive = theirs | zipped.lay_out(build.drive("pybadge") | ours)
    steps = [drive["code.txt"].decode().partition('"""')[0], "from bytecade_firmware.main import *"]
    steps += ["arcade = Arcade(open_device()); loop = Loop(arcade.device, arcade, ticks_ms)"]
    for name in (guests.second_name_of("bär.py"), "b_r.py", "hop.py", "dot.py"):
        steps += [f"arcade.start({name!r}, True)"]
        steps += ["for _ in range(9): fakes.clock.advance(loop.frame())"]
    said = runner.run_for_text(drive, "pybadge", steps, TRACEBACK)
    assert re.findall("ValueError: (.*)", said) == ["bär", "bör", "their hop", "dot"]
    assert 'File "bytecade.game"' in said
