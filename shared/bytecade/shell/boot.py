"""The first step: reads the save, and says so if anything is wrong with it."""

from __future__ import annotations

from bytecade._marks import belongs_to
from bytecade.shell import scenes
from bytecade.shell.device_options import OPTIONS, apply
from bytecade.shell.scenes import Route
from bytecade.storage import settings
from bytecade.storage.saves import DAMAGED, LOST, NEWER, NOTICE, TORN, open_saves

belongs_to("device")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.arcade import Arcade


def read_settings(arcade: Arcade, game: str, demo: bool) -> Route:
    arcade.session = None
    saves = open_saves(arcade)
    problems: list[str] = []
    apply(arcade, settings.current(arcade, saves, settings.DEVICE, OPTIONS, problems))
    then = Route(scenes.play, game, demo) if game else Route(scenes.launcher)
    # Whoever asks for a game by name is there to hear it.
    arcade.touched = bool(game)
    text = "A saved option cannot be used: " + problems[0] + "." if problems else ""
    if saves.size(NOTICE) and not demo:
        text = saves.get(NOTICE).decode()
        saves.put(NOTICE, b"")
        then = Route(scenes.store, then, True)
    if saves.state in (TORN, DAMAGED, LOST, NEWER):
        from bytecade.storage.damage import report

        text = report(saves)
    return Route(scenes.notice, "SAVED DATA", text, then) if text and not demo else then
