"""The pause menu."""

from __future__ import annotations

from bytecade import sound
from bytecade._marks import cold
from bytecade.buttons import DOWN, LEFT, UP, A, B
from bytecade.shell.changing import Route
from bytecade.shell.menu import Dialog
from bytecade.shell.settings import DEVICE, keep_draft

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Options
    from bytecade.shell.arcade import Arcade
    from bytecade.shell.session import Session

_VOLUME = "VOLUME"
_MUSIC = "MUSIC"
_VOLUME_STEP = 10


@cold("pause")
class Pause(Dialog):
    SINGLE_USE = True

    def __init__(self, arcade: Arcade, session: Session, cursor: int) -> None:
        scenes = arcade.scenes
        resume = Route(scenes.show, session)
        choices = [("RESUME", resume)]

        def back() -> Route:
            """To the row that is being added."""
            return Route(scenes.pause, session, len(choices))

        if not session.linked:
            choices.append(("RESTART", Route(scenes.give_up, session, True, back())))
            if not (session.setup.demo or session.is_watched):
                choices.append(("SAVE AND QUIT", Route(scenes.suspend, session, back())))
        choices.append(("CONTROLS", Route(scenes.controls, session.game, back())))
        if arcade.device.specs.has_speaker:
            choices += [(_VOLUME, resume), (_MUSIC, resume)]
        choices.append(("QUIT", Route(scenes.give_up, session, False, back())))
        self._changes: Options = {}
        super().__init__(arcade, "PAUSED", choices, back=0, cursor=cursor)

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
            self.arcade.go(_keep_changes, route)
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
        arcade.draft = DEVICE, {}, self._changes
        self.paint_row(self.cursor)


def _keep_changes(arcade: Arcade, then: Route) -> Route:
    keep_draft(arcade)
    arcade.draft = None
    return Route(arcade.scenes.store, then, True)
