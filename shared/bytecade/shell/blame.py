"""Finds what in an owner's game the engine tripped on, when none of the game's lines was running.

The engine takes a game on trust, since checking in play would cost every frame. This looks after
the error. Each answer begins with the name of the thing at fault, or is empty.
"""

from __future__ import annotations

from bytecade._marks import by_name, cold
from bytecade.game import NOBODY
from bytecade.options import resolve, spell
from bytecade.shell.catalogue import load
from bytecade.shell.hooks import DECLARED, HOOKS, described
from bytecade.sound import GO, notes
from bytecade.storage import origins, things

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from bytecade.game import Game, Specs
    from bytecade.grid import Grid
    from bytecade.screen import Screen
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.session import Session

_NUMBERS = (int, float)
_MOST_SEATS = 4


@cold("blame")
def in_picture(game: Game, screen: Screen) -> str:
    parts: list[Any] = screen.parts
    for grid in parts:
        if things.is_grid(grid):
            layer = grid.layer
            for sprite, sheet in zip(layer.sprites, layer.canvas.sheets) if layer else ():
                fault = _in_sprite(sprite, len(sheet.pictures))
                if fault:
                    return _name(game, sprite, "a sprite") + fault
            fault = _in_grid(grid)
            if fault:
                return _name(game, grid, "a grid") + fault
    return ""


def _in_sprite(sprite: Any, count: int) -> str:
    if not (isinstance(sprite.x, _NUMBERS) and isinstance(sprite.y, _NUMBERS)):
        return f" is at ({sprite.x}, {sprite.y}), and needs two numbers"
    if not (isinstance(sprite.picture, int) and -1 <= sprite.picture < count):
        return f" has no picture {sprite.picture}: its pictures are 0 to {count - 1}"
    return ""


def _in_grid(grid: Grid) -> str:
    count = len(grid.tiles.pixels)
    if len(grid.cells) != grid.columns * grid.rows:
        return f" has {len(grid.cells)} cells, but is {grid.columns}x{grid.rows}"
    for at in range(len(grid.cells) if grid.layer or not grid.painter else 0):
        if grid.cells[at] >= count:
            place = f"({at % grid.columns}, {at // grid.columns})"
            return f" has no tile {grid.cells[at]} for {place}: its tiles are 0 to {count - 1}"
    return ""


def _name(game: Game, wanted: object, otherwise: str) -> str:
    roots: list[tuple[str, object]] = [("self", game)]
    for _, thing, path in things.walk(roots + origins.imported(game)[0], set()):
        if thing is wanted:
            return things.spell(path)
    return otherwise


@cold("blame")
def in_game(arcade: Arcade) -> str:
    session = arcade.session
    try:
        kind = session.setup.kind if session else load(arcade, arcade.guest)
    except (Exception, SystemExit):
        return ""
    specs = arcade.device.specs
    fault = session and (_in_state(session.game) or _in_methods(session))
    return fault or _in_declarations(kind) or _in_options(kind, specs)


def _in_state(game: Game) -> str:
    if not (isinstance(game.seats, int) and 0 < game.seats <= _MOST_SEATS):
        return f"self.seats is {game.seats}, and must be 1 to {_MOST_SEATS}"
    if game.winner not in [NOBODY] + list(range(game.seats)):
        return f"self.winner is {game.winner}, and must be a seat from 0, or NOBODY"
    if not isinstance(game.score, _NUMBERS):
        return f"self.score is {described(game.score)}, and must be a number"
    if not (isinstance(game.due_effect, int) and game.due_effect <= GO):
        return f"play was given {game.due_effect}, which is no effect"
    return ""


def _in_methods(session: Session) -> str:
    game = session.game
    calls: list[tuple[str, Callable[[], object]]] = [
        ("make_controls", lambda: game.make_controls(0)),
        ("make_bot", lambda: game.make_bot(0)),
        ("autoplay", game.autoplay),
        ("summarise", game.summarise),
        ("take_result", lambda: game.take_result(False)),
        ("take_result", lambda: game.take_result(True)),
        ("saved_parts", lambda: game.saved_parts(session.pilots)),
        ("checksum", game.checksum),
    ]
    for actions in session.actions:
        if not isinstance(actions, int) and not _wrong_return([("autoplay", game.autoplay)]):
            return f"read returns {described(actions)}"
    return _wrong_return(calls)


def _wrong_return(calls: list[tuple[str, Callable[[], object]]]) -> str:
    for name, call in calls:
        try:
            value = call()
        except (Exception, SystemExit):
            # It may count on the picture, or on the game's being over.
            continue
        if not HOOKS[name][0](value):
            return f"{name} returns {described(value)}"
    return ""


@by_name
def _in_declarations(kind: type[Game]) -> str:
    for name, (fits, wanted) in DECLARED.items():
        if not fits(getattr(kind, name)):
            return f"{name} must be {wanted}"
    try:
        for steps in kind.TUNE[1:] if kind.TUNE else ():
            notes(1, str(steps))
    except ValueError:
        return "TUNE has a mistake"
    return ""


def _in_options(kind: type[Game], specs: Specs) -> str:
    fault = _wrong_return(
        [
            ("list_options", kind.list_options),
            ("list_modes", lambda: kind.list_modes(specs)),
            ("help_text", kind.help_text),
        ]
    )
    if fault:
        return fault
    declared = kind.list_options()
    values = {}
    for count, option in enumerate(declared, 1):
        try:
            values = resolve(declared[:count], {}, specs)
            resolve(declared[:count], {option.name: spell(values[option.name])}, specs)
        except Exception:
            return f"OPTIONS has {option.name}, whose default must be among what it allows"
    for name in kind.TABLE:
        if name not in values:
            return f"TABLE names {name}, which is not in OPTIONS"
    for mode in kind.list_modes(specs):
        for name in [mode.vary] + list(mode.options):
            if name and name not in values:
                return f"MODES has {mode.title}, which names {name}, and that is not in OPTIONS"
    return _wrong_return(
        [
            ("table_for", lambda: kind.table_for(values, specs)),
            ("list_controls", lambda: kind.list_controls(values, specs)),
        ]
    )
