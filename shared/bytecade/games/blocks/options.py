"""Blocks' options, and the modes that the launcher offers."""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.games.blocks.constants import HOLED_LINES, LINES, NOTHING, POINTS, SECONDS
from bytecade.games.blocks.controls import BUTTONS, JOBS
from bytecade.games.blocks.layout import SMALLEST_CELL, largest_cell
from bytecade.games.blocks.pieces import NAMES, PICTURES
from bytecade.games.blocks.rules import PIECES_DEALT, RULE_NAMES
from bytecade.options import AUTO, EACH, HOSTS, SWITCH, Mode, Option, Subset, cell_options

belongs_to("options")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from bytecade.game import Options, Specs

# The values of the `mode` option, a column for each.
# With a unit, the `goal` option says how many. Its step is for the options screen.
# fmt: off
GOAL_NAMES  = ("endless", "lines", "points", "timed",   "dig")
GOAL_COUNTS = (NOTHING,   LINES,   POINTS,   SECONDS,   HOLED_LINES)
GOAL_UNITS  = ("",        "lines", "points", "seconds", "")
GOAL_USUALS = (1,         40,      10000,    120,       1)
GOAL_STEPS  = (1,         10,      1000,     30,        1)
# fmt: on
# Those in which the shortest time is best.
RACES = ("lines", "points", "dig")

_ROOM_TO_PLAY = 4
_LOWEST = 8


def _fitting(name: str, first: int, last: int) -> Callable[[Options, Specs], range]:
    """The sizes of one side for which the fields can be shown."""

    def sizes(values: Options, specs: Specs) -> range:
        trial = dict(values)
        trial["height"] = _LOWEST
        trial[name] = last
        while largest_cell(trial, specs) < SMALLEST_CELL and trial[name] > first:
            trial[name] -= 1
        return range(first, trial[name] + 1)

    return sizes


def _players(values: Options, specs: Specs) -> range:
    return range(2, 3) if values["link"] else range(2 if values["match"] else 1, 5)


def _computers(values: Options, specs: Specs) -> range:
    players = values["players"]
    return range(1) if values["link"] else range(max(0, players - specs.seats), players + 1)


def _by_mode(column: Sequence[object]) -> Callable[[Options, Specs], object]:
    return lambda values, _: column[GOAL_NAMES.index(values["mode"])]


def _digs(values: Options) -> bool:
    return GOAL_COUNTS[GOAL_NAMES.index(values["mode"])] == HOLED_LINES


def _holed(values: Options, specs: Specs) -> range:
    return range(int(_digs(values)), values["height"] - _ROOM_TO_PLAY + 1)


def _usual_pieces(values: Options, specs: Specs) -> str:
    return ",".join(NAMES[: PIECES_DEALT[RULE_NAMES.index(values["rules"])]])


def _button(button: int, name: str, label: str) -> Option:
    return Option(name, label, JOBS, AUTO, matters=lambda _, specs: specs.buttons & button,
                  help="What this button does. Auto is its usual job.",
                  personal=True, before=AUTO)  # fmt: skip


OPTIONS = (
    Option("rules", "RULES", RULE_NAMES, "modern", link=HOSTS,
           help="How pieces come, turn and score."),
    Option("mode", "MODE", GOAL_NAMES, "endless", link=HOSTS, help="What ends the game."),
    Option("goal", "GOAL", range(1, 10_000_000), _by_mode(GOAL_USUALS), standard=True, link=HOSTS,
           step=_by_mode(GOAL_STEPS), matters=_by_mode(GOAL_UNITS), unit=_by_mode(GOAL_UNITS),
           help="The game ends after this many."),
    Option("level", "LEVEL", range(1, 100), 1, link=HOSTS,
           help="Higher is faster, and pays more.", unit="to start with"),
    Option("link", "LINK CABLE", lambda _, specs: SWITCH if specs.has_link else (False,), False,
           standard=True, matters=lambda _, specs: specs.has_link,
           help="Play a friend who has another device."),
    # It lets a mode vary `players` without offering to play alone.
    Option("match", "MATCH", SWITCH, False, matters=lambda values, _: values["match"],
           help="At least two must play.", before=False),
    Option("players", "PLAYERS", _players, 1, standard=True,
           help="How many play, counting computers.", unit="playing"),
    Option("cpu", "COMPUTERS", _computers, 0, standard=True,
           matters=lambda v, _: (v["players"] > 1 and not v["link"]) or v["cpu"],
           help="How many of the players are the computer.", unit="of the players"),
    Option("skill", "SKILL", ("easy", "normal", "hard"), "normal",
           matters=lambda values, _: values["cpu"], help="How well the computer plays."),
    Option("bonus", "BONUSES", SWITCH, False, standard=True, link=HOSTS,
           help="Four rows at once earn a surprise."),
    Option("width", "WIDTH", _fitting("width", 4, 16), 10,
           standard=True, link=HOSTS, help="How wide the field is.", unit="squares"),
    Option("height", "HEIGHT", _fitting("height", _LOWEST, 30), 20,
           standard=True, link=HOSTS, help="How tall the field is.", unit="squares"),
    Option("holed", "HOLED LINES", _holed,
           lambda values, _: values["height"] // 2 if _digs(values) else 0,
           standard=True, link=HOSTS, help="Rubble in the field at the start.", unit="rows"),
    Option("pieces", "PIECES", Subset(NAMES, PICTURES), _usual_pieces, standard=True, link=HOSTS,
           help="Which shapes can come."),
    Option("ghost", "GHOST", SWITCH, True, personal=True, help="Shows where the piece will land."),
    Option("previews", "PREVIEWS", range(7), 5, personal=True,
           help="How many of the next pieces you can see.", unit="pieces"),
    Option("assists", "ASSISTS", SWITCH, True, personal=True, before=False, link=EACH,
           help="Forgives a press that is a bit early or late."),
    Option("soft_drop", "SOFT DROP", (2, 5, 10, 20, 40, "instant"), 20, personal=True, before=20,
           link=EACH, help="How fast a piece falls while you hold Down.", unit="times as fast"),
) + tuple([_button(*each) for each in BUTTONS]) + cell_options(2, largest_cell)  # fmt: skip

_MODES = (
    Mode("ENDLESS", "Last as long as you can. It gets faster."),
    Mode("SPRINT", "Clear 40 lines as fast as you can.", mode="lines"),
    Mode("TIMED", "Score all that you can in two minutes.", mode="timed"),
    Mode("DIG", "Dig down through ten rows of rubble.", mode="dig"),
    Mode("COMPUTER", "Clear rows to bury the computer.", "skill", players=2, cpu=1),
    Mode("CROWD", "Outlast three computers at once.", "skill", players=4, cpu=3),
    Mode("FRIENDS", "A match for up to four people.", "players", match=True),
    Mode("LINK", "A match with a friend, over a cable.", link=True),
    Mode("CLASSIC", "The old way: no hold, and any piece may come.", rules="classic"),
    Mode("LADDER", "Small pieces first, and a fresh field each level.", rules="ladder"),
)


def modes_for(specs: Specs) -> list[Mode]:
    """Those that this board has the seats or the cable for."""
    return [
        mode
        for mode in _MODES
        if (specs.seats > 1 or "match" not in mode.options)
        and (specs.has_link or "link" not in mode.options)
    ]
