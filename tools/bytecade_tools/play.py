"""`bytecade play` and `run --watch`: runs a virtual board, and keeps what was asked for."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from bytecade.shell.ports import Options
from bytecade.storage import settings
from bytecade_sim.cable import Socket
from bytecade_sim.clips import Clip
from bytecade_sim.machine import Machine
from bytecade_sim.models import MODELS
from bytecade_sim.user_files import UserError
from bytecade_tools import choices
from bytecade_tools.recording import Recording
from bytecade_tools.scenario import Run, Scenario


@dataclass
class Request:
    board: str
    game: str = ""
    overrides: dict[str, Options] = field(default_factory=dict)
    seed: int | None = None
    demo: bool = False
    headless: bool = False
    ticks: int | None = None
    shot: Path | None = None
    gif: Path | None = None
    record: Path | None = None
    save: Path | None = None
    keys: str = ""
    cable: Socket | None = None
    scenario: Scenario | None = None
    linger: bool = False
    """Keep the last picture in the window for a moment."""


def watching(scenario: Scenario, board: str, practise: bool) -> Request:
    scopes = (scenario.game, settings.DEVICE)
    overrides = {s: {name: scenario.options[name] for name in choices.names(s)} for s in scopes}
    request = Request(board, scenario.game, overrides, scenario.seed, scenario=scenario)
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
        self.clip = Clip()
        self.on_start: Callable[[Any], None] = lambda arcade: None
        self.machine: Machine

    def boot(self) -> Machine:
        request = self._request
        save = request.save
        # A run with no window, or of a scenario, must not depend on what was played before.
        if save is None and not (request.headless or request.scenario):
            save = user_data_path("bytecade") / f"{request.board}.sav"
        entropy = None if request.cable else request.seed
        self.machine = Machine(MODELS[request.board], self._start, save, entropy)
        self.machine.hardware.cable = request.cable
        return self.machine

    def scenario_text(self) -> str:
        if self._recording is None:
            raise UserError("there is no game to record: none has been started")
        return self._recording.text()

    def _start(self, arcade: Any) -> None:
        request = self._request
        arcade.overrides = {scope: dict(values) for scope, values in request.overrides.items()}
        arcade.seed = arcade.seed if request.seed is None else request.seed
        arcade.on_game = self._on_game
        arcade.skips_join = request.headless or request.scenario is not None
        arcade.start(request.game, request.demo)
        self.on_start(arcade)

    def _on_game(self, session: Any) -> None:
        scenario = self._request.scenario
        if scenario is not None and self._recording is None:
            # A practice position earns no place.
            session.setup.ranked = False
            hands = list(session.pilots)
            scripts = scenario.prepare(session.game, session.pilots)
            for seat in range(session.game.people):
                session.pilots[seat] = _Handover(scripts[seat], hands[seat])
        self._recording = Recording(session)


class _Handover:
    """When a scenario's input runs out, the player takes over."""

    def __init__(self, script: Any, hands: Any) -> None:
        self._script = script
        self._hands = hands

    def read(self, held: int) -> int:
        return int((self._hands if self._script.finished() else self._script).read(held))


def _run_headless(visit: Play, request: Request) -> None:
    machine = visit.boot()
    machine.frame()
    ticks = 0
    while ticks != request.ticks and not machine.hardware.errors:
        machine.frame()
        ticks += 1
        if request.gif:
            visit.clip.add(machine.panel)
        if request.cable:
            request.cable.keep_pace()


def play(request: Request) -> None:
    for path in (request.shot, request.gif, request.record):
        if path is not None and (path.is_dir() or not os.access(path.parent, os.W_OK)):
            raise UserError(f"{path}: expected a file in a folder that exists and can be written")
    if request.headless and request.record and not request.game:
        raise UserError("--record needs a game to be named when there is no window")
    visit = Play(request)
    try:
        if request.headless:
            _run_headless(visit, request)
        else:
            from bytecade_sim.window import Window

            Window(visit, MODELS[request.board], request.keys).run(request.ticks, request.linger)
    finally:
        if request.cable:
            request.cable.close()
        if hasattr(visit, "machine"):
            visit.machine.close()
            _keep(visit, request)
    hardware = visit.machine.hardware
    if request.headless:
        for line in hardware.console:
            print(line, file=sys.stderr)
    if hardware.errors:
        raise UserError(f"the firmware stopped: {hardware.errors[0]!r}")


def _keep(visit: Play, request: Request) -> None:
    if request.shot:
        visit.machine.panel.image().save(request.shot, "PNG")
    if request.gif:
        visit.clip.save(request.gif, visit.machine.panel)
    if request.record:
        request.record.write_text(visit.scenario_text(), encoding="utf-8")
