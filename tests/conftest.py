import gc
import os
import signal

import pytest
from hypothesis import settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
pytest.register_assert_rewrite("support")


# Most of what a test makes lasts until it ends, and each board's modules are many small cycles.
gc.set_threshold(50_000, 5, 5)


def pytest_collection_finish():
    # So that no collection goes through pytest and the libraries again.
    gc.freeze()


def pytest_configure(config):
    # Once, before the workers start, so that they do not all fetch it.
    if not hasattr(config, "workerinput"):
        from bytecade_tools.wasm import runner

        runner.set_up()


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test sees the real saves or keys of whoever runs it."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setattr("bytecade_tools.play.user_data_path", lambda name: tmp_path / "data" / name)
    monkeypatch.setattr(
        "bytecade_sim.keys.user_config_path", lambda name: tmp_path / "config" / name
    )


@pytest.fixture
def ctrl_c():
    """A shell has a job in the background ignore it, and that job's children too."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture
def handheld():
    from support import Handheld

    opened = []

    def switch_on(*arguments, **options):
        opened.append(Handheld(*arguments, **options))
        return opened[-1]

    yield switch_on
    for machine in opened:
        machine.close()
