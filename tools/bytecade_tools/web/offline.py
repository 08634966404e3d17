"""What lets a browser keep the site, and put it on a home screen."""

import json
import re
from hashlib import sha256
from io import BytesIO

from PIL import Image, ImageDraw

from bytecade_tools.build import Files

_PAPER = "#161a2b"
_INK = "#ffc15e"
_ICON_SIZES = (192, 512)
# The letter is 5 by 7 of these. A home screen may crop all but the middle.
_ICON_CELLS = 13
# Large, and of use to few. Each is kept once it has been asked for.
_ON_DEMAND = ("bytecade-", "check/", "manual/pictures/")


def _icon(svg: bytes, size: int) -> bytes:
    image = Image.new("RGB", (size, size), _PAPER)
    cell = size // _ICON_CELLS
    for run in re.findall(rb"M(\d+) (\d+)h(\d+)", svg):
        x, y, width = (cell * int(number) for number in run)
        x, y = x + (size - 5 * cell) // 2, y + (size - 7 * cell) // 2
        ImageDraw.Draw(image).rectangle((x, y, x + width - 1, y + cell - 1), _INK)
    image.save(made := BytesIO(), "PNG")
    return made.getvalue()


def additions(site: Files) -> Files:
    """The icons and the manifest, and the service worker with its list of files."""
    icons = {f"icon-{size}.png": _icon(site["icon.svg"], size) for size in _ICON_SIZES}
    manifest = {
        "name": "Bytecade",
        "start_url": "./",
        "display": "standalone",
        "background_color": _PAPER,
        "theme_color": _PAPER,
        "icons": [
            {"src": path, "sizes": f"{size}x{size}", "purpose": "any maskable"}
            for size, path in zip(_ICON_SIZES, icons)
        ],
    }
    added = icons | {"manifest.json": json.dumps(manifest).encode()}
    whole = site | added
    edition = sha256(b"".join(sha256(whole[path]).digest() for path in sorted(whole)))
    kept = {
        "edition": edition.hexdigest()[:12],
        "atOnce": sorted(path for path in whole if not path.startswith(_ON_DEMAND)),
        "onDemand": sorted(path for path in whole if path.startswith(_ON_DEMAND)),
    }
    return added | {"offline.js": f"const KEPT={json.dumps(kept)};".encode() + site["offline.js"]}
