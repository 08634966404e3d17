from bytecade import checks

ACTIONS = {"stop": 1}
WAITS = {}
START = ("mark",)


def apply_start(game, seat, start):
    game.mark = checks.number(start["mark"], "mark", 0, 11)


def begin(game):
    pass


def end_state(game, options):
    return {"tick": game.ticks, "score": game.score, "over": game.over}
