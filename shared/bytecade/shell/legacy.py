"""Plays a game written as the first release's guide had it: ten modules, named in `GAMES`."""

from __future__ import annotations

import sys

from bytecade import buttons
from bytecade.game import Game, Pilot
from bytecade.grid import Grid, Tiles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from bytecade.checks import Words
    from bytecade.game import Options, Parts
    from bytecade.options import Option
    from bytecade.screen import Screen
    from bytecade.shell.catalogue import Card
    from bytecade.themes import Theme


def _module(name: str) -> Any:
    __import__("bytecade." + name)
    return sys.modules["bytecade." + name]


def card_of(name: str) -> Card:
    return _module(name).TITLE, _module(name).PICTURE, ""


def adapt(name: str) -> type[Game]:
    class Adapted(_Adapter):
        PACKAGE = name
        TITLE = _module(name).TITLE
        TUNE = _module(name).TUNE
        TABLE = _module(name + ".options").TABLE

    return Adapted


class OldGrid(Grid):
    """What `art.flooded_grid` gave."""

    def __init__(
        self, screen: Screen, x: int, y: int, columns: int, rows: int, cell: int, tiles: list[bytes]
    ) -> None:
        super().__init__(columns, rows, True)
        self.shown = self.cells
        self.put = self.set_cell
        self.show(screen, Tiles(cell, cell, tiles), x, y)


class _Things:
    """Stands for the session, arcade, setup or device that the old functions were given."""

    def __init__(self, **contents: object) -> None:
        for name in contents:
            setattr(self, name, contents[name])


class _OldPilot(Pilot):
    def __init__(self, pilot: Any) -> None:
        self.pilot = pilot

    def read(self, held: int) -> int:
        actions: int = self.pilot.read(held)
        return actions

    def reset(self) -> None:
        if hasattr(self.pilot, "reset"):
            self.pilot.reset()


def _placeholder(button: int, seat: int = 0) -> str:
    names = buttons.NAMES.upper().split()
    return "{" + names[len(bin(button)) - len("0b1")] + "}"


class _Adapter(Game):
    PACKAGE = ""

    @classmethod
    def _part(cls, name: str) -> Any:
        return _module(cls.PACKAGE + "." + name)

    def start(self, options: Options) -> None:
        self.rules = rules = self._part("game").Game(options, self.seed)
        self.seats = rules.seats
        self.people = rules.people

    def __getattr__(self, name: str) -> Any:
        return getattr(self.rules, name)

    def _setup(self) -> _Things:
        return _Things(name=self.PACKAGE, options=self.options, seed=self.seed, wins=self.wins)

    def build(self, screen: Screen, theme: Theme) -> None:
        arcade = _Things(screen=screen, device=_Things(shape=self.specs))
        session = _Things(arcade=arcade, game=self.rules, setup=self._setup())
        self.view = self._part("look").make_view(session, theme)

    def tick(self, pads: list[int]) -> None:
        rules = self.rules
        rules.tick(pads)
        self.over = rules.over
        self.score = getattr(rules, "score", 0)
        self.effect = rules.effect
        rules.effect = 0

    def draw(self) -> bool:
        return bool(self.view.draw())

    @classmethod
    def list_options(cls) -> Sequence[Option]:
        options: Sequence[Option] = cls._part("options").OPTIONS
        return options

    @classmethod
    def help_text(cls) -> str:
        device = _Things(label=_placeholder, shape=_Things(buttons=buttons.ARROWS | buttons.CHORD))
        return str(cls._part("help").text(device, {"up_drops": True, "swap_turns": False}, ""))

    @classmethod
    def ranks_by_time(cls, table: str) -> bool:
        return bool(cls._part("options").ranks_by_time(dict(zip(cls.TABLE, table.split()))))

    @classmethod
    def scenario_words(cls) -> Words[Any]:
        from bytecade.checks import Words

        old = cls._part("scenario")
        return Words(
            old.ACTIONS,
            lambda game: old.end_state(game.rules, game.options),
            old.WAITS,
            old.START,
            lambda game, seat, start: old.apply_start(game.rules, seat, start),
            lambda game: old.begin(game.rules),
        )

    def make_controls(self, seat: int) -> Pilot:
        return _OldPilot(self._part("controls").Controls(self.options, self.specs.buttons))

    def make_bot(self, seat: int) -> Pilot:
        return _OldPilot(self._part("bot").Bot(self.rules, seat, self._setup()))

    def take_result(self, leaving: bool) -> int:
        return int(self._part("report").take_result(self.rules, leaving))

    def summarise(self) -> tuple[str, list[tuple[str, str]]]:
        title, figures = self._part("report").summary(self.rules, self._setup())
        return title, figures

    def saved_parts(self, pilots: list[Pilot]) -> Parts:
        theirs = [getattr(pilot, "pilot", pilot) for pilot in pilots]
        parts: Parts = self._part("suspend").parts(self.rules, theirs)
        return parts

    def restored(self, parts: Parts) -> None:
        self._part("suspend").rebuild(self.rules, parts)
        self.ticks = self.rules.ticks
