"""What the first release stored or documented still works. It made all of data/released."""

import json
import shutil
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
