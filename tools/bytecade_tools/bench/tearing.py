"""What a power cut can leave in flash, at each of the operations that write it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Literal

ERASED = b"\xff"


@dataclass(frozen=True)
class Flash:
    nvm: bytes
    drive: bytes


@dataclass(frozen=True)
class Operation:
    memory: Literal["nvm", "drive"]
    at: int
    data: bytes
    """All ones for an erase. Programming can only clear bits."""
    erases: bool = False
    clears_first: bool = False
    """A serial flash chip clears every bit of a block before it erases it."""

    def __str__(self) -> str:
        return f"{'erasing' if self.erases else 'programming'} {self.memory} at {self.at:#x}"


def erase(memory: Literal["nvm", "drive"], at: int, size: int, serial: bool) -> Operation:
    return Operation(memory, at, ERASED * size, erases=True, clears_first=serial)


def cuts(flash: Flash, operations: Sequence[Operation]) -> Iterator[tuple[str, Flash]]:
    """Each thing that can be left, with when the power went: during each operation, and after."""
    random = Random(1)
    for number, operation in enumerate(operations, 1):
        whole: bytes = getattr(flash, operation.memory)
        end = operation.at + len(operation.data)
        before = whole[operation.at : end]
        seen = {before}
        for how, left in _stages(operation, before, random):
            if left not in seen:
                seen.add(left)
                changed = {operation.memory: whole[: operation.at] + left + whole[end:]}
                flash = replace(flash, **changed)
                yield f"{number}: {operation}, {how}", flash
        flash = replace(flash, **{operation.memory: whole[: operation.at] + left + whole[end:]})


def _stages(operation: Operation, before: bytes, random: Random) -> Iterator[tuple[str, bytes]]:
    """The last is the finished operation."""
    size, half = len(before), len(before) // 2
    old, data = int.from_bytes(before), int.from_bytes(operation.data)
    new = data if operation.erases else old & data
    after = new.to_bytes(size)

    def some_bits(start: int, halvings: int) -> bytes:
        chosen = start ^ new
        for _ in range(halvings):
            chosen &= random.getrandbits(8 * size)
        return (start ^ chosen).to_bytes(size)

    if operation.clears_first:
        yield "half cleared", bytes(half) + before[half:]
        yield "cleared, and half the bits set", some_bits(0, 1)
    if operation.erases:
        yield "a few bits done", some_bits(old, 6)
    yield "half the bits done", some_bits(old, 1)
    yield "half the bytes done", after[:half] + before[half:]
    yield "done", after
