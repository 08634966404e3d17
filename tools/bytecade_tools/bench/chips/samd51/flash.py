"""The chip's own flash, which has the saves, and the one beside it, which has the drive."""

from bytecade_tools.bench.chips.samd51.core import Core
from bytecade_tools.bench.chips.samd51.registers import CTRLA, Peripheral
from bytecade_tools.bench.tearing import Operation, erase

_ERASED = b"\xff"


class Nvmctrl(Peripheral):
    """Writes go straight to memory, so only erasing and the time taken are left to do."""

    ADDRESS = 0x41004000
    _CTRLB, _PARAM, _INTFLAG, _STATUS, _ADDR, _RUNLOCK = 0x04, 0x08, 0x10, 0x12, 0x14, 0x18
    _1024_PAGES_OF_512, _DONE, _READY, _UNLOCKED = 0x60400, 1, 1, 0xFFFFFFFF
    _COMMAND_MASK, _ERASE_BLOCK, _WRITE_PAGE = 0x7F, 1, 3
    _BLOCK_BYTES, _PAGE_BYTES = 0x2000, 512
    _ERASE_MS, _WRITE_MS = 50, 1.5
    _NVM_AT = 0x7E000

    def __init__(self, core: Core, nvm: bytes, log: list[Operation]) -> None:
        fixed = {
            self._PARAM: self._1024_PAGES_OF_512,
            self._INTFLAG: self._DONE,
            self._STATUS: self._READY,
            self._RUNLOCK: self._UNLOCKED,
        }
        super().__init__(fixed, resets=False)
        self._core = core
        self._log = log
        core.write(self._NVM_AT, nvm.ljust(self._BLOCK_BYTES, _ERASED))

    def nvm(self) -> bytes:
        return self._core.read(self._NVM_AT, self._BLOCK_BYTES)

    def write(self, register: int, size: int, value: int) -> None:
        super().write(register, size, value)
        command = value & self._COMMAND_MASK if register == self._CTRLB else None
        if command == self._ERASE_BLOCK:
            block = self.get(self._ADDR, 4) & -self._BLOCK_BYTES
            self._core.write(block, _ERASED * self._BLOCK_BYTES)
            self._log.append(erase("nvm", block - self._NVM_AT, self._BLOCK_BYTES, serial=False))
            self._core.ms += self._ERASE_MS
        elif command == self._WRITE_PAGE:
            page = self.get(self._ADDR, 4) & -self._PAGE_BYTES
            data = self._core.read(page, self._PAGE_BYTES)
            self._log.append(Operation("nvm", page - self._NVM_AT, data))
            self._core.ms += self._WRITE_MS


class Qspi(Peripheral):
    """The drive is plain memory. A command's reply covers its first bytes for a moment."""

    ADDRESS = 0x42003400
    _INTFLAG, _INSTRADDR, _INSTRCTRL, _INSTRFRAME = 0x1C, 0x30, 0x34, 0x38
    _INSTREND, _DATAEN, _MEMORY_OR_WRITE = 0x400, 0x80, 0x1000
    _READ_JEDEC_ID, _READ_STATUS_2, _ERASE_SECTOR, _PROGRAM_PAGE = 0x9F, 0x35, 0x20, 0x02
    _QUAD_ENABLED, _IDLE = b"\x02", b"\x00"
    _DRIVE_AT = 0x04000000
    _SECTOR_BYTES, _PAGE_BYTES, _SEARCH_BYTES = 4096, 256, 0x10000
    # Typical of the serial flash chips on these boards.
    _ERASE_MS, _PROGRAM_MS = 45, 0.6

    def __init__(self, core: Core, jedec_id: bytes, drive: bytes, log: list[Operation]) -> None:
        super().__init__({self._INTFLAG: self._INSTREND})
        self._core = core
        self._replies = {self._READ_JEDEC_ID: jedec_id, self._READ_STATUS_2: self._QUAD_ENABLED}
        self._covered = b""
        size = 1 << jedec_id[-1]
        core.cpu.mem_map(self._DRIVE_AT, size)
        self._log = log
        self.contents = bytearray(drive.ljust(size, _ERASED))
        core.write(self._DRIVE_AT, bytes(self.contents))

    def write(self, register: int, size: int, value: int) -> None:
        super().write(register, size, value)
        core, command = self._core, self.get(self._INSTRCTRL)
        if register == self._INSTRFRAME:
            if value & self._DATAEN and not value & self._MEMORY_OR_WRITE:
                self._covered = core.read(self._DRIVE_AT, 4)
                core.write(self._DRIVE_AT, self._replies.get(command, self._IDLE))
            elif command == self._ERASE_SECTOR:
                sector = self.get(self._INSTRADDR, 4) & -self._SECTOR_BYTES
                self._log.append(erase("drive", sector, self._SECTOR_BYTES, serial=True))
                self._store(sector, _ERASED * self._SECTOR_BYTES)
                core.ms += self._ERASE_MS
        elif register == CTRLA and self._covered:
            core.write(self._DRIVE_AT, self._covered)
            self._covered = b""
        elif register == CTRLA and command == self._PROGRAM_PAGE:
            self._program()
            core.ms += self._PROGRAM_MS

    def _program(self) -> None:
        """The page has gone straight to memory, so it is found by what differs."""
        at, end = 0, len(self.contents)
        for size in (self._SEARCH_BYTES, self._PAGE_BYTES):
            differing = (n for n in range(at, end, size) if self._differs(n, size))
            if (at := next(differing, -1)) < 0:
                return
            end = at + size
        data = self._core.read(self._DRIVE_AT + at, self._PAGE_BYTES)
        self._log.append(Operation("drive", at, data))
        self._store(at, bytes(old & new for old, new in zip(self.contents[at:end], data)))

    def _differs(self, at: int, size: int) -> bool:
        return self._core.read(self._DRIVE_AT + at, size) != self.contents[at : at + size]

    def _store(self, at: int, data: bytes) -> None:
        self.contents[at : at + len(data)] = data
        self._core.write(self._DRIVE_AT + at, data)
