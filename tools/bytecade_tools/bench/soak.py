"""A long run on MicroPython, across the games and the tick wrap, watching the heap."""

from bytecade_tools import build
from bytecade_tools.wasm import runner
from bytecade_tools.wasm.runner import COLLECT

_GAMES: tuple[tuple[str, dict[str, object]], ...] = (
    ("blocks", {}),
    ("snake", {}),
    ("blocks", {"players": 4, "bonus": True}),
    ("pit", {}),
    ("blocks", {"rules": "ladder"}),
)
_FRAMES_A_GAME = 5000
_SET_UP = """
import micropython
from bytecade_firmware.main import Arcade, Loop, open_device, ticks_ms
arcade = Arcade(open_device())
loop = Loop(arcade.device, arcade, ticks_ms)

def demo(game, options, frames):
    # Each game begins a few seconds before the clock wraps.
    fakes.clock.ms = (1 << 29) - 5000
    arcade.overrides = {game: options}
    arcade.start(game, True)
    loop.frame()
    while frames:
        if arcade.scene.game.over:
            arcade.start(game, True)
            loop.frame()
        micropython.heap_lock()
        fakes.clock.advance(loop.frame())
        micropython.heap_unlock()
        frames -= 1

def rest():
    arcade.start()
    loop.frame()
"""


def growth(frames: int, board_id: str) -> int:
    """Bytes of heap gained over at least this many frames, after two rounds to warm up."""
    games = [f"demo({game!r}, {options!r}, {_FRAMES_A_GAME})" for game, options in _GAMES]
    lap = [step for game in games for step in (game, *COLLECT)]
    measure = ["rest()", *COLLECT, "print(gc.mem_alloc())"]
    laps = -(-frames // (_FRAMES_A_GAME * len(_GAMES)))
    steps = [_SET_UP, *(measure + lap) * 2, *measure, *lap * laps, *measure]
    *_, before, after = runner.run(build.drive(board_id), board_id, steps)
    return int(after - before)
