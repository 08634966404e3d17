"""The pins, and the buttons, stick and battery on them."""

from bytecade_sim.models import Model
from bytecade_tools.bench.chips.samd51.registers import Peripheral

_PINS_PER_GROUP = 32
_GROUP_MASK = (1 << _PINS_PER_GROUP) - 1
_ALL_HIGH = (1 << 4 * _PINS_PER_GROUP) - 1


def pin_bit(model: Model, name: str) -> int:
    """The bit for a name in `board`, with the groups side by side: PB05 is bit 37."""
    pin = dict(pair.split("=") for pair in model.pins.split())[name]
    return 1 << _PINS_PER_GROUP * "ABCD".index(pin[1]) + int(pin[2:4])


class Port(Peripheral):
    ADDRESS = 0x41008000
    _GROUP_BYTES = 0x80
    _OUT, _OUTCLR, _OUTSET, _OUTTGL, _IN = 0x10, 0x14, 0x18, 0x1C, 0x20

    def __init__(self, model: Model, held: set[str]) -> None:
        """`held` has the places of the buttons that are down."""
        super().__init__(resets=False)
        self.out = 0
        self._held = held
        # Of two buttons for one place, the first is pressed.
        self._keys = {b.place: pin_bit(model, b.pin) for b in reversed(model.buttons) if b.pin}
        on_stick = ("left", "right", "up", "down") if model.stick else ()
        self._shifted_keys = [b.place for b in model.buttons if b.place not in on_stick]
        bits = [pin_bit(model, name) for name in model.shift_register]
        self._clock, self._data, self._latch = bits or (0, 0, 0)
        self._shifting = 0

    def read(self, register: int, size: int) -> int:
        group, kind = divmod(register, self._GROUP_BYTES)
        if kind not in (self._OUT, self._IN):
            return super().read(register, size)
        levels = self.out if kind == self._OUT else self._inputs()
        return levels >> _PINS_PER_GROUP * group & _GROUP_MASK

    def write(self, register: int, size: int, value: int) -> None:
        group, kind = divmod(register, self._GROUP_BYTES)
        shift = _PINS_PER_GROUP * group
        bits = value << shift
        if kind == self._OUTSET:
            self._drive(self.out | bits)
        elif kind == self._OUTCLR:
            self._drive(self.out & ~bits)
        elif kind == self._OUTTGL:
            self._drive(self.out ^ bits)
        elif kind == self._OUT:
            self._drive(self.out & ~(_GROUP_MASK << shift) | bits)
        else:
            super().write(register, size, value)

    def _inputs(self) -> int:
        if self._data:
            return self.out | self._data if self._shifting & 1 else self.out & ~self._data
        return _ALL_HIGH ^ sum(self._keys.get(place, 0) for place in self._held)

    def _drive(self, levels: int) -> None:
        risen, self.out = levels & ~self.out, levels
        if risen & self._latch:
            keys = enumerate(self._shifted_keys)
            self._shifting = sum(1 << number for number, place in keys if place in self._held)
        elif risen & self._clock:
            self._shifting >>= 1


class Adc(Peripheral):
    """Every input but the stick's reads as a charged battery behind a halving divider."""

    ADDRESSES = (0x43001C00, 0x43002000)
    STICK = ((9, "left", "right"), (8, "up", "down"))
    """On the second converter: an input, and the places at its low and high ends."""
    _INPUTCTRL, _INTFLAG, _RESULT = 0x04, 0x2E, 0x40
    _MUXPOS, _RESRDY = 0x1F, 1
    _FULL_SCALE = 4095
    _BATTERY = int(3.9 / 2 / 3.3 * _FULL_SCALE)

    def __init__(self, held: set[str], axes: tuple[tuple[int, str, str], ...] = ()) -> None:
        super().__init__({self._INTFLAG: self._RESRDY})
        self._held = held
        self._axes = axes

    def read(self, register: int, size: int) -> int:
        if register != self._RESULT:
            return super().read(register, size)
        for channel, low, high in self._axes:
            if channel == self.get(self._INPUTCTRL) & self._MUXPOS:
                return (1 + (high in self._held) - (low in self._held)) * self._FULL_SCALE // 2
        return self._BATTERY
