"""How well the best computer player plays Blocks."""

from bytecade.chance import Chance
from bytecade.games.blocks.bot import TURNS, PlacementCosts
from bytecade.games.blocks.field import Field
from bytecade_tools import boards, scenario

LIVE_LINES = 150


def placement_game(seed: int) -> int:
    """Lines cleared on 10 x 10 with uniform pieces and no clock, until a piece fits nowhere."""
    field = Field(10, 10)
    costs = PlacementCosts(field)
    chance = Chance(seed)
    lines = 0
    while True:
        piece = chance.below(7)
        costs.survey()
        costs.survey_skyline()
        shapes = range(16 * piece, 16 * piece + 4 * TURNS[piece], 4)
        places = [(shape, x) for shape in shapes for x in range(11 - field.box[shape + 2])]
        shape, x = min(places, key=lambda place: costs.cost(*place))
        y = field.landing(shape, x, field.depth)
        if y + field.box[shape + 3] > field.height:
            return lines
        lines += field.place(shape, x, y, 1).bit_count()


def live_game(seed: int) -> int:
    """Lines cleared of LIVE_LINES in a modern game from level 1, a placement's thought a tick."""
    options = {"cpu": 1, "skill": "hard", "mode": "lines", "goal": LIVE_LINES}
    table = {"game": "blocks", "seed": seed, "input": "wait*1000000", "options": options}
    state = scenario.Run(scenario.from_table(table, boards.profile(boards.DESKTOP))).finish()
    return int(state["lines"])
