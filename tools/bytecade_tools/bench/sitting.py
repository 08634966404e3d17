"""Sittings of random presses on an emulated board, to show that it outlasts them."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from PIL import Image, ImageDraw

from bytecade_sim.models import MODELS
from bytecade_tools.bench.emulator import BoardError
from bytecade_tools.bench.firmware import Firmware
from bytecade_tools.bench.full_save import full_save
from bytecade_tools.bench.player import LAUNCHER, PAGES, Conditions, Overrides, Player, Scene
from bytecade_tools.bench.presses import Presses

_LARGEST: Overrides = {
    "pit": {"width": 7, "height": 7, "depth": 18, "set": "extended"},
    "blocks": {"players": 4, "cpu": 3, "skill": "hard", "bonus": True},
}
_LINKED: Overrides = {"blocks": {"players": 2, "link": True}}
# The parts of a sitting at which the power goes. A heap breaks up with time, so one run is long.
_POWER_CUTS = (0.7, 0.9, 1.0)
_SHORT_SECONDS = 20
# Longer than any move that leaves the picture alone.
_HUNG_MS = 60_000
_PAINTING_MS, _QUIET_MS = 3000, 300
_SHEET_COLUMNS, _CAPTION_PIXELS, _MARGIN_PIXELS = 6, 14, 6


@dataclass(frozen=True)
class _Start:
    nvm: Callable[[str], bytes] = lambda board_id: b""
    overrides: Overrides = field(default_factory=dict)
    short: bool = False
    """It is only there for a screen or two that come at once."""


_STARTS = {
    "new board": _Start(),
    "full save": _Start(full_save),
    "largest games": _Start(overrides=_LARGEST),
    "link cable": _Start(overrides=_LINKED, short=True),
    "damaged save": _Start(lambda board_id: full_save(board_id)[:-1], short=True),
    "foreign data": _Start(lambda board_id: b"another program's", short=True),
}
NAMES = tuple(_STARTS)


@dataclass
class Outcome:
    scenes: list[Scene] = field(default_factory=list)
    free_at_start: int = 0
    fault: str = ""


class Sittings:
    def __init__(self, firmware: Firmware, seed: int, free: int | None) -> None:
        self.pictures: dict[str, Image.Image] = {}
        """Each screen as it was first seen, and the picture after each fault."""
        self._firmware = firmware
        self._conditions = Conditions(seed, free)
        # One for all sittings, so that each goes on to what the others have not tried.
        self._presses = Presses(
            seed, {button.place for button in MODELS[firmware.board_id].buttons}
        )

    def sit(self, name: str, seconds: float) -> Outcome:
        start = _STARTS[name]
        nvm = start.nvm(self._firmware.board_id)
        conditions = replace(self._conditions, nvm=nvm, overrides=start.overrides)
        if start.short:
            seconds = min(seconds, _SHORT_SECONDS)
        outcome = Outcome()
        passed_ms = 0.0
        for part in (1.0,) if start.short else _POWER_CUTS:
            player = Player(self._firmware, conditions)
            outcome.free_at_start = player.free_at_start
            try:
                player.first_scene()
                if start.short and player.scenes[-1].kind == LAUNCHER:
                    # The first card's game is the one with a link, and leads to a score to save.
                    player.change_scene("a")
                self._play(player, player.started_ms + part * seconds * 1000 - passed_ms)
            except BoardError as error:
                at = (passed_ms + player.emulator.ms - player.started_ms) / 1000
                path = ", ".join(scene.name for scene in player.scenes[-4:]) or "no screen"
                outcome.fault = f"at {at:.1f} s, after {path}: {error}"
                with suppress(BoardError):
                    # For the error page to be painted.
                    player.emulator.run(_PAINTING_MS)
                self.pictures[f"fault in {name}"] = player.emulator.picture()
            outcome.scenes += player.scenes
            if outcome.fault:
                break
            passed_ms = part * seconds * 1000
            conditions = replace(conditions, nvm=player.emulator.nvm, seed=conditions.seed + 1)
        return outcome

    def _play(self, player: Player, until_ms: float) -> None:
        emulator = player.emulator
        while emulator.ms < until_ms:
            scene = player.scenes[-1]
            if scene.name not in self.pictures:
                self._photograph(player)
                continue
            for press in self._presses.move(scene.kind, scene.name):
                if press.places and player.tap(press.places, press.hold_ms):
                    break
                if (
                    player.wait(min(press.then_ms, until_ms - emulator.ms))
                    or emulator.ms > until_ms
                ):
                    break
            if emulator.ms - emulator.display.drawn_ms > _HUNG_MS:
                raise BoardError("the board has stopped answering its buttons")

    def _photograph(self, player: Player) -> None:
        """A page is painted after its scene has opened, and a game never stops painting."""
        emulator, scene = player.emulator, player.scenes[-1]
        self.pictures[scene.name] = emulator.picture()
        end = emulator.ms + _PAINTING_MS
        while not player.wait(_QUIET_MS):
            self.pictures[scene.name] = emulator.picture()
            drawn_ms = emulator.display.drawn_ms
            begun = scene.kind != PAGES or drawn_ms > scene.drawn_ms
            if scene.game or emulator.ms > end or (begun and emulator.ms - drawn_ms > _QUIET_MS):
                break

    def save_pictures(self, folder: Path) -> None:
        for name, picture in self.pictures.items():
            picture.save(folder / ("-".join(re.findall(r"[a-z0-9]+", name.lower())) + ".png"))
        width, height = MODELS[self._firmware.board_id].size
        across, down = width + _MARGIN_PIXELS, height + _CAPTION_PIXELS + _MARGIN_PIXELS
        rows = -(-len(self.pictures) // _SHEET_COLUMNS)
        sheet = Image.new("RGB", (across * _SHEET_COLUMNS, down * max(rows, 1)), "white")
        for number, name in enumerate(sorted(self.pictures)):
            row, column = divmod(number, _SHEET_COLUMNS)
            ImageDraw.Draw(sheet).text((column * across, row * down), name, "black")
            sheet.paste(self.pictures[name], (column * across, row * down + _CAPTION_PIXELS))
        sheet.save(folder / "all.png")
