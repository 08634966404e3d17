"""nvm that is read only once. An ESP32 loads all 8 KB of it for any read, however short."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.ports import Bytes
    from bytecade.storage.saves import Nvm

_EAGAIN = 11


class CachedNvm:
    def __init__(self, nvm: Nvm) -> None:
        self._nvm = nvm
        self._copy = nvm[:]

    def __len__(self) -> int:
        return len(self._copy)

    def __getitem__(self, span: slice) -> bytearray:
        return self._copy[span]

    def __setitem__(self, span: slice, data: Bytes) -> None:
        try:
            if self._nvm[:] != self._copy:
                # Another window or tab has saved. The engine then reads it all again.
                raise OSError(_EAGAIN, "the save has changed")
            self._nvm[span] = data
        finally:
            # A write that fails may have changed it too.
            self._copy[:] = self._nvm[:]
