"""Which of our modules the linker is told to join. It works out the rest from their imports."""

from collections.abc import Collection

from bytecade import GAMES
from bytecade_tools.linker import Plan
from bytecade_tools.shrink.attributes import Outside

# `bytecade.shell.loading.forget` knows the first nine by name, and keeps them.
_GROUPS = {
    # These two are always loaded. As one they would have so many globals that the garbage
    # collector's stack of 64 would overflow, which makes every collection take twice as long.
    "_kit": "buffers font grid screen text themes",
    "_core": "chance game sound shell.arcade shell.battery shell.session",
    "_shell": "shell.loading shell.opening shell.scenes",
    "_show": "shell.countdown shell.placing shell.showing",
    "_menus": "shell.menus.menu shell.menus.painter",
    "_dialog": "shell.menus.dialog",
    "_saves": "storage.saves storage.scores",
    "_settings": "games.listing shell.kinds shell.setups storage.settings",
    # Alone, because an owner's game that declares options keeps this unit in play.
    "_options": "options",
    "_device": "shell.boot shell.device_options shell.palettes",
    "_launcher": "games.cards shell.catalogue shell.menus.launcher",
    "_store": "shell.menus.storing storage.writing",
    "_resume": "shell.seating shell.suspending storage.snapshot",
    "_results": "shell.menus.initials shell.menus.results",
}
# Parts of a game, where it has them, that are small and seldom wanted one without the other.
_PAIRS = (("game", "controls"), ("options", "modes"), ("help", "report"))
# Each import is a wait, so these parts of a game join a pair's unit, or make their own.
_PARTS = {
    "blocks": {"_ob": "layout", "_pb": "field modern player", "_vb": "bot placement rising versus"},
    # Its view stays with its rules through a pause.
    "pit": {"_gp": "piece plan view backdrop outline sketch wire", "_pp": "sets suspend"},
    "snake": {"_ps": "mazes suspend"},
}
_DRIVERS = tuple(f"bytecade_firmware.{name}" for name in ("buttons", "device", "loop"))
_WIRING = tuple(f"bytecade_firmware.{name}" for name in ("audio", "profile", "wiring"))
# The benchmark, the web page and the tests import these from a built drive.
_FOR_HOSTS = ("bytecade.shell.scenes", "bytecade.storage.snapshot", "bytecade_firmware.loop")
# And these are the attributes that they use, beyond those that the firmware does.
_HOSTS_USE = """
    announce attack built calls changed countdown crashes demo dismantle game grid on_game on_scene
    make_room open overrides pause people pilots place session setup switch_off tail take title
    unsaved waits_for_people
"""
OUTSIDE = Outside(("bytecade_firmware",), tuple(_HOSTS_USE.split()), ("scenario_words",))


def plan_for(modules: Collection[str]) -> Plan:
    groups = {
        f"bytecade.{unit}": tuple(f"bytecade.{name}" for name in members.split())
        for unit, members in _GROUPS.items()
    }
    for game in sorted(GAMES):
        for pair in _PAIRS:
            members = tuple(f"bytecade.games.{game}.{part}" for part in pair)
            groups[f"bytecade._{pair[0][0]}{game[0]}"] = members
        for unit, parts in _PARTS.get(game, {}).items():
            members = tuple(f"bytecade.games.{game}.{part}" for part in parts.split())
            groups[f"bytecade.{unit}"] = groups.get(f"bytecade.{unit}", ()) + members
    groups["bytecade_firmware._core"] = _DRIVERS
    groups["bytecade_firmware._boot"] = _WIRING
    public = [name for name in modules if name.rpartition(".")[0] == "bytecade"]
    resident = ("bytecade._kit", "bytecade._core", "bytecade_firmware._core")
    kept = tuple(
        f"bytecade.{unit}" for unit in "_shell _menus _dialog _saves _settings _options".split()
    )
    entries = (*public, *_FOR_HOSTS)
    unmoved = tuple(name for name in entries if not any(name in each for each in groups.values()))
    return Plan("bytecade", entries, groups, resident, kept, unmoved)
