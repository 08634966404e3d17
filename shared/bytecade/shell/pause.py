"""The pause menu."""

from __future__ import annotations

from bytecade import sound
from bytecade.buttons import DOWN, LEFT, UP, A, B
from bytecade.shell import scenes
from bytecade.shell.dialog import Dialog
from bytecade.shell.scenes import Route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Options
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Scene
    from bytecade.shell.session import Session

_VOLUME = "VOLUME"
_MUSIC = "MUSIC"
_VOLUME_STEP = 10


class Pause(Dialog):
    SINGLE_USE = True

    def __init__(self, arcade: Arcade, session: Session, cursor: int) -> None:
        resume = Route(scenes.show, session)
        choices = [("RESUME", resume)]
        if not session.linked:
            choices.append(("RESTART", Route(_give_up, session, True, len(choices))))
            if not (session.setup.demo or session.is_watched):
                choices.append(("SAVE AND QUIT", Route(_suspend, session, len(choices))))
        choices.append(("CONTROLS", Route(_controls, session, len(choices))))
        if arcade.device.specs.has_speaker:
            choices += [(_VOLUME, resume), (_MUSIC, resume)]
        choices.append(("QUIT", Route(_give_up, session, False, len(choices))))
        self._changes: Options = {}
        super().__init__(arcade, "PAUSED", choices, back=0, cursor=cursor)

    def tick(self, held: int) -> None:
        super().tick(held)
        if self.idle_ticks == 1:
            # While nobody is waiting, so that the game comes back sooner.
            from bytecade.shell.showing import paint  # noqa: F401

    def value(self, label: str) -> str | None:
        settings = self.arcade.settings
        if label == _VOLUME:
            return f"<{settings['volume']}>"
        return ("ON" if settings["music"] else "OFF") if label == _MUSIC else ""

    def press(self, button: int) -> None:
        label, route = self.choices[0 if button == B else self.cursor]
        if label in (_VOLUME, _MUSIC) and button not in (UP, DOWN):
            self._change(label, button)
        elif self._changes and button in (A, B):
            self.arcade.open(Route(_keep_changes, route))
        else:
            super().press(button)

    def _change(self, label: str, button: int) -> None:
        arcade = self.arcade
        settings = arcade.settings
        if label == _MUSIC:
            self._changes["music"] = not settings["music"]
        else:
            step = -_VOLUME_STEP if button == LEFT else _VOLUME_STEP
            self._changes["volume"] = volume = max(0, min(100, settings["volume"] + step))
            if arcade.device.speaker is not None:
                arcade.device.speaker.set_volume(volume)
            arcade.sound.play(sound.EAT)
        settings.update(self._changes)
        arcade.draft = "device", {}, self._changes
        self.paint_row(self.cursor)


def _keep_changes(arcade: Arcade, then: Route) -> Route:
    from bytecade.storage import settings

    settings.keep_draft(arcade)
    arcade.draft = None
    return Route(scenes.store, then, True)


def _controls(arcade: Arcade, session: Session, cursor: int) -> Scene:
    from bytecade.shell.help import Pages

    game = session.game
    controls = game.list_controls(game.options, game.specs)
    return Pages(arcade, "CONTROLS", "", Route(scenes.pause, session, cursor), controls)


def _give_up(arcade: Arcade, session: Session, restart: bool, cursor: int) -> Scene | Route:
    from bytecade.shell.leaving import ask_to_give_up

    return ask_to_give_up(arcade, session, restart, Route(scenes.pause, session, cursor))


def _suspend(arcade: Arcade, session: Session, cursor: int) -> Scene | Route:
    from bytecade.shell.leaving import ask_to_suspend

    return ask_to_suspend(arcade, session, Route(scenes.pause, session, cursor))
