"""A picture that is kept shows what the player saw."""

from pathlib import Path

import pytest
from PIL import Image

from bytecade_sim.machine import Machine
from bytecade_tools.cli import main

ACORN = Path(__file__).parents[2] / "examples" / "acorn"


@pytest.mark.parametrize("flags", [["--headless"], []])
def test_a_shot_is_taken_before_the_firmware_undoes_the_panels_scroll(tmp_path, monkeypatch, flags):
    close, seen = Machine.close, []

    def look_and_close(machine):
        seen.append((machine.panel.scrolling.is_shifted, machine.panel.image().tobytes()))
        close(machine)

    monkeypatch.setattr(Machine, "close", look_and_close)
    monkeypatch.setattr("bytecade_sim.window.Window.run", play_until_closed)
    shot = tmp_path / "shot.png"
    words = ["play", str(ACORN), "--board", "pimoroni_picosystem", "--demo", "--seed", "1"]
    words += ["--ticks", "500", "--save", str(tmp_path / "a.sav"), "--shot", str(shot)]
    assert not main(words + flags)
    is_shifted, picture = seen[0]
    assert is_shifted
    assert Image.open(shot).tobytes() == picture


def play_until_closed(window, ticks, linger):
    for _ in range(ticks):
        window.machine.frame()
