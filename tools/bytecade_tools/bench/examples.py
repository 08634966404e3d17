"""Takes one of the kit's examples through all that needs its heap, on an emulated board."""

from dataclasses import dataclass

from PIL.Image import Image

from bytecade import GAMES
from bytecade_tools import build, own_files
from bytecade_tools.bench.emulator import BoardError
from bytecade_tools.bench.firmware import Firmware
from bytecade_tools.bench.player import GLANCE_MS, LAUNCHER, SESSION, Conditions, Player
from bytecade_tools.maker.new import examples

NAMES = ("acorn", "swarm", "crates")
CARD = len(GAMES)

_PLAY_MS = 300
_LEVEL_MS = 5000
_ROWS_TO_SAVE = 2
# Says how each picture is shown. After the first pause, Acorn is made to load its level again.
_PROBE = """
    shown = []

    def tell_more():
        tell()
        if arcade.scene is arcade.session:
            print("SHOWN", arcade.screen.scale, int(arcade.screen.is_cramped))
            shown.append(1)
            if len(shown) == 2 and arcade.guest == "acorn.py":
                arcade.session.game.between(arcade.session.game.load)

    arcade.on_scene = tell_more
"""


@dataclass(frozen=True)
class Outing:
    """Times are in milliseconds."""

    opening: float
    resuming: float
    continuing: float
    least_free: int
    scale: int
    """The least, in real pixels to an art pixel."""
    is_cramped: bool
    picture: Image


def files_of(name: str) -> build.Files:
    return own_files.for_circuitpython(own_files.games([examples()[name]]))


def run(firmware: Firmware, name: str, free: int | None) -> Outing:
    """Raises BoardError if memory runs out."""
    player = Player(firmware, Conditions(free=free, files=files_of(name), probe=_PROBE))
    player.first_scene()
    opening = player.start_game(CARD, f"{name}.py")
    player.tap("right", _PLAY_MS)
    _pause(player)
    resuming = player.reach(SESSION, "b")
    if name == "acorn" and not player.wait(_LEVEL_MS):
        raise BoardError("Acorn never loaded its level again")
    player.wait(_PLAY_MS)
    _pause(player)
    for _ in range(_ROWS_TO_SAVE):
        player.tap("down")
    player.reach(LAUNCHER, "a")
    player.wait(GLANCE_MS)
    continuing = player.reach(SESSION, "a")
    player.wait(_PLAY_MS)
    said = [line.text.split() for line in player.emulator.lines if line.text.startswith("SHOWN")]
    return Outing(
        opening,
        resuming,
        continuing,
        min(scene.free for scene in player.scenes),
        min(int(scale) for _, scale, _ in said),
        any(is_cramped == "1" for _, _, is_cramped in said),
        player.emulator.picture(),
    )


def _pause(player: Player) -> None:
    player.change_scene("menu")
    player.wait(GLANCE_MS)
