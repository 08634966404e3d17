"""Checks options from the command line or a scenario."""

from collections.abc import Iterable

from bytecade import GAMES
from bytecade.options import resolve
from bytecade.shell.ports import Options, Specs
from bytecade.storage import settings
from bytecade_sim.user_files import UserError, unknown


def names(scope: str) -> list[str]:
    return [option.name for option in settings.declared(scope)]


def check_game(game: str) -> str:
    name = game.strip().lower()
    if name not in GAMES:
        raise ValueError(unknown("game", game, GAMES))
    return name


def _check_names(given: Options, games: Iterable[str]) -> None:
    known = dict.fromkeys(name for scope in (*games, settings.DEVICE) for name in names(scope))
    for name in given:
        if name not in known:
            raise ValueError(unknown("option", name, known))


def values(game: str, given: Options, specs: Specs) -> Options:
    """Every option of the game and the device. Raises ValueError."""
    _check_names(given, [game])
    return resolve((*settings.declared(game), *settings.OPTIONS), given, specs)


def overrides(game: str, assignments: list[str], specs: Specs) -> dict[str, Options]:
    """`--set`, by scope. With no game, each game that can take its share of them does."""
    given: Options = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise UserError(f"--set {assignment}: expected NAME=VALUE")
        given[name.strip().lower()] = value
    found: dict[str, Options] = {}
    refusals: dict[str, ValueError] = {}
    games = [game] if game else GAMES
    try:
        _check_names(given, games)
        for scope in (settings.DEVICE, *games):
            share = {name: given[name] for name in names(scope) if name in given}
            try:
                resolved = resolve(settings.declared(scope), share, specs)
                found[scope] = {name: resolved[name] for name in share}
            except ValueError as error:
                refusals = dict.fromkeys(share, error) | refusals
        for name, refusal in refusals.items():
            if not any(name in share for share in found.values()):
                raise refusal
    except ValueError as error:
        raise UserError(f"--set: {error}") from None
    return found
