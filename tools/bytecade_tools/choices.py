"""Checks options from the command line or a scenario."""

from collections.abc import Iterable, Sequence

from bytecade.game import Options, Specs
from bytecade.options import Option, resolve
from bytecade.shell import settings
from bytecade.shell.suspending import as_before
from bytecade_sim.user_files import UserError, unknown
from bytecade_tools.games import OURS, Shelf


def declared(scope: str, shelf: Shelf = OURS) -> Sequence[Option]:
    """The options of a game, or of the device."""
    is_device = scope == settings.DEVICE
    return settings.DEVICE_OPTIONS if is_device else shelf.kind(scope).list_options()


def names(scope: str, shelf: Shelf = OURS) -> list[str]:
    return [option.name for option in declared(scope, shelf)]


def _check_names(given: Options, games: Iterable[str], shelf: Shelf) -> None:
    scopes = (*games, settings.DEVICE)
    known = dict.fromkeys(name for scope in scopes for name in names(scope, shelf))
    for name in given:
        if name not in known:
            raise ValueError(unknown("option", name, known))


def values(game: str, given: Options, specs: Specs, shelf: Shelf = OURS) -> Options:
    """Every option of the device and the game, as a scenario means them. Raises ValueError."""
    _check_names(given, [game], shelf)
    every = (*declared(game, shelf), *settings.DEVICE_OPTIONS)
    return resolve(every, as_before(every, given), specs)


def overrides(
    game: str, assignments: list[str], specs: Specs, shelf: Shelf = OURS
) -> dict[str, Options]:
    """`--set`, by scope. With no game, each game that can take its share of them does."""
    if not assignments:
        return {}
    given: Options = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise UserError(f"--set {assignment}: expected NAME=VALUE")
        given[name.strip().lower()] = value
    found: dict[str, Options] = {}
    refusals: dict[str, ValueError] = {}
    games = [game] if game else shelf.names()
    try:
        _check_names(given, games, shelf)
        for scope in (settings.DEVICE, *games):
            share = {name: given[name] for name in names(scope, shelf) if name in given}
            try:
                resolved = resolve(declared(scope, shelf), share, specs)
                found[scope] = {name: resolved[name] for name in share}
            except ValueError as error:
                refusals = dict.fromkeys(share, error) | refusals
        for name, refusal in refusals.items():
            if not any(name in share for share in found.values()):
                raise refusal
    except ValueError as error:
        raise UserError(f"--set: {error}") from None
    return found
