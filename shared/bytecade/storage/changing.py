"""Saves a change of options. Few menus need this, so it is apart from `settings`."""

from __future__ import annotations

from bytecade.options import to_text
from bytecade.storage.settings import chosen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Options
    from bytecade.shell.arcade import Arcade
    from bytecade.storage.saves import Saves


def change_options(
    arcade: Arcade, saves: Saves, scope: str, before: Options, after: Options
) -> None:
    """Only what differs is touched, since another simulator may have changed the rest."""
    values = chosen(arcade, saves, scope)
    for name in before:
        if name not in after:
            values.pop(name, None)
    for name in after:
        if to_text({name: after[name]}) != to_text({name: before.get(name)}):
            values[name] = after[name]
    arcade.overrides.pop(scope, None)
    saves.put("options " + scope, to_text(values))
