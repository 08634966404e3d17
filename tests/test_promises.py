"""What the first release stored or documented still works. It made all of data/released."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bytecade.storage.saves import Saves
from bytecade.storage.writing import write
from bytecade_tools import scenario
from support import DESKTOP

TESTS = Path(__file__).parent
RELEASED = TESTS / "data" / "released"
END_STATES = json.loads((RELEASED / "end-states.json").read_text())


@pytest.mark.parametrize("name", END_STATES)
def test_a_recording_ends_as_it_did(name):
    path = RELEASED / "recordings" / f"{name}.toml"
    assert scenario.play_file(path, DESKTOP)[1] == END_STATES[name]


PLAY_DASH = """
from bytecade_tools import build
from bytecade_tools.wasm import runner
from support import Handheld, play

assert play("dash", "stop stop", {"mark": 0})["score"] >= 1
with Handheld("pybadge") as device:
    device.pick("HOW TO PLAY", "DASH")
    assert "Press A on the mark" in device.scene.text
    device.press("b b left a")
    while device.scene.game.runner != device.scene.game.mark:
        device.run(1)
    device.press("a menu")
    device.pick("SAVE AND QUIT", "CONTINUE DASH")
    device.assert_picture_is_a_full_repaint()
    while not device.scene.game.over:
        device.press("a")
    device.until("Initials")
    device.press("a a a")
    assert device.showing == "MISSED"
with Handheld("pybadge", "dash", demo=True) as device:
    device.run(900)
    print(device.scene.game.score)
steps = ["from driver import *; rig = Rig(); rig.start('dash', 1, {}, {})", "play([rig], 900, 0)"]
(report,) = runner.run(build.drive("pybadge"), "pybadge", steps, {"driver": DRIVER})
print(report["scores"][0], report["grown"])
"""


def test_the_guides_ten_file_game_still_plays_on_both_pythons(tmp_path):
    engine = shutil.copytree(TESTS.parent / "shared/bytecade", tmp_path / "bytecade")
    shutil.copytree(RELEASED / "dash", engine / "dash")
    listing = engine / "__init__.py"
    listing.write_text(listing.read_text().replace('"snake")', '"snake", "dash")'))
    driver = f"DRIVER = {(TESTS / 'device/on_micropython.py').read_text()!r}"
    command = [sys.executable, "-c", driver + PLAY_DASH]
    said = subprocess.check_output(
        command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(TESTS)}
    )
    on_cpython, on_micropython, allocated = map(int, said.split())
    assert on_cpython > 10 < on_micropython and allocated == 0


def test_the_fullest_save_opens_whole_and_keeps_its_scores_as_new_tables_come(handheld, tmp_path):
    shutil.copy(RELEASED / "fullest.sav", tmp_path / "save")
    device = handheld("desktop", save=tmp_path / "save")
    nvm = device.hardware.nvm
    before = Saves(nvm, {})
    tables = {name: before.get(name) for name in before.names("scores")}
    assert len(tables) == 19 and {len(table) for table in tables.values()} == {35}
    device.pick("CONTINUE BLOCKS")
    assert [player.field.holed for player in device.scene.game.players] == [26, 25, 25, 25]
    tables |= {f"scores new table {number}": bytes(35) for number in range(30)}
    unsaved = {name: [table] for name, table in tables.items()}
    write(nvm, True, unsaved, bytearray())
    after = Saves(nvm, {})
    assert {name: after.get(name) for name in after.names("scores")} == tables
    assert list(unsaved) == ["suspended"]
