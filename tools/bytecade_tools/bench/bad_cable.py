"""Linked matches between two simulated boards, over a cable that is damaged and gets pulled."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from typing import cast

from bytecade.buttons import CHORD
from bytecade.game import Game
from bytecade.games.blocks.game import Blocks
from bytecade.shell.arcade import Arcade
from bytecade.shell.lockstep import LinkedSession
from bytecade.storage.snapshot import freeze
from bytecade_sim.machine import Machine
from bytecade_sim.models import MODELS
from bytecade_tools import boards, choices
from bytecade_tools.games import OURS

# Short, narrow and full of attacks.
_SETTINGS = "link=True width=4 pieces=I,O,L height=16 bonus=True mode=timed goal=9".split()
_DAMAGE = 0.01
_MOST_FRAMES = 4000
_PLACES = ("left", "right", "up", "down", "a", "b")


class Wire:
    """One end of a cable that loses, doubles, corrupts and delays bytes."""

    def __init__(self, random: Random, damage: float) -> None:
        self.random, self.damage = random, damage
        self.other = self
        self.plugged = True
        self.bytes = bytearray()

    def send(self, data: bytes) -> None:
        for byte in data if self.plugged else b"":
            arriving = [byte]
            if self.random.random() < self.damage:
                arriving = self.random.choice([[], [byte] * 2, [self.random.randrange(256)]])
            self.other.bytes += bytes(arriving)

    def receive(self) -> bytes:
        late = self.random.random() < 10 * self.damage
        count = self.random.randrange(len(self.bytes) + 1) if late else len(self.bytes)
        data, self.bytes = self.bytes[:count], self.bytes[count:]
        return bytes(data)


@dataclass
class Match:
    seed: int
    faults: list[str] = field(default_factory=list)
    # Whether it tried what it is there to try.
    lost_the_link: bool = False
    had_an_attack: bool = False


@dataclass
class _Side:
    machine: Machine
    wire: Wire
    session: LinkedSession | None = None

    @property
    def showing(self) -> str:
        scene = self.machine.arcade.scene
        return str(getattr(scene, "title", type(scene).__name__))

    def mash(self, random: Random) -> None:
        """Random presses in play, but never the chord that pauses. None in a menu."""
        hardware = self.machine.hardware
        buttons = {button.place: button for button in hardware.model.buttons if not button.seat}
        session = self.session
        if not session or self.machine.arcade.scene is not session or session.game.over:
            for held in list(hardware.pressed):
                hardware.set_button(held, False)
            return
        if random.random() < 0.3:
            button = buttons[random.choice(_PLACES)]
            hardware.set_button(button, button not in hardware.pressed)
        if self.machine.arcade.device.pads[0] & CHORD == CHORD:
            hardware.set_button(buttons["a"], False)


@contextmanager
def _switched_on(board: str, demo: bool, seed: int, wire: Wire) -> Iterator[_Side]:
    def start(arcade: Arcade) -> None:
        arcade.waits_for_people = False
        arcade.seed = seed
        arcade.overrides = choices.overrides("blocks", _SETTINGS, boards.profile(board), OURS)
        arcade.on_game = lambda session: setattr(side, "session", session)
        arcade.start("blocks", demo)

    with Machine(MODELS[board], start, entropy=seed) as machine:
        side = _Side(machine, wire)
        machine.frame()
        machine.hardware.cable = wire
        yield side


def play_match(seed: int) -> Match:
    """With an even seed, one side is played by random presses."""
    random, match = Random(seed), Match(seed)
    near, far = Wire(random, _DAMAGE), Wire(random, _DAMAGE)
    near.other, far.other = far, near
    pulled_at = random.randrange(300)
    pulled = range(pulled_at, pulled_at + random.randrange(5, 200))
    with (
        _switched_on("pybadge", bool(seed % 2), 2 * seed, near) as first,
        _switched_on("pimoroni_picosystem", True, 2 * seed + 1, far) as second,
    ):
        for frame in range(_MOST_FRAMES):
            near.plugged = far.plugged = frame not in pulled
            first.mash(random)
            for side in (first, second):
                side.machine.frame()
                match.lost_the_link |= side.showing == "NO LINK"
                match.faults += map(repr, side.machine.hardware.errors)
            if match.faults:
                return match
            if first.session and second.session:
                if first.session.game.over and second.session.game.over:
                    match.faults += _disagreements(first.session, second.session)
                    return match
                match.had_an_attack |= _is_attacked(first.session.game)
        match.faults.append(f"it never ended: {first.showing} and {second.showing}")
    return match


def _is_attacked(game: Game) -> bool:
    return any(player.incoming for player in cast("Blocks", game).players)


def _disagreements(one: LinkedSession, other: LinkedSession) -> Iterator[str]:
    if freeze(one.game, []) != freeze(other.game, []):
        yield "the two sides' states differ"
    if one.game.winner != other.game.winner:
        yield "the two sides name different winners"
    if {one.setup.home, other.setup.home} != {0, 1}:
        yield "both sides took the same seat"
    if one.broken() or other.broken():
        yield "a side gave the link up as broken"
