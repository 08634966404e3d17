"""Reads a PNG."""

import warnings
from pathlib import Path

from PIL import Image, UnidentifiedImageError

from bytecade_sim.cartridge.formats import check_picture_size, sheet_file


def convert(path: Path) -> bytes:
    """Raises ValueError or OSError."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as picture:
            check_picture_size(*picture.size)
            return sheet_file(picture.width, picture.height, _rgba(picture).tobytes())
    except UnidentifiedImageError:
        raise ValueError("it is not a picture. Export it as a PNG") from None
    except Image.DecompressionBombError:
        raise ValueError("it is far too large for a board") from None
    except SyntaxError as error:
        raise ValueError(f"it is damaged: {error}") from None


def _rgba(picture: Image.Image) -> Image.Image:
    if not picture.mode.startswith("I"):
        return picture.convert("RGBA")
    # Pillow would clip sixteen bits of grey to white, and not scale them.
    greys = memoryview(picture.convert("I").tobytes()).cast("i")
    clear = picture.info.get("transparency")
    pairs = bytes(byte for grey in greys for byte in (grey >> 8 & 255, 255 * (grey != clear)))
    return Image.frombytes("LA", picture.size, pairs).convert("RGBA")
