import errno
import io
import os
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from bytecade_boards import pybadge
from bytecade_tools import boards, build, drives
from bytecade_tools.cli import main
from bytecade_tools.flash import write_out
from bytecade_tools.installer import manifest, target
from drive_folders import BOOT, THEIRS, contents, new_drive, put


@pytest.fixture(autouse=True)
def no_real_drives(monkeypatch, tmp_path):
    mounts = []
    monkeypatch.setattr("psutil.disk_partitions", lambda all: mounts)
    monkeypatch.setattr("os.fsync", lambda file: None)
    monkeypatch.setattr(drives, "CHROMEOS", tmp_path / "removable")
    return lambda path, kind="vfat": mounts.append(
        SimpleNamespace(mountpoint=str(path), fstype=kind)
    )


@pytest.fixture
def drive(tmp_path):
    path = new_drive(tmp_path / "My Board", "10.0.0-beta.1")
    put(path, THEIRS)
    return path


@pytest.fixture
def flash(capsys, monkeypatch):
    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        status = main(["flash", *map(str, arguments)])
        out, err = capsys.readouterr()
        assert err.count("\n") == bool(status)
        return err or out

    return run


def assert_installed(drive, board="pybadge"):
    found = contents(drive)
    assert build.drive(board).items() <= found.items()
    assert not {"code.txt", "adafruit_ticks.py", "lib/adafruit_display_text/__init__.py"} & set(
        found
    )
    assert not [name for name in found if re.search(r"-part$|^lib/.*/\._", name)]


def test_install_and_uninstall_lose_nothing(flash, drive):
    before = contents(drive)
    said = flash(drive, "--yes")
    assert_installed(drive)
    assert str(drive / "bytecade_backup" / "1") in said and "Copying" in said
    assert "--uninstall" in said and "My program" in said
    for name, data in THEIRS.items():
        assert (
            contents(drive)[name if data == b"untouched" else f"bytecade_backup/1/{name}"] == data
        )
    flash(drive, "--yes", "--uninstall")
    assert contents(drive) == before
    assert list(drive.rglob("bytecade*")) == [drive / "bytecade_files.txt"]


def test_only_what_changed_is_copied(flash, drive):
    flash(drive, "--yes")
    before = {path: path.stat().st_mtime_ns for path in drive.rglob("*")}
    assert "already has" in flash(drive, "--yes")
    assert {path: path.stat().st_mtime_ns for path in drive.rglob("*")} == before
    (drive / "lib/bytecade/font.mpy").unlink()
    put(drive, {"lib/bytecade/._font.mpy": b"attributes"})
    assert "1 files copied" in flash(drive, "--yes")
    assert_installed(drive)
    new_drive(drive, "11.0.0")
    said = flash(drive, "--yes")
    assert said.index("newer than any") < said.index("already has")


def test_its_own_stale_files_go_and_the_owners_edits_are_kept(flash, drive):
    before = contents(drive)
    old = {"lib/bytecade/font.py": b"old", "lib/bytecade/gone/x.mpy": b"old", "code.py": b"old"}
    write_out(old, drive)
    put(drive, {"code.py": b"edited"})
    flash(drive, "--yes")
    assert_installed(drive)
    assert b"old" not in contents(drive).values() and not (drive / "lib/bytecade/gone").exists()
    assert str(drive / "bytecade_backup/kept-2") in flash(drive, "--yes", "--uninstall")
    assert contents(drive) == before | {"bytecade_backup/kept-2/code.py": b"edited"}


def test_every_change_is_flushed_before_the_next_and_the_drive_before_the_guard_goes(
    flash, drive, monkeypatch
):
    replace, unlink, unflushed, waits = os.replace, os.unlink, set(), []

    def moved(old, new):
        assert not unflushed
        replace(old, new)
        unflushed.update(os.stat(path).st_ino for path in (new, new.parent, old.parent))

    def removed(path):
        unlink(path)
        unflushed.add(Path(path).parent.stat().st_ino)

    monkeypatch.setattr("os.replace", moved)
    monkeypatch.setattr("os.unlink", removed)
    monkeypatch.setattr("os.fsync", lambda file: unflushed.discard(os.fstat(file).st_ino))
    monkeypatch.setattr(drives, "is_whole_drive", lambda path: True)
    monkeypatch.setattr("ctypes.CDLL", lambda *a, **k: SimpleNamespace(syncfs=lambda file: 0))
    monkeypatch.setattr("time.sleep", lambda seconds: waits.append((drive / "code.txt").exists()))
    assert "verified" in flash(drive, "--yes")
    assert not unflushed and waits == [True, False]


def test_windows_has_the_volume_flushed_after_an_uninstalls_last_removal(flash, drive, monkeypatch):
    flash(drive, "--yes")
    real_open, flushed = os.open, []

    def open_as_on_windows(path, flags):
        if Path(path).is_dir() and not flags & 0x2000:
            raise PermissionError(errno.EACCES, "Permission denied", path)
        assert flags & os.O_RDWR
        return real_open(path, os.O_RDONLY)

    monkeypatch.setattr("bytecade_tools.disk.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(drives, "is_whole_drive", lambda path: True)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    monkeypatch.setattr("os.open", open_as_on_windows)
    monkeypatch.setattr("os.fsync", lambda file: flushed.append((os.fstat(file), contents(drive))))
    flash(drive, "--yes", "--uninstall")
    assert os.path.samestat(flushed[-1][0], drive.stat()) and flushed[-1][1] == contents(drive)


@pytest.mark.parametrize("call", ["os.replace", "os.scandir"])
def test_a_file_in_use_is_named_in_words(flash, drive, monkeypatch, call):
    def refuse(*paths):
        raise PermissionError(errno.EACCES, "Permission denied", str(drive / "code.py"))

    before = contents(drive)
    with monkeypatch.context() as patch:
        patch.setattr(call, refuse)
        patch.setattr(build, "drive", lambda *a, **k: {"code.py": b"ours"})
        assert f"{drive / 'code.py'} is open in another program" in flash(drive, "--yes")
    assert contents(drive) == before


def test_a_file_edited_while_the_question_waits_is_kept(flash, drive, monkeypatch):
    flash(drive, "--yes")
    monkeypatch.setattr("builtins.input", lambda question: put(drive, {"code.py": b"late"}) or "y")
    flash(drive, "--uninstall")
    assert b"late" in contents(drive / "bytecade_backup").values()


def test_games_go_unchanged_and_an_uninstall_takes_them_back(flash, drive, tmp_path):
    game = "# café\r\nTITLE = 'HOP'\r\n".encode()
    put(tmp_path, {"hop.py": game, "marked.py": b"\xef\xbb\xbfx = 1"})
    put(drive, {"games/hop.py": b"another", "games/mine.py": b"mine"})
    before = contents(drive)
    flash(drive, "--yes", "--game", tmp_path / "hop.py", "--game", tmp_path / "marked.py")
    assert "already has" in flash(drive, "--yes")
    assert contents(drive / "games") == {"hop.py": game, "marked.py": b"x = 1", "mine.py": b"mine"}
    assert "games/hop.py, games/marked.py" in flash(drive, "--yes", "--uninstall")
    assert contents(drive) == before
    out = tmp_path / "out"
    assert not main(f"build --board pybadge --out {out} --game {tmp_path / 'hop.py'}".split())
    assert contents(out / "games") == {"hop.py": game}


@pytest.mark.parametrize(
    ("name", "source", "says"),
    [
        ("my-game.py", b"", "cannot import 'my-game'"),
        ("class.py", b"", "cannot import"),
        ("time.py", b"", "module called 'time'"),
        ("hop.txt", b"", "ends in .py"),
        ("hop.py", b"x = 1\ndef (", "hop.py, line 2"),
        ("hop.py", b"match x:\n case 1: pass", "does not compile"),
        ("hop.py", b"\x80\0\xff", "hop.py"),
    ],
)
def test_a_game_that_a_board_could_not_import_is_refused(
    flash, drive, tmp_path, name, source, says
):
    put(tmp_path, {name: source})
    before = contents(drive)
    assert says in flash(drive, "--yes", "--game", tmp_path / name)
    assert contents(drive) == before


def test_build_leaves_a_clone_alone(tmp_path, capsys):
    clone = {"bytecade/.git/HEAD": b"main", "bytecade/README.md": b"hello"}
    put(tmp_path, clone)
    assert main(["build", "--board", "raspberry_pi_bonnet", "--out", str(tmp_path)])
    assert "clone" in capsys.readouterr().err and contents(tmp_path) == clone
    assert not main(["build", "--board", "pybadge", "--out", str(tmp_path)])
    assert clone.items() <= contents(tmp_path).items()


def test_a_library_that_the_owner_already_had_stays_theirs(flash, tmp_path):
    drive = new_drive(tmp_path / "drive")
    put(drive, {"lib/adafruit_ticks.mpy": build.drive("pybadge")["lib/adafruit_ticks.mpy"]})
    put(drive, {"CODE.PY": b"in capitals"})
    before = contents(drive)
    flash(drive, "--yes")
    assert "CODE.PY" not in contents(drive)
    flash(drive, "--yes", "--uninstall")
    assert contents(drive) == before


def test_a_manifest_cannot_reach_outside_the_drive_or_the_owners_files(flash, drive, tmp_path):
    put(tmp_path, {"outside/precious.txt": b"untouched"})
    (drive / "lib/bytecade_link").symlink_to(tmp_path / "outside")
    names = [
        "../outside/precious.txt", str(tmp_path / "outside/precious.txt"), "main.py",
        "lib/bytecade/../../../outside/precious.txt", "lib/bytecade_link/precious.txt",
    ]  # fmt: skip
    for arguments in (["--yes"], ["--yes", "--uninstall"]):
        put(drive, {manifest.NAME: manifest.spell(manifest.of(dict.fromkeys(names, b"untouched")))})
        flash(drive, *arguments)
        assert (tmp_path / "outside/precious.txt").exists() and (drive / "main.py").exists()


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left")])
def test_a_cut_install_says_so_and_can_be_repaired(flash, drive, monkeypatch, capsys, fault):
    """test_installer.py cuts at every step. This is the command, on a real folder."""
    before, replace = contents(drive), os.replace

    def cut(old, new):
        if new.name == "font.mpy":
            raise fault
        replace(old, new)

    with monkeypatch.context() as patch:
        patch.setattr("os.replace", cut)
        assert main(["flash", str(drive), "--yes"])
    assert ("not finished" in capsys.readouterr().err) == isinstance(fault, OSError)
    assert (drive / "code.txt").read_bytes() == target.GUARD_CODE
    assert "was not finished" in flash(drive, "--yes")
    assert_installed(drive)
    flash(drive, "--yes", "--uninstall")
    assert contents(drive) == before


def test_the_guard_says_that_the_install_is_not_finished(capsys, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        exec(target.GUARD_CODE)
    assert "install not finished" in capsys.readouterr().out


def test_a_file_that_does_not_read_back_stops_the_install(flash, drive, monkeypatch):
    replace = os.replace

    def lossy(old, new):
        replace(old, new)
        if new.name == "font.mpy":
            new.write_bytes(b"")

    with monkeypatch.context() as patch:
        patch.setattr("os.replace", lossy)
        assert "did not read back" in flash(drive, "--yes")
    flash(drive, "--yes")
    assert_installed(drive)
    assert not (drive / "bytecade_backup/2").exists()


@pytest.mark.parametrize(
    ("files", "says"),
    [
        ({"INFO_UF2.TXT": "UF2 Bootloader v3.0\nModel: RP2"}, "bootloader (UF2 Bootloader v3.0)"),
        ({"photo.jpg": ""}, "not a CircuitPython drive"),
        ({"boot_out.txt": ""}, "not a CircuitPython drive"),
        ({"boot_out.txt": BOOT.format("8.2.10", "x", "pybadge")}, "8.2.10"),
        (
            {"boot_out.txt": BOOT.format("8.2.10", "x", "pybadge")},
            "circuitpython.org/board/pybadge",
        ),
        ({"boot_out.txt": BOOT.format("9.2.0", "rp2350a", "raspberry_pi_pico2")}, "crashes"),
        ({"boot_out.txt": BOOT.format("9.2.9", "x", "metro_m4")}, "unknown board 'metro_m4'"),
    ],
)
def test_refusals_come_before_any_write(flash, tmp_path, files, says):
    put(tmp_path, {name: text.encode() for name, text in files.items()})
    assert says in flash(tmp_path, "--yes")
    assert list(contents(tmp_path)) == list(files)


def test_more_refusals(flash, drive, monkeypatch):
    before = contents(drive)
    assert "no CircuitPython drive" in flash()
    assert "not a folder" in flash(drive / "nothing")
    assert "--yes" in flash(drive) and "nothing was written" in flash(drive, typed="n\n")
    assert "is a pybadge, not a pygamer" in flash(drive, "--board", "pygamer")
    drive.chmod(0o555)
    assert "read-only" in flash(drive, "--yes")
    drive.chmod(0o755)
    # Room for the bytes, but not for the clusters that they take.
    monkeypatch.setattr(drives, "room", lambda path: (4096, 75))
    assert "too little room" in flash(drive, "--yes")
    assert contents(drive) == before


def test_drives_are_found_by_their_contents_and_several_are_offered(
    flash, tmp_path, no_real_drives
):
    no_real_drives(new_drive(tmp_path / "a folder"), "ext4")
    no_real_drives(tmp_path / "empty card reader")
    no_real_drives(new_drive(tmp_path / "CIRCUITPY1"), "msdos")
    assert "verified" in flash(typed="y\n")
    no_real_drives(new_drive(tmp_path / "Renamed Badge", board="pygamer"), "FAT")
    assert "several drives" in flash("--yes")
    assert "2. " + str(tmp_path / "Renamed Badge") in flash("--yes", typed="2\n")
    assert_installed(tmp_path / "Renamed Badge", "pygamer")


def test_a_drive_is_found_on_chromeos(flash, tmp_path):
    drive = new_drive(tmp_path / "removable" / "CIRCUITPY")
    assert drives.find() == [drive] and drives.is_whole_drive(drive)


def test_an_unknown_board_takes_a_named_profile_or_the_owners(flash, tmp_path):
    named, own = (new_drive(tmp_path / name, board="new_handheld") for name in ("named", "own"))
    flash(named, "--yes", "--board", "pybadge")
    assert (named / "lib/bytecade_board.mpy").exists()
    for source, says in ((b"NAME = (", "line 1"), (b"NAME = 'Mine'", "needs NAME, SIZE and KEYS")):
        put(own, {"bytecade_board.py": source})
        assert says in flash(own, "--yes") and not (own / "lib").exists()
    put(own, {"bytecade_board.py": Path(pybadge.__file__).read_bytes()})
    flash(own, "--yes")
    assert (own / "bytecade_board.py").exists() and (
        own / "lib/bytecade_firmware/stick.mpy"
    ).exists()


@pytest.mark.parametrize("board", [b for b in boards.IDS if not boards.profile(b).blinka])
def test_the_size_of_an_install_on_fat(tmp_path, board):
    """CircuitPython's clusters are 1 KB at most below 8 MB. A name takes three 32-byte entries."""
    write_out(build.drive(board), tmp_path)
    sizes = [
        path.stat().st_size if path.is_file() else 64 + 96 * len(list(path.iterdir()))
        for path in tmp_path.rglob("*")
    ]
    assert sum(-(-size // 1024) for size in sizes) < 450
    assert sum(-(-size // 2048) for size in sizes) * 2 < 560
