"""The link cable's UART."""

from __future__ import annotations

import board
import busio

_BAUD = 230400
# Twelve frames: more than can arrive during the slowest frame of play.
_BUFFER_BYTES = 256


def open_uart(pins: tuple[str, str] | None) -> busio.UART | None:
    if pins is None:
        return None
    try:
        tx, rx = (getattr(board, name) for name in pins)
        return busio.UART(tx, rx, baudrate=_BAUD, timeout=0, receiver_buffer_size=_BUFFER_BYTES)
    except (AttributeError, ValueError, RuntimeError, OSError) as error:
        print("Bytecade goes on without its link", repr(error))
        return None
