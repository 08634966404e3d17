"""`bytecade play` and `run --watch`: runs a virtual board, and keeps what was asked for."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from PIL import Image
from platformdirs import user_data_path

from bytecade.game import Options, Pilot
from bytecade.shell import guests, settings
from bytecade.shell.arcade import Arcade
from bytecade.shell.session import Session
from bytecade.storage.progress import KEPT
from bytecade_sim.cable import Socket
from bytecade_sim.cartridge.gathering import file_name
from bytecade_sim.clips import Clip
from bytecade_sim.machine import Machine
from bytecade_sim.models import MODELS
from bytecade_sim.user_files import UserError
from bytecade_tools import choices, outputs
from bytecade_tools.games import OURS, Shelf
from bytecade_tools.recording import Recording
from bytecade_tools.scenario import Run, Scenario
from bytecade_tools.script import Script

_MOST_DRAWING_FRAMES = 300


@dataclass
class Request:
    board: str
    game: str = ""
    overrides: dict[str, Options] = field(default_factory=dict)
    seed: int | None = None
    demo: bool = False
    headless: bool = False
    ticks: int | None = None
    """With no window and none of these, it stops where its scenario does."""
    shot: Path | None = None
    gif: Path | None = None
    record: Path | None = None
    save: Path | None = None
    keys: str = ""
    shelf: Shelf = OURS
    cable: Socket | None = None
    scenario: Scenario | None = None
    linger: bool = False
    """Keep the last picture in the window for a moment."""


def following(scenario: Scenario, board: str) -> Request:
    scopes = (scenario.game, settings.DEVICE)
    shelf = scenario.shelf
    overrides = {s: {n: scenario.options[n] for n in choices.names(s, shelf)} for s in scopes}
    if scenario.kept is not None:
        overrides[KEPT + scenario.game] = scenario.kept
    return Request(board, scenario.game, overrides, scenario.seed, scenario=scenario, shelf=shelf)


def watching(scenario: Scenario, board: str, practise: bool) -> Request:
    request = following(scenario, board)
    if not practise:
        run = Run(scenario)
        first = run.game.ticks
        request.ticks = run.finish()["tick"] - first
        request.linger = True
    return request


class Play:
    """One visit to the simulator. It outlives a restart of the board."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._recording: Recording | None = None
        # The shelf's names by the board's, which depend on what its save has seen.
        self._names: dict[str, str] = {}
        self._scripted: tuple[Session, list[Script]] | None = None
        self.clip = Clip()
        self.last_picture: Image.Image | None = None
        self.on_start: Callable[[Any], None] = lambda arcade: None
        self.machine: Machine

    def boot(self) -> Machine:
        request = self._request
        save = request.save
        # A run with no window, or of a scenario, must not depend on what was played before.
        if save is None and not (request.headless or request.scenario):
            save = user_data_path("bytecade") / f"{request.board}.sav"
        entropy = None if request.cable else request.seed
        self.machine = Machine(
            MODELS[request.board], self._start, save, entropy, request.shelf.paths.values()
        )
        self.machine.hardware.cable = request.cable
        return self.machine

    def stop(self) -> None:
        """The last picture is taken first: as it ends, the firmware undoes any scroll."""
        if self.last_picture is None:
            self.last_picture = self.machine.panel.image()
        self.machine.close()

    def switch_off(self) -> None:
        """Closing the window keeps the game in progress, and a record that has no initials yet."""
        self.stop()
        machine = self.machine
        if machine.arcade is not None and not machine.hardware.errors:
            if notice := machine.arcade.switch_off():
                print("bytecade:", notice, file=sys.stderr)

    def scenario_text(self) -> str:
        if self._recording is None:
            raise UserError("there is no game to record: none has been started")
        return self._recording.text()

    def has_followed_its_scenario(self) -> bool:
        if self._scripted is None or self.machine.arcade.failure:
            return True
        session, scripts = self._scripted
        return bool(session.game.over) or all(script.finished() for script in scripts)

    def finish_drawing(self) -> None:
        """A frame may leave some of its picture to the next."""
        for _ in range(_MOST_DRAWING_FRAMES):
            session = self.machine.arcade.scene
            if not getattr(session, "undrawn", False):
                break
            session.draw()

    def _start(self, arcade: Arcade) -> None:
        request = self._request
        by_file = {file: name for name, file in guests.on_drive(arcade).items()}
        names = {n: by_file.get(file_name(path), n) for n, path in request.shelf.paths.items()}
        self._names = {on_board: name for name, on_board in names.items()}
        names |= {KEPT + name: KEPT + on_board for name, on_board in names.items()}
        arcade.overrides = {names.get(s, s): dict(given) for s, given in request.overrides.items()}
        arcade.seed = arcade.seed if request.seed is None else request.seed
        arcade.on_game = self._on_game
        arcade.waits_for_people = not (request.headless or request.scenario)
        arcade.start(names.get(request.game, request.game), request.demo)
        self.on_start(arcade)

    def _on_game(self, session: Session) -> None:
        scenario = self._request.scenario
        if scenario is not None and self._recording is None:
            # A practice position earns no place.
            session.setup.table = None
            hands = list(session.pilots)
            scripts = scenario.prepare(session.game, session.pilots)
            self._scripted = session, scripts[: session.game.people]
            for seat in range(session.game.people):
                session.pilots[seat] = _Handover(scripts[seat], hands[seat])
        name = self._names.get(session.setup.name, "")
        self._recording = Recording(session, self._request.shelf, name)


class _Handover(Pilot):
    """When a scenario's input runs out, the player takes over."""

    def __init__(self, script: Script, hands: Pilot) -> None:
        self._script = script
        self._hands = hands

    def read(self, held: int) -> int:
        return (self._hands if self._script.finished() else self._script).read(held)


def _run_headless(visit: Play, request: Request) -> None:
    machine = visit.boot()
    machine.frame()
    ticks = 0
    while ticks != request.ticks and not machine.hardware.errors:
        if request.ticks is None and visit.has_followed_its_scenario():
            break
        machine.frame()
        ticks += 1
        if request.gif:
            visit.clip.add(machine.panel)
        if request.cable:
            request.cable.keep_pace()
    if request.scenario and not machine.hardware.errors:
        visit.finish_drawing()


def play(request: Request) -> None:
    for path in (request.shot, request.gif, request.record):
        if path is not None and (path.is_dir() or not os.access(path.parent, os.W_OK)):
            raise UserError(f"{path}: expected a file in a folder that exists and can be written")
    outputs.check(
        ("--shot", request.shot, outputs.PNG),
        ("--gif", request.gif, outputs.GIF),
        ("--record", request.record, outputs.SCENARIO),
        ("--save", request.save, outputs.SAVE),
    )
    if request.headless and request.record and not request.game:
        raise UserError("--record needs a game to be named when there is no window")
    visit = Play(request)
    try:
        if request.headless:
            _run_headless(visit, request)
        else:
            from bytecade_sim.window import Window

            window = Window(visit, MODELS[request.board], request.keys)
            try:
                window.run(request.ticks, request.linger)
            finally:
                if window.ticks != request.ticks and request.scenario is None:
                    visit.switch_off()
    finally:
        if request.cable:
            request.cable.close()
        if hasattr(visit, "machine"):
            visit.stop()
            _keep(visit, request)
    hardware = visit.machine.hardware
    if request.headless:
        for line in hardware.console:
            print(line, file=sys.stderr)
    if hardware.errors:
        raise UserError(f"the firmware stopped: {hardware.errors[0]!r}")
    if visit.machine.arcade is not None and visit.machine.arcade.failure:
        raise UserError(visit.machine.arcade.failure.replace("\n", ": ", 1))


def _keep(visit: Play, request: Request) -> None:
    if request.shot and visit.last_picture:
        visit.last_picture.save(request.shot, "PNG")
    if request.gif:
        visit.clip.save(request.gif, visit.machine.panel)
    if request.record:
        request.record.write_text(visit.scenario_text(), encoding="utf-8")
