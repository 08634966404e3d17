"""The built .mpy files on 32-bit MicroPython, with CircuitPython 9's stack."""

import json
import subprocess
import sys
from random import Random

import pytest

from bytecade.games.blocks.player import PLAYER_SAVED
from bytecade_sim.user_files import UserError
from bytecade_tools import boards, build
from bytecade_tools.bench import counts, soak, workloads
from bytecade_tools.wasm import runner
from support import DRIVER, LAUNCHER_ROWS

BOARD = "pimoroni_picosystem"
BOOT = "from driver import *; rig = Rig()"
# Enough to reach every line that far longer games reach. `bench --long` plays those.
FRAMES = 1500
MATCH = {"players": 4, "cpu": 3, "skill": "hard", "bonus": True}


def run(steps, board=BOARD):
    return runner.run(build.drive(board), board, steps, DRIVER)


def game(name, demo, frames, meter=True, **options):
    return [
        f"rig.start({name!r}, {demo}, {options!r}, {{'meter': {meter}}})",
        f"play([rig], {frames}, {not demo})",
    ]


def test_a_late_game_of_blocks_allocates_nothing():
    """`bench --long` gets there from the start."""
    start, play = game("blocks", True, FRAMES, level=9)
    late = "p = rig.arcade.scene.game.players[0]; p.lines = 85; p.score = 99_000"
    (report,) = run([BOOT, start, late, play])
    assert report["frames"] == FRAMES and report["scores"][0] > 100_000
    assert report["grown"] == 0 and report["levels"][0] > 9


@pytest.mark.parametrize("rules", ["modern", "classic", "ladder"])
def test_every_rule_set_and_mode_allocates_nothing(rules):
    steps = [BOOT]
    for options in soak.RULES_AND_MODES:
        # Those with a goal are played to their end.
        frames = FRAMES if options["mode"] in ("endless", "dig") else 2500
        for demo in (True, False) if options["rules"] == rules else ():
            steps += game("blocks", demo, frames, **options)
    reports = run(steps)
    assert len(reports) == 10
    assert all(report["grown"] == 0 and report["sent"] > 10_000 for report in reports)
    assert reports[0]["levels"][0] > 1, "no level was reached, so no banner was drawn"


@pytest.mark.parametrize(("name", "options"), soak.VARIETIES)
def test_every_game_allocates_nothing(name, options):
    steps = game(name, True, FRAMES, **options) + game(name, False, FRAMES, False, **options)
    by_computer, by_hand = run([BOOT, *steps])
    assert by_computer["grown"] == by_hand["grown"] == 0
    assert max(by_computer["scores"]) > 0 and by_hand["sent"] > 0


# The build shortens attributes, and a game's saved parts say what they have become.
EARN = f"""
g = rig.arcade.scene.game
parts = g.saved_parts([])
short = dict(zip({PLAYER_SAVED.split()}, parts[1][1].split()))
for name, value in (("cleared", 15), ("pieces", 1), ("falling", False)):
    setattr(g.players[1], short[name], value)
bonuses, names = parts[-1 - g.seats]
coming, paid = [getattr(bonuses, name) for name in names.split()]
"""


def test_every_bonus_allocates_nothing():
    steps = [BOOT]
    for kind in range(6):
        start, play = game("blocks", False, 200, **MATCH, holed=9)
        steps += [start, EARN, f"coming[1] = {kind}", play, "print(paid[1])"]
    results = run(steps)
    assert [report["grown"] for report in results[::2]] == [0] * 6 and all(results[1::2])


@pytest.mark.parametrize("meter", [False, True])
def test_the_low_battery_warning_allocates_nothing(meter):
    reports = []
    for millivolts in (3900, 3300):
        start, play = game("pit", True, 100, meter)
        drain = f"fakes.clock.battery_millivolts = {millivolts}"
        reports += run([BOOT, start, drain, play])
    full, low = reports
    assert full["grown"] == low["grown"] == 0 and low["sent"] > full["sent"]


def test_pits_layer_clears_allocate_nothing():
    steps = game("pit", True, 2500, width=3, height=3)
    report, layers = run([BOOT, *steps, "print(rig.arcade.scene.game.layers)"])
    assert report["grown"] == 0 and layers > 0


@pytest.mark.parametrize(
    ("name", "options"), [("blocks", {}), ("blocks", MATCH), ("pit", {}), ("snake", {})]
)
def test_the_countdown_allocates_nothing(name, options):
    start, play = game(name, False, 300, **options)
    counting = "print(json.dumps(bool(rig.arcade.scene.countdown)))"
    steps = [BOOT, "rig.arcade.waits_for_people = True", start, counting, play, counting]
    before, report, after = run(steps)
    assert before and not after and report["grown"] == 0


def test_a_linked_match_allocates_nothing():
    link = "for one in (rig, other): one.start('blocks', True, {'link': True, 'bonus': True}, {})"
    # The two share one Python, where the first to start would empty the other's menu.
    link += "; [modules.pop(m) for m in list(modules) if getattr(modules[m], 'last_stage', 9) < 1]"
    meet = "for _ in range(80): rig.frames(1); other.frames(1)"
    steps = [
        BOOT,
        "from sys import modules; other = Rig(2)",
        link,
        meet,
        "play([rig, other], 4000, False)",
    ]
    report, kind = run([*steps, "print(json.dumps(other.showing()))"])
    assert report["grown"] == 0 and min(report["scores"]) > 1000 and kind == "LinkedSession"


@pytest.mark.parametrize("board", [b for b in boards.IDS if not boards.profile(b).blinka])
def test_each_boards_drivers_allocate_nothing(board):
    (report,) = run([BOOT, *game("blocks", False, 1200)], board)
    assert report["grown"] == 0 and report["sent"] > 1000


@pytest.mark.parametrize("fault", ["[held]", "bytes(8)[1:3]", "(1 << 29) * (held + 5)"])
def test_the_lock_catches_a_frame_that_allocates(fault):
    start, play = game("blocks", True, 10)
    spoil = f"rig.arcade.scene.pilots[0].read = lambda held: ({fault}) and 0"
    with pytest.raises(UserError, match="MemoryError"):
        run([BOOT, start, spoil, play])


# In KB. The least heap is what a player meets, so these only catch a drift of over 5%.
HELD = {"blocks": 69.5, "snake": 57.6, "pit": 159.6}
HELD_WITH_MORE_LOADED = {
    "blocks quad, level, rise": 74.6,
    "blocks ladder level": 72.1,
    "blocks against three": 91.0,
    "snake 64x48": 65.0,
    "snake pocket": 60.7,
    "snake against the computer": 77.6,
    "pit lessons": 165.7,
}


def test_the_workloads_allocate_nothing_and_hold_no_more(record_property):
    figures = counts.measure(list(workloads.WORKLOADS), BOARD)
    for workload in workloads.WORKLOADS:
        found = figures[workload.name]
        record_property(workload.name, found)
        assert found["allocated"] == 0, workload.name
        ceiling = HELD_WITH_MORE_LOADED.get(workload.name, HELD[workload.game])
        assert 20_000 < found["held"] <= ceiling * 1024, workload.name
    assert figures["blocks idle"]["bytes"] == 0
    assert 0 < figures["blocks moves, the I"]["tiles"] <= 11
    assert 0 < figures["pit moves"]["bytes"] <= 23_600
    assert all(0 < figures[f"snake, {n} long"]["bytes"] <= 2400 for n in (5, 500))


def test_rounds_of_every_game_leave_the_heap_as_it_was():
    assert soak.growth_over_rounds(5, BOARD) == 0


def test_every_menu_fits_the_stack():
    say = "print(json.dumps(rig.showing()))"
    walk = {
        "down a a": "Tables",
        "right b b down a down a": "BLOCKS",
        "right " + "up " * 13 + "a": "Picker",
        "a b b up a down down down down right": "DEVICE",
        "b b down a a a": "BLOCKS",
        "b b up up up a up up a menu": "PAUSED",
        "down down a": "Launcher",
        "a": "Session",
        "up left up right " * 20 + "down " * 40: "GAME OVER",
    }
    steps = [BOOT, "rig.frames(1)"]
    for presses in walk:
        steps += [f"rig.press({presses!r})", say]
    assert run(steps) == list(walk.values())


def test_random_presses_fit_the_stack_and_use_nothing_that_micropython_lacks():
    random = Random(1)
    steps = [BOOT, "rig.frames(1)", "seen = set()"]
    words = ("left", "right", "up", "up", "down", "down", "a", "a", "b", "menu")
    for row in LAUNCHER_ROWS:
        steps.append(f"rig.open_launcher({row!r})")
        for word in ["a", "a", *random.choices(words, k=200)]:
            steps.append(f"rig.press({word!r}); seen.add(type(rig.arcade.scene).__name__)")
    (seen,) = run([*steps, "print(json.dumps(list(seen)))"])
    assert {"Launcher", "Session", "Pause", "Modes", "Editor", "Pages", "Tables"} <= set(seen)


@pytest.mark.parametrize(
    ("name", "demo", "options"),
    [
        ("blocks", False, {}),
        ("blocks", True, {"rules": "ladder"}),
        ("blocks", True, MATCH),
        ("snake", False, {}),
        ("snake", True, {}),
        ("pit", False, {}),
        ("pit", True, {"set": "extended"}),
    ],
)
def test_both_pythons_give_the_same_state_and_the_same_bytes(tmp_path, name, demo, options):
    """CPython runs the source as it is written, so this also checks what the build does to it."""
    start = game(name, demo, 0, False, **options)[0]
    ended = "rig.showing() != 'Session' or rig.arcade.scene.game.over"
    play = f"for _ in range(2500):\n if {ended}: break\n rig.mash(); rig.frames(1)"
    steps = [BOOT, "bus = Checksum()", start, play, "print(json.dumps([bus.value, state(rig)]))"]
    for module, source in (runner.fake_sources() | DRIVER).items():
        (tmp_path / f"{module}.py").write_text(source)
    hidden = "import sys; sys.modules['micropython'] = None"
    script = "\n".join([hidden, *runner.fakes_for(BOARD), *steps])
    desktop = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path)
    assert run(steps) == [json.loads(desktop)]
