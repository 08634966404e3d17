"""Makes a new game's players and their fields. It is freed before play begins."""

from __future__ import annotations

from bytecade.chance import Chance
from bytecade.game import NOBODY
from bytecade.games.blocks import layout, tables
from bytecade.games.blocks.bindings import bindings
from bytecade.games.blocks.constants import (
    BOX_LEFT,
    CALL_BONUS,
    CALL_POINTS,
    CELLS,
    HOLD,
    INSTANT,
    PIECE_SHIFT,
    PIECES,
    PREVIEWS,
)
from bytecade.games.blocks.field import Field
from bytecade.games.blocks.goals import GOAL_COUNTS, GOAL_NAMES
from bytecade.games.blocks.player import Player
from bytecade.games.blocks.rules import WITH_HOLD, rule_set
from bytecade.games.blocks.shapes import NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Options, Pilot
    from bytecade.games.blocks.game import Blocks

_HIDDEN_ROWS = 20
_BUTTON_BITS = 16
_HOLES_STREAM = 1
_FIRST_BOT_STREAM = 3
# A computer's `press_ticks` and `doubt`.
_SKILLS = {"easy": (24, 750), "normal": (10, 130), "hard": (1, 0)}
_INDIVIDUALITY = 16
_LINK_PRESS_TICKS = 4
_STAGGER_TICKS = 7


def set_up(game: Blocks, options: Options) -> None:
    game.seats = options["players"]
    game.people = game.seats - options["cpu"]
    game.counts = GOAL_COUNTS[GOAL_NAMES.index(options["mode"])]
    game.goal = options["goal"]
    game.rules_were_slow = False
    game.winner = NOBODY
    game.versus = game.rising = game.bonuses = None
    game.players = []
    players = game.players
    pieces = [NAMES.index(name) for name in options["pieces"].split(",")]
    for seat in range(game.seats):
        field = make_field(options["width"], options["height"], players[0].field if seat else None)
        players.append(_make_player(game, seat, field, list(pieces)))
    if options["holed"]:
        _bury(players, options["holed"])
    for player in players:
        player.spawn()
    if game.seats > 1:
        from bytecade.games.blocks.versus import Versus

        game.versus = Versus(game)
    if options["bonus"]:
        from bytecade.games.blocks.bonus import Bonuses

        game.bonuses = Bonuses(players, game.versus, game.seed)
    game.allow_rising()
    game.places = layout.seats(options, game.specs)


def set_handling(player: Player, options: Options) -> None:
    player.das = options["das"]
    player.arr = options["arr"]
    player.assists = options["assists"]
    player.soft_drop = INSTANT if options["soft_drop"] == "instant" else options["soft_drop"]


def bind_buttons(options: Options, present: int) -> tuple[bytes, bool]:
    """Each button's action in the order of their bits, and whether A and B stand in for hold."""
    bound = dict(bindings(options, present))
    has_hold = HOLD in [bound[button] for button in bound if present & button]
    return bytes([bound.get(1 << bit, 0) for bit in range(_BUTTON_BITS)]), not has_hold


def make_bot(game: Blocks, seat: int) -> Pilot:
    from bytecade.games.blocks.bot import Bot
    from bytecade.games.blocks.placement import PlacementCosts

    options = game.options
    bot = Bot()
    bot.player = player = game.players[seat]
    bot.field = make_field(player.field.width, player.field.height, player.field)
    # Planning writes colours but never reads them, so all the rows share one place.
    bot.field.cells = bytearray(player.field.width)
    bot.field.starts = [0] * player.field.depth
    bot.costs = PlacementCosts(bot.field)
    bot.chance = Chance(game.seed, _FIRST_BOT_STREAM + seat)
    bot.press_ticks, bot.doubt = _SKILLS["hard" if seat < game.people else options["skill"]]
    if options["link"]:
        # A press takes effect late there, and must be seen before the next is chosen.
        bot.press_ticks = _LINK_PRESS_TICKS
    elif seat < game.people:
        # In the options too, so that a recording of a demo says so.
        player.assists = options["assists"] = False
    if game.seats > 1:
        # Or equals, dealt the same pieces, would mirror each other to the tick.
        bot.doubt += _INDIVIDUALITY
    bot.sees_next = options["previews"] > 0
    bot.rest_ticks = _STAGGER_TICKS * seat
    bot.ahead = False
    bot.piece = bot.start = bot.entered = bot.phase = bot.presses = 0
    bot.turns = bot.x = bot.direction = bot.ceiling = bot.air = 0
    bot.best = bot.best_shape = bot.best_x = 0
    return bot


def make_field(width: int, height: int, twin: Field | None = None) -> Field:
    """A `twin` of the same size shares its tables."""
    field = Field()
    field.width = width
    field.height = height
    field.depth = field.high = depth = height + _HIDDEN_ROWS
    field.full = (1 << width) - 1
    field.cells = bytearray(width * depth)
    field.starts = list(range(0, width * depth, width))
    field.rows = [0] * (depth + CELLS - 1)
    field.heights = bytearray(width)
    field.holed = field.low = 0
    field.box, field.masks = tables.BOX, tables.MASKS
    field.lows, field.tops = tables.LOWS, tables.TOPS
    if twin is None:
        field.row_format = f"{width}s"
        offsets = [spot // CELLS * width + spot % CELLS for spot in range(CELLS * CELLS)]
        field.offsets = bytes([offsets[spot] for spot in tables.SPOTS])
        field.entries = bytes([_entry(piece, width) for piece in range(PIECES)])
    else:
        field.row_format, field.offsets, field.entries = twin.row_format, twin.offsets, twin.entries
    return field


def _entry(piece: int, width: int) -> int:
    """Its square is centred."""
    return (width - tables.SIDES[piece]) // 2 + tables.BOX[(piece << PIECE_SHIFT) + BOX_LEFT]


def _make_player(game: Blocks, seat: int, field: Field, pieces: list[int]) -> Player:
    """Every attribute is set now, because an object that gains one may allocate."""
    options = game.options
    player = Player()
    player.game = game
    player.field = field
    player.rules = rules = rule_set(options["rules"])(pieces, Chance(game.seed))
    set_handling(player, options)
    # The computer's presses are timed for a game without them.
    player.assists = player.assists and seat < game.people
    player.is_heard = seat < max(1, game.people)
    player.level = player.first_level = level = options["level"]
    player.gravity = rules.gravity(level)
    player.queue = [rules.deal(level) for _ in range(PREVIEWS)]
    player.target = seat
    player.holes = Chance(game.seed, _HOLES_STREAM)
    player.hole = player.holes.below(field.width)
    player.has_hold = options["rules"] in WITH_HOLD
    player.may_hold = player.falling = player.out = False
    player.changed = player.score = player.lines = player.pieces = player.entered = 0
    player.held_card = player.card = player.shape = player.x = player.y = player.rest = 0
    player.fall = player.lock_ticks = player.resets = player.lowest = player.kick = 0
    player.actions = player.direction = player.repeat_ticks = player.early = player.guard_ticks = 0
    player.cleared = player.wait_ticks = player.place = player.calls = 0
    player.locked_shape = player.locked_colour = player.locked_at = player.dropped = 0
    player.call_numbers = [0] * (CALL_BONUS - CALL_POINTS)
    player.attack = player.incoming = 0
    player.bonuses = player.bonus_step = player.slow_seconds = player.blind_seconds = 0
    return player


def _bury(players: list[Player], lines: int) -> None:
    from bytecade.games.blocks.rising import Rising

    rising = Rising(players[0].field.width)
    for player in players:
        for _ in range(lines):
            rising.raise_line(player, True)
        player.field.measure(lines)
