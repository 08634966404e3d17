"""Opens the files that came with the owner's game."""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.files.layout import file_of
from bytecade.game import Game

belongs_to("files")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO


def open_beside(name: str, suffix: str, magic: bytes) -> BinaryIO:
    """At the byte after `magic`."""
    # Whatever imported the game left this: how to open a file in `games/`, and the game's folder.
    note = getattr(Game, "__folder__", None)
    try:
        file: BinaryIO | None = note and note[0](note[1] + "/" + file_of(name, suffix))
    except OSError:
        file = None
    if file is None:
        raise ValueError(f"{name} did not come with the game. Put it beside it, and flash again")
    if file.read(len(magic)) != magic:
        file.close()
        raise damaged(name)
    return file


def damaged(name: str) -> ValueError:
    return ValueError(f"the drive's copy of {name} is damaged. Flash the game again")
