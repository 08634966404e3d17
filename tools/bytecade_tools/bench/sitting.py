"""Sittings of random presses on an emulated board, to show that it outlasts them."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from PIL import Image, ImageDraw

from bytecade_sim.models import MODELS
from bytecade_tools.bench.emulator import BoardError
from bytecade_tools.bench.firmware import Firmware
from bytecade_tools.bench.full_save import full_save
from bytecade_tools.bench.player import Conditions, Player, Scene
from bytecade_tools.bench.presses import Presses

NAMES = ("new board", "full save", "largest games")

_LARGEST: dict[str, dict[str, int | str]] = {
    "pit": {"width": 7, "height": 7, "depth": 18, "set": "extended"},
    "blocks": {"players": 4, "cpu": 3, "skill": "hard", "bonus": True},
}
# The parts of a sitting at which the power goes. A heap breaks up with time, so one run is long.
_POWER_CUTS = (0.7, 0.9, 1.0)
# Longer than any move that leaves the picture alone.
_HUNG_MS = 60_000
_PAINTING_MS, _QUIET_MS = 1500, 150
_SHEET_COLUMNS, _CAPTION_PIXELS, _MARGIN_PIXELS = 6, 14, 6


@dataclass
class Outcome:
    scenes: list[Scene] = field(default_factory=list)
    free_at_start: int = 0
    fault: str = ""


class Sittings:
    def __init__(self, firmware: Firmware, seed: int, free: int | None) -> None:
        self.pictures: dict[str, Image.Image] = {}
        """Each screen as it was first seen, and the last picture before each fault."""
        self._firmware = firmware
        self._conditions = Conditions(seed, free)
        # One for all sittings, so that each goes on to what the others have not tried.
        self._presses = Presses(
            seed, {button.place for button in MODELS[firmware.board_id].buttons}
        )

    def sit(self, name: str, seconds: float) -> Outcome:
        conditions = replace(
            self._conditions,
            nvm=full_save(self._firmware.board_id) if name == "full save" else b"",
            overrides=_LARGEST if name == "largest games" else {},
        )
        outcome = Outcome()
        passed_ms = 0.0
        for part in _POWER_CUTS:
            player = Player(self._firmware, conditions)
            outcome.free_at_start = player.free_at_start
            try:
                self._play(player, player.started_ms + part * seconds * 1000 - passed_ms)
            except BoardError as error:
                self.pictures[f"fault in {name}"] = player.emulator.picture()
                at = (passed_ms + player.emulator.ms - player.started_ms) / 1000
                path = ", ".join(scene.name for scene in player.scenes[-4:]) or "no screen"
                outcome.fault = f"at {at:.1f} s, after {path}: {error}"
            outcome.scenes += player.scenes
            if outcome.fault:
                break
            passed_ms = part * seconds * 1000
            conditions = replace(conditions, nvm=player.emulator.nvm, seed=conditions.seed + 1)
        return outcome

    def _play(self, player: Player, until_ms: float) -> None:
        emulator = player.emulator
        player.first_scene()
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
        emulator, name = player.emulator, player.scenes[-1].name
        self.pictures[name] = emulator.picture()
        end = emulator.ms + _PAINTING_MS
        while not player.wait(2 * _QUIET_MS):
            self.pictures[name] = emulator.picture()
            quiet = emulator.ms - emulator.display.drawn_ms > _QUIET_MS
            if quiet or player.scenes[-1].game or emulator.ms > end:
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
