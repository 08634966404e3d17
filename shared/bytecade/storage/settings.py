"""The device's own options, and where every option's value comes from."""

from __future__ import annotations

from bytecade import themes
from bytecade.buttons import DROP
from bytecade.options import SWITCH, Option, from_text, resolve
from bytecade.shell.loader import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from bytecade.shell.arcade import Arcade
    from bytecade.shell.ports import Options, Specs
    from bytecade.storage.saves import Saves

DEVICE = "device"


def _audible(values: Options, specs: Specs) -> bool:
    return specs.has_speaker


def _dimmable(values: Options, specs: Specs) -> bool:
    return specs.has_backlight


def _up_drops(values: Options, specs: Specs) -> bool:
    return not specs.buttons & DROP


OPTIONS = (
    Option("volume", "VOLUME", range(101), 60, step=10, matters=_audible),
    Option("music", "MUSIC", SWITCH, True, matters=_audible),
    Option("sound", "SOUND", SWITCH, True, matters=_audible),
    Option("brightness", "BRIGHTNESS", range(10, 101), 80, step=10, matters=_dimmable),
    Option("theme", "THEME", themes.NAMES, "dusk"),
    Option("swap_turns", "SWAP TURNS", SWITCH, False),
    Option("up_drops", "UP DROPS", SWITCH, _up_drops),
    Option("das", "REPEAT DELAY", range(1, 61), 10),
    Option("arr", "REPEAT RATE", range(31), 2),
    Option("meter", "METER", SWITCH, False),
)


def declared(scope: str) -> Sequence[Option]:
    """The options of a game, or of DEVICE."""
    return OPTIONS if scope == DEVICE else load(scope + ".options").OPTIONS


def chosen(arcade: Arcade, saves: Saves, scope: str) -> Options:
    """What the owner has asked for, whether or not it is allowed."""
    saved = from_text(saves.get("options " + scope))
    overrides = arcade.overrides.get(scope, {})
    if overrides and scope != DEVICE:
        # A game's options depend on each other, so saved ones could rule these out.
        return dict(overrides)
    saved.update(overrides)
    return saved


def current(arcade: Arcade, saves: Saves, scope: str, problems: list[str]) -> Options:
    return resolve(declared(scope), chosen(arcade, saves, scope), arcade.device.specs, problems)


def apply(arcade: Arcade, values: Options) -> None:
    arcade.settings = values
    arcade.sound.effects_on = values["sound"]
    arcade.device.set_brightness(values["brightness"])
    if arcade.device.speaker is not None:
        arcade.device.speaker.set_volume(values["volume"])
