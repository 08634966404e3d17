"""nvm that outlives a power cut: what is to be written after an erase goes to the drive first."""

from __future__ import annotations

import microcontroller

from bytecade._marks import IN_PLAY, belongs_to
from bytecade_firmware.device import driver

belongs_to("core", kept=IN_PLAY)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

    from bytecade.shell.ports import Bytes
    from bytecade.storage.saves import Nvm


class GuardedNvm:
    def __init__(self, nvm: Nvm, appends: bool) -> None:
        self.nvm = nvm
        self.nvm_appends = appends
        # The spare, from its first write. It is never closed on battery: see `spare`.
        self.file: BinaryIO | None = None
        # A cut may have left it so, and it must not be when the journal moves on.
        self.may_be_armed = appends

    def __len__(self) -> int:
        return len(self.nvm)

    def __getitem__(self, span: slice) -> bytearray:
        return self.nvm[span]

    def __setitem__(self, span: slice, data: Bytes) -> None:
        """The engine writes either a whole save from the start, or a batch after the last."""
        if span.start and not self.may_be_armed:
            self.nvm[span] = data
            return
        from bytecade.shell.changing import unload

        spare = driver("spare")
        unload(spare.__name__)
        spare.write(self, span, data)

    def at_end(self) -> None:
        """CircuitPython closes every file when a program ends, but not at a reset."""
        import supervisor

        if not supervisor.runtime.usb_connected:
            microcontroller.reset()
