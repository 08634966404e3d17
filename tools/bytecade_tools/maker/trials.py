"""Plays an owner's game through the real frame loop, and reports. This runs on MicroPython."""

from __future__ import annotations

import builtins
import gc
import io
import json
import sys
from binascii import crc32

from micropython import pystack_use  # type: ignore[attr-defined]

from bytecade.buttons import ARROWS, CHORD, DOWN, LEFT, RIGHT, UP, A, B
from bytecade.chance import Chance
from bytecade.game import Game
from bytecade.grid import Grid
from bytecade_firmware.loop import Loop
from bytecade_firmware.main import Arcade, open_device  # type: ignore[attr-defined]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from bytecade.screen import Picture
    from bytecade.shell.session import Session
    from bytecade.sprite import Sprite
    from bytecade_tools.maker.probe import ENGINE, Stuck, WrongReturn, probe
    from bytecade_tools.wasm import fakes
else:
    import fakes
    from probe import ENGINE, Stuck, WrongReturn, probe

MARK = "@check "
# A board would take a second over so many statements in a frame, or ten in setting up.
_MOST_IN_A_FRAME = 200_000
_MOST_IN_SETTING_UP = 1_500_000
# As many as a board has time for. A game that takes more is played for fewer frames.
_FRAME_STATEMENTS = 3000
_MOST_ALLOCATING = 20
# Enough for the last position to linger and the results to open.
_ENDING_FRAMES = 100
# The state is noted once in this many ticks; a resumed game is followed for that many notes.
_NOTE_TICKS = 37
_NOTES_COMPARED = 6
# In tenths of a microsecond. The second is for a byte, on a bus of 1 MHz.
_SEND_COST = 70
_BYTE_COST = 80
_STAMP_PIXEL_COST = 13

_LONGEST_TICK_MS = 17
# The loop skips time after this, and a picture that is still unfinished is counted all the same.
_LONGEST_FRAME_MS = 500

_READ_ONLY = 30
_print = print
_open = open


def say(kind: str, **facts: object) -> None:
    facts["kind"] = kind
    _print(MARK + json.dumps(facts))


def _quiet(a: Any = 0, b: Any = 0, c: Any = 0, d: Any = 0, sep: Any = 0, end: Any = 0) -> None:
    """In place of `print`."""


def _open_as_on_a_board(path: str, mode: str = "r") -> object:
    if mode.strip("rbt"):
        probe.lock(False)
        raise OSError(_READ_ONLY, "Read-only filesystem")
    return _open(path, mode)


def _stop(error: BaseException) -> None:
    probe.lock(False)
    raise error


def _counted_blit(
    onto: Picture, source: Picture, x: int, y: int, x1: int, y1: int, x2: int = -1, y2: int = -1,
    *, skip_source_index: int,
) -> None:  # fmt: skip
    across = min((source.width if x2 < 0 else x2) - x1, onto.width - x)
    down = min((source.height if y2 < 0 else y2) - y1, onto.height - y)
    cost = across * down * _STAMP_PIXEL_COST
    probe.spent[ENGINE] += cost
    probe.total += cost


def _at_depth(loop: Loop, depth: int) -> int:
    """Run a frame with that much of the stack in use."""
    return loop.frame() if pystack_use() >= depth else _at_depth(loop, depth)


def describe(value: Any, depth: int = 5) -> str:
    """Equal for equal states, and made without the code that saves them."""
    if isinstance(value, dict):
        value = sorted([describe(pair, depth - 1) for pair in value.items()]) if depth > 0 else []
    if isinstance(value, (list, tuple, set)):
        items = [describe(item, depth - 1) for item in value] if depth > 0 else []
        return str(sorted(items) if isinstance(value, set) else items)
    if isinstance(value, (Grid, bytearray)):
        return str(crc32(value.cells if isinstance(value, Grid) else value))
    if callable(value) or type(value) is type(sys):
        return ""
    return describe(value.__dict__, depth) if hasattr(value, "__dict__") else repr(value)


class Rig:
    def __init__(self, name: str, progress: str, traced: bool, depth: int) -> None:
        """A `traced` game is the copy that talks to the probe. Frames start at stack `depth`.

        `progress` is what the arcade's overrides call the game's `kept`.
        """
        self._progress = progress
        self._depth = depth
        self._name = name
        self._traced = traced
        self._device = open_device()
        self._ms = 0
        self._stuck = False
        self._spare = 0
        self._sprites: list[Sprite] = []
        self._grids: list[Grid] = []
        self._sending = self._worst = 0
        self._no_time = probe.spent[:]
        clock = fakes.Thing(monotonic=lambda: self._ms / 1000, sleep=_quiet)
        modules: Any = sys.modules
        modules["time"] = clock
        builtins.print = _quiet  # type: ignore[assignment]
        builtins.open = _open_as_on_a_board  # type: ignore[assignment]
        modules["bitmaptools"].blit = _counted_blit
        if traced:
            self._watch_the_kit()

    def _watch_the_kit(self) -> None:
        from bytecade import sprite

        # The shell never lets go of a package, and a fresh copy of this would be unwatched.
        sprite.__path__ = []
        sprites: Any = sprite.Sprite
        grids: Any = Grid
        show, touches, set_cell = sprites.show, sprites.touches, grids.set_cell

        def noted_show(shown: Sprite, grid: Grid, tiles: object) -> None:
            self._sprites.append(shown)
            show(shown, grid, tiles)

        def checked_set_cell(grid: Grid, index: int, tile: int) -> None:
            count = len(grid.tiles.pixels)
            if count and not 0 <= tile < count and (grid.layer or not grid.painter):
                raise IndexError(f"the grid has no tile {tile}: its tiles are 0 to {count - 1}")
            set_cell(grid, index, tile)

        sprites.show = noted_show
        sprites.touches = lambda one, other: probe.unlocked(touches, one, other)
        grids.set_cell = checked_set_cell
        fakes.bus.tap = self._count_send

    def _count_send(self, command: int, data: Picture) -> None:
        size = len(data) * (1 if isinstance(data, (bytes, bytearray)) else 2)
        self._sending += _SEND_COST + size * _BYTE_COST // self._device.bus_mhz

    def switch_on(self, width: int, height: int, bus_mhz: int, scrolling: int | None) -> None:
        self._device.bus_mhz = bus_mhz
        self._device.scrolling = scrolling
        specs = self._device.specs
        specs.width, specs.height = self._size = width, height
        self._arcade = arcade = Arcade(self._device)
        arcade.waits_for_people = arcade.may_keep_code = False
        arcade.rescue = _stop  # type: ignore[method-assign]
        arcade.go = self._leaving_the_frame(arcade.go)  # type: ignore[method-assign]
        arcade.go_from = self._leaving_the_frame(arcade.go_from)  # type: ignore[method-assign]
        self._loop = Loop(self._device, arcade, lambda: self._ms)
        self._worst = 0
        self._is_one_tick = True
        self._modes: list[dict[str, object]] = [{}]

    def _leaving_the_frame(self, go: Callable[..., None]) -> Callable[..., None]:
        """For a change of scene, such as `between` asks for. That may allocate, and take time."""

        def leave(*arguments: object, **keywords: object) -> None:
            probe.playing = False
            probe.statements_left = _MOST_IN_SETTING_UP
            self._sprites = []
            go(*arguments, **keywords)

        return leave

    def _frame(self, playing: bool) -> bool:
        """Returns whether it was a frame of play from end to end."""
        probe.playing = playing
        probe.statements_left = _MOST_IN_A_FRAME if playing else _MOST_IN_SETTING_UP
        probe.spent[:] = self._no_time
        probe.line = ENGINE
        probe.total = self._sending = 0
        self._ms += _at_depth(self._loop, self._depth)
        playing, probe.playing = probe.playing, False
        self._spare -= _MOST_IN_A_FRAME - probe.statements_left if playing else 0
        if not playing:
            # A dialogue takes them off the screen's list for a while.
            self._grids = [part for part in self._arcade.screen.parts if isinstance(part, Grid)]
        if (
            playing
            and self._traced
            and self._is_one_tick
            and probe.total + self._sending > self._worst
        ):
            self._worst = probe.total + self._sending
            say("frame", size=self._size, sending=self._sending, lines=list(probe.spent))
        return playing

    def open(self, seed: int, demo: bool, mode: int, state: bytes = b"") -> Session:
        """A new game, or one that was suspended in that `state`."""

        def thaw(session: Session) -> None:
            from bytecade.storage import snapshot

            snapshot.thaw(session.game, session.pilots, state)

        arcade = self._arcade
        arcade.seed = seed
        arcade.overrides = {self._name: self._modes[mode % len(self._modes)]}
        # Or one trial's progress would change the next.
        arcade.overrides[self._progress] = {}
        arcade.on_game = thaw if state else None
        arcade.start(self._name, demo)
        self._frame(False)
        session = arcade.session
        assert session is not None
        self._modes = [{}] + [m.options for m in session.game.list_modes(self._device.specs)]
        return session

    def trial(self, seed: int, ticks: int, demo: bool, mode: int) -> None:
        """Play it again and again, until it gets past every line that allocates."""
        suspect = ENGINE
        self._spare = ticks * _FRAME_STATEMENTS + _MOST_IN_A_FRAME
        while len(probe.allocating) < _MOST_ALLOCATING and not self._stuck:
            try:
                return self._play_and_resume(seed, ticks, demo, mode)
            except BaseException as error:
                probe.lock(False)
                line = probe.line
                self._stuck = isinstance(error, (Stuck, WrongReturn))
                if probe.playing and not probe.excused[line] and not self._stuck:
                    probe.allocates(line)
                    suspect = line
                    continue
                # What looked like an allocation was this error being raised.
                if line == suspect:
                    probe.allocating.discard(line)
                    probe.excused[line] = line == ENGINE
                return self._report(error)

    def _report(self, error: BaseException) -> None:
        text = io.StringIO()
        sys.print_exception(error, text)  # type: ignore[attr-defined]
        place: dict[str, object] = {
            "line": probe.line,
            "after": probe.last_line,
            "traceback": text.getvalue(),
        }
        place["culprit"] = ""
        if self._traced and probe.line == ENGINE and not self._stuck:
            place["culprit"] = self._culprit()
        say("error", name=type(error).__name__, text=str(error), **place)

    def _culprit(self) -> str:
        from bytecade.shell import blame

        arcade = self._arcade
        probe.playing = False
        probe.statements_left = _MOST_IN_SETTING_UP
        try:
            session = arcade.session
            return (session and blame.in_picture(session.game, arcade.screen)) or blame.in_game(
                arcade
            )
        except (Stuck, WrongReturn):
            return ""

    def _play_and_resume(self, seed: int, ticks: int, demo: bool, mode: int) -> None:
        presses = _presses(seed, ticks)
        session = self.open(seed, demo, mode)
        notes = self._play(session, presses, ticks, True)
        if self._traced:
            self._call_the_other_hooks(session)
        if len(notes) < 2:
            return
        first = (len(notes) - 1) // 2
        state, _, before = notes[first]
        if not state:
            return
        try:
            session = self.open(seed, demo, mode, state)
        except ValueError:
            if probe.line != ENGINE:
                raise
            say("suspend", names=[], refused=True)
            return
        after = self._attributes(session)
        again = self._play(session, presses, _NOTE_TICKS * _NOTES_COMPARED, False)
        if any(one[1] != other[1] for one, other in zip(notes[first + 1 :], again)):
            lost = sorted([name for name in before if before[name] != after.get(name)])
            say("suspend", names=lost, refused=False)

    def _play(self, session: Session, presses: bytes, ticks: int, whole: bool) -> list[Any]:
        """A `whole` game has a menu in its course, and its results at the end."""
        game = session.game
        notes = []
        for count in range(min(ticks, len(presses) - game.ticks)):
            if whole and count == 2 * _NOTE_TICKS + 1:
                self._come_back_from_a_menu(session)
            self._hold(presses[game.ticks], presses[-1 - game.ticks])
            known = list(game.__dict__)
            if "random" in sys.modules:
                sys.modules["random"].seed(game.ticks)
            if self._frame(True) and len(game.__dict__) > len(known):
                say("late", names=[name for name in game.__dict__ if name not in known])
            if game.over or self._arcade.scene is not session or (whole and self._spare < 0):
                break
            if game.ticks % _NOTE_TICKS == 0:
                notes.append(self._note(session))
        self._hold(0, 0)
        if whole and not game.over:
            self._note(session)
        for _ in range(_ENDING_FRAMES if whole and game.over else 0):
            self._frame(False)
        return notes

    def _hold(self, first: int, second: int) -> None:
        self._device.pads[0] = first
        self._device.pads[1] = second

    def _call_the_other_hooks(self, session: Session) -> None:
        """Those that only a menu, a link or a game's end would call, for what they return."""
        game = session.game
        probe.statements_left = _MOST_IN_SETTING_UP
        game.help_text()
        game.list_controls(game.options, game.specs)
        game.table_for(game.options, game.specs)
        game.saved_parts(session.pilots)
        game.checksum()
        if not game.over:
            try:
                game.take_result(True)
                game.summarise()
            except Exception:
                # They may count on the game's being over.
                probe.line = ENGINE

    def _come_back_from_a_menu(self, session: Session) -> None:
        self._arcade.go(self._arcade.scenes.show, session)
        self._frame(False)

    def _note(self, session: Session) -> tuple[bytes, str, dict[str, str]]:
        """What Save and quit would keep, what a player can see, and all that there is."""
        from bytecade.storage.snapshot import freeze

        probe.statements_left = _MOST_IN_SETTING_UP
        try:
            state = freeze(session.game, session.pilots, session.built or ())
            say("state", size=len(state))
        except Exception as error:
            if type(error).__name__ != "UnkeptError":
                raise
            say("unkept", text=str(error))
            state = b""
        if not self._traced:
            return state, "", {}
        places = [(sprite.x, sprite.y, sprite.picture) for sprite in self._sprites]
        return state, describe([session.game.score, self._grids, places]), self._attributes(session)

    def _attributes(self, session: Session) -> dict[str, str]:
        found = {name: describe(value) for name, value in probe.game_globals.items()}
        for name in session.game.__dict__:
            if name not in ["options", "specs", "pressed", "due_notes"] + (session.built or []):
                found["self." + name] = describe(getattr(session.game, name))
        return {name: found[name] for name in found if not name.startswith("__")}

    def time(self, ticks: int, idle_cost: int, cost_of_a_ms: int) -> None:
        """Play by a clock that each frame's cost moves on, and time each picture that changed."""
        times = []
        self._is_one_tick = False
        try:
            self._spare = ticks * _FRAME_STATEMENTS + _MOST_IN_A_FRAME
            session = self.open(1, True, 0)
            # Random presses would seldom go far enough to scroll.
            if type(session.game).autoplay is Game.autoplay and session.people == 1:
                session = self.open(1, False, 0)
            game = session.game
            took = carried = sent = 0
            while not self._stuck and game.ticks < ticks and self._spare > 0 and not game.over:
                started = self._ms
                self._hold(_tour(game.ticks), 0)
                if self._frame(True):
                    spent = carried + idle_cost + probe.total + self._sending
                    carried = spent % cost_of_a_ms
                    # The loop has allowed for a frame that takes no time.
                    self._ms = max(self._ms, started + spent // cost_of_a_ms)
                    took += self._ms - started
                    sent += self._sending
                    if not session.undrawn or took > _LONGEST_FRAME_MS:
                        times += [took] if sent or took > _LONGEST_TICK_MS else []
                        took = sent = 0
                elif self._arcade.scene is not session:
                    break
        except Stuck:
            # Each frame has more ticks to catch up with than the last, until the loop skips some.
            times.append(_LONGEST_FRAME_MS)
        except BaseException:
            # The trials have reported it, or it came of an allocation that they did.
            probe.lock(False)
        self._hold(0, 0)
        say("pictures", size=self._size, times=times)

    def settle(self) -> None:
        """Leave a game in play, for its heap to be measured."""
        try:
            self.open(1, True, 0)
            self._frame(False)
        except BaseException as error:
            self._report(error)

    def say_held(self, empty: int) -> None:
        say("heap", size=self._size, held=gc.mem_alloc() - empty)  # type: ignore[attr-defined]

    def finish(self) -> None:
        say("end", allocating=list(probe.allocating), float_line=probe.float_line)


def _tour(tick: int) -> int:
    """Far to the right, down, back and up, with a tap of A twice a second."""
    ways = (RIGHT, RIGHT, RIGHT, RIGHT | DOWN, DOWN, LEFT, LEFT, UP)
    return ways[tick // 50 % len(ways)] | (A if tick % 30 < 10 else 0)


def _presses(seed: int, ticks: int) -> bytes:
    """Buttons held for a while and tapped, but never the chord that pauses."""
    chance = Chance(seed)
    held = 0
    presses = bytearray()
    for _ in range(ticks):
        if chance.below(8) == 0:
            held = chance.below(64) & (chance.below(64) | A | B) & (ARROWS | CHORD)
        presses.append(held & ~B if held & CHORD == CHORD else held)
    return bytes(presses)
