"""The USB device, and just enough of a computer to open its serial console."""

import struct
from collections.abc import Callable

from bytecade_tools.bench.chips.samd51.core import Core
from bytecade_tools.bench.chips.samd51.registers import CTRLA, ENABLE, SWRST, Peripheral

_IRQ = 80
_SYNCBUSY, _INTENCLR, _INTENSET, _INTFLAG, _EPINTSMRY, _DESCADD = 0x02, 0x14, 0x18, 0x1C, 0x20, 0x24
_EORST = 0x08
_ENDPOINTS = range(0x100, 0x200, 0x20)
_EPCFG, _EPSTATUSCLR, _EPSTATUSSET, _EPSTATUS = 0, 4, 5, 6
_EPINTFLAG, _EPINTENCLR, _EPINTENSET = 7, 8, 9
_BK1RDY, _TRCPT1, _RXSTP = 0x80, 0x02, 0x10
_CONTROL, _CONSOLE = 0, 2
# Of an endpoint's descriptor: the address and PCKSIZE of the bank that goes to the host.
_DESCRIPTOR = struct.Struct("<16xII8x")
_BYTE_COUNT = 0x3FFF

# For each register that sets or clears bits: those that show them, and whether it sets.
_EFFECTS = {
    _INTENCLR: ((_INTENCLR, _INTENSET), False),
    _INTENSET: ((_INTENCLR, _INTENSET), True),
    _INTFLAG: ((_INTFLAG,), False),
} | {
    endpoint + register: (tuple(endpoint + target for target in targets), sets)
    for endpoint in _ENDPOINTS
    for register, targets, sets in (
        (_EPSTATUSCLR, (_EPSTATUS,), False),
        (_EPSTATUSSET, (_EPSTATUS,), True),
        (_EPSTATUS, (), False),
        (_EPINTFLAG, (_EPINTFLAG,), False),
        (_EPINTENCLR, (_EPINTENCLR, _EPINTENSET), False),
        (_EPINTENSET, (_EPINTENCLR, _EPINTENSET), True),
    )
}
_SETUP = struct.Struct("<BBH4x")
_SET_ADDRESS, _SET_CONFIGURATION = _SETUP.pack(0, 5, 1), _SETUP.pack(0, 9, 1)
_RAISE_DTR_AND_RTS = _SETUP.pack(0x21, 0x22, 3)


class Usb(Peripheral):
    ADDRESS = 0x41000000

    def __init__(self, core: Core, to_console: Callable[[bytes], None], plugged_in: bool) -> None:
        super().__init__()
        self._core = core
        self._to_console = to_console
        self._requests: list[bytes] = []
        self._answered = True
        if plugged_in:
            core.at(0, self._poll)

    def is_on(self) -> bool:
        return bool(self.get(CTRLA) & ENABLE)

    def reset(self) -> None:
        super().reset()
        # The driver waits to see the reset under way, and then to see it done.
        self.put(_SYNCBUSY, SWRST)

    def read(self, register: int, size: int) -> int:
        value = super().read(register, size)
        if register == _SYNCBUSY:
            self.put(_SYNCBUSY, 0)
        return value

    def write(self, register: int, size: int, value: int) -> None:
        if register not in _EFFECTS:
            super().write(register, size, value)
            return
        targets, sets = _EFFECTS[register]
        for target in targets:
            self.change(target, value, sets, size)
        self._summarise()

    def _summarise(self) -> None:
        flags = (self.get(at + _EPINTFLAG) & self.get(at + _EPINTENSET) for at in _ENDPOINTS)
        self.put(_EPINTSMRY, sum(1 << number for number, flag in enumerate(flags) if flag))

    def _poll(self) -> None:
        """Once a millisecond, as a host does."""
        self._core.at(self._core.ms + 1, self._poll)
        if not self.is_on() or not self.get(_INTENSET) & _EORST:
            return
        if not self.get(_INTFLAG):
            self._enumerate()
        for number in range(_CONSOLE + 1):
            self._collect(number)
        self._summarise()
        if self.get(_EPINTSMRY) or self.get(_INTFLAG):
            self._core.raise_irq(_IRQ)

    def _enumerate(self) -> None:
        control = _ENDPOINTS[_CONTROL]
        if not self.get(control + _EPCFG):
            self.put(_INTFLAG, _EORST)
            self._requests = [_SET_ADDRESS, _SET_CONFIGURATION, _RAISE_DTR_AND_RTS]
        elif self._requests and self._answered and not self.get(control + _EPINTFLAG):
            self._answered = False
            self._core.write(self._core.word(self.get(_DESCADD, 4)), self._requests.pop(0))
            self.put(control + _EPINTFLAG, _RXSTP)

    def _collect(self, number: int) -> None:
        endpoint = _ENDPOINTS[number]
        if not self.get(endpoint + _EPSTATUS) & _BK1RDY:
            return
        if number == _CONTROL:
            self._answered = True
        elif number == _CONSOLE:
            at = self.get(_DESCADD, 4) + _DESCRIPTOR.size * number
            start, sizes = _DESCRIPTOR.unpack(self._core.read(at, _DESCRIPTOR.size))
            self._to_console(self._core.read(start, sizes & _BYTE_COUNT))
        self.change(endpoint + _EPSTATUS, _BK1RDY, False)
        self.change(endpoint + _EPINTFLAG, _TRCPT1, True)
