"""Folders that stand for drives."""

BOOT = (
    "Adafruit CircuitPython {} on 2025-01-01; A Board with {}\r\nBoard ID:{}\r\nUID:1\r\nhello\r\n"
)
THEIRS = {
    "code.py": b"print('mine')",
    "code.txt": b"print('mine too')",
    "._code.py": b"its attributes",
    "bytecade_files.txt": b"a list of my own",
    "._main.py": b"untouched",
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
