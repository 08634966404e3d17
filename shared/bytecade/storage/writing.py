"""Writes the changes to the saves, in one assignment to nvm."""

from __future__ import annotations

from struct import pack, pack_into

from bytecade._marks import belongs_to
from bytecade.buffers import ALL
from bytecade.screen import STRIP_BYTES
from bytecade.storage.room import make_room
from bytecade.storage.saves import (
    ERASED,
    HEADER_BYTES,
    LENGTH_BYTES,
    MAGIC,
    SOUND,
    VERSION,
    Saves,
)

belongs_to("store")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.storage.saves import Nvm, Unsaved

_EAGAIN = 11
_TRIES = 5


def write(nvm: Nvm, appends: bool, unsaved: Unsaved, block: bytearray) -> list[str]:
    """Returns the titles of automatic saves that were deleted for room. `block` is borrowed.

    Any other suspended game that there is no room for stays in `unsaved`. OSError says why nothing
    was written.
    """
    asked = dict(unsaved)
    tries_left = _TRIES
    while True:
        try:
            saves = Saves(nvm, unsaved)
            waiting, deleted = _fit(saves, nvm)
            if unsaved:
                start = _lay_out(saves, nvm, appends, block)
                # From here, because keeping the spare takes much of a board's stack.
                nvm[start : start + len(block)] = block
            unsaved.clear()
            unsaved.update(waiting)
            return deleted
        except Exception as error:
            # Nothing has given way after all.
            unsaved.clear()
            unsaved.update(asked)
            tries_left -= 1
            # Another simulator wrote meanwhile.
            overtaken = type(error).__name__ == "BlockingIOError" or error.args[:1] == (_EAGAIN,)
            if not (overtaken and tries_left):
                raise


def _fit(saves: Saves, nvm: Nvm) -> tuple[Unsaved, list[str]]:
    room = min(len(nvm), STRIP_BYTES) - HEADER_BYTES - LENGTH_BYTES
    if saves.batch_size(saves.names()) > room:
        return make_room(saves, room)
    return {}, []


def _lay_out(saves: Saves, nvm: Nvm, appends: bool, block: bytearray) -> int:
    """Puts what is to be written in `block`, and returns where it goes."""
    changed = sorted(saves.unsaved)
    start = saves.end
    has_room = start + saves.batch_size(changed) <= len(nvm)
    block[ALL] = b""
    if appends and saves.state == SOUND and has_room and saves.is_filled(start, ERASED):
        _add_batch(block, saves, changed)
    else:
        start = 0
        names = saves.names()
        room = len(nvm) - HEADER_BYTES - saves.batch_size(names)
        if room < 0:
            raise OSError("The save memory is full. Clear a table under Scores")
        block += MAGIC + bytes((VERSION,))
        _add_batch(block, saves, names)
        # A journal needs blank space after it. A lone batch needs only an end mark.
        for _ in range(room if appends else min(room, LENGTH_BYTES)):
            block += ERASED
    return start


def _add_batch(block: bytearray, saves: Saves, names: list[str]) -> None:
    # Imported here, because a board with no nvm may have no binascii.
    from binascii import crc32

    start = len(block)
    block += bytes(LENGTH_BYTES)
    for name in names:
        word, pieces = name.encode(), saves.pieces(name)
        block += pack("<BH", len(word), sum(map(len, pieces))) + word
        for piece in pieces:
            block += piece
    pack_into("<H", block, start, len(block) - start - LENGTH_BYTES)
    block += pack("<I", crc32(memoryview(block)[start:]))
