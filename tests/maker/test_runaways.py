"""An owner's game that freezes or fills the heap. `bench --runaways` has real firmware's part."""

import signal
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from bytecade_sim import watchdog
from bytecade_sim.machine import Machine
from bytecade_sim.models import MODELS
from owners import marked, write

LOOP = "def tick(self, pads):\n    while self.ticks == 3: pass  # here"


@pytest.fixture
def restarted(tmp_path):
    """Starts a board with what a reset has left of another, and gives its first screen's words."""

    def restart(old, reason, run_reason="start"):
        games = [tmp_path / "mine.py"]
        with Machine(old.hardware.model, save=tmp_path / "save", games=games) as new:
            new.hardware.sleep_memory[:] = old.hardware.sleep_memory
            new.hardware.cpu.reset_reason = reason
            supervisor = new.importer.load("supervisor")
            supervisor.runtime = SimpleNamespace(run_reason=run_reason)
            supervisor.RunReason = SimpleNamespace(STARTUP="start")
            new.frame()
            old.hardware.sleep_memory[:] = new.hardware.sleep_memory
            return getattr(new.arcade.scene, "text", "")

    return restart


@pytest.fixture
def playing(tmp_path):
    """On a chip whose watchdog can only reset it."""

    def play(board, body="pass"):
        games = [write(tmp_path, body)]
        machine = Machine(
            MODELS[board], lambda arcade: arcade.start("mine.py"), tmp_path / "save", games=games
        )
        machine.hardware.watchdog.can_raise = False
        machines.append(machine)
        machine.frame()
        return machine

    machines = []
    yield play
    for machine in machines:
        machine.close()


def test_the_simulator_ends_an_endless_loop_and_gives_its_line(handheld, tmp_path, monkeypatch):
    path = write(tmp_path, LOOP)
    device = handheld("desktop", "mine.py", games=[path])
    monkeypatch.setattr(watchdog, "_HASTE", 0.05)
    device.until("THE GAME STOPPED", 10)
    assert f"mine.py, line {marked(path)[0]}\nIt stopped answering" in device.scene.text
    device.press("a")
    assert device.showing == "Launcher"


@pytest.mark.skipif(not hasattr(signal, "SIGALRM"), reason="needs Linux's alarm")
def test_a_pi_ends_one_by_an_alarm(handheld, tmp_path):
    def set_timer(kind, seconds):
        signal.setitimer(kind, seconds / 8)

    path = write(tmp_path, LOOP)
    device = handheld("raspberry_pi_bonnet", games=[path])
    device.importer.modules["signal"] = SimpleNamespace(**vars(signal) | {"setitimer": set_timer})
    device.arcade.start("mine.py")
    device.until("THE GAME STOPPED", 10)
    assert f"line {marked(path)[0]}\nIt stopped answering" in device.scene.text
    assert signal.getitimer(signal.ITIMER_REAL) == (0, 0)


def test_the_watchdog_is_fed_in_an_owners_game_and_is_off_elsewhere(playing):
    machine = playing("pybadge")
    timer = machine.hardware.watchdog
    timer.feed = Mock()
    machine.frame()
    assert (timer.mode, timer.timeout, timer.feed.call_count) == (watchdog.WatchDogMode.RESET, 8, 1)
    machine.arcade.start("snake")
    machine.frame()
    assert timer.mode is None


@pytest.mark.parametrize(
    ("board", "reason", "is_blamed"),
    [
        ("pybadge", "unknown", True),
        ("pimoroni_picosystem", "watchdog", True),
        ("pimoroni_picosystem", "power on", False),
        ("tinycircuits_thumby_color", "watchdog", True),
        ("tinycircuits_thumby_color", "power on", False),
    ],
)
def test_the_next_start_names_the_game_once(playing, restarted, board, reason, is_blamed):
    machine = playing(board)
    assert restarted(machine, reason).startswith("mine.py was running") == is_blamed
    assert restarted(machine, reason, "reload") == ""


def test_a_program_that_ends_leaves_no_watchdog_and_no_blame(playing, restarted):
    machine = playing("pybadge")
    machine.close()
    assert machine.hardware.watchdog.mode is None and restarted(machine, "unknown") == ""


def test_a_heap_that_stays_full_restarts_the_program(playing, restarted):
    machine = playing("pimoroni_picosystem")
    machine.arcade.scene.tick = machine.arcade.rescue = Mock(side_effect=MemoryError)
    # As the real one does, a moment later.
    machine.importer.load("supervisor").reload = Mock(side_effect=SystemExit)
    with pytest.raises(SystemExit):
        machine.frame()
    assert restarted(machine, "power on").startswith("mine.py filled the board's memory")
