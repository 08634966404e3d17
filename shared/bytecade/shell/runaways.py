"""What is said after an owner's game has made the board restart."""

from __future__ import annotations

from bytecade._marks import cold
from bytecade.shell.changing import Route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.arcade import Arcade
    from bytecade.storage.saves import Saves

# The first byte of a device's `runaway`.
FROZE = 1
FILLED_THE_HEAP = 2
# The record that has the game's name, on a board whose memory would not keep it.
LAST_GUEST = "last game"


@cold("runaways")
def tell_of_runaway(arcade: Arcade, saves: Saves) -> Route:
    note = arcade.device.runaway
    arcade.device.runaway = b""
    name = (note[1:] or saves.get(LAST_GUEST)).decode()
    text = "was running when the board restarted. If it froze, look for a loop that never ends."
    if note[0] == FILLED_THE_HEAP:
        text = "filled the board's memory, so the board restarted."
    text = f"{name or 'A game'} {text} Your scores are safe."
    return Route(
        arcade.scenes.notice, "THE GAME STOPPED", text, Route(arcade.scenes.launcher, name)
    )
