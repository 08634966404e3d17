"""The device's own options, and where the value of every option comes from."""

from __future__ import annotations

from bytecade import themes
from bytecade._marks import SETTING_UP, belongs_to, cold
from bytecade.buttons import DROP
from bytecade.options import EACH, SWITCH, Option, from_text, resolve, to_text

belongs_to("device")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from bytecade.game import Options, Specs
    from bytecade.shell.arcade import Arcade
    from bytecade.storage.saves import Saves

# Options belong to a game, by its name, or to this.
DEVICE = "device"
_SIXTIETHS = "sixtieths of a second"


def _audible(values: Options, specs: Specs) -> bool:
    return specs.has_speaker


# A game is given their values along with its own.
DEVICE_OPTIONS = (
    Option("volume", "VOLUME", range(101), 60, step=10, matters=_audible,
           help="How loud everything is.", unit="out of 100"),
    Option("music", "MUSIC", SWITCH, True, matters=_audible, help="Tunes while you play."),
    Option("sound", "SOUNDS", SWITCH, True, matters=_audible, help="Beeps for what you do."),
    Option("brightness", "BRIGHTNESS", range(10, 101), 80, step=10,
           matters=lambda _, specs: specs.has_backlight,
           help="Dimmer makes the battery last.", unit="out of 100"),
    Option("theme", "THEME", themes.NAMES, "dusk", help="The colours. Pattern needs none."),
    Option("calm", "CALM", SWITCH, False, help="Less flashing, and less moving about."),
    Option("swap_turns", "SWAP TURNS", SWITCH, False, help="The turn buttons go the other way."),
    Option("up_drops", "UP DROPS", SWITCH, lambda _, specs: not specs.buttons & DROP,
           help="Up drops a block. When off, Up turns it."),
    Option("das", "REPEAT WAIT", range(1, 61), 10, link=EACH,
           help="How long you hold an arrow before it repeats.", unit=_SIXTIETHS),
    Option("arr", "REPEAT GAP", range(31), 2, link=EACH,
           help="The time between repeats. Less is faster.", unit=_SIXTIETHS),
    Option("meter", "METER", SWITCH, False, help="Shows speed and memory, for game makers."),
)  # fmt: skip


def apply(arcade: Arcade, values: Options) -> None:
    arcade.settings = values
    arcade.theme = themes.Theme(values["theme"])
    arcade.sound.effects_on = values["sound"]
    arcade.device.set_brightness(values["brightness"])
    if arcade.device.speaker is not None:
        arcade.device.speaker.set_volume(values["volume"])


@cold("saves", kept=SETTING_UP)
def chosen(arcade: Arcade, saves: Saves, scope: str) -> Options:
    """What the owner has asked for, whether or not it is allowed."""
    saved = from_text(saves.get("options " + scope))
    overrides = arcade.overrides.get(scope, {})
    if overrides and scope != DEVICE:
        # A game's options depend on each other, so saved ones could rule these out.
        return dict(overrides)
    saved.update(overrides)
    return saved


@cold("saves", kept=SETTING_UP)
def current(
    arcade: Arcade, saves: Saves, scope: str, declared: Sequence[Option], problems: list[str]
) -> Options:
    return resolve(declared, chosen(arcade, saves, scope), arcade.device.specs, problems)


@cold("settings", kept=SETTING_UP)
def keep_draft(arcade: Arcade) -> None:
    """Only what differs is touched, since another simulator may have changed the rest."""
    scope, before, after = arcade.draft or ("", {}, {})
    if to_text(before) == to_text(after):
        return
    saves = arcade.saves()
    values = chosen(arcade, saves, scope)
    for name in before:
        if name not in after:
            values.pop(name, None)
    for name in after:
        if to_text({name: after[name]}) != to_text({name: before.get(name)}):
            values[name] = after[name]
    arcade.overrides.pop(scope, None)
    saves.put("options " + scope, to_text(values))
    before.clear()
    before.update(after)
