import ast
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from bytecade_sim.importer import DESKTOP_ONLY

ROOT = Path(__file__).parents[2]
ENGINE_BUILT_INS = {"__future__", "array", "binascii", "collections", "json", "struct", "sys"}
CIRCUITPYTHON = ENGINE_BUILT_INS | {
    "analogio", "audiobusio", "audioio", "bitmaptools", "board", "busio", "digitalio", "displayio",
    "fourwire", "gc", "keypad", "microcontroller", "os", "pwmio", "rp2pio", "supervisor", "synthio",
    "alarm", "atexit", "signal", "storage", "watchdog", "terminalio", "time", "traceback",
}  # fmt: skip
ON_THE_DRIVE = {"adafruit_display_text", "adafruit_st7789", "bytecade_start"}
KITS_OWN_FOLDERS = ("files", "stage", "talk")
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


def engine_imports():
    """By module, what it imports of the engine when it runs, in functions too."""
    graph = {}
    for path in (ROOT / "shared").rglob("*.py"):
        body = [n for n in ast.parse(path.read_text()).body if not isinstance(n, ast.If)]
        nodes = [n for top in body for n in ast.walk(top) if isinstance(n, ast.ImportFrom)]
        name = ".".join(path.relative_to(ROOT / "shared").with_suffix("").parts)
        graph[name] = {n.module for n in nodes} | {
            f"{n.module}.{alias.name}" for n in nodes for alias in n.names
        }
    return {name: (graph[name] & graph.keys()) for name in graph}


def test_the_engine_has_no_circle_of_files_or_folders():
    def folder(module):
        parts = module.split(".")
        return parts[1] if len(parts) > 2 and parts[1] not in KITS_OWN_FOLDERS else "kit"

    files = engine_imports()
    folders = {folder(name): set() for name in files}
    for name, needs in files.items():
        folders[folder(name)] |= {folder(need) for need in needs} - {folder(name)}
    assert folders["kit"] == set() and folders["games"] == {"kit"} and "kit" in folders["shell"]
    TopologicalSorter(folders).prepare()
    # A game's scenario words are for the desktop, and ask for the game by a late import.
    TopologicalSorter({n: files[n] for n in files if ".scenario" not in n}).prepare()
