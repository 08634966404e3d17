"""What the build cannot see in our modules: which of their names other code uses."""

from collections.abc import Collection

from bytecade import GAMES
from bytecade_tools.linker import Plan
from bytecade_tools.shrink.attributes import Outside

# The benchmark, the web page and the tests import these from a built drive.
_FOR_HOSTS = ("bytecade.shell.changing", "bytecade.storage.snapshot", "bytecade_firmware.loop")
# And these are the attributes that they use, beyond those that the firmware does.
_HOSTS_USE = """
    failure type_letter
    announce attack built calls changed countdown crashes demo dismantle game grid on_game on_scene
    may_keep_code open overrides pause people pilots place session setup switch_off tail take title
    go go_from launcher period play resume scenes show stage unsaved waits_for_people
"""
_NAMELESS = tuple(f"bytecade.{name}" for name in ("games", "link", "stage", "storage", "talk"))
OUTSIDE = Outside(("bytecade_firmware",), tuple(_HOSTS_USE.split()), ("scenario_words",))


def plan_for(modules: Collection[str]) -> Plan:
    public = [name for name in modules if name.rpartition(".")[0] == "bytecade"]
    games = [f"bytecade.games.{game}" for game in sorted(GAMES)]
    return Plan("bytecade", (*public, *_FOR_HOSTS), ("bytecade_firmware", *games), _NAMELESS)
