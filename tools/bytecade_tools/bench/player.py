"""Someone at an emulated board, with its real clock and buttons, who is told each scene's name."""

from dataclasses import dataclass, field, replace

from bytecade_sim.user_files import UserError
from bytecade_tools import build
from bytecade_tools.bench.chips import switch_on
from bytecade_tools.bench.emulator import BoardError, Line
from bytecade_tools.bench.firmware import Firmware

LAUNCHER, SESSION, PAGES = "Launcher", "Session", "Pages"
Overrides = dict[str, dict[str, int | str]]

# Nobody leaves a menu sooner than this. A page of words is still being written for half of it.
GLANCE_MS = 250
_HOLD_MS = 40
_GAP_MS = 40
_PATIENCE_MS = 10_000
_MOST_SCENES_TO_A_GAME = 5
_BALLAST_ERROR_BYTES = 512

# Goes in front of code.py. What is printed before the console opens is lost.
_PRELUDE = """\
import gc, supervisor
while not supervisor.runtime.serial_connected:
    pass
gc.collect()
{ballast}print("FREE", gc.mem_free())
"""
# The heap grows by whole areas, each with an overhead, and what is left to grow into is reported in
# steps of 4 KB. So one block takes most of the surplus, and a chain of small ones trims the rest.
_BALLAST = """\
block = bytearray(max(0, (gc.mem_free() - {free}) * 9 // 10 - 6000))
chain = None
while gc.mem_free() > {free}:
    chain = (chain, bytearray(200))
while chain and gc.mem_free() < {free} - 256:
    chain = chain[0]
    gc.collect()
"""
# `bytecade_start`. It keeps nothing on the heap but its own code.
_PROBE = """\
import gc
from bytecade_firmware.main import Loop

def start(arcade):
    frame = Loop.frame

    def count_down(loop):
        if not getattr(arcade.scene, "countdown", 0):
            Loop.frame = frame
            gc.collect()
            print("READY", gc.mem_alloc(), gc.mem_free())
        return frame(loop)

    def tell():
        scene = arcade.scene
        if {collect}:
            gc.collect()
        game = getattr(getattr(scene, "setup", None), "name", "-")
        title = getattr(scene, "title", "")
        print("SCENE", gc.mem_alloc(), gc.mem_free(), type(scene).__name__, game, title)
        if {collect} and getattr(scene, "countdown", 0):
            Loop.frame = count_down
        else:
            print("READY")

    arcade.seed = {seed}
    arcade.overrides = {overrides!r}
    arcade.on_scene = tell
"""


@dataclass(frozen=True)
class Conditions:
    """How the board is when it is switched on."""

    seed: int = 1
    free: int | None = None
    """The bytes of heap to leave free at the start of code.py."""
    nvm: bytes = b""
    overrides: Overrides = field(default_factory=dict)
    measuring: bool = False
    """Garbage is collected before each scene's heap is read. A game's is read as play begins."""
    files: build.Files = field(default_factory=dict)
    """More for the drive."""
    probe: str = ""
    """More lines for the end of `bytecade_start`'s function."""


@dataclass(frozen=True)
class Scene:
    kind: str
    """The name of its class."""
    title: str
    game: str
    """Empty unless it is a game in play."""
    held: int
    free: int
    drawn_ms: float

    @property
    def name(self) -> str:
        return " ".join(part for part in (self.kind, self.title or self.game) if part)


def _scene(line: Line) -> Scene:
    _, held, free, kind, game, title = line.text.split(" ", 5)
    return Scene(kind, title, game.strip("-"), int(held), int(free), line.drawn_ms)


class Player:
    def __init__(self, firmware: Firmware, conditions: Conditions) -> None:
        """Switches the board on, and waits for code.py to start."""
        probe = _PROBE.format(
            collect=conditions.measuring, seed=conditions.seed, overrides=conditions.overrides
        )
        files = build.drive(firmware.board_id, probe + conditions.probe) | conditions.files
        ballast = "" if conditions.free is None else _BALLAST.format(free=conditions.free)
        # Printing so early has the display's terminal redrawn, which would count as start-up.
        plain = conditions.measuring and not ballast
        if not plain:
            files["code.py"] = _PRELUDE.format(ballast=ballast).encode() + files["code.py"]
        self._firmware = firmware
        self.emulator = switch_on(firmware, files, conditions.nvm)
        self.scenes: list[Scene] = []
        self.free_at_start = 0
        self.started_ms = self.emulator.ms if plain else 0.0
        self._ready = False
        self._lines_read = 0
        if not self.emulator.run_until(lambda: self._listen() or self.started_ms, _PATIENCE_MS):
            raise BoardError("the board never ran code.py")
        wanted = conditions.free
        if wanted is not None and abs(self.free_at_start - wanted) > _BALLAST_ERROR_BYTES:
            raise UserError(
                f"could not leave {wanted / 1024:g} KB of heap free: "
                f"this board has {self.free_at_start / 1024:.1f} KB"
            )

    def follow_reset(self) -> None:
        """After ResetError, the board starts again."""
        self._listen()
        old = self.emulator
        self.emulator = switch_on(self._firmware, old.drive, old.nvm, was=old)
        self.emulator.expects_faults = old.expects_faults
        self._lines_read = 0

    def wait(self, for_ms: float) -> bool:
        """It ends early, and returns True, if the scene changes."""
        before = len(self.scenes)
        return self.emulator.run_until(lambda: self._listen() > before, for_ms)

    def tap(self, places: str, hold_ms: float = _HOLD_MS) -> bool:
        """Several places are joined by `+`. Returns whether the scene changed meanwhile."""
        before = len(self.scenes)
        for place in places.split("+"):
            self.emulator.press(place, 0, hold_ms)
        self.emulator.run(hold_ms + _GAP_MS)
        return self._listen() > before

    def first_scene(self) -> float:
        """Returns the milliseconds from the start of code.py until it was drawn."""
        if not self.scenes and not self.wait(_PATIENCE_MS):
            raise BoardError("the board never showed its first screen")
        return self.scenes[0].drawn_ms - self.started_ms

    def change_scene(self, place: str) -> float:
        """Returns the milliseconds from the press until the next scene was drawn."""
        pressed, before = self.emulator.ms, len(self.scenes)
        if not self.tap(place) and not self.wait(_PATIENCE_MS):
            raise BoardError(f"pressing {place} never led away from {self.scenes[-1].name}")
        return self.scenes[before].drawn_ms - pressed

    def reach(self, kind: str, place: str) -> float:
        """Press one button until such a scene comes. Returns how long the last change took."""
        for _ in range(_MOST_SCENES_TO_A_GAME):
            took = self.change_scene(place)
            if self.scenes[-1].kind == kind:
                if not self.emulator.run_until(
                    lambda: self._listen() and self._ready, _PATIENCE_MS
                ):
                    raise BoardError("the countdown never ended")
                return took
            self.wait(GLANCE_MS)
        raise BoardError(f"pressing {place} led to {self.scenes[-1].name}, and not to a {kind}")

    def start_game(self, card: int, game: str) -> float:
        """From a new launcher to the end of the countdown. Returns the time taken to open it."""
        for _ in range(card):
            self.tap("right")
            # The launcher may have a page of cards to paint.
            self.wait(200)
        took = self.reach(SESSION, "a")
        if self.scenes[-1].game not in ("", game):
            raise UserError(f"card {card + 1} opened {self.scenes[-1].game}, and not {game}")
        return took

    def _listen(self) -> int:
        """Returns how many scenes there have been."""
        lines = self.emulator.lines[self._lines_read :]
        self._lines_read += len(lines)
        for line in lines:
            word, _, rest = line.text.partition(" ")
            if word == "FREE":
                self.free_at_start, self.started_ms = int(rest), line.ms
            elif word == "SCENE":
                self.scenes.append(_scene(line))
                self._ready = False
            elif word == "READY":
                self._ready = True
                if rest:
                    held, free = map(int, rest.split())
                    self.scenes[-1] = replace(self.scenes[-1], held=held, free=free)
        return len(self.scenes)
