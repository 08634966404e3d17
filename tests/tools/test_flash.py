import errno
import io
import os
from types import SimpleNamespace

import pytest

from bytecade_tools import boards, build, drives
from bytecade_tools.cli import main
from bytecade_tools.installer import install, manifest

BOOT = (
    "Adafruit CircuitPython {} on 2025-01-01; A Board with {}\r\nBoard ID:{}\r\nUID:1\r\nhello\r\n"
)
THEIRS = {
    "code.py": b"print('mine')",
    "code.txt": b"print('mine too')",
    "main.py": b"untouched",
    "settings.toml": b"untouched",
    "adafruit_ticks.py": b"in the root, so found first",
    "lib/neopixel.mpy": b"untouched",
    "lib/adafruit_ticks.mpy": b"another version",
    "lib/adafruit_display_text/__init__.py": b"hides the compiled one",
    "lib/adafruit_display_text/label.py": b"untouched",
}


def contents(drive):
    paths = [path for path in drive.rglob("*") if path.is_file()]
    return {path.relative_to(drive).as_posix(): path.read_bytes() for path in paths}


def put(drive, files):
    for name, data in files.items():
        (drive / name).parent.mkdir(parents=True, exist_ok=True)
        (drive / name).write_bytes(data)


def new_drive(path, version="9.2.9", board="pybadge", chip="samd51"):
    put(path, {"boot_out.txt": BOOT.format(version, chip, board).encode()})
    return path


@pytest.fixture(autouse=True)
def no_real_drives(monkeypatch):
    mounts = []
    monkeypatch.setattr("psutil.disk_partitions", lambda all: mounts)
    monkeypatch.setattr("os.fsync", lambda file: None)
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
    assert not [name for name in found if name.endswith(".tmp") or "/._" in "/" + name]


def test_install_and_uninstall_lose_nothing(flash, drive):
    before = contents(drive)
    said = flash(drive, "--yes")
    assert_installed(drive)
    assert str(drive / "bytecade_backup" / "1") in said and "Copying" in said
    for name, data in THEIRS.items():
        assert (
            contents(drive)[name if data == b"untouched" else f"bytecade_backup/1/{name}"] == data
        )
    flash(drive, "--yes", "--uninstall")
    assert contents(drive) == before
    assert not list(drive.rglob("bytecade*"))


def test_only_what_changed_is_copied_and_code_py_comes_last(flash, drive, monkeypatch):
    written = []
    write = install.Target.write
    monkeypatch.setattr(install.Target, "write", lambda *a: (written.append(a[1]), write(*a)))
    flash(drive, "--yes")
    assert written[0] == "code.txt" and written[-2:] == [manifest.NAME, "code.py"]
    written.clear()
    assert "already has" in flash(drive, "--yes") and not written
    (drive / "lib/bytecade/font.mpy").unlink()
    put(drive, {"lib/bytecade/._font.mpy": b"attributes"})
    assert "1 files copied" in flash(drive, "--yes")
    assert_installed(drive)


def test_its_own_stale_files_go_and_the_owners_edits_are_kept(flash, drive):
    old = {"lib/bytecade/font.py": b"old", "lib/bytecade/gone/x.mpy": b"old", "code.py": b"old"}
    install.Plan(drive, old).carry_out(lambda *progress: None)
    put(drive, {"code.py": b"edited"})
    flash(drive, "--yes")
    assert_installed(drive)
    assert b"old" not in contents(drive).values() and not (drive / "lib/bytecade/gone").exists()
    assert "bytecade_backup/1/code.py" in flash(drive, "--yes", "--uninstall")
    assert contents(drive)["code.py"] == b"edited"
    assert contents(drive)["bytecade_backup/1/code.py"] == THEIRS["code.py"]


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
def test_an_install_cut_after_any_file_says_so_and_can_be_repaired(tmp_path, monkeypatch, fault):
    files = build.drive("pybadge")
    replace = os.replace

    def attempt(drive, moves):
        def cut(*paths):
            if not moves:
                raise fault
            moves.pop()
            replace(*paths)

        with monkeypatch.context() as patch:
            patch.setattr("os.replace", cut)
            try:
                install.Plan(drive, files).carry_out(lambda *progress: None)
            except type(fault):
                return False
        return True

    # The cut comes one file later each time. Only the first few need a drive of their own.
    for cut_after in range(1, 12):
        drive = new_drive(tmp_path / str(cut_after))
        put(drive, THEIRS)
        before = contents(drive)
        assert not attempt(drive, [1] * cut_after)
        assert cut_after < 2 or (drive / "code.txt").read_bytes() == install.GUARD_CODE
        if cut_after % 2:
            assert attempt(drive, [1] * 999)
            assert_installed(drive)
        install.uninstall(install.Target(drive))
        assert contents(drive) == before
    assert not attempt(drive, [1] * 7)
    cuts = 0
    # Each repair moves the guard and the manifest into place, and then one file; the last
    # must move the final manifest as well.
    while not attempt(drive, [1] * (3 if cuts < len(files) - 3 else 4)):
        cuts += 1
        assert cuts < 2 * len(files)
        assert (drive / "code.txt").read_bytes() == install.GUARD_CODE
    assert cuts >= len(files) - 4
    assert_installed(drive)
    install.uninstall(install.Target(drive))
    assert contents(drive) == before


def test_the_guard_says_that_the_install_is_not_finished(capsys, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        exec(install.GUARD_CODE)
    assert "install not finished" in capsys.readouterr().out


def test_a_file_that_does_not_read_back_stops_the_install(flash, drive, monkeypatch):
    replace = os.replace

    def lossy(source, target):
        replace(source, target)
        if target.name == "font.mpy":
            target.write_bytes(b"")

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


def test_an_unknown_board_takes_a_named_profile_or_the_owners(flash, tmp_path):
    named, own = (new_drive(tmp_path / name, board="new_handheld") for name in ("named", "own"))
    flash(named, "--yes", "--board", "pybadge")
    assert (named / "lib/bytecade_board.mpy").exists()
    put(own, {"bytecade_board.py": b"NAME = 'Mine'"})
    flash(own, "--yes")
    assert (own / "bytecade_board.py").exists() and (
        own / "lib/bytecade_firmware/stick.mpy"
    ).exists()


@pytest.mark.parametrize("board", [b for b in boards.IDS if not boards.profile(b).blinka])
def test_the_install_is_under_300_kb_on_fat(tmp_path, board):
    """With the 2 KB clusters of the largest drives, and three 32-byte entries for a name."""
    install.Plan(tmp_path, build.drive(board)).carry_out(lambda *progress: None)
    sizes = [
        path.stat().st_size if path.is_file() else 64 + 96 * len(list(path.iterdir()))
        for path in tmp_path.rglob("*")
    ]
    assert sum(-(-size // 2048) for size in sizes) * 2048 < 300 * 1024
