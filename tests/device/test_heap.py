"""What keeps a board's heap from breaking up: small blocks, and a low peak while a scene loads.

MicroPython under Node collects only between steps, so at the end of a step its table of blocks
shows every one that the step took.
"""

import re
from collections import Counter
from pathlib import Path

import pytest

from bytecade._marks import IN_MENUS, PAINTING
from bytecade_tools import build, own_files
from bytecade_tools.bench.full_save import full_save
from bytecade_tools.maker.new import examples
from bytecade_tools.wasm import runner
from bytecade_tools.wasm.runner import COLLECT
from support import DRIVER

FULLEST = (Path(__file__).parents[1] / "data/released/fullest.sav").read_bytes()
FILL_NVM = f"import microcontroller; microcontroller.nvm[:] = {FULLEST!r}"
BOOT = "import micropython; from driver import *; rig = Rig()"
# The interpreter's own table of names grows as it will, and another test keeps that in bounds.
LOAD_NAMES = """
from bytecade.shell.changing import forget
for name in {!r}: __import__(name)
forget({})
"""
DUMP = "\nprint('TABLE'); micropython.mem_info(1)"
BLOCK_BYTES = 16
# One of Pit's largest tiles, with the zero that ends a bytes.
LARGEST_BLOCK = 2 * 40 * 40 + BLOCK_BYTES
# Of the 120 KB, the rest is for the firmware's own buffers and for gaps.
HIGHEST_PEAK = 112 * 1024

LARGEST_GAMES = [
    ("blocks", {"players": 4, "cpu": 3, "bonus": True}),
    ("blocks", {"width": 16, "height": 30, "rules": "ladder"}),
    ("pit", {"width": 7, "height": 7, "depth": 18, "set": "extended"}),
    ("snake", {"width": 64, "height": 48}),
]


def large_blocks(table, over=LARGEST_BLOCK):
    rows = re.findall(r"^[0-9a-f]{5,}: (\S+)$", table, re.M)
    sizes = [BLOCK_BYTES * len(block) for block in re.findall(r"[^=.]=*", "".join(rows))]
    return sorted(size for size in sizes if size > over)


def taken_after_boot(board, steps):
    steps = [step for work in steps for step in (work + DUMP, *COLLECT)]
    drive = build.drive(board)
    paths = [path for path in drive if path.startswith("lib/bytecade/") and path.endswith(".mpy")]
    names = [path[4:-4].removesuffix("/__init__").replace("/", ".") for path in paths]
    first = [FILL_NVM, BOOT, LOAD_NAMES.format(names, PAINTING), *COLLECT, DUMP]
    text = runner.run_for_text(drive, board, first + steps, DRIVER)
    at_boot, *later = map(large_blocks, text.split("TABLE")[1:])
    assert 4096 in at_boot
    return [
        size for blocks in later for size in set(blocks) if blocks.count(size) > at_boot.count(size)
    ]


def test_no_large_block_is_taken_after_boot():
    steps = ["rig.frames(1)", "rig.press('down a menu down down a')"]
    for game, options in LARGEST_GAMES:
        steps += [f"rig.start({game!r}, False, {options!r}, {{}})", "rig.frames(30)"]
        steps += ["rig.press('menu down down down a')", "rig.press('a up a a a')"]
    for row in ("SCORES", "OPTIONS", "HOW TO PLAY", "ABOUT"):
        steps += [f"rig.open_launcher({row!r}); rig.press('a')", "rig.press('a right b')"]
    steps += ["rig.start('blocks', False, {'link': True}, {})"]
    assert taken_after_boot("seeeduino_wio_terminal", steps) == []


def test_a_match_is_suspended_into_a_full_save_in_small_blocks():
    """Beside a match of four, a heap of 120 KB may have no others."""
    save = full_save("pybadge").ljust(4096, b"\xff")
    steps = [f"import microcontroller; microcontroller.nvm[:] = {save!r}", BOOT]
    # The first time loads the code.
    steps += ["rig.frames(1); rig.press('down a'); rig.arcade.switch_off()", "rig.frames(90)"]
    steps += ["old = bytes(microcontroller.nvm)", *COLLECT, DUMP, "rig.arcade.switch_off()" + DUMP]
    steps += ["assert rig.arcade.scene.game.seats == 4 and old != microcontroller.nvm"]
    text = runner.run_for_text(build.drive("pybadge"), "pybadge", steps, DRIVER)
    before, after = (Counter(large_blocks(table, 256)) for table in text.split("TABLE")[1:])
    assert max(after - before) <= 512


def test_a_large_map_is_changed_and_saved_with_no_second_block():
    """Beside Acorn, a heap of 120 KB has none of that size."""
    games = own_files.for_circuitpython(own_files.games([examples()["acorn"]]))
    work = ["g.between(g.load); rig.frames(2)", "rig.press('menu down down a')"]
    steps = [BOOT, "rig.start('acorn.py', False, {}, {}); g = rig.arcade.scene.game"]
    # The first time loads the names.
    steps += [*work, "rig.press('a'); g = rig.arcade.scene.game; rig.frames(9)", *COLLECT, DUMP]
    steps += [part for each in work for part in (each + DUMP, *COLLECT)]
    text = runner.run_for_text(build.drive("pybadge") | games, "pybadge", steps, DRIVER)
    before, *later = (Counter(large_blocks(table, 2048)) for table in text.split("TABLE")[1:])
    assert before[2880] and not any(blocks - before for blocks in later)


def test_a_large_block_would_be_seen():
    assert taken_after_boot("pybadge", ["bytes(5000)"]) == [5008]


@pytest.mark.parametrize(("game", "options"), LARGEST_GAMES)
def test_the_peak_while_a_game_loads_and_pauses(game, options, record_property):
    """At the end of each stage of a change of scene, with all that it imported still loaded."""
    measure = [*COLLECT, "print(used() - empty)"]
    stage = "if hasattr(r, 'take'): forget(r.stage()); r = r.take(rig.arcade)"
    stages = [stage, *measure] * 5
    steps = [FILL_NVM, *COLLECT, "empty = gc.mem_alloc()", BOOT, "rig.frames(1)"]
    # On a large display Pit asks what heap is free, so here its picture is at its smallest.
    board = "seeeduino_wio_terminal" if game == "pit" else "pybadge"
    steps += ["rig.device.memory = lambda free: 0"]
    steps += [
        "from bytecade.shell.changing import Route, forget",
        f"rig.arcade.overrides = {{{game!r}: {options!r}}}",
    ]
    steps += [f"forget({IN_MENUS})"]
    steps += [f"rig.arcade.scene.dismantle(); r = Route(rig.arcade.scenes.play, {game!r})", *stages]
    steps += ["r.dismantle(); r = Route(rig.arcade.scenes.pause, r)", *stages]
    peaks = runner.run(build.drive(board), board, steps, DRIVER)
    record_property("peak", max(peaks))
    assert 50_000 < max(peaks) <= HIGHEST_PEAK


def test_the_page_of_snakes_modes_holds_no_more():
    """It decides Snake's least heap."""
    steps = [*COLLECT, "empty = gc.mem_alloc()", BOOT, "rig.frames(1); rig.press('right right a')"]
    steps += [*COLLECT, "assert rig.showing() == 'SNAKE'; print(used() - empty)"]
    (held,) = runner.run(build.drive("pybadge"), "pybadge", steps, DRIVER)
    assert 50_000 < held <= 88_500
