"""The serial ports. As SPI one leads to the display, and as a UART to the link's cable."""

from collections import deque
from collections.abc import Callable

from bytecade_tools.bench.chips.samd51.core import Core
from bytecade_tools.bench.chips.samd51.registers import CTRLA, ENABLE, Peripheral

_CLOCKS_PER_MS = 48_000


class Sercom(Peripheral):
    ADDRESSES = (
        0x40003000, 0x40003400, 0x41012000, 0x41014000,
        0x43000000, 0x43000400, 0x43000800, 0x43000C00,
    )  # fmt: skip
    _FIRST_IRQ, _IRQS_A_PORT = 46, 4
    _BAUD, _INTENCLR, _INTENSET, _INTFLAG, _DATA = 0x0C, 0x14, 0x16, 0x18, 0x28
    _MODE_MASK, _UART, _SPI_HOST = 7 << 2, 1 << 2, 3 << 2
    _DRE, _TXC, _RXC = 1, 2, 4
    _BITS_A_BYTE, _CLOCKS_A_BIT, _FULL_BAUD = 10, 16, 65536
    # So that rounding never leaves a flag unset when its alarm comes.
    _LATE_MS = 1e-6

    def __init__(
        self,
        core: Core,
        number: int,
        to_display: Callable[[bytes], None],
        to_cable: Callable[[int, float], None],
    ) -> None:
        super().__init__()
        self._core = core
        self._irq = self._FIRST_IRQ + self._IRQS_A_PORT * number
        self._to_display = to_display
        self._to_cable = to_cable
        self._has_reply = False
        self._enabled = 0
        # When the last bit so far will have gone; and what is arriving, with when it does.
        self._sent_ms = 0.0
        self._arriving: deque[tuple[float, int]] = deque()

    def read(self, register: int, size: int) -> int:
        if register == self._INTFLAG:
            return self._flags()
        if register in (self._INTENCLR, self._INTENSET):
            return self._enabled
        if register != self._DATA:
            return super().read(register, size)
        self._has_reply = False
        byte = self._arriving.popleft()[1] if self._arriving else 0
        self._interrupt_if_due()
        return byte

    def write(self, register: int, size: int, value: int) -> None:
        if register == self._INTENCLR:
            self._enabled &= ~value
        elif register == self._INTENSET:
            self._enabled |= value
            self._interrupt_if_due()
        elif register != self._DATA:
            super().write(register, size, value)
        elif self._is(self._UART):
            self._sent_ms = max(self._sent_ms, self._core.ms) + self._byte_ms()
            self._to_cable(value & 0xFF, self._sent_ms)
            self._core.at(self._sent_ms + self._LATE_MS, self._interrupt_if_due)
        else:
            self._has_reply = self._is(self._SPI_HOST)
            self.send(bytes((value & 0xFF,)))

    def send(self, data: bytes) -> None:
        if self._is(self._SPI_HOST):
            clocks_per_bit = 2 * (self.get(self._BAUD) + 1)
            self._core.ms += 8 * len(data) * clocks_per_bit / _CLOCKS_PER_MS
            self._to_display(data)

    def receive(self, byte: int, ms: float) -> None:
        """None is lost to an overrun, since interrupts are served only between slices."""
        if self._is(self._UART) and self.get(CTRLA) & ENABLE:
            self._arriving.append((ms, byte))
            self._core.at(ms, self._interrupt_if_due)

    def _flags(self) -> int:
        if not self._is(self._UART):
            return self._DRE | self._TXC | self._RXC * self._has_reply
        now = self._core.ms
        has_room = self._sent_ms - now <= self._byte_ms() + self._LATE_MS
        has_byte = bool(self._arriving) and self._arriving[0][0] <= now
        return self._DRE * has_room | self._TXC * (self._sent_ms <= now) | self._RXC * has_byte

    def _interrupt_if_due(self) -> None:
        if self._enabled and self._enabled & self._flags():
            self._core.raise_irq(self._irq)

    def _byte_ms(self) -> float:
        clocks_per_ms = _CLOCKS_PER_MS * (1 - self.get(self._BAUD, 2) / self._FULL_BAUD)
        return self._BITS_A_BYTE * self._CLOCKS_A_BIT / clocks_per_ms

    def _is(self, mode: int) -> bool:
        return self.get(CTRLA) & self._MODE_MASK == mode
