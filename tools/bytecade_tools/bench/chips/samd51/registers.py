"""A peripheral's block of registers, and the bus that leads to them."""

from collections.abc import Mapping

from bytecade_tools.bench.chips.samd51.core import Core

CTRLA = 0x00
SWRST, ENABLE = 1, 2

_BLOCK_BYTES = 0x400
_REGIONS = {0x40000000: 0x04000000, 0xE0000000: 0x100000}


class Peripheral:
    """By itself, registers that keep what is written to them."""

    def __init__(self, fixed: Mapping[int, int] | None = None, resets: bool = True) -> None:
        """`fixed` registers always read the same. One that `resets` has SWRST in CTRLA."""
        self._fixed = fixed or {}
        self._resets = resets
        self._bytes = bytearray(_BLOCK_BYTES)

    def get(self, register: int, size: int = 1) -> int:
        return int.from_bytes(self._bytes[register : register + size], "little")

    def put(self, register: int, value: int, size: int = 1) -> None:
        mask = (1 << 8 * size) - 1
        self._bytes[register : register + size] = (value & mask).to_bytes(size, "little")

    def change(self, register: int, bits: int, on: bool, size: int = 1) -> None:
        old = self.get(register, size)
        self.put(register, old | bits if on else old & ~bits, size)

    def read(self, register: int, size: int) -> int:
        """As the processor does."""
        return self._fixed[register] if register in self._fixed else self.get(register, size)

    def write(self, register: int, size: int, value: int) -> None:
        """As the processor does."""
        if self._resets and register == CTRLA and value & SWRST:
            self.reset()
        else:
            self.put(register, value, size)

    def reset(self) -> None:
        self._bytes = bytearray(_BLOCK_BYTES)


def connect(core: Core, peripherals: dict[int, Peripheral]) -> None:
    """They are given by address. Every other block is plain registers."""

    def find(address: int) -> Peripheral:
        base = address & -_BLOCK_BYTES
        if base not in peripherals:
            peripherals[base] = Peripheral(resets=False)
        return peripherals[base]

    def read(cpu: object, offset: int, size: int, region: int) -> int:
        return find(region + offset).read(offset % _BLOCK_BYTES, size)

    def write(cpu: object, offset: int, size: int, value: int, region: int) -> None:
        find(region + offset).write(offset % _BLOCK_BYTES, size, value)

    for region, size in _REGIONS.items():
        core.cpu.mmio_map(region, size, read, region, write, region)
