"""A board's drive and nvm as flash, for the firmware's own code to save on.

It is as CircuitPython's source has it, and as `bench --power-cuts` finds on the real firmware.
"""

import errno
from io import StringIO
from types import SimpleNamespace

from bytecade_sim.machine import Machine
from bytecade_sim.models import MODELS
from bytecade_tools.bench import tearing
from bytecade_tools.bench.tearing import Flash, Operation
from bytecade_tools.installer import my_program, spares

SECTOR, BLOCK = 512, 4096
SECTORS_A_SPARE = len(spares.BLANK) // SECTOR
DIRECTORY = 0


class Reset(BaseException):
    pass


class Layout:
    """Which sectors each spare has. The rest are the directory's and the owner's."""

    def __init__(self, first=3, fragmented=0):
        self.sectors = {}
        for number, path in enumerate(spares.PATHS):
            gap = 2 * (number < fragmented)
            places = [first + n + gap * (n // 4) for n in range(SECTORS_A_SPARE)]
            self.sectors["/" + path], first = places, places[-1] + 2
        self._ours = {sector for places in self.sectors.values() for sector in places}
        self._count = (first // 8 + 1) * 8

    def new_drive(self):
        return b"".join(bytes([n not in self._ours]) * SECTOR for n in range(self._count))

    def all_but_spares(self, drive):
        others = [n for n in range(self._count) if n not in self._ours]
        return b"".join(drive[n * SECTOR : (n + 1) * SECTOR] for n in others)


class File:
    def __init__(self, board, sectors):
        self._board, self._sectors = board, sectors
        self._at = 0
        self._is_modified = False

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()

    def seek(self, at, whence=0):
        self._at = at + len(spares.BLANK) * (whence == 2)
        return self._at

    def read(self, size):
        whole = b"".join(map(self._board.sector, self._sectors))
        self._at += size
        return whole[self._at - size : self._at]

    def readinto(self, buffer):
        buffer[:] = self.read(len(buffer))

    def write(self, data):
        data, self._is_modified = bytes(data), True
        while data:
            sector, at = self._sectors[self._at // SECTOR], self._at % SECTOR
            part, data = data[: SECTOR - at], data[SECTOR - at :]
            old = self._board.sector(sector)
            self._board.put(sector, old[:at] + part + old[at + len(part) :])
            self._at += len(part)

    def flush(self):
        if self._is_modified:
            self._board.put(DIRECTORY, self._board.sector(DIRECTORY))
            self._board.sync()
        self._is_modified = False

    close = flush


class Board(Machine):
    def __init__(self, board_id, layout, flash, version=10, computer=False, program=False):
        super().__init__(MODELS[board_id])
        self.layout, self.version, self.has_program = layout, version, program
        self.operations = []
        self.readonly = True
        self.drive_kb = 2000
        self.next_code = ""
        self._drive = bytearray(flash.drive)
        self._cached = {}
        self._files, self._at_exit = [], []
        self._allocated = 0
        self.nvm = nvm = self.hardware.nvm
        nvm.data[: len(flash.nvm)] = flash.nvm
        nvm.on_write = self._log_nvm
        self.runtime = SimpleNamespace(usb_connected=computer, autoreload=True)
        self._provide()

    def open_device(self):
        """Starts only the drivers."""
        return self.importer.load("bytecade_firmware.wiring").wire()

    @property
    def flash(self):
        return Flash(bytes(self.nvm.data), bytes(self._drive))

    def end(self):
        """As CircuitPython ends a program. Returns whether it was by a reset."""
        try:
            for action in self._at_exit:
                action()
        except Reset:
            return True
        for file in self._files:
            file.close()
        return False

    def sector(self, number):
        return self._cached.get(number) or bytes(self._drive[number * SECTOR :][:SECTOR])

    def put(self, number, data):
        if not any(cached // 8 == number // 8 for cached in self._cached):
            if self.sector(number).startswith(b"\xff" * 4):
                # CircuitPython looks no further before it takes a sector for blank.
                self._do(Operation("drive", number * SECTOR, data))
                return
            self.sync()
        self._cached[number] = data

    def sync(self):
        if self._cached:
            first = min(self._cached) // 8 * 8
            block = b"".join(self.sector(first + n) for n in range(8))
            self._cached.clear()
            self._do(tearing.erase("drive", first * SECTOR, BLOCK, serial=True))
            self._do(Operation("drive", first * SECTOR, block))

    def mount(self, readonly, mkfs):
        assert self.version >= 10 or not readonly, "on 9, nothing could write to it again"
        if self.version >= 10:
            self.readonly = readonly

    def _remount(self, path, readonly):
        if self.runtime.usb_connected:
            raise RuntimeError("Cannot remount '/' when visible via USB.")
        self.readonly = readonly

    def _do(self, operation):
        self.operations.append(operation)
        span = slice(operation.at, operation.at + len(operation.data))
        old = operation.data if operation.erases else self._drive[span]
        self._drive[span] = (int.from_bytes(old) & int.from_bytes(operation.data)).to_bytes(
            len(old)
        )

    def _log_nvm(self, start, data):
        old = bytes(self.nvm.data)
        new = old[:start] + data + old[start + len(data) :]
        if not self.nvm.appends(start, start + len(data)):
            self.operations.append(tearing.erase("nvm", 0, len(old), self.nvm.kind == "rp2"))
            start, data = 0, new
        # Cut in half, a write must tear the save and not only the blank space after it.
        self.operations.append(Operation("nvm", start, bytes(data).rstrip(b"\xff")))

    def _open(self, path, mode="r"):
        if path == "/" + my_program.POINTER and self.has_program:
            return StringIO("mine.py")
        if path not in self.layout.sectors:
            raise OSError(errno.ENOENT, path)
        if mode != "rb" and self.readonly:
            raise OSError(errno.EROFS, path)
        sectors = self.layout.sectors[path]
        fragments = sum(sector - 1 not in sectors for sector in sectors)
        self._allocated += 64 + (32 + 16 * fragments) * (mode == "rb")
        self._files.append(File(self, sectors))
        return self._files[-1]

    def _provide(self):
        def reset():
            raise Reset

        def set_next_code_file(path, sticky_on_reload):
            self.next_code = path

        load, modules = self.importer.load, self.importer.modules
        self.importer.builtins["open"] = self._open
        modules["atexit"] = SimpleNamespace(register=self._at_exit.append)
        modules["storage"] = SimpleNamespace(getmount=lambda path: self, remount=self._remount)
        vars(load("os")).update(sync=self.sync, listdir=self._list, statvfs=self._room)
        vars(load("gc")).update(mem_alloc=lambda: self._allocated, disable=int, enable=int)
        vars(load("supervisor")).update(
            runtime=self.runtime, reload=int, set_next_code_file=set_next_code_file
        )
        load("microcontroller").reset = reset

    def _room(self, path):
        return 1024, 1024, self.drive_kb, 0

    def _list(self, folder):
        places = [path.rpartition("/") for path in self.layout.sectors]
        return [name for parent, _, name in places if parent == folder]
