"""Clearing scores and progress, those of games that have left the drive included."""

from itertools import count

import pytest

from bytecade.storage.saves import Saves
from bytecade.storage.writing import write
from bytecade_sim.nvm import Nvm
from support import TextWatcher

FIVE = b"BOB\x07\0\0\0" * 5


@pytest.fixture
def board(handheld, tmp_path):
    path = tmp_path / "save"

    def switch_on(records, game=""):
        write(Nvm("rp2", path), True, {name: [records[name]] for name in records}, bytearray())
        return handheld("pimoroni_picosystem", game, save=path)

    switch_on.stored = lambda: Saves(Nvm("rp2", path), {}).names()
    return switch_on


def test_one_table_goes_and_only_after_asking(board):
    records = {"scores pit basic": FIVE, "scores pit flat": FIVE, "scores pitfall.py": FIVE}
    device = board(records)
    text = TextWatcher(device)
    device.pick("SCORES", "PIT")
    device.press("right a")
    assert text.shows("PIT BASIC")
    for no in "ab":
        device.press(no)
        assert text.shows("BASIC 1 BOB") and board.stored() == sorted(records)
        device.press("a")
    device.pick("CLEAR")
    assert text.shows("FLAT 1 BOB") and board.stored() == ["scores pit flat", "scores pitfall.py"]


def test_a_game_that_has_gone_can_be_cleared_to_its_last_byte(board):
    theirs = {"scores hop.py": FIVE, "kept hop.py": b"level=3", "options hop.py": b"a=1"}
    device = board(theirs | {"scores hop.py-0f3a1.py": FIVE})
    text = TextWatcher(device)
    device.pick("SCORES", "HOP (GONE)")
    device.press("right")
    assert text.shows("HOP SCORES PROGRESS LEVEL 3")
    for _ in range(2):
        device.press("a")
        device.pick("CLEAR")
    assert board.stored() == ["scores hop.py-0f3a1.py"]
    assert "HOP (GONE)" not in device.scene.labels


def test_clearing_makes_room_in_a_save_that_is_full_of_tables(board):
    records = {"initials": b"BOB"}
    for number in count():
        if sum(3 + len(name) + len(value) for name, value in records.items()) > 4000:
            break
        records[f"scores old.py {number:02}"] = FIVE
    records["spare"] = bytes(4070 - sum(3 + len(n) + len(value) for n, value in records.items()))
    device = board(records, "blocks")
    device.drop_until_over()
    device.run(40)
    device.press("a a a")
    assert "Clear a table under Scores" in device.scene.text
    device.press("a")
    device.pick("QUIT", "SCORES", "OLD (GONE)")
    device.press("a")
    device.pick("CLEAR")
    assert "scores blocks modern endless" in board.stored()
    assert "scores old.py 00" not in board.stored() and "scores old.py 01" in board.stored()
