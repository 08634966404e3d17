"""One save file under several windows, on a disk that may be full."""

import errno
import os
import subprocess
import sys

import filelock
import pytest

from bytecade_sim.machine import Machine
from bytecade_sim.models import MODELS
from bytecade_sim.nvm import Nvm


@pytest.fixture
def path(tmp_path):
    return tmp_path / "saves" / "shared.sav"


def test_a_write_from_a_stale_read_is_refused_until_it_reads_again(path):
    mine, theirs = Nvm("rp2", path), Nvm("rp2", path)
    mine[0:4]
    theirs[0:6] = b"theirs"
    # Reading on from the middle shows the news, but does not make what was read before true.
    assert mine[2:6] == b"eirs"
    with pytest.raises(BlockingIOError):
        mine[0:4] = b"mine"
    assert mine[0:6] == b"theirs" and mine.writes == 0
    mine[6:10] = b"mine"
    mine[10:11] = b"!"
    assert theirs[0:11] == b"theirsmine!" == path.read_bytes()[:11]


COUNT_UP = """
import pathlib, sys
from bytecade_sim.nvm import Nvm

nvm = Nvm("esp", pathlib.Path(sys.argv[1]))
print(flush=True)
input()
while nvm.writes < 60:
    try:
        nvm[0:1] = bytes([nvm[0:1][0] + 1])
    except BlockingIOError:
        pass
"""


def test_three_processes_lose_none_of_each_others_writes(path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    runs = [subprocess.Popen([sys.executable, "-c", COUNT_UP, path], **pipes) for _ in range(3)]
    for run in runs:
        run.stdout.readline()
    for run in runs:
        run.stdin.write(b"\n")
        run.stdin.flush()
    assert [(run.communicate(), run.returncode)[1] for run in runs] == [0] * 3
    assert path.read_bytes()[0] == 180


def test_a_window_that_never_lets_go_is_named(path, monkeypatch):
    monkeypatch.setattr("bytecade_sim.nvm._LOCK_SECONDS", 0)
    nvm = Nvm("rp2", path)
    nvm[0:1] = b"a"
    with (
        filelock.SoftFileLock(f"{path}.lock"),
        pytest.raises(OSError, match="Another window") as error,
    ):
        nvm[0:1] = b"b"
    assert not isinstance(error.value, BlockingIOError)


def test_a_window_that_died_while_saving_locks_nobody_out(path):
    die = "import os, pathlib, sys; os.fsync = lambda file: os._exit(9); "
    die += "from bytecade_sim.nvm import Nvm; Nvm('rp2', pathlib.Path(sys.argv[1]))[0:1] = b'a'"
    assert subprocess.run([sys.executable, "-c", die, path]).returncode == 9
    assert path.with_suffix(".sav.lock").exists()
    Nvm("rp2", path)[0:1] = b"b"
    assert path.read_bytes().startswith(b"b")


def test_a_full_disk_changes_nothing_and_says_why(path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    nvm = Nvm("samd51", path)
    nvm[0:3] = b"old"
    with monkeypatch.context() as patch, pytest.raises(OSError) as refusal:
        patch.setattr(os, "fsync", full)
        nvm[0:3] = b"new"
    assert refusal.value.strerror == os.strerror(errno.ENOSPC)
    assert nvm[0:3] == b"old" and list(path.parent.iterdir()) == [path]
    nvm[0:3] = b"new"
    assert path.read_bytes().startswith(b"new")


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_a_save_that_is_a_link_stays_one(path, tmp_path):
    (tmp_path / "link.sav").symlink_to(path)
    with Machine(MODELS["pybadge"], save=tmp_path / "link.sav") as machine:
        machine.hardware.nvm[0:2] = b"ok"
    assert (tmp_path / "link.sav").is_symlink() and path.read_bytes().startswith(b"ok")
