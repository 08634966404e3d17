"""What the first release stored or documented still works. It made all of data/released."""

import json
from pathlib import Path

import pytest

from bytecade_tools import scenario
from support import DESKTOP

RELEASED = Path(__file__).parent / "data" / "released"
END_STATES = json.loads((RELEASED / "end-states.json").read_text())


@pytest.mark.parametrize("name", END_STATES)
def test_a_recording_ends_as_it_did(name):
    path = RELEASED / "recordings" / f"{name}.toml"
    assert scenario.play_file(path, DESKTOP)[1] == END_STATES[name]
