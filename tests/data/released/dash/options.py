from bytecade.options import Option

TABLE = ()
OPTIONS = (Option("pace", "PACE", range(1, 10), 4, standard=True),)


def ranks_by_time(values):
    return False
