"""What every emulated board offers. `chips` has one kind for each chip."""

import re
import struct
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from PIL.Image import Image

from bytecade_sim.models import Model
from bytecade_sim.panel import Panel
from bytecade_sim.user_files import UserError
from bytecade_tools.bench.hearing import Buffer
from bytecade_tools.bench.tearing import Flash, Operation

RAM_AT = 0x20000000
BOOT_LIMIT_MS = 30_000

_STACK_SIZES = (1536, 2048)
_UNTOUCHED = b"\xa5"
# The window title and the cursor's moves.
_ESCAPES = re.compile(rb"\x1b\].*?\x1b\\|\x1b\[[\d;]*[A-Za-z]|\r")
# How the console's line starts for a crash, an error page, a recovery and the end of code.py.
_FAULTS = ("Traceback", "Bytecade: ", "Bytecade ran out of memory", "Code done running")
_LAST_WORDS_MS = 300
_NO_OPERATION = 0


class BoardError(UserError):
    """Something went wrong on the emulated board."""


class ResetError(BoardError):
    def __init__(self) -> None:
        super().__init__("the firmware reset the chip: a crash, safe mode or the watchdog")


@dataclass(frozen=True)
class Line:
    text: str
    ms: float
    drawn_ms: float
    """When the display last received a byte before it."""


class Display:
    """Gathers the bus's bytes into the whole writes that a `Panel` takes."""

    def __init__(self, size: tuple[int, int], to_console: Callable[[bytes], None]) -> None:
        """What follows the command that does nothing goes `to_console`, for a board with no USB."""
        self._to_console = to_console
        self._is_speaking = False
        self.drawn_ms = 0.0
        self._panel = Panel(size)
        self._data = bytearray()

    def receive(self, data: bytes, is_command: bool, ms: float) -> None:
        if is_command:
            self._is_speaking = data[-1] == _NO_OPERATION
        if self._is_speaking:
            self._to_console(b"" if is_command else data)
            return
        self.drawn_ms = ms
        if not is_command:
            self._data += data
            return
        try:
            self._flush()
        except struct.error:
            # The PyBadge's firmware starts its display with half a window, which does no harm.
            self._data.clear()
        except ValueError as error:
            raise BoardError(f"the display was sent a bad write: {error}") from None
        self._panel.new_frame()
        self._panel.command(data[-1])

    def panel(self) -> Panel:
        # A write that is under way is left to finish.
        with suppress(ValueError, struct.error):
            self._flush()
        return self._panel

    def _flush(self) -> None:
        if self._data:
            self._panel.data(bytes(self._data))
            self._data.clear()


class Emulator(ABC):
    def __init__(self, model: Model) -> None:
        self.model = model
        self.display = Display(model.size, self._print)
        self.lines: list[Line] = []
        """All that the console has printed."""
        self.sound: list[Buffer] | None = None
        """If it is a list, it gets all that a DAC plays."""
        self.flash_at_start = Flash(b"", b"")
        self.operations: list[Operation] = []
        """All that has been done to the flash since then."""
        self.on_byte_sent: Callable[[int, float], None] = lambda byte, ms: None
        """Given each byte that leaves the link's port, and when its last bit does."""
        self.expects_faults = False
        self._unfinished = b""
        self._lines_checked = 0
        self._stack = range(0)

    @property
    @abstractmethod
    def ms(self) -> float:
        """The emulated time since the power came on."""

    @property
    @abstractmethod
    def nvm(self) -> bytes: ...

    @property
    @abstractmethod
    def drive(self) -> bytes: ...

    @property
    def flash(self) -> Flash:
        return Flash(self.nvm, self.drive)

    @abstractmethod
    def boot(self) -> None:
        """Run until code.py is about to start, with the clock racing through the waits."""

    @abstractmethod
    def inherit(self, other: "Emulator") -> None:
        """Take what a reset leaves, besides the flash, from a board that has just had one."""

    @abstractmethod
    def receive(self, byte: int, ms: float) -> None:
        """On the link's port, at that time or as soon after it as can be."""

    @abstractmethod
    def _step(self) -> None:
        """Run for a short while."""

    @abstractmethod
    def _after(self, delay_ms: float, action: Callable[[], None]) -> None: ...

    @abstractmethod
    def _hold(self, place: str, down: bool) -> None: ...

    @abstractmethod
    def _read_ram(self) -> bytes: ...

    @abstractmethod
    def _write_ram(self, address: int, data: bytes) -> None: ...

    def picture(self) -> Image:
        """As a person sees it."""
        return self.display.panel().image()

    def press(self, place: str, after_ms: float, for_ms: float) -> None:
        self._after(after_ms, lambda: self._hold(place, True))
        self._after(after_ms + for_ms, lambda: self._hold(place, False))

    def run(self, for_ms: float) -> None:
        self.run_until(lambda: False, for_ms)

    def run_until(self, done: Callable[[], object], limit_ms: float) -> bool:
        """Raises BoardError if the console tells of a fault."""
        end = self.ms + limit_ms
        while self.ms < end and not done():
            self._step()
            self._check_console()
        return bool(done())

    def watch_stack(self) -> None:
        """Find Python's stack by its start, end and top pointers, and mark the unused part."""
        ram = self._read_ram()
        words = struct.unpack(f"<{len(ram) // 4}I", ram)
        for start, end, top in zip(words, words[1:], words[2:]):
            if end - start in _STACK_SIZES and RAM_AT < start < top < end < RAM_AT + len(ram):
                self._write_ram(top, _UNTOUCHED * (end - top))
                self._stack = range(start - RAM_AT, end - RAM_AT)
                return
        raise BoardError("Python's stack is not to be found in this firmware's memory")

    def stack_use(self) -> tuple[int, int]:
        """The most bytes used since `watch_stack`, and how many there are."""
        stack = self._read_ram()[self._stack.start : self._stack.stop]
        return len(stack.rstrip(_UNTOUCHED)), len(stack)

    def _print(self, data: bytes) -> None:
        *whole, self._unfinished = (self._unfinished + data).split(b"\n")
        for line in whole:
            text = _ESCAPES.sub(b"", line).decode(errors="replace")
            self.lines.append(Line(text, self.ms, self.display.drawn_ms))

    def _hear(self, buffer: Buffer) -> None:
        if self.sound is not None:
            self.sound.append(buffer)

    def _check_console(self) -> None:
        first, self._lines_checked = self._lines_checked, len(self.lines)
        for number in range(first, self._lines_checked):
            if self.lines[number].text.startswith(_FAULTS) and not self.expects_faults:
                end = self.ms + _LAST_WORDS_MS
                while self.ms < end:
                    self._step()
                self._lines_checked = len(self.lines)
                said = " ".join(line.text.strip() for line in self.lines[number:])
                raise BoardError(f"the board said: {said}")
