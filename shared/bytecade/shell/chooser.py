"""Asks which game a screen should be about, or which suspended game to go on with."""

from __future__ import annotations

from bytecade.buttons import LEFT, A, B
from bytecade.options import from_text
from bytecade.shell import catalogue, kinds, scenes
from bytecade.shell.dialog import Dialog
from bytecade.shell.listing import Listing
from bytecade.shell.scenes import Route
from bytecade.storage.saves import SUSPENDED, open_saves
from bytecade.storage.settings import DEVICE
from bytecade.storage.suspended import facts_of, number, order
from bytecade.text import clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Scene

    Topic = Callable[[Arcade, str, Route], Scene]
    """Given a game's name and the way back."""

# Those of a suspended game's options that best tell it from another.
_TELLING = 4


def scores(arcade: Arcade, name: str, back: Route) -> Scene:
    from bytecade.shell.tables import Tables

    return Tables(arcade, name, kinds.load(arcade, name), back)


def options(arcade: Arcade, name: str, back: Route) -> Scene:
    from bytecade.shell.editor import edit

    return edit(arcade, name, None if name == DEVICE else kinds.load(arcade, name), back)


def how_to_play(arcade: Arcade, name: str, back: Route) -> Scene:
    from bytecade.shell.help import for_game

    return for_game(arcade, name, kinds.load(arcade, name), back)


class Chooser(Listing):
    def __init__(self, arcade: Arcade, title: str, cursor: int = 0) -> None:
        super().__init__(arcade, title, cursor)
        arcade.guest = ""
        self._topic: Topic = {"SCORES": scores, "OPTIONS": options}.get(title, how_to_play)
        self._names = catalogue.names(arcade)
        self.labels = [catalogue.card(arcade, name)[0] for name in self._names]
        if self._topic is options:
            self._names.insert(0, DEVICE)
            self.labels.insert(0, "DEVICE")
        self.paint.footer(self.hint("CHOOSE", "BACK"))
        self.repaint()

    def act(self, button: int) -> None:
        if button == A:
            back = Route(Chooser, self.title, self.cursor)
            self.arcade.open(Route(self._topic, self._names[self.cursor], back))
        elif button == B:
            self.arcade.open(Route(scenes.launcher, "", self.title))


class SuspendedGames(Listing):
    def __init__(self, arcade: Arcade) -> None:
        super().__init__(arcade, "CONTINUE", 0)
        saves = open_saves(arcade)
        self._facts = facts = {slot: facts_of(saves, slot) for slot in saves.names(SUSPENDED)}
        self._slots = sorted(facts, key=lambda slot: order(facts[slot], slot), reverse=True)
        self._titles = [catalogue.card(arcade, facts[s].get("game", ""))[0] for s in self._slots]
        self.labels = [
            f"{title} {facts[slot].get('mode', '')}"
            for title, slot in zip(self._titles, self._slots)
        ]
        self.paint.footer("<:DELETE  " + self.hint("PLAY", "BACK"))
        self.repaint()

    def value(self, index: int) -> str:
        facts = self._facts[self._slots[index]]
        if "ticks" not in facts:
            return ""
        return f"{number(facts, 'score')} {clock(number(facts, 'ticks'))[:-3]}"

    def explain(self) -> tuple[str, str]:
        slot = self._slots[self.cursor]
        facts = self._facts[slot]
        if "ticks" in facts:
            score, time = self.value(self.cursor).split()
            note = "SAVED AUTOMATICALLY" if "auto" in facts else ""
            return note, f"{self.labels[self.cursor]}\nSCORE {score}, TIME {time}"
        # Version 0.2 kept none of that, so its options must tell it from another.
        values = from_text(open_saves(self.arcade).get(slot).split(b"\n", 1)[0])
        words = [values[name] for name in sorted(values) if name != "game"]
        dull = ("auto", "true", "false", "none")
        return "", " ".join([w for w in words if w.isalpha() and w not in dull][:_TELLING])

    def act(self, button: int) -> None:
        slot = self._slots[self.cursor]
        if button == A:
            self.arcade.open(Route(scenes.resume, slot))
        elif button == B:
            self.arcade.open(Route(scenes.launcher, "", self.title))
        elif button == LEFT:
            self.arcade.open(Route(_ask_to_delete, slot))


def _ask_to_delete(arcade: Arcade, slot: str) -> Scene:
    choices = [
        ("KEEP IT", Route(scenes.launcher, "", "CONTINUE")),
        ("DELETE", Route(_delete, slot)),
    ]
    return Dialog(arcade, "DELETE?", choices, "This saved game will be gone for good.", back=0)


def _delete(arcade: Arcade, slot: str) -> Route:
    open_saves(arcade).put(slot, b"")
    return Route(scenes.store, Route(scenes.launcher, "", "CONTINUE"))
