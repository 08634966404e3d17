"""`bytecade web`: writes the static site, and serves it on loopback."""

import ast
import json
import re
from base64 import b64encode
from functools import partial
from hashlib import sha256
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from keyword import kwlist
from pathlib import Path

from bytecade import GAMES, __version__
from bytecade.art import colours_of
from bytecade.shell.guest_cards import card_in
from bytecade.shell.guests import folder_of, name_of
from bytecade.themes import NAMES, Theme
from bytecade_firmware.profile import module_name
from bytecade_sim import keys, nvm
from bytecade_sim.cartridge.gathering import BUILT_IN
from bytecade_sim.models import MODELS
from bytecade_sim.user_files import UserError
from bytecade_tools import boards, build, own_files
from bytecade_tools.build import Files
from bytecade_tools.flash import write_zip
from bytecade_tools.web import libraries, manual, offline, packs
from bytecade_tools.web.examples import examples

_PAGE = Path(__file__).parent / "page"
_INDEX = "site.json"
# The files for a drive that has the owner's own profile.
_OWN_PROFILE = "own"
_KEY_CODES = {"return": "Enter"} | {
    name: "Arrow" + name.title() for name in ("left", "right", "up", "down")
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
        "profile": module_name(board_id),
        "model": model.facts(),
    }


def _listed(name: str, source: bytes) -> dict[str, str]:
    return {"name": name, "title": card_in(BytesIO(source))[0] or Path(name).stem}


def _index(games: Files, offered: dict[str, Files]) -> dict[str, object]:
    own = {Path(path).name: games[path] for path in games if own_files.is_game(path)}
    return {
        "version": __version__,
        "boards": [_describe(board_id) for board_id in boards.IDS],
        "builtIn": GAMES,
        "takenNames": sorted([*BUILT_IN, *kwlist]),
        "games": [_listed(name_of(file), source) for file, source in own.items()],
        "examples": [_listed(name, files[f"{name}.py"]) for name, files in offered.items()],
        "colours": {mark: f"#{colour:06x}" for mark, colour in colours_of(Theme(NAMES[0])).items()},
        "keys": [
            {"code": _key_code(name), "seat": seat, "place": place}
            for (seat, place), names in keys.layout("usual").items()
            for name in names
        ],
    }


def _pages(frame_script: bytes) -> Files:
    """Each `{{name}}` in a page is one of these, or a file in `parts`."""
    parts = {path.stem: path.read_text("utf-8") for path in _PAGE.glob("parts/*.html")}
    parts["frame_script"] = f"<script>{frame_script.decode()}</script>"
    parts["frame_digest"] = "sha256-" + b64encode(sha256(frame_script).digest()).decode()
    parts["reference"] = manual.reference()

    def filled(page: str) -> str:
        return re.sub(r"\{\{(\w+)\}\}", lambda name: parts[name[1]], page)

    parts["head"] = filled(parts["head"])
    pages = {path.name: filled(path.read_text("utf-8")).encode() for path in _PAGE.glob("*.html")}
    return pages | manual.pages(parts["manual"])


def files(games: Files) -> Files:
    """The whole site, by path."""
    site = libraries.scripts() | libraries.interpreters()
    site |= _pages(site.pop("frame.js"))
    site["check/checker.js"] = site.pop("checker.js")
    for path in (*_PAGE.rglob("*.css"), *_PAGE.glob("*.svg")):
        site[path.name] = path.read_bytes()
    compiled = own_files.for_circuitpython(games)
    drives = {_OWN_PROFILE: build.drive(None) | compiled}
    for board_id in boards.IDS:
        drive = build.drive(board_id) | (games if MODELS[board_id].on_blinka else compiled)
        if not MODELS[board_id].on_blinka:
            drives[board_id] = drive
        if board_id != boards.DESKTOP:
            write_zip(drive, archive := BytesIO())
            site[f"bytecade-{board_id}.zip"] = archive.getvalue()
    offered = examples()
    site |= {
        "drives.zip": packs.drives(drives),
        "host.zip": packs.host(),
        "check/tools.zip": packs.tools(),
        "examples.zip": packs.examples(offered),
        "kit.json": json.dumps(list(manual.kit_names())).encode(),
        "licences.txt": libraries.licences(
            drives[_OWN_PROFILE]["lib/bytecade/LICENSE.txt"].decode()
        ),
    }
    # First, because it is what marks a folder as ours.
    site = {_INDEX: json.dumps(_index(games, offered)).encode()} | site
    return site | offline.additions(site)


def _extends_game(source: bytes) -> bool:
    nodes = list(ast.walk(ast.parse(source)))
    names = {"Game", *(n.asname for n in nodes if isinstance(n, ast.alias) and n.name == "Game")}
    bases = [base for node in nodes if isinstance(node, ast.ClassDef) for base in node.bases]
    return any(ast.unparse(base).split(".")[-1] in names for base in bases)


def _check_for_a_game(place: str, games: Files) -> None:
    """By reading alone, since making a site runs none of its games. A helper may have the class."""
    file = Path(place).name
    helpers = re.compile(rf"games/({folder_of(file)}/.*|_\w+)\.py")
    if not any(_extends_game(games[it]) for it in (place, *filter(helpers.fullmatch, games))):
        raise UserError(f"{file} has no game: it needs one class that extends Game.")


def write(out: Path, games: Files) -> None:
    for place in filter(own_files.is_game, games):
        _check_for_a_game(place, games)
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
