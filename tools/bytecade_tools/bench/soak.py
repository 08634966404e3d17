"""A long run on MicroPython, across the games and the tick wrap, watching the heap."""

from bytecade import GAMES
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
# The import system's tables take a few rounds to reach their full size.
_WARM_ROUNDS = 4
_SET_UP = """
import micropython
from bytecade_firmware.main import Arcade, Loop, open_device, ticks_ms
arcade = Arcade(open_device())
loop = Loop(arcade.device, arcade, ticks_ms)
loop.frame()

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

def press(*bits):
    for bit in bits:
        for pressed in (1, 0, 0, 0):
            fakes.scanners[-1].change(arcade.device.buttons.bits.index(bit), pressed)
            fakes.clock.advance(loop.frame())

def visit():
    # Start the game whose card is lit, pause, quit, and go to the next card.
    from bytecade.buttons import A, DOWN, MENU, RIGHT, UP
    for _ in range(3):
        if arcade.session is None:
            press(A)
    assert arcade.scene is arcade.session
    press(MENU, UP, A, DOWN, A, RIGHT)
    assert arcade.session is None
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


def growth_over_rounds(rounds: int, board_id: str) -> int:
    """Bytes of heap gained by visiting every game from the launcher, after some to warm up."""
    lap = ["visit()"] * len(GAMES) + COLLECT
    measure = ["print(gc.mem_alloc())", *COLLECT]
    steps = [_SET_UP, *(lap + measure) * _WARM_ROUNDS, *lap * rounds, *measure]
    *_, before, after = runner.run(build.drive(board_id), board_id, steps)
    return int(after - before)
