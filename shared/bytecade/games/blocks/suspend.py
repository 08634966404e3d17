"""What a suspended game of Blocks keeps. The order is part of the save format."""

from __future__ import annotations

from bytecade._marks import attribute_names
from bytecade.buffers import ALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Parts, Pilot
    from bytecade.games.blocks.bot import Bot
    from bytecade.games.blocks.field import Field
    from bytecade.games.blocks.game import Blocks

_PLAYER_SAVE = attribute_names(
    "das arr score lines pieces entered level gravity queue held_card may_hold falling out place "
    "card shape x y rest fall lock_ticks resets lowest kick actions direction repeat_ticks "
    "cleared wait_ticks incoming target hole bonuses bonus_step slow_seconds blind_seconds"
)
_ASSISTS_SAVE = attribute_names("early guard_ticks")
_FIELD_SAVE = attribute_names("cells holed")
_BONUSES_SAVE = attribute_names("next paid")
_PLAN_SAVE = attribute_names("rows heights")
_COSTS_SAVE = attribute_names("before buried clean")
_BOT_SAVE = attribute_names(
    "piece start ahead entered phase presses rest_ticks "
    "turns x direction ceiling air best best_shape best_x"
)


class _Spare:
    """Two numbers that the format has room for, and that the game does not need."""

    first = second = 0


def parts(game: Blocks, pilots: list[Pilot]) -> Parts:
    kept: Parts = [(game, "ticks")]
    for player in game.players:
        put_rows_in_order(player.field)
        kept += [(player, _PLAYER_SAVE), (_Spare(), "first second")]
        kept += [(player.holes, "state"), (player.field, _FIELD_SAVE)]
        kept += [(player.rules, player.rules.SAVE), (player.rules.chance, "state")]
        if player.assists:
            kept += [(player, _ASSISTS_SAVE)]
    if game.bonuses is not None:
        kept += [(game.bonuses, _BONUSES_SAVE)]
        kept += [(chance, "state") for chance in game.bonuses.chances]
    for pilot in pilots[game.people :]:
        bot: Bot = pilot  # type: ignore[assignment]
        kept += [(bot, _BOT_SAVE), (bot.chance, "state"), (bot.field, _PLAN_SAVE)]
        kept += [(bot.costs, _COSTS_SAVE)]
    return kept


def rebuild(game: Blocks) -> None:
    standing = sum([not player.out for player in game.players])
    for player in game.players:
        index_cells(player.field)
        # A version 1 save has something else there, which is never above 1.
        player.place = min(max(player.place, standing + 1), game.seats) if player.out else 0
    game.score = game.players[0].score
    game.allow_rising()


def put_rows_in_order(field: Field) -> None:
    """Then `cells` has one row after another, from the floor up."""
    width = field.width
    in_order = list(range(0, len(field.cells), width))
    if field.starts != in_order:
        cells = bytes(field.cells)
        for start, old in zip(in_order, field.starts):
            field.cells[start : start + width] = cells[old : old + width]
        field.starts[ALL] = in_order


def index_cells(field: Field) -> None:
    """Make the rows and heights agree with the cells, whose rows must be in order."""
    cells = field.cells
    width = field.width
    top = -(-len(bytes(cells).rstrip(b"\0")) // width)
    field.rows[ALL] = [0] * len(field.rows)
    for y in range(top):
        field.rows[y] = sum([1 << x for x in range(width) if cells[y * width + x]])
    field.measure(top)
