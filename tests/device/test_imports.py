import ast
from pathlib import Path

import pytest

from bytecade_sim.importer import DESKTOP_ONLY

ROOT = Path(__file__).parents[2]
ENGINE_BUILT_INS = {"__future__", "array", "binascii", "collections", "json", "struct", "sys"}
CIRCUITPYTHON = ENGINE_BUILT_INS | {
    "analogio", "audiobusio", "audioio", "bitmaptools", "board", "busio", "digitalio", "displayio",
    "fourwire", "gc", "keypad", "microcontroller", "os", "pwmio", "rp2pio", "supervisor", "synthio",
    "alarm", "atexit", "storage", "watchdog", "terminalio", "time", "traceback",
}  # fmt: skip
ON_THE_DRIVE = {"adafruit_display_text", "adafruit_st7789", "bytecade_start"}
OURS = ["bytecade", "bytecade_boards", "bytecade_firmware", "bytecade_sim", "bytecade_tools"]


def imports(folder, at_run_time):
    found = set()
    for path in (ROOT / folder).rglob("*.py"):
        tree = ast.parse(path.read_text())
        if at_run_time:
            skipped = path.stem in DESKTOP_ONLY or path.parent.name in DESKTOP_ONLY
            tree.body = [
                node
                for node in tree.body
                if not (skipped or ast.unparse(node).startswith("if TYPE_CHECKING"))
            ]
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                found |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                found.add(node.module.split(".")[0])
    return found


def test_device_code_imports_only_what_circuitpython_has():
    assert imports("shared", True) == ENGINE_BUILT_INS | {"bytecade"}
    assert imports("boards", True) == set()
    assert imports("firmware", True) <= CIRCUITPYTHON | ON_THE_DRIVE | set(OURS[:3])


@pytest.mark.parametrize(("folder", "allowed"), [("shared", 1), ("firmware", 3), ("sim", 4)])
def test_imports_run_one_way(folder, allowed):
    assert set() < imports(folder, False) & set(OURS) <= set(OURS[:allowed])
