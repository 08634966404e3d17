"""`bytecade web`: writes the static site, and serves it on loopback."""

import json
import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path

from bytecade import __version__
from bytecade.shell.guest_cards import card_in
from bytecade.shell.guests import name_of
from bytecade_sim import keys, nvm
from bytecade_sim.importer import code_py, package_folder, portable_sources
from bytecade_sim.models import MODELS
from bytecade_sim.user_files import UserError
from bytecade_tools import boards, build
from bytecade_tools.build import Files
from bytecade_tools.compiler import compile_module
from bytecade_tools.flash import write_zip
from bytecade_tools.wasm import runner
from bytecade_tools.web.borrowing import with_copies

_HERE = Path(__file__).parent
_INDEX = "site.json"
# The files for a drive that has the owner's own profile.
_OWN_PROFILE = "own"
_KEY_CODES = {"return": "Enter"} | {
    name: "Arrow" + name.title() for name in ("left", "right", "up", "down")
}
_MICROPYTHON_NOTICE = "Copyright (c) 2013-2025 Damien P. George"


def _as_json(files: Files) -> bytes:
    return json.dumps({path: data.hex() for path, data in files.items()}).encode()


def _host() -> Files:
    """What MicroPython needs besides a board's drive, by its path there."""
    tools = _HERE.parent
    paths = [*tools.glob("installer/*.py"), *tools.glob("web/host/*.py")]
    sources = {p.relative_to(tools.parent).as_posix(): p.read_text("utf-8") for p in sorted(paths)}
    for path in portable_sources():
        sources[f"bytecade_sim/portable/{path.name}"] = path.read_text("utf-8")
    check = tools / "profile_check.py"
    sources |= with_copies(f"{tools.name}/{check.name}", check.read_text("utf-8"))
    sources["__future__.py"] = "annotations = 1"
    # A board has `bitmaptools`, so its drive leaves this out.
    sources["arrays.py"] = (package_folder("bytecade_firmware") / "arrays.py").read_text("utf-8")
    return {"host/code.py": code_py().read_bytes()} | {
        f"host/{path[:-3]}.mpy": b"M" + compile_module(source, path)[1:]
        for path, source in sources.items()
    }


def _key_code(name: str) -> str:
    """What a browser calls the key in the place of this one of the simulator's."""
    if len(name) == 1:
        return "Key" + name.upper()
    return _KEY_CODES.get(name, name.title().replace("Kp", "Numpad"))


def _describe(board_id: str) -> dict[str, object]:
    model, profile = MODELS[board_id], boards.profile(board_id)
    size, blank = nvm.KINDS.get(model.nvm, (0, b"\0"))
    return {
        "id": board_id,
        "name": "This browser" if board_id == boards.DESKTOP else profile.name,
        "caution": profile.caution,
        "plays": not model.on_blinka,
        "hasZip": board_id != boards.DESKTOP,
        "colour": f"#{model.colour:06x}",
        "nvmBytes": size,
        "nvmBlank": blank[0],
        "model": model.facts(),
    }


def _licences(ours: bytes) -> bytes:
    theirs = re.sub(r"Copyright \(c\).*", _MICROPYTHON_NOTICE, ours.decode(), count=1)
    return f"Bytecade\n\n{ours.decode()}\nMicroPython\n\n{theirs}".encode()


def files(games: Files) -> Files:
    """The whole site, by path."""
    site = {path.name: path.read_bytes() for path in (_HERE / "page").iterdir()}
    micropython = runner.set_up()[1]
    # Not every host knows that .mjs is JavaScript.
    site["micropython.js"] = (micropython / "micropython.mjs").read_bytes()
    site["micropython.wasm"] = (micropython / "micropython.wasm").read_bytes()
    site["host.json"] = _as_json(_host())
    own = build.drive(None)
    site["licences.txt"] = _licences(own["lib/bytecade/LICENSE.txt"])
    site[f"drives/{_OWN_PROFILE}.json"] = _as_json(own | games)
    for board_id in boards.IDS:
        drive = build.drive(board_id) | games
        if not MODELS[board_id].on_blinka:
            site[f"drives/{board_id}.json"] = _as_json(drive)
        if board_id != boards.DESKTOP:
            write_zip(drive, archive := BytesIO())
            site[f"bytecade-{board_id}.zip"] = archive.getvalue()
    index = {
        "version": __version__,
        "boards": [_describe(board_id) for board_id in boards.IDS],
        "games": [
            {
                "name": name_of(Path(path).name),
                "title": card_in(BytesIO(source))[0] or Path(path).stem,
            }
            for path, source in games.items()
        ],
        "keys": [
            {"code": _key_code(name), "seat": seat, "place": place}
            for (seat, place), names in keys.layout("usual").items()
            for name in names
        ],
    }
    return {_INDEX: json.dumps(index).encode()} | site


def write(out: Path, games: Files) -> None:
    site = files(games)
    index = out / _INDEX
    is_our_site = index.is_file() and b'"nvmBytes"' in index.read_bytes()
    if not is_our_site and (taken := sorted(path for path in site if (out / path).exists())):
        raise UserError(
            f"{out} has its own {taken[0]}, which would be lost. Choose another folder."
        )
    for path, data in site.items():
        (out / path).parent.mkdir(parents=True, exist_ok=True)
        (out / path).write_bytes(data)
    print(f"Wrote {len(site)} files, {sum(map(len, site.values())) // 1024} KB, to {out}")


class _Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path: object) -> str:
        # Windows may have .js down as plain text, which a browser will not run as a module.
        known = {".js": "text/javascript", ".wasm": "application/wasm"}
        return known.get(Path(str(path)).suffix) or super().guess_type(str(path))

    def log_message(self, format: str, *args: object) -> None:
        pass


def server(folder: Path, port: int) -> ThreadingHTTPServer:
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), partial(_Handler, directory=str(folder)))
    except (OSError, OverflowError) as error:
        raise UserError(f"cannot serve on port {port}: {error}. Try --serve 0.") from None


def serve(folder: Path, port: int) -> None:
    with server(folder, port) as running:
        print(f"Open http://127.0.0.1:{running.server_port}/ (Ctrl-C stops it)", flush=True)
        running.serve_forever()
