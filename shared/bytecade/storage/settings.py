"""Where every option's value comes from."""

from __future__ import annotations

from bytecade._marks import IN_MENUS, belongs_to
from bytecade.options import from_text, resolve, to_text
from bytecade.storage.saves import open_saves

belongs_to("settings", kept=IN_MENUS)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from bytecade.game import Options
    from bytecade.options import Option
    from bytecade.shell.arcade import Arcade
    from bytecade.storage.saves import Saves

# Options belong to a game, by its name, or to this.
DEVICE = "device"


def device_options() -> Sequence[Option]:
    from bytecade.shell.device_options import OPTIONS

    return OPTIONS


def chosen(arcade: Arcade, saves: Saves, scope: str) -> Options:
    """What the owner has asked for, whether or not it is allowed."""
    saved = from_text(saves.get("options " + scope))
    overrides = arcade.overrides.get(scope, {})
    if overrides and scope != DEVICE:
        # A game's options depend on each other, so saved ones could rule these out.
        return dict(overrides)
    saved.update(overrides)
    return saved


def current(
    arcade: Arcade, saves: Saves, scope: str, declared: Sequence[Option], problems: list[str]
) -> Options:
    return resolve(declared, chosen(arcade, saves, scope), arcade.device.specs, problems)


def keep_draft(arcade: Arcade) -> None:
    """Only what differs is touched, since another simulator may have changed the rest."""
    scope, before, after = arcade.draft or ("", {}, {})
    if to_text(before) == to_text(after):
        return
    saves = open_saves(arcade)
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
