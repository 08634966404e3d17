"""The installer on a real FAT image. `bench --drive` also boots each result."""

import shutil

import pytest

from bytecade_tools.bench import fat
from bytecade_tools.disk import finish
from bytecade_tools.installer import install, steps, uninstall

pytestmark = pytest.mark.skipif(not shutil.which("mcopy"), reason="needs mtools and dosfstools")

THEIRS = {"boot_out.txt": b"", "Code.py": b"print(1)", "games/B\u00e4r und Maus.py": b"#" * 3000}
OURS = {"code.py": b"import bytecade_firmware", "lib/bytecade/_0.mpy": b"C" * 5000}


def carry_out(plan, drive):
    finish(steps.carry_out(finish(plan).steps, drive, lambda done, total: None))


def test_an_install_that_stops_anywhere_leaves_a_sound_drive_that_can_be_put_back():
    stops = []
    with fat.opened(fat.image(THEIRS)) as disk:
        drive = fat.Mounted(disk, lambda: stops.append(disk.path.read_bytes()))
        carry_out(install.plan(drive, OURS), drive)
        # mtools puts a short name in capitals when it renames a file.
        found = {path.lower(): data for path, data in disk.files().items()}
        assert OURS.items() <= found.items() and len(stops) > 10
    for image in stops[::3] + stops[-1:]:
        with fat.opened(image) as disk:
            assert disk.faults() == ""
            drive = fat.Mounted(disk)
            carry_out(uninstall.plan(drive, OURS["code.py"]), drive)
            assert disk.files() == THEIRS and disk.faults() == ""


def test_a_damaged_file_system_is_seen():
    image = bytearray(fat.image(THEIRS))
    image[512 + 3 : 512 + 12] = bytes(9)
    with fat.opened(bytes(image)) as disk:
        assert disk.faults()
