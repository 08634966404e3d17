"""Blocks' options."""

from __future__ import annotations

from bytecade.games.blocks.constants import HOLED_LINES, NAMES
from bytecade.games.blocks.goals import GOAL_NAMES, GOALS
from bytecade.games.blocks.layout import SMALLEST_CELL, largest_cell
from bytecade.games.blocks.rules import RULE_NAMES, rule_set
from bytecade.games.blocks.shapes import PICTURES
from bytecade.options import HOSTS, SWITCH, Option, Subset, cell_options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Options, Specs


_ROOM_TO_PLAY = 4


def _fitting(values: Options, specs: Specs, name: str, first: int, last: int) -> range:
    """The sizes of one side for which the fields can be shown."""
    trial = dict(values)
    trial["height"] = 8
    trial[name] = last
    while largest_cell(trial, specs) < SMALLEST_CELL and trial[name] > first:
        trial[name] -= 1
    return range(first, trial[name] + 1)


def _players(values: Options, specs: Specs) -> range:
    return range(2, 3) if values["link"] else range(1, 5)


def _computers(values: Options, specs: Specs) -> range:
    players = values["players"]
    return range(1) if values["link"] else range(max(0, players - specs.seats), players + 1)


def _digs(values: Options) -> bool:
    return GOALS[values["mode"]].counts == HOLED_LINES


def _holed(values: Options, specs: Specs) -> range:
    return range(int(_digs(values)), values["height"] - _ROOM_TO_PLAY + 1)


def _usual_pieces(values: Options, specs: Specs) -> str:
    return ",".join(NAMES[: rule_set(values["rules"]).USUAL_PIECES])


OPTIONS = (
    Option("rules", "RULES", RULE_NAMES, "modern", link=HOSTS),
    Option("mode", "MODE", GOAL_NAMES, "endless", link=HOSTS),
    Option(
        "goal",
        "GOAL",
        range(1, 10_000_000),
        lambda values, _: GOALS[values["mode"]].usual,
        standard=True,
        link=HOSTS,
        step=lambda values, _: GOALS[values["mode"]].step,
        matters=lambda values, _: GOALS[values["mode"]].unit,
    ),
    Option("level", "LEVEL", range(1, 100), 1, link=HOSTS),
    Option(
        "link",
        "LINK CABLE",
        lambda _, specs: SWITCH if specs.has_link else (False,),
        False,
        standard=True,
        matters=lambda _, specs: specs.has_link,
    ),
    Option("players", "PLAYERS", _players, 1, standard=True),
    Option(
        "cpu",
        "COMPUTERS",
        _computers,
        0,
        standard=True,
        matters=lambda values, _: (values["players"] > 1 and not values["link"]) or values["cpu"],
    ),
    Option(
        "skill",
        "SKILL",
        ("easy", "normal", "hard"),
        "normal",
        matters=lambda values, _: values["cpu"],
    ),
    Option("bonus", "BONUSES", SWITCH, False, standard=True, link=HOSTS),
    Option(
        "width",
        "WIDTH",
        lambda v, specs: _fitting(v, specs, "width", 4, 16),
        10,
        standard=True,
        link=HOSTS,
    ),
    Option(
        "height",
        "HEIGHT",
        lambda v, specs: _fitting(v, specs, "height", 8, 30),
        20,
        standard=True,
        link=HOSTS,
    ),
    Option(
        "holed",
        "HOLED LINES",
        _holed,
        lambda values, _: values["height"] // 2 if _digs(values) else 0,
        standard=True,
        link=HOSTS,
    ),
    Option("pieces", "PIECES", Subset(NAMES, PICTURES), _usual_pieces, standard=True, link=HOSTS),
    Option("ghost", "GHOST", SWITCH, True, personal=True),
    Option("previews", "PREVIEWS", range(7), 5, personal=True),
) + cell_options(2, largest_cell)
