"""nvm for a board with I2S, which is stopped during each write.

Nothing refills the output's buffers meanwhile, and CircuitPython 9 on an RP2 plays on past them.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.ports import Nvm
    from bytecade_firmware.speaker_synth import Speaker


class QuietNvm:
    def __init__(self, nvm: Nvm, speaker: Speaker) -> None:
        self._nvm = nvm
        self._speaker = speaker

    def __len__(self) -> int:
        return len(self._nvm)

    def __getitem__(self, span: slice) -> bytearray:
        return self._nvm[span]

    def __setitem__(self, span: slice, data: bytes | bytearray) -> None:
        self._speaker.stop()
        try:
            self._nvm[span] = data
        finally:
            self._speaker.start()
