"""`bench --long`, cut short: it passes on our code, and fails on each kind of fault."""

import pytest

from bytecade_tools.bench import bad_cable, report, soak
from bytecade_tools.cli import main

LONG = ["bench", "--long", "--only", "blocks idle"]


@pytest.fixture(autouse=True)
def cut_short(monkeypatch):
    for name, value in {"_LONGEST_GAME": 40, "_SOAK_FRAMES": 40, "_MATCHES": 1}.items():
        monkeypatch.setattr(report, name, value)
    monkeypatch.setattr(soak, "VARIETIES", (("snake", {}),))
    monkeypatch.setattr(soak, "RULES_AND_MODES", ())
    monkeypatch.setattr(soak, "_GAMES", (("snake", {}),))
    monkeypatch.setattr(soak, "_FRAMES_A_GAME", 40)
    # Other tests run these.
    monkeypatch.setattr(soak, "growth_over_rounds", lambda rounds, board: 0)
    monkeypatch.setattr(report, "_counts", lambda table, chosen: None)
    monkeypatch.setattr(report, "_bots", lambda table: None)


def test_they_pass(capsys):
    assert main(LONG) == 0
    said = " ".join(capsys.readouterr().out.split())
    assert "none allocating 80" in said and "1 matches with a fault 0" in said


def test_a_frame_that_allocates_fails_them(monkeypatch, capsys):
    spoil = "arcade.on_game = lambda session: setattr(session.game, 'tick', lambda pads: [pads])"
    monkeypatch.setattr(soak, "_SET_UP", soak._SET_UP + spoil)
    assert main(LONG) == 1
    said = capsys.readouterr().err
    assert "snake with {}" in said and "MemoryError" in said


def test_a_leak_fails_them(monkeypatch, capsys):
    leak = "kept = []; arcade.on_game = lambda session: kept.append(bytes(2000))"
    monkeypatch.setattr(soak, "_SET_UP", soak._SET_UP + leak)
    assert main(LONG) == 1 and "MISS" in capsys.readouterr().out


def test_a_match_whose_sides_disagree_fails_them(monkeypatch, capsys):
    mash = bad_cable._Side.mash

    def cheat(side, random):
        if side.session:
            side.session.game.players[0].score += 1
        mash(side, random)

    monkeypatch.setattr(bad_cable._Side, "mash", cheat)
    monkeypatch.setattr(bad_cable, "_MOST_FRAMES", 800)
    assert main(LONG) == 1 and "MISS seed 0" in capsys.readouterr().out
