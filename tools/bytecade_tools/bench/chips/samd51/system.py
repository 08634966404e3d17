"""The clock, the interrupt controller, and the small parts that start-up waits for."""

from random import Random

from bytecade_tools.bench.chips.samd51.core import Core
from bytecade_tools.bench.chips.samd51.registers import CTRLA, ENABLE, Peripheral
from bytecade_tools.bench.emulator import ResetError

_RSTC, _OSCCTRL, _OSC32KCTRL, _SUPC = 0x40000C00, 0x40001000, 0x40001400, 0x40001800
_GCLK, _EIC, _CMCC, _TRNG, _DAC = 0x40001C00, 0x40002800, 0x41006000, 0x42002800, 0x43002400
_TCCS = (0x41016000, 0x41018000, 0x42000C00, 0x42001000, 0x43001000)
_WDT = 0x40002000
_NVIC, _SCB = 0xE000E000, 0xE000EC00

_RCAUSE, _POWER_ON = 0x00, 1
_OSCCTRL_STATUS, _ALL_READY = 0x10, 0xFFFFFFFF
_DPLL0_STATUS, _DPLL1_STATUS, _LOCKED = 0x40, 0x54, 3
_OSC32K_STATUS, _CRYSTAL_READY = 0x0C, 1
_SUPC_STATUS, _SUPPLY_READY = 0x0C, 0x105
_DAC_STATUS, _DAC_READY = 0x07, 0x0F


def background(core: Core) -> dict[int, Peripheral]:
    """The peripherals that no other part has to know of, by address."""
    oscillators = {_OSCCTRL_STATUS: _ALL_READY, _DPLL0_STATUS: _LOCKED, _DPLL1_STATUS: _LOCKED}
    return {address: Peripheral() for address in (_GCLK, _EIC, *_TCCS)} | {
        _RSTC: Peripheral({_RCAUSE: _POWER_ON}, resets=False),
        _OSCCTRL: Peripheral(oscillators, resets=False),
        _OSC32KCTRL: Peripheral({_OSC32K_STATUS: _CRYSTAL_READY}, resets=False),
        _SUPC: Peripheral({_SUPC_STATUS: _SUPPLY_READY}, resets=False),
        _DAC: Peripheral({_DAC_STATUS: _DAC_READY}),
        _CMCC: _Cache(resets=False),
        _TRNG: _Trng(),
        _WDT: _Watchdog(core),
        _NVIC: _Nvic(core),
        _SCB: _SystemControl(resets=False),
    }


class Rtc(Peripheral):
    ADDRESS = 0x40002400
    _IRQ = 11
    _INTENCLR, _INTENSET, _INTFLAG, _COUNT, _COMP0 = 0x08, 0x0A, 0x0C, 0x18, 0x20
    _PER2, _CMP0 = 0x004, 0x100
    _COUNTS_PER_MS = 16.384
    _COUNTS_PER_TICK = 16
    _RACE_MS = 0.25
    # More than pass in one of the core's slices.
    _SLICE_COUNTS = 2
    # So that rounding never leaves the count one short when its alarm comes.
    _LATE_MS = 1e-6

    def __init__(self, core: Core) -> None:
        super().__init__()
        self.racing = True
        """Each look at the clock moves it on, so that waits pass quickly."""
        self._core = core
        self._flags = self._enabled = self._last_read = 0
        core.at(0, self._tick)

    def read(self, register: int, size: int) -> int:
        if register == self._COUNT:
            self._core.ms += self._RACE_MS * self.racing
            # If an interrupt reads a later count while the firmware is comparing an earlier one,
            # the firmware takes that for a wrap, and a measured time gains three days.
            if not self._core.in_handler or self._count() > self._last_read + self._SLICE_COUNTS:
                self._last_read = self._count()
            return self._last_read
        return self._flags if register == self._INTFLAG else super().read(register, size)

    def write(self, register: int, size: int, value: int) -> None:
        if register == self._INTFLAG:
            self._flags &= ~value
        elif register == self._INTENSET:
            self._enabled |= value
        elif register == self._INTENCLR:
            self._enabled &= ~value
        else:
            super().write(register, size, value)
            if register == self._COMP0:
                self._core.at(self._time_of(value), lambda: self._compare(value))

    def _count(self) -> int:
        return int(self._core.ms * self._COUNTS_PER_MS)

    def _time_of(self, count: int) -> float:
        return count / self._COUNTS_PER_MS + self._LATE_MS

    def _compare(self, count: int) -> None:
        if self.get(self._COMP0, 4) == count:
            self._flag(self._CMP0)

    def _tick(self) -> None:
        self._flag(self._PER2)
        ticks = self._count() // self._COUNTS_PER_TICK + 1
        self._core.at(self._time_of(ticks * self._COUNTS_PER_TICK), self._tick)

    def _flag(self, flag: int) -> None:
        self._flags |= flag
        if flag & self._enabled:
            self._core.raise_irq(self._IRQ)


class _Watchdog(Peripheral):
    _CONFIG, _CLEAR, _PERIOD_MASK = 0x01, 0x0C, 0x0F
    _LEAST_CYCLES, _CYCLES_PER_MS = 8, 1.024

    def __init__(self, core: Core) -> None:
        super().__init__(resets=False)
        self._core = core
        self._due_ms = 0.0
        self._has_alarm = False

    def write(self, register: int, size: int, value: int) -> None:
        super().write(register, size, value)
        if register in (CTRLA, self._CLEAR):
            cycles = self._LEAST_CYCLES << (self.get(self._CONFIG) & self._PERIOD_MASK)
            self._due_ms = self._core.ms + cycles / self._CYCLES_PER_MS
            if not self._has_alarm:
                self._look()

    def _look(self) -> None:
        self._has_alarm = bool(self.get(CTRLA) & ENABLE)
        if self._has_alarm:
            if self._core.ms >= self._due_ms:
                raise ResetError
            self._core.at(self._due_ms, self._look)


class _Nvic(Peripheral):
    _ISER, _ICER, _ISPR, _ICPR = 0x100, 0x180, 0x200, 0x280
    _BANK_BYTES = 0x80

    def __init__(self, core: Core) -> None:
        super().__init__(resets=False)
        self._core = core

    def write(self, register: int, size: int, value: int) -> None:
        offset = register % self._BANK_BYTES
        bank, bits = register - offset, value << 8 * offset
        if bank == self._ISER:
            self._core.enabled |= bits
        elif bank == self._ICER:
            self._core.enabled &= ~bits
        elif bank == self._ISPR:
            self._core.pending |= bits
        elif bank == self._ICPR:
            self._core.pending &= ~bits
        else:
            super().write(register, size, value)


class _SystemControl(Peripheral):
    _AIRCR, _SYSRESETREQ = 0x10C, 4

    def write(self, register: int, size: int, value: int) -> None:
        if register == self._AIRCR and value & self._SYSRESETREQ:
            raise ResetError
        super().write(register, size, value)


class _Cache(Peripheral):
    _CTRL, _SR = 0x08, 0x0C

    def read(self, register: int, size: int) -> int:
        return self.get(self._CTRL) & 1 if register == self._SR else super().read(register, size)


class _Trng(Peripheral):
    """Seeded, so that a run can be repeated."""

    _INTFLAG, _DATARDY, _DATA = 0x0A, 1, 0x20

    def __init__(self) -> None:
        super().__init__({self._INTFLAG: self._DATARDY}, resets=False)
        self._random = Random(1)

    def read(self, register: int, size: int) -> int:
        if register == self._DATA:
            return self._random.getrandbits(32)
        return super().read(register, size)
