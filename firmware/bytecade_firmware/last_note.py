"""The note that names an owner's game across a restart, in memory that a reset leaves alone."""

from __future__ import annotations

import microcontroller

from bytecade._marks import belongs_to
from bytecade.shell.runaways import FILLED_THE_HEAP, FROZE

belongs_to("boot")

# The note is this, then why the board restarted, and then the game's name up to a line's end.
MAGIC = b"BCAD"
WHY_AT = 4
NOTE_BYTES = 64


def take_note() -> bytes:
    """Why an owner's game made the board restart, and then its name; or nothing."""
    try:
        reasons = microcontroller.ResetReason
        reason = microcontroller.cpu.reset_reason
    except AttributeError:
        return b""
    try:
        from alarm import sleep_memory
    except ImportError:
        # An RP2350 has no such memory, and its reason is still there after a reload.
        return bytes((FROZE,)) if reason is reasons.WATCHDOG and _is_first_run() else b""
    note = bytes(sleep_memory[:NOTE_BYTES])
    if not note.startswith(MAGIC):
        return b""
    sleep_memory[0] = 0
    # A SAMD51 never says why it was reset.
    is_due = note[WHY_AT] == FILLED_THE_HEAP or reason in (reasons.WATCHDOG, reasons.UNKNOWN)
    return note[WHY_AT:].partition(b"\n")[0] if is_due else b""


def _is_first_run() -> bool:
    import supervisor

    return supervisor.runtime.run_reason is supervisor.RunReason.STARTUP
