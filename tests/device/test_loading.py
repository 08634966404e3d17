"""Exact counts of what a board loads, which decide its waits and the heap that it never frees."""

import json
import re
from pathlib import Path

import pytest

from bytecade.shell import changing
from bytecade_tools import build
from bytecade_tools.wasm import runner
from support import DRIVER

BOARD = "pybadge"
# CircuitPython's pools of names hold 20, 40 and so on. Past six it asks for one block of 7.7 KB.
NAMES_IN_SIX_POOLS = 1260
# Each name takes about 20 bytes for good. A firmware has a hundred of a game's already.
NAMES_FOR_ONE_GAME = 830
# Prints how many of our files each call loads.
COUNTER = """
import builtins, sys
real, loaded = builtins.__import__, set()
ours = lambda name: name.startswith("bytecade") and not name.startswith("bytecade_sim")
def spy(*arguments):
    module = real(*arguments)
    loaded.update(m for name, m in sys.modules.items() if ours(name))
    return module
def count(action, *arguments):
    before = len(loaded)
    action(*arguments)
    print(len(loaded) - before)
builtins.__import__ = spy
"""
# CircuitPython's module, which MicroPython lacks.
TRACEBACK = """
import io, sys
def format_exception(error):
    sys.print_exception(error, text := io.StringIO())
    return [text.getvalue()]
"""


def names_in(code):
    """The table at the head of a .mpy file, without the names that every firmware has."""
    octets = iter(code[4:])

    def number():
        value = 0
        for octet in octets:
            value = value << 7 | octet & 127
            if octet < 128:
                return value

    count, _ = number(), number()
    for _ in range(count):
        size, is_built_in = divmod(number(), 2)
        if not is_built_in:
            yield bytes(next(octets) for _ in range(size + 1))[:-1].decode()


def test_all_our_names_together_fit_in_six_pools():
    """An overestimate: a firmware has about 170 of these already, which leaves room for a guest."""
    names = set()
    for path, code in build.drive(BOARD).items():
        # Most public modules are facades, which only an owner's game loads.
        is_public = path.startswith("lib/bytecade/") and not path.startswith("lib/bytecade/_")
        if path.startswith("lib/bytecade") and path.endswith(".mpy") and not is_public:
            names |= {*names_in(code), Path(path).stem, path}
    assert {"Launcher", "bytecade._0"} <= names
    assert len(names) < NAMES_IN_SIX_POOLS


@pytest.mark.parametrize("card", range(3))
def test_the_way_into_a_game_takes_few_names(card):
    steps = [COUNTER, "from driver import *; rig = Rig(); rig.frames(1)"]
    steps += [f"rig.press({'right ' * card + 'a a'!r})"]
    steps += ["while rig.showing() != 'Session': rig.press('a')"]
    steps += ["print(json.dumps([module.__name__ for module in loaded]))"]
    drive = build.drive(BOARD)
    modules = json.loads(runner.run_for_text(drive, BOARD, steps, DRIVER, 2 * runner.STACK_BYTES))
    files = {f"lib/{module.replace('.', '/')}.mpy" for module in modules} & set(drive)
    names = {name for path in files for name in (*names_in(drive[path]), path)}
    assert len(files) > 15 and len(names) < NAMES_FOR_ONE_GAME, len(names)


@pytest.mark.parametrize(("card", "to_open", "to_resume"), [(0, 8, 4), (1, 9, 4), (2, 8, 4)])
def test_a_change_of_scene_loads_few_files(card, to_open, to_resume):
    steps = [COUNTER, "from driver import *; rig = Rig(); rig.frames(1); print(len(loaded))"]
    steps += [f"rig.press({'right ' * card + 'a'!r})", "count(rig.press, 'a')"]
    steps += ["while rig.showing() != 'Session': rig.press('a')"]
    steps += ["count(rig.press, 'menu')", "count(rig.press, 'b')"]
    steps += ["print(json.dumps(rig.showing()))"]
    # The counting itself takes stack.
    text = runner.run_for_text(build.drive(BOARD), BOARD, steps, DRIVER, 2 * runner.STACK_BYTES)
    *counts, scene = map(json.loads, text.split())
    assert scene == "Session"
    most = (20, to_open, 6, to_resume)
    assert all(0 < count <= limit for count, limit in zip(counts, most, strict=True)), counts


def test_an_error_in_a_unit_is_told_by_its_place_in_the_source():
    fault = """
try:
    Route(None).take(rig.arcade)
except TypeError as error:
    rig.device.explain(error, "")
"""
    steps = ["from driver import *; from bytecade.shell.changing import Route; rig = Rig()", fault]
    text = runner.run_for_text(build.drive(BOARD), BOARD, steps, DRIVER | {"traceback": TRACEBACK})
    number = re.findall(r'File "bytecade.shell.changing", line (\d+)', text)[0]
    assert "self._maker(" in Path(changing.__file__).read_text().split("\n")[int(number) - 1]


def test_opening_the_link_loads_only_its_driver():
    steps = ["import sys; from driver import *; rig = Rig(); before = set(sys.modules)"]
    steps += ["assert rig.device.open_link(); print(json.dumps(list(set(sys.modules) - before)))"]
    assert runner.run(build.drive(BOARD), BOARD, steps, DRIVER) == [["bytecade_firmware.link"]]


def test_only_the_core_stays_loaded_in_play():
    say = "print(json.dumps(sorted(m for m in sys.modules if m.startswith('bytecade.'))))"
    steps = ["import sys; from driver import *; rig = Rig(); rig.frames(1); rig.press('a a')"]
    steps += ["while rig.showing() != 'Session': rig.press('a')", say, "rig.press('menu b')", say]
    first, resumed = runner.run(build.drive(BOARD), BOARD, steps, DRIVER)
    assert first == resumed and len(first) == 2


@pytest.mark.parametrize(("free_kb", "keeps"), [(124, True), (58, False)])
def test_a_second_pause_loads_nothing_where_the_heap_has_room(free_kb, keeps):
    steps = [COUNTER, "from driver import *; rig = Rig(); rig.arcade.may_keep_code = True"]
    steps += [f"rig.device.memory = lambda free: {free_kb * 1024}"]
    steps += ["rig.start('blocks', False, {}, {}); rig.press('menu b')"]
    steps += ["count(rig.press, 'menu b')", "rig.device.memory = lambda free: 30_000"]
    steps += ["rig.press('menu b'); print(sum(m.startswith('bytecade.') for m in sys.modules))"]
    text = runner.run_for_text(build.drive(BOARD), BOARD, steps, DRIVER, 2 * runner.STACK_BYTES)
    loaded, left_when_short = map(int, text.split())
    assert (loaded == 0) == keeps and left_when_short == 2
