def parts(game, pilots):
    return [(game, "ticks score runner mark held"), (game.chance, "state")]


def rebuild(game, kept):
    pass
