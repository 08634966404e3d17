"""Works out what goes on a board's drive."""

import ast
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib import metadata
from pathlib import Path

from bytecade.game import Options
from bytecade_firmware.faults import UNITS
from bytecade_firmware.profile import Profile, module_name
from bytecade_sim.importer import DESKTOP_ONLY, code_py, package_folder
from bytecade_tools import boards
from bytecade_tools.compiler import compile_module
from bytecade_tools.installer import spares
from bytecade_tools.link_plan import OUTSIDE, plan_for
from bytecade_tools.linker import Linked, index, link
from bytecade_tools.shrink import shrink

Files = dict[str, bytes]
"""Contents by path on the drive."""

# The files wanted from each of Adafruit's libraries.
_TEXT_LIBRARIES = {
    "adafruit-circuitpython-display-text": (
        "adafruit_display_text/__init__.py",
        "adafruit_display_text/bitmap_label.py",
    ),
    "adafruit-circuitpython-ticks": ("adafruit_ticks.py",),
}
_ST7789_LIBRARY = {"adafruit-circuitpython-st7789": ("adafruit_st7789.py",)}


def _unwanted(board: Profile | None) -> set[str]:
    """The drivers that this board has no use for. An owner's own board might use any."""
    if board is None:
        return {"save_file", "blinka_bus", "linux_watchdog"}
    speaker = board.speaker[0] if board.speaker else ""
    wanted = {
        "speaker_pwm": speaker == "pwm",
        "speaker_pio": speaker == "pio",
        "speaker_synth": speaker not in ("", "pwm", "pio"),
        "blinka_bus": board.blinka,
        "linux_watchdog": board.blinka,
        "stick": board.stick,
        "st7789": board.st7789,
        "save_file": board.save_file,
        "cached_nvm": board.has_memory_to_spare,
        # A board without Pit has no `bitmaptools`, but an owner's sprites must still work.
        "arrays": board.blinka or "pit" in board.without,
        "bitmaps": not board.blinka and "pit" not in board.without,
        "link": board.has_link,
    }
    return {name for name, needed in wanted.items() if not needed}


def _own_sources(board: Profile | None, bench: bool) -> dict[str, str]:
    drivers = _unwanted(board) | (set() if bench else {"bench"})
    unwanted = [Path("bytecade_firmware", f"{driver}.py") for driver in drivers]
    aliases = package_folder("bytecade_boards") / "__init__.py"
    sources = {"bytecade_boards/__init__.py": aliases.read_text(encoding="utf-8")}
    for package in ("bytecade", "bytecade_firmware"):
        folder = package_folder(package)
        for path in sorted(folder.rglob("*.py")):
            name = path.relative_to(folder.parent)
            is_for_desktop = set(DESKTOP_ONLY) & set(name.with_suffix("").parts)
            if not (is_for_desktop or any(map(name.is_relative_to, unwanted))):
                sources[name.as_posix()] = path.read_text(encoding="utf-8")
    return sources


def _module(path: str) -> str:
    """Tracebacks call a file by its module's name, which the board has to keep anyway."""
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _is_empty(source: str) -> bool:
    return all(isinstance(node, ast.Expr) for node in ast.parse(source).body)


@cache
def _linked(modules: tuple[tuple[str, str], ...]) -> dict[str, Linked]:
    sources = shrink(dict(modules), OUTSIDE)
    return link(sources, plan_for(sources))


def _licence(distribution: str) -> bytes:
    files = metadata.distribution(distribution).files or []
    return Path(next(f for f in files if f.name.startswith("LICENSE")).locate()).read_bytes()


def start_module(game: str, demo: bool, seed: int | None, overrides: dict[str, Options]) -> str:
    """Source for `bytecade_start`, which the firmware calls before its first frame."""
    lines = [f"arcade.overrides = {overrides!r}", f"arcade.start({game!r}, {demo!r})"]
    if seed is not None:
        lines.append(f"arcade.seed = {seed}")
    return "def start(arcade):\n" + "".join(f"    {line}\n" for line in lines)


def drive(
    board_id: str | None, start: str = "", bench: bool = False, forced: bool = False
) -> Files:
    """With no board, the drive is to have the owner's own profile.

    `start` is the source of `bytecade_start`. A `forced` profile is used whatever the board's id.
    """
    board = None if board_id is None else boards.profile(board_id)
    sources = _own_sources(board, bench)
    if board_id is not None:
        name = module_name(board_id).replace(".", "/") + ".py"
        text = (package_folder("bytecade_boards").parent / name).read_text(encoding="utf-8")
        sources["bytecade_board.py" if forced else name] = text
    if start:
        sources["bytecade_start.py"] = start
    files = {"code.py": code_py().read_bytes(), "lib/bytecade/LICENSE.txt": _licence("bytecade")}
    if board is not None and board.blinka:
        # A computer runs the source, beside code.py, with libraries from pip.
        return {name: text.encode() for name, text in sources.items()} | {
            "code.py": files["code.py"],
            "bytecade/LICENSE.txt": _licence("bytecade"),
        }
    ours = [name for name in sources if name.startswith(("bytecade/", "bytecade_firmware/"))]
    linked = _linked(tuple((_module(name), sources[name]) for name in ours))
    paths = {_module(name): name for name in ours}
    # A package needs no __init__, and nothing imports a module that was all constants.
    sources = {
        name: text for name, text in sources.items() if name not in ours and not _is_empty(text)
    }
    for module, file in linked.items():
        if file.source.strip():
            sources[paths.get(module, module.replace(".", "/") + ".py")] = file.source
    files[UNITS] = index(linked).encode()
    libraries = _TEXT_LIBRARIES | (_ST7789_LIBRARY if board is None or board.st7789 else {})
    for distribution, names in libraries.items():
        for name in names:
            path = Path(str(metadata.distribution(distribution).locate_file(name)))
            sources[name] = path.read_text(encoding="utf-8")
        files[f"lib/{Path(names[0]).with_suffix('').parts[0]}.LICENSE.txt"] = _licence(distribution)
    with ThreadPoolExecutor() as pool:
        compiled = pool.map(compile_module, sources.values(), map(_module, sources))
        files |= {f"lib/{name[:-3]}.mpy": code for name, code in zip(sources, compiled)}
    return files | dict.fromkeys(spares.PATHS, spares.BLANK)
