"""How the simulator takes turns with the firmware, and keeps its picture."""

import signal
from random import Random
from struct import pack

import pytest

from bytecade_sim.panel import Panel


def interrupted_tick(device, times):
    """Returns how much of the tick was run."""
    done = []

    def tick(pads):
        for _ in range(times):
            signal.raise_signal(signal.SIGINT)
            done.append("interrupted")
        done.append("finished")

    device.scene.tick = tick
    with pytest.raises(KeyboardInterrupt):
        device.frame()
    return done


def test_ctrl_c_lets_the_frame_finish(ctrl_c, handheld):
    device = handheld("pybadge", "snake")
    assert interrupted_tick(device, 1) == ["interrupted", "finished"]
    assert device.running and not device.hardware.errors


def test_a_second_ctrl_c_stops_a_frame_and_marks_the_game_as_not_whole(ctrl_c, handheld):
    device = handheld("pybadge", "snake")
    assert interrupted_tick(device, 2) == ["interrupted"]
    assert not device.running and device.hardware.errors


def test_writes_that_overlap_are_seen_in_order_however_seldom_anyone_looks():
    random, panel = Random(1), Panel((12, 12))
    expected = [[0] * 12 for _ in range(12)]
    for colour in range(1, 3000):
        x, y, side = random.randrange(0, 9, 2), random.randrange(0, 9, 2), random.choice((3, 4))
        window = ((0x2A, pack(">HH", x, x + side - 1)), (0x2B, pack(">HH", y, y + side - 1)))
        for command, data in (*window, (0x2C, pack(">H", colour) * side**2)):
            panel.command(command)
            panel.data(data)
        for row in expected[y : y + side]:
            row[x : x + side] = [colour] * side
        if random.random() < 0.01:
            assert panel.pixels == b"".join(pack(">12H", *row) for row in expected)
