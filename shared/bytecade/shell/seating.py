"""Makes a game as a set-up describes it, and a pilot for each of its seats."""

from __future__ import annotations

from bytecade._marks import belongs_to

belongs_to("resume")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Game, Pilot, Specs
    from bytecade.shell.session import Setup


def make_game(setup: Setup, specs: Specs) -> Game:
    if hasattr(setup.kind, "__imported__"):
        from bytecade.storage.origins import note_start

        # A copy, because the set-up must still say how the game began.
        game = setup.kind(dict(setup.options), setup.seed, specs)
        note_start(game)
    else:
        game = setup.kind(setup.options, setup.seed, specs)
    if game.seats > 1:
        game.names = [("P" if n < game.people else "CPU ") + str(n + 1) for n in range(game.seats)]
        game.wins = setup.wins
    return game


def make_pilot(setup: Setup, game: Game, seat: int) -> Pilot:
    is_person = seat < game.people and not setup.demo
    return game.make_controls(seat) if is_person else game.make_bot(seat)


def make_pilots(setup: Setup, game: Game) -> list[Pilot]:
    return [make_pilot(setup, game, seat) for seat in range(game.seats)]
