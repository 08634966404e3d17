"""Snake takes the arrows as they are."""

from __future__ import annotations

from bytecade.buttons import ARROWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.ports import Options


class Controls:
    def __init__(self, options: Options, present: int) -> None:
        pass

    def read(self, held: int) -> int:
        return held & ARROWS
