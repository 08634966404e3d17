"""A long run on MicroPython, across the games and the tick wrap, watching the heap."""

from bytecade import GAMES
from bytecade_sim.user_files import UserError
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
_MATCH = {"players": 4, "cpu": 3, "skill": "hard", "bonus": True}
VARIETIES: tuple[tuple[str, dict[str, object]], ...] = (
    ("blocks", _MATCH),
    ("blocks", _MATCH | {"pieces": "I", "width": 4, "holed": 8}),
    ("blocks", {"pieces": "I", "width": 4, "bonus": True, "arr": 0}),
    ("blocks", {"rules": "classic", "width": 4, "pieces": "O", "level": 99}),
    ("snake", {}),
    ("snake", {"wrap": True, "maze": "rooms", "mice": 12, "step_ms": 50, "speed_up": True}),
    ("snake", {"width": 6, "height": 6}),
    ("pit", {"level": 2}),
    ("pit", {"set": "extended", "width": 7, "height": 7, "depth": 18}),
    ("pit", {"set": "basic", "width": 3, "height": 3}),
)
"""Games and options that between them reach the most code. The tests play the start of each."""
_GOALS = {"endless": 1, "lines": 12, "points": 1200, "timed": 30, "dig": 1}
RULES_AND_MODES: tuple[dict[str, object], ...] = tuple(
    {"rules": rules, "mode": mode, "goal": goal}
    for rules in ("modern", "classic", "ladder")
    for mode, goal in _GOALS.items()
)
_FRAMES_A_GAME = 5000
# The import system's tables take a few rounds to reach their full size.
_WARM_ROUNDS = 4
_SET_UP = """
import micropython
from bytecade_firmware.main import Arcade, Loop, open_device, ticks_ms
from bytecade.buttons import A, CHORD, DOWN, MENU, RIGHT, UP
def stop(error):
    raise error
arcade = Arcade(open_device())
arcade.may_keep_code = False
# Or a frame that allocates would only lead back to the launcher.
arcade.rescue = stop
loop = Loop(arcade.device, arcade, ticks_ms)
loop.frame()

def demo(game, options, frames):
    # Each game begins a few seconds before the clock wraps.
    fakes.clock.ms = fakes.SOON_TO_WRAP_MS
    arcade.overrides = {game: options}
    arcade.start(game, True)
    loop.frame()
    while frames:
        if arcade.scene.game.over:
            arcade.start(game, True)
            loop.frame()
        micropython.heap_lock()
        try:
            fakes.clock.advance(loop.frame())
        finally:
            micropython.heap_unlock()
        frames -= 1

def whole_game(game, demo, options, frames):
    # With the meter on, a slow frame now and then, and random presses unless it is a demo.
    arcade.waits_for_people = False
    arcade.overrides = {game: options, "device": {"meter": True}}
    arcade.start(game, demo)
    loop.frame()
    session, bits = arcade.scene, arcade.device.buttons.bits
    # As in a demo, no menu opens for a knock-out or for a record in Snake. A menu may allocate.
    session.setup.demo = True
    played = after = down = luck = 0
    micropython.heap_lock()
    try:
        while played < frames and after < 60:
            luck = (luck * 75 + 74) % 65537
            key = luck % 15
            bit = bits[key] if key < len(bits) and not demo else MENU
            if bit != MENU and (down ^ bit) & CHORD != CHORD:
                down ^= bit
                fakes.scanners[-1].change(key, int(down & bit != 0))
            loop.frame()
            fakes.clock.advance(17 if played % 50 else 45)
            played += 1
            after += session.game.over
    finally:
        micropython.heap_unlock()
    print(played)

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


def locked_frames(most: int, board_id: str) -> int:
    """How many were played, of at most so many a game. One that allocates raises UserError."""
    games = [*VARIETIES, *(("blocks", options) for options in RULES_AND_MODES)]
    total = 0
    for game, options in games:
        for demo in (True, False):
            steps = [_SET_UP, f"whole_game({game!r}, {demo}, {options!r}, {most})"]
            try:
                total += runner.run(build.drive(board_id), board_id, steps)[0]
            except UserError as error:
                raise UserError(f"{game} with {options}: {error}") from None
    return total


def growth_over_rounds(rounds: int, board_id: str) -> int:
    """Bytes of heap gained by visiting every game from the launcher, after some to warm up."""
    lap = ["visit()"] * len(GAMES) + COLLECT
    measure = ["print(gc.mem_alloc())", *COLLECT]
    steps = [_SET_UP, *(lap + measure) * _WARM_ROUNDS, *lap * rounds, *measure]
    *_, before, after = runner.run(build.drive(board_id), board_id, steps)
    return int(after - before)
