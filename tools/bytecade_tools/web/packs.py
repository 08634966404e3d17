"""The zips that the site's scripts unpack: the boards' drives, the host and the examples."""

import json
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from bytecade_sim.cartridge.gathering import BUILT_IN
from bytecade_sim.importer import DEVICE_PACKAGES, code_py, package_folder, portable_sources
from bytecade_tools import own_files
from bytecade_tools.build import Files
from bytecade_tools.compiler import compile_module
from bytecade_tools.maker import check
from bytecade_tools.web.borrowing import with_copies

_TOOLS = Path(__file__).parent.parent
_BORROWERS = (
    "bytecade_sim/cartridge/formats.py",
    "bytecade_sim/cartridge/helpers.py",
    "bytecade_tools/profile_check.py",
    "bytecade_tools/web/host/cartridge.py",
    "bytecade_tools/web/host/drawing.py",
)


def pack(files: Files) -> bytes:
    """With no dates, so that the same files make the same site."""
    with ZipFile(made := BytesIO(), "w") as archive:
        for path in sorted(files):
            archive.writestr(ZipInfo(path), files[path], ZIP_DEFLATED)
    return made.getvalue()


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


def drives(by_name: dict[str, Files]) -> bytes:
    """Boards share most of their files. So each is here once, and a drive is a list of them."""
    packed = {_digest(data): data for files in by_name.values() for data in files.values()}
    for name, files in by_name.items():
        listing = {path: _digest(data) for path, data in files.items()}
        packed[f"{name}.json"] = json.dumps(listing).encode()
    return pack(packed)


def host() -> bytes:
    """What MicroPython needs besides a board's drive, by its path there."""
    paths = [*_TOOLS.glob("installer/*.py"), *_TOOLS.glob("web/host/*.py")]
    sources = {p.relative_to(_TOOLS.parent).as_posix(): p.read_text("utf-8") for p in paths}
    for path in portable_sources():
        sources[f"bytecade_sim/portable/{path.name}"] = path.read_text("utf-8")
    for place in _BORROWERS:
        package, _, rest = place.partition("/")
        sources |= with_copies(place, (package_folder(package) / rest).read_text("utf-8"))
    sources["__future__.py"] = "annotations = 1"
    compiled = {
        f"host/{path[:-3]}.mpy": compile_module(source, path) for path, source in sources.items()
    }
    facts = json.dumps({"builtIn": sorted(BUILT_IN), "largeBytes": own_files._LARGE_BYTES}).encode()
    return pack({"host/code.py": code_py().read_bytes(), "host/facts.json": facts} | compiled)


def examples(games: dict[str, Files]) -> bytes:
    return pack(
        {f"{name}/{path}": data for name, files in games.items() for path, data in files.items()}
    )


def tools() -> bytes:
    """The source that `checking` runs."""
    files = {"counted_engine.json": json.dumps(check._counted_engine()).encode()}
    for package in (*DEVICE_PACKAGES, "bytecade_sim", "bytecade_tools"):
        folder = package_folder(package)
        for path in folder.rglob("*.py"):
            files[path.relative_to(folder.parent).as_posix()] = path.read_bytes()
    return pack(files)
