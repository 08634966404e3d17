def take_result(game, leaving):
    return game.score if game.over else 0


def summary(game, setup):
    return "MISSED", [("HITS", str(game.score))]
