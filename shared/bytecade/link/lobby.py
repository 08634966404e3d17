"""Finds the other device, and agrees with it on a version, options and a seed."""

from __future__ import annotations

from bytecade import __version__
from bytecade.chance import SEEDS
from bytecade.link.frames import BODY, CHECK, HELLO, KIND, OFFER, PLAY, RECEIVER, SENDER, Frames
from bytecade.link.lockstep import HOST, LinkedSession
from bytecade.options import Option, from_text, resolve, to_text
from bytecade.shell.loader import load
from bytecade.shell.menus.dialog import Dialog, notice
from bytecade.shell.menus.menu import LAUNCHER
from bytecade.storage import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Options
    from bytecade.shell.session import Setup

# The host decides the first of these for both. Each side keeps its own repeat delay and rate.
_SHARED = ("rules", "mode", "goal", "level", "bonus", "width", "height", "holed", "pieces")
_OWN = ("das", "arr")

# What a HELLO says.
_LISTENING = 0
_READY = 1
_REFUSING = 2

_VERSION_BYTES = CHECK - BODY - 1
_PART_BYTES = CHECK - BODY - 2
_HOST_AFTER_TICKS = 30
_INSTRUCTIONS = "Join TX to RX, RX to TX, and ground. Start a linked game on the other device too."


def lobby(arcade: Arcade, setup: Setup) -> Dialog:
    uart = arcade.device.open_link()
    if uart is None:
        return notice(arcade, "LINK CABLE", "The link's pins are in use.", LAUNCHER, setup.name)
    return Lobby(arcade, Handshake(arcade, setup, Frames(uart, _new_tag(arcade))))


def _new_tag(arcade: Arcade) -> int:
    return arcade.device.random_seed() % (HOST - 1) + 1


class Lobby(Dialog):
    def __init__(self, arcade: Arcade, handshake: Handshake) -> None:
        choices = [("BACK", LAUNCHER, handshake.setup.name)]
        super().__init__(arcade, "LINK CABLE", choices, handshake.problem or _INSTRUCTIONS)
        self._handshake = handshake
        self._problem = handshake.problem

    def tick(self, held: int) -> None:
        if self._handshake.tick():
            self.arcade.device.set_brightness(self.arcade.settings["brightness"])
            self.arcade.open(self._handshake.begin)
        elif self._handshake.problem != self._problem:
            self.arcade.open(Lobby, self._handshake)
        else:
            super().tick(held)


class Handshake:
    """Both sides keep repeating all that they have to say, so no frame matters on its own."""

    def __init__(self, arcade: Arcade, setup: Setup, link: Frames) -> None:
        self.setup = setup
        self.problem = ""
        self._arcade = arcade
        self._link = link
        self._ticks = 0
        self._status = _LISTENING
        self._parts: dict[int, bytes] = {}
        # What the other side offers, once all of it is here; then the options for the match.
        self._theirs: Options = {}
        self._agreed: Options = {}
        mine = {name: setup.options[name] for name in _SHARED + _OWN}
        mine["seed"] = setup.seed % SEEDS
        self._offer = to_text(mine)

    def tick(self) -> bool:
        """True when both sides are ready."""
        link = self._link
        self._ticks += 1
        for _ in range(8):
            if link.receive() and self._take_frame():
                return True
        if self._ticks == _HOST_AFTER_TICKS and not link.peer:
            # Whoever has waited is the host.
            link.tag |= HOST
        self._send(HELLO, bytes((self._status,)) + __version__.encode()[:_VERSION_BYTES])
        count = (len(self._offer) + _PART_BYTES - 1) // _PART_BYTES
        part = self._ticks % count
        self._send(OFFER, bytes((part, count)) + self._offer[part * _PART_BYTES :][:_PART_BYTES])
        return False

    def begin(self, arcade: Arcade) -> None:
        setup = self.setup
        home = int(self._link.tag < self._link.peer)
        if home != setup.home:
            setup.wins[:2] = [setup.wins[1], setup.wins[0]]
        setup.home = home
        if home:
            setup.seed = self._theirs["seed"]
        setup.options.update(self._agreed)
        game = load("blocks.game").Game(setup.options, setup.seed)
        rival = game.players[1 - home]
        rival.das, rival.arr = self._theirs["das"], self._theirs["arr"]
        rival.listener = None
        pilot = load("launch").make_pilot(setup, game, home, arcade.device.specs)
        arcade.open("launch.enter", LinkedSession(arcade, setup, game, pilot, self._link))

    def _send(self, kind: int, body: bytes) -> None:
        self._link.outgoing[BODY:CHECK] = body + b" " * (CHECK - BODY - len(body))
        self._link.send(kind)

    def _take_frame(self) -> bool:
        link = self._link
        kind = link.incoming[KIND]
        sender = link.get(SENDER)
        body = bytes(link.incoming[BODY:CHECK])
        if kind == HELLO and sender == link.tag:
            link.tag = _new_tag(self._arcade)
            self._meet(0)
        elif kind == HELLO:
            if sender != link.peer:
                self._meet(sender)
            version = from_text(b"version=" + body[1:])["version"]
            if version != __version__[:_VERSION_BYTES]:
                self._status = _REFUSING
                self.problem = f"This is version {__version__} and the other is {version}."
                self.problem += " Install the same one on both."
            elif body[0] == _REFUSING and self._status != _REFUSING:
                self.problem = "The other device cannot play with these options."
        elif kind == OFFER and sender == link.peer and self._status == _LISTENING:
            self._parts[body[0]] = body[2:]
            if all(part in self._parts for part in range(body[1])):
                self._consider(from_text(b"".join([self._parts[n] for n in range(body[1])])))
        ready = kind == PLAY or (kind == HELLO and body[0] == _READY)
        to_me = sender == link.peer and link.get(RECEIVER) == link.tag
        return ready and to_me and self._status == _READY

    def _meet(self, peer: int) -> None:
        self._link.peer = peer
        self._parts = {}
        self._status = _LISTENING
        self.problem = ""

    def _consider(self, offer: Options) -> None:
        specs = self._arcade.device.specs
        declared = settings.declared(self.setup.name)
        given = {option.name: self.setup.options[option.name] for option in declared}
        personal = [option for option in settings.OPTIONS if option.name in _OWN]
        if self._link.tag < self._link.peer:
            given.update({name: offer.get(name) for name in _SHARED})
            given.update({"cell": "auto", "gap": "auto"})
        try:
            self._theirs = resolve(personal + [Option("seed", "", range(SEEDS), 0)], offer, specs)
            self._agreed = resolve(declared, given, specs)
            self._status = _READY
        except ValueError as error:
            self._status = _REFUSING
            self.problem = f"The other device's options cannot be used: {error}."
