"""Blinka's SPI takes each item of a buffer for a byte, so it refuses a picture of 16-bit pixels."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Send = Callable[[int, bytes], None]


def byte_sender(send: Send) -> Send:
    return lambda command, data: send(command, bytes(data))
