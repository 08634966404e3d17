"""`busio.UART`. What arrives while its buffer is full is lost."""

from __future__ import annotations

from bytecade_sim.portable.ring import Ring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade_sim.portable.pins import Pin


class UART:
    def __init__(
        self, tx: Pin, rx: Pin, *, baudrate: int, timeout: float, receiver_buffer_size: int = 64
    ) -> None:
        self._circuit = circuit = tx.circuit
        if [tx, rx] != [circuit.pins[name] for name in circuit.model.uart]:
            raise ValueError("Invalid pins")
        tx.claim()
        rx.claim()
        self._received = Ring(receiver_buffer_size)

    def arrive(self, data: bytes | bytearray) -> None:
        for byte in data:
            self._received.put(byte)

    def write(self, data: bytes | bytearray) -> int:
        if self._circuit.cable is not None:
            self._circuit.cable.send(bytes(data))
        return len(data)

    def readinto(self, buffer: bytearray) -> int | None:
        if self._circuit.cable is not None:
            self.arrive(self._circuit.cable.receive())
        count = min(len(buffer), self._received.count)
        for at in range(count):
            buffer[at] = self._received.take()
        return count or None
