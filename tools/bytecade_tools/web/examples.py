"""The games that the site offers to play and to start from, as their makers keep them."""

from pathlib import Path

from bytecade_sim.cartridge.gathering import file_name, main_file
from bytecade_tools.build import Files
from bytecade_tools.maker import new


def _files(path: Path) -> Files:
    if path.is_file():
        return {path.name: path.read_bytes()}
    found = {file.relative_to(path): file for file in sorted(path.rglob("*")) if file.is_file()}
    return {
        file_name(path) if file == main_file(path) else place.as_posix(): file.read_bytes()
        for place, file in found.items()
        if not any(part.startswith((".", "__pycache__")) for part in place.parts)
    }


def examples() -> dict[str, Files]:
    """By name, with the template first. Each one's own file has that name too."""
    template = Path(new.__file__).with_name("template.py")
    return {path.stem: _files(path) for path in (template, *new.examples().values())}
