"""Keyboards that are not American, and keys files that get something wrong."""

import json
import os
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest

from bytecade_sim import keyboard, keys
from bytecade_sim.sdl import pygame
from desks import desk_fixture  # noqa: F401

# The three rows of letters. The Russian ones run on in the alphabet's order, for short.
US = "qwertyuiop" + "asdfghjkl;" + "zxcvbnm,./"
ROWS = {
    "us": US,
    "fr": "azertyuiop" + "qsdfghjklm" + "wxcvbn,;:!",
    "de": "qwertzuiop" + "asdfghjkl\xf6" + "yxcvbnm,.-",
    "ru": "".join(map(chr, range(0x430, 0x430 + len(US)))),
}


@pytest.fixture
def at(desk, monkeypatch, tmp_path):
    """Opens a frozen window under a layout. Its `jobs` are those of the key in a US key's place."""

    def open_window(layout, file="", board="desktop"):
        pygame.display.init()
        real = keyboard.scancodes()
        places = {letter: real[ord(letter)] for letter in US}
        unmoved = {code: real[code] for code in keys.CODES.values() if code not in map(ord, US)}
        (tmp_path / "keys.toml").write_text(file, encoding="utf-8")

        def switch(name):
            window.rows = ROWS[name]
            moved = {ord(theirs): places[ours] for ours, theirs in zip(US, ROWS[name])}
            monkeypatch.setattr(keyboard, "scancodes", lambda: defaultdict(int, unmoved | moved))
            window.post(pygame.KEYMAPCHANGED)

        def jobs(letter):
            key = {"key": ord(window.rows[US.index(letter)]), "scancode": places[letter]}
            window.post(pygame.KEYDOWN, **key)
            found = sorted((b.seat, b.place) for b in window.machine.hardware.pressed)
            window.post(pygame.KEYUP, **key)
            assert not window.machine.hardware.pressed
            return found

        window = desk(board, keys="keys.toml")
        window.type("f5")
        window.jobs = jobs
        switch(layout)
        return window

    return open_window


@pytest.mark.parametrize("layout", ROWS)
def test_built_in_layouts_go_by_place_and_show_this_keyboards_letters(at, layout, capsys):
    window = at(layout)
    assert window.jobs("z") == [(0, "b")] and window.jobs("x") == [(0, "a")]
    assert window.jobs("q") == [(0, "turn_x"), (1, "c")]
    printed = ROWS[layout][US.index("z")].upper()
    assert window.inputs.key_name(0, "b") == printed
    assert any(line.startswith(printed + "\t") for line in window._key_lines())
    # The board's own font has only Latin letters.
    assert window.machine.arcade.device.label(32) == ("Z" if layout == "ru" else printed)
    assert not capsys.readouterr().err


@pytest.mark.parametrize(("layout", "place"), [("us", "z"), ("fr", "w"), ("de", "y"), ("ru", "z")])
def test_a_files_key_is_the_one_so_marked(at, layout, place):
    window = at(layout, '[player1]\nmenu = "z"')
    assert [job for job in window.jobs(place) if job[0] == 0] == [(0, "menu")]
    assert window.jobs("z") == [(0, "menu" if place == "z" else "b")]


def test_a_file_may_name_a_letter_that_is_not_english(at):
    assert at("de", '[player1]\ndrop = "\xd6"').jobs(";") == [(0, "drop")]


@pytest.mark.parametrize(
    ("board", "file", "faults"),
    [
        ("pybadge", '[player1]\nleft = "x"\nright = "j"', []),
        ("desktop", 'layout = "letters"\n[player1]\nc = ["f10", "f10"]', []),
        ("pybadge", '[player1]\nleft = "z"', ["player1.b has no key"]),
        ("meowbit_v121", "[player1]\nmenu = []\nc = []", ["player1.menu has no key"]),
        ("pybadge", '[player1]\na = "n"\nb = "n"', ["N is both player1.a and player1.b"]),
        ("desktop", '[player1]\nleft = "j"', ["J is both player1.left and player3.left"]),
        ("pybadge", '[player1]\na = "f5"', ["player1.a: F5 is the window's own key"]),
        ("pybadge", '[player1]\na = "\xe9"', ["player1.a: this keyboard has no \xc9"]),
    ],
)
def test_what_a_keys_file_gets_wrong_is_said_once(at, capsys, board, file, faults):
    window = at("us", file, board)
    said = capsys.readouterr().err.splitlines()
    assert said == [f"bytecade: in the keys file, {fault}" for fault in faults]
    assert ("keys file" in window._note[0]) == bool(faults)


UNDER_X = """
import json, subprocess, time
from desks import Desk

window = Desk()
window.frozen = True
found = {}

def until(done):
    deadline = time.monotonic() + 20
    while not done():
        assert time.monotonic() < deadline, found
        window.frame()
        time.sleep(0.005)
    return done()

# X numbers keys by their place, and 52 is the first letter of the bottom row.
subprocess.run("xdotool mousemove 400 300 key 52".split(), check=True)
pressed = window.machine.hardware.pressed
for layout in ("fr", "de", "ru", "us"):
    before = window.inputs.key_name(0, "b")
    subprocess.run(["setxkbmap", layout], check=True)
    until(lambda: window.inputs.key_name(0, "b") != before)
    subprocess.run("xdotool keydown 52".split(), check=True)
    found[layout] = [window.inputs.key_name(0, "b"), *[b.place for b in until(lambda: pressed)]]
    subprocess.run("xdotool keyup 52".split(), check=True)
    until(lambda: not pressed)
print(json.dumps(found))
"""


@pytest.mark.skipif(
    not all(map(shutil.which, ("Xvfb", "setxkbmap", "xdotool"))), reason="needs Xvfb and its tools"
)
def test_real_layouts_on_a_real_x_server():
    command = "Xvfb -displayfd 1 -nolisten tcp -screen 0 800x600x24".split()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            environment = os.environ | {
                "DISPLAY": f":{int(server.stdout.readline())}",
                "SDL_VIDEODRIVER": "x11",
                "PYTHONPATH": str(Path(__file__).parents[1]),
            }
            found = json.loads(
                subprocess.check_output([sys.executable, "-c", UNDER_X], env=environment)
            )
        finally:
            server.terminate()
    assert found == {"fr": ["W", "b"], "de": ["Y", "b"], "ru": ["\u042f", "b"], "us": ["Z", "b"]}
