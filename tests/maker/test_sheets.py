"""`art.sheet` gives a PNG's own pixels, however it was saved."""

import pytest
from PIL import Image

from bytecade import art
from bytecade.screen import Screen, pixel
from bytecade.shell.guests import use_folder
from bytecade.themes import Theme
from bytecade_sim.cartridge.games_folder import GamesFolder
from owners import write

THEME = Theme("contrast")
CLEAR = (255, 0, 255, 0)
COLOURS = [CLEAR, (255, 255, 255, 255), (128, 128, 128, 255), (200, 200, 200, 255)]


def sheet(folder, width, height, scale=1, name="hero.png"):
    use_folder(GamesFolder([write(folder, f"NAME = {name!r}")]).open, "mine.py")
    return art.sheet(Screen(128 * scale, 128 * scale, None), THEME, name, width, height)


def painted(width, height, colours):
    picture = Image.new("RGBA", (width, height))
    picture.putdata([colours[at * 7 // 3 % len(colours)] for at in range(width * height)])
    return picture


def cut_up(picture, width, height, scale):
    for top in range(0, picture.height, height):
        for left in range(0, picture.width, width):
            tile = picture.crop((left, top, left + width, top + height))
            data = tile.resize((width * scale, height * scale), Image.NEAREST).tobytes()
            yield b"".join(
                pixel(int.from_bytes(data[at : at + 3]) if data[at + 3] > 127 else THEME.well)
                for at in range(0, len(data), 4)
            )


def as_palette(picture):
    made = Image.new("P", picture.size)
    made.putpalette([part for colour in COLOURS for part in colour[:3]])
    data = picture.tobytes()
    made.putdata([COLOURS.index(tuple(data[at : at + 4])) for at in range(0, len(data), 4)])
    return made, {"transparency": 0, "bits": 2}


def as_deep_grey(picture):
    greys = b"".join(
        (grey * 257).to_bytes(2, "little") for grey in picture.getchannel("G").tobytes()
    )
    return Image.frombytes("I;16", picture.size, greys), {"transparency": 0}


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize(
    "saved",
    [
        lambda picture: (picture, {}),
        lambda picture: (picture.convert("LA"), {}),
        lambda picture: (picture.convert("RGB"), {"transparency": CLEAR[:3]}),
        as_palette,
        as_deep_grey,
    ],
)
def test_tiles_go_across_and_then_down_in_any_kind_of_png(tmp_path, saved, scale):
    picture = painted(9, 10, COLOURS)
    copy, options = saved(picture)
    copy.save(tmp_path / "hero.png", **options)
    tiles = sheet(tmp_path, 3, 5, scale)
    assert (tiles.width, tiles.height, tiles.clear) == (3 * scale, 5 * scale, THEME.well)
    assert tiles.pixels == list(cut_up(picture, 3, 5, scale))


@pytest.mark.parametrize("count", [255, 256, 1000])
def test_no_colour_is_lost(tmp_path, count):
    picture = Image.new("RGBA", (count + 1, 1))
    picture.putdata([CLEAR] + [(n % 32 * 8, n // 32 * 4, 64, 255) for n in range(count)])
    picture.save(tmp_path / "hero.png")
    assert sheet(tmp_path, 1, 1).pixels == list(cut_up(picture, 1, 1, 1))


def test_a_colour_like_the_clear_one_stays_solid_and_like_tiles_are_kept_once(tmp_path):
    picture = Image.new("RGBA", (4, 1))
    picture.putdata([(0, 0, 0, 255), (9, 9, 9, 127), (0, 0, 0, 0), (255, 0, 0, 128)])
    picture.save(tmp_path / "Art 1.png")
    black, faint, clear, half = sheet(tmp_path, 1, 1, name="Art 1.png").pixels
    assert (black, clear, half) == (pixel(0x000400), pixel(0), pixel(0xFF0000)) and faint is clear


@pytest.mark.parametrize(
    ("size", "tile", "says"),
    [
        ((17, 8), 8, "hero.png is 17x8, and not whole tiles of 8x8"),
        ((8, 8), 0, "not whole tiles of 0x0"),
        ((640, 480), 8, "it is 640x480, and a board has no room"),
    ],
)
def test_a_wrong_size_is_explained(tmp_path, size, tile, says):
    Image.new("RGB", size).save(tmp_path / "hero.png")
    with pytest.raises(ValueError, match=says):
        sheet(tmp_path, tile, tile)


def test_a_file_that_is_cut_short_is_never_shown(tmp_path):
    painted(16, 16, COLOURS).save(tmp_path / "hero.png")
    folder = GamesFolder([write(tmp_path, "NAME = 'hero.png'")])
    use_folder(folder.open, "mine.py")
    files = folder.cartridges[0].files
    whole = files["games/_mine/hero.sheet"]
    for length in (0, 5, 12, len(whole) - 1):
        files["games/_mine/hero.sheet"] = whole[:length]
        with pytest.raises(ValueError, match="damaged"):
            art.sheet(Screen(128, 128, None), THEME, "hero.png", 8, 8)
    (tmp_path / "hero.png").write_bytes((tmp_path / "hero.png").read_bytes()[:50])
    with pytest.raises(ValueError, match=r"hero\.png: .*truncated"):
        sheet(tmp_path, 8, 8)
