"""Finds the other device, and agrees with it on a version, options and a seed."""

from __future__ import annotations

from bytecade import __version__
from bytecade._marks import cold
from bytecade.chance import SEEDS
from bytecade.link.frames import BODY, CHECK, HELLO, KIND, OFFER, PLAY, RECEIVER, SENDER, Frames
from bytecade.options import EACH, HOSTS, Option, from_text, resolve, to_text
from bytecade.shell.changing import Route
from bytecade.shell.lockstep import HOST, LinkedSession
from bytecade.shell.menu import Dialog
from bytecade.shell.settings import DEVICE_OPTIONS
from bytecade.shell.setup import make_game, make_pilot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Options
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.setup import Setup

# What a HELLO says.
_LISTENING = 0
_READY = 1
_REFUSING = 2

_VERSION_BYTES = CHECK - BODY - 1
_PART_BYTES = CHECK - BODY - 2
_HOST_AFTER_TICKS = 30
_INSTRUCTIONS = "Join TX to RX, RX to TX, and ground. Start a linked game on the other device too."


@cold("lobby")
def open_lobby(arcade: Arcade, setup: Setup) -> Dialog | Route:
    uart = arcade.device.open_link()
    if uart is None:
        back = Route(arcade.scenes.launcher, setup.name)
        return Route(arcade.scenes.notice, "LINK CABLE", "The link's pins are in use.", back)
    return Lobby(arcade, Handshake(arcade, setup, Frames(uart, _new_tag(arcade))))


def _new_tag(arcade: Arcade) -> int:
    return arcade.device.random_seed() % (HOST - 1) + 1


@cold("lobby")
class Lobby(Dialog):
    def __init__(self, arcade: Arcade, handshake: Handshake) -> None:
        choices = [("BACK", Route(arcade.scenes.launcher, handshake.setup.name))]
        super().__init__(arcade, "LINK CABLE", choices, handshake.problem or _INSTRUCTIONS)
        self._handshake = handshake
        self._problem = handshake.problem

    def tick(self, held: int) -> None:
        if self._handshake.tick():
            self.arcade.device.set_brightness(self.arcade.settings["brightness"])
            self.arcade.go(self._handshake.begin)
        elif self._handshake.problem != self._problem:
            self.arcade.go(Lobby, self._handshake)
        else:
            super().tick(held)


@cold("lobby")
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
        self._declared = setup.kind.list_options()
        every = list(self._declared) + list(DEVICE_OPTIONS)
        self._each = [option for option in every if option.link == EACH]
        # A game that asks for two players in one line says nothing of the cable in its options.
        usual = HOSTS if setup.kind.TWO_PLAYERS is True else 0
        self._hosts = [o for o in self._declared if (o.link or (not o.personal and usual)) == HOSTS]
        mine = {option.name: setup.options[option.name] for option in self._each + self._hosts}
        mine["game"] = setup.name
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

    def begin(self, arcade: Arcade) -> Route:
        setup = self.setup
        home = int(self._link.tag < self._link.peer)
        if home != setup.home:
            setup.wins[:2] = [setup.wins[1], setup.wins[0]]
        setup.home = home
        if home:
            setup.seed = self._theirs["seed"]
        setup.options.update(self._agreed)
        # Each device has its own progress, and both must start alike.
        setup.first_kept = setup.stored_kept = None
        game = make_game(setup, arcade.device.specs)
        game.home = home
        game.names = ("RIVAL", "YOU") if home else ("YOU", "RIVAL")
        game.meet(1 - home, self._theirs)
        pilot = make_pilot(setup, game, home)
        return Route(arcade.scenes.show, LinkedSession(arcade, setup, game, pilot, self._link))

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
            version = from_text(b"version=" + body[1:]).get("version", "?")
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
        declared = self._declared
        given = {option.name: self.setup.options[option.name] for option in declared}
        if self._link.tag < self._link.peer:
            given.update({o.name: offer.get(o.name) for o in self._hosts})
        try:
            if offer.get("game") != self.setup.name:
                raise ValueError("it has started another game")
            self._theirs = resolve(self._each + [Option("seed", "", range(SEEDS), 0)], offer, specs)
            self._agreed = resolve(declared, given, specs, forgiving=True)
            self._status = _READY
        except ValueError as error:
            self._status = _REFUSING
            self.problem = f"The other device's options cannot be used: {error}."
