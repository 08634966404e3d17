"""Whatever way the kit takes to a picture, it is the one that Pillow composes from the state."""

from random import Random

import pytest
from PIL import Image, ImageChops, ImageOps

from bytecade.sprite import HIDDEN
from owners import write

COLOURS = {"r": 0xFF0000, "g": 0x00FF00, "b": 0x0000FF, "y": 0xFFFF00, "w": 0xFFFFFF}
FLAT = ("bbbbbbbb " * 8,)
PATTERNS = (
    "gggggggw " * 3 + "gwgggggg " * 2 + "ggggrggg " * 3,
    "rrrrrrry " * 7 + "yyyyyyyy",
)
GROUNDS = {"flat": FLAT, "sky": FLAT + PATTERNS, "tiles": PATTERNS}
SHEETS = (
    ("r.r .r. rrw", "yyy y.y yy."),
    ("wwwwwwwwwwwww w...........r wrrrrrrrrrrry " * 3, "y............ " * 9),
    ("..yyyy.r .y....y. " * 4, "wwwwwww. " * 7 + "r......."),
    ("y", "b"),
)
WORLD = """
def start(self, options):
    self.world = Grid({columns}, {rows})
    for at in range(len(self.world.cells)):
        if self.chance.below(5) == 0:
            self.world.cells[at] = self.chance.below({kinds})
    self.sprites = [Sprite(picture=HIDDEN) for _ in range({count})]
def build(self, screen, theme):
    self.world.show(screen, art.tiles(screen, theme, *{ground}, colours={colours}), window={window})
    sheets = [art.tiles(screen, theme, *sheet, colours={colours}) for sheet in {sheets}]
    for number, sprite in enumerate(self.sprites):
        sprite.show(self.world, sheets[number % len(sheets)])
    {more}
"""
LABELS = """pen = Pen(screen, screen.scale, theme.ink, theme.paper, True)
    self.labels = [Label(pen, self.world.x + 31, self.world.y + 45, 5)]
    if self.world.y:
        self.labels.append(art.figure(screen, theme, "SCORE", 5, x=7))
def draw(self):
    for label in self.labels:
        label.number(self.score)
"""
PANELS = ["pimoroni_picosystem", "pajenicko_picopad", "seeeduino_wio_terminal", "raspberry_pi_pico"]


def stage(handheld, folder, board, ground, window, count=8, more="", size=(40, 30), **options):
    body = WORLD.format(
        columns=size[0], rows=size[1], kinds=len(GROUNDS[ground]), count=count, window=window,
        ground=GROUNDS[ground], colours=COLOURS, sheets=SHEETS, more=more,
    )  # fmt: skip
    top = "from bytecade.grid import WHOLE_DISPLAY\nfrom bytecade.text import Label, Pen"
    return handheld(board, "mine.py", games=[write(folder, body, top=top)], **options)


def image_of(rows):
    rows = rows.split()
    image = Image.new("RGBA", (len(rows[0]), len(rows)))
    marks = "".join(rows)
    image.putdata([(*COLOURS[m].to_bytes(3), 255) if m != "." else (0, 0, 0, 0) for m in marks])
    return image


def composed(game, ground, scale, size):
    world = game.world
    tiles = [image_of(rows) for rows in GROUNDS[ground]]
    picture = Image.new("RGB", (8 * world.columns, 8 * world.rows))
    for at, tile in enumerate(world.cells):
        picture.paste(tiles[tile], (at % world.columns * 8, at // world.columns * 8))
    for number, sprite in enumerate(game.sprites):
        if sprite.picture != HIDDEN:
            image = image_of(SHEETS[number % len(SHEETS)][sprite.picture])
            image = ImageOps.mirror(image) if sprite.flip_x else image
            image = ImageOps.flip(image) if sprite.flip_y else image
            picture.paste(image, (sprite.x, sprite.y), image)
    left, top = world.camera_x, world.camera_y
    seen = picture.crop((left, top, left + size[0], top + size[1]))
    return seen.resize((size[0] * scale, size[1] * scale), Image.NEAREST)


def stir(game, random, kinds, moves_camera=True):
    """Mostly by the small steps for which there are short cuts."""
    world = game.world
    if moves_camera:
        across, down = random.choice([(1, 0), (0, 1)] * 3 + [(1, 1), (1, 1), (0, 0), (9, 7)])
        world.camera_x += across * random.randint(-5, 8)
        world.camera_y += down * random.randint(-5, 8)
    for sprite in game.sprites:
        if sprite.picture == HIDDEN or random.random() < 0.05:
            sprite.x = world.camera_x + random.randint(-15, 125)
            sprite.y = world.camera_y + random.randint(-10, 110)
            sprite.picture = random.choice((0, 1, HIDDEN))
        elif random.random() < 0.1:
            sprite.flip_x, sprite.flip_y = random.random() < 0.5, random.random() < 0.5
        else:
            reach = random.choice((0, 1, 1, 1, 4))
            sprite.x += random.randint(-reach, reach)
            sprite.y += random.randint(-reach, reach)
    x, y = world.camera_x + random.randrange(99), world.camera_y + random.randrange(77)
    world.set(x // 8, y // 8, random.randrange(kinds))


def settle(device):
    device.run(1)
    while device.scene.undrawn:
        device.run(1)


def assert_true(device, ground, size, first):
    world, scale = device.scene.game.world, device.arcade.screen.scale
    wanted = first.copy()
    wanted.paste(composed(device.scene.game, ground, scale, size), (world.x, world.y))
    # Five bits of colour do not reach all the way to 255.
    difference = ImageChops.difference(wanted, device.panel.image()).point(lambda n: n > 7)
    assert not difference.getbbox()


@pytest.mark.parametrize("ground", ["flat", "tiles"])
@pytest.mark.parametrize(("board", "count"), [("pybadge", 12), ("pybadge", 128), ("ugame22", 20)])
def test_sprites_over_a_still_grid(handheld, tmp_path, board, count, ground):
    device = stage(handheld, tmp_path, board, ground, None, count, size=(15, 13))
    first, random = device.panel.image(), Random(1)
    for _ in range(600 // count + 10):
        stir(device.scene.game, random, len(GROUNDS[ground]), False)
        settle(device)
        assert_true(device, ground, (120, 104), first)


@pytest.mark.parametrize(
    ("board", "ground", "window", "size"),
    [
        ("pybadge", "tiles", (120, 104), (120, 104)),
        ("pybadge", "sky", (101, 77), (101, 77)),
        ("pybadge", "sky", "WHOLE_DISPLAY", (160, 128)),
        ("hack_club_sprig", "flat", (120, 104), (120, 104)),
        ("pimoroni_picosystem", "sky", (120, 104), (120, 104)),
        ("pimoroni_picosystem", "flat", "WHOLE_DISPLAY", (120, 120)),
        ("seeeduino_wio_terminal", "sky", (99, 104), (99, 104)),
        ("pajenicko_picopad", "tiles", "WHOLE_DISPLAY", (160, 120)),
    ],
)
def test_sprites_in_a_window(handheld, tmp_path, board, ground, window, size):
    device = stage(handheld, tmp_path, board, ground, window)
    first, random = device.panel.image(), Random(2)
    for _ in range(70):
        stir(device.scene.game, random, len(GROUNDS[ground]))
        settle(device)
        assert_true(device, ground, size, first)


@pytest.mark.parametrize("board", [*PANELS, "raspberry_pi_bonnet", "desktop"])
def test_the_picture_is_the_same_without_the_panels_scrolling(handheld, tmp_path, board):
    window = "WHOLE_DISPLAY" if board == "desktop" else (117, 104)
    devices = [stage(handheld, tmp_path, board, "sky", window, more=LABELS) for _ in "12"]
    scrolled, plain = devices
    plain.arcade.screen.open_scroller = None
    plain.arcade.go(plain.arcade.scenes.show, plain.scene)
    plain.run(1)
    shifted = 0
    for step in range(40):
        for device in devices:
            stir(device.scene.game, Random(step), 3)
            device.scene.game.score = (7, 12345, 80)[step // 3 % 3]
            settle(device)
        assert not ImageChops.difference(scrolled.panel.image(), plain.panel.image()).getbbox(), (
            step
        )
        assert not plain.panel.scrolling.is_shifted
        shifted += scrolled.panel.scrolling.is_shifted
    assert shifted > 30


def test_labels_stay_put_over_a_window(handheld, tmp_path):
    device = stage(handheld, tmp_path, "pybadge", "sky", (120, 104), more=LABELS)
    game = device.scene.game
    game.score = 88
    settle(device)
    x, y = game.world.x + 31, game.world.y + 45
    digits = device.panel.image().crop((x, y, x + 12, y + 7))
    first, random = device.panel.image(), Random(3)
    for _ in range(30):
        stir(game, random, 3)
        settle(device)
        wanted = composed(game, "sky", 1, (120, 104))
        wanted.paste(digits, (31, 45))
        first.paste(wanted, (game.world.x, game.world.y))
        assert (
            not ImageChops.difference(first, device.panel.image()).point(lambda n: n > 7).getbbox()
        )


@pytest.mark.parametrize("board", PANELS[:3])
def test_a_menu_and_an_exit_leave_the_panel_unshifted(handheld, tmp_path, board):
    device = stage(handheld, tmp_path, board, "sky", (120, 104), more=LABELS)

    def scroll():
        world = device.scene.game.world
        world.camera_x += 5
        settle(device)
        world.camera_y += 5
        settle(device)
        assert device.panel.scrolling.is_shifted

    scroll()
    before = device.panel.image()
    device.press("menu")
    assert device.showing == "PAUSED" and not device.panel.scrolling.is_shifted
    device.press("b")
    assert not ImageChops.difference(before, device.panel.image()).getbbox()
    scroll()
    device.close()
    assert not device.panel.scrolling.is_shifted


@pytest.mark.parametrize("board", PANELS[:2])
def test_a_box_drawn_over_a_shifted_window_is_in_its_place_and_can_go(handheld, tmp_path, board):
    device = stage(handheld, tmp_path, board, "sky", (120, 104))
    first, world = device.panel.image(), device.scene.game.world
    for world.camera_x, world.camera_y in ((7, 0), (7, 9)):
        settle(device)
    wanted = device.panel.image()
    box = (world.x + 10, world.y + 20, 200, 90)
    device.arcade.screen.fill(*box, 0)
    wanted.paste(0, (*box[:2], box[0] + 200, box[1] + 90))
    assert device.panel.image() == wanted
    world.redraw_box(*box)
    settle(device)
    assert_true(device, "sky", (120, 104), first)


def test_the_countdown_leaves_no_trace_on_a_window(handheld, tmp_path):
    more = "self.world.camera_x = self.world.camera_y = 45"
    device = stage(handheld, tmp_path, "pybadge", "sky", (120, 104), more=more, waits=True)
    first = device.panel.image()
    with pytest.raises(AssertionError):
        assert_true(device, "sky", (120, 104), first)
    device.run(80)
    assert_true(device, "sky", (120, 104), first)


def test_a_low_battery_is_still_shown_over_the_whole_display(handheld, tmp_path):
    device = stage(handheld, tmp_path, "pimoroni_picosystem", "flat", "WHOLE_DISPLAY", 0)
    world, plain = device.scene.game.world, device.panel.image()
    device.arcade.device.battery_millivolts = lambda: 3300
    device.run(33)
    warning = device.panel.image()
    assert warning != plain
    for world.camera_x, world.camera_y in ((0, 3), (50, 3), (51, 5), (51, 9)):
        settle(device)
        assert device.panel.image() == warning


@pytest.mark.parametrize(("window", "size"), [(None, (15, 13)), ((120, 104), (40, 13))])
@pytest.mark.parametrize(("calm", "reach"), [(False, 3), (True, 1)])
def test_a_shake_moves_the_picture_and_dies_away(handheld, tmp_path, window, size, calm, reach):
    device = stage(handheld, tmp_path, "pybadge", "flat", window, 1, size=size, calm=calm)
    game = device.scene.game
    settle(device)
    empty = device.panel.image()
    game.sprites[0].x, game.sprites[0].y, game.sprites[0].picture = 50, 50, 0
    game.world.shake(30)
    places = []
    for _ in range(36):
        device.run(1)
        left = ImageChops.difference(empty, device.panel.image()).getbbox()[0]
        places.append(abs(left - game.world.x - 50))
    assert max(places) == reach and max(places[24:]) <= 1 and not any(places[-3:])
    assert game.world.camera_x == 0 and game.sprites[0].x == 50


def test_a_shake_can_begin_in_build(handheld, tmp_path):
    more = "self.sprites[0].picture = 0; self.world.shake(90)"
    device = stage(handheld, tmp_path, "pybadge", "flat", None, 1, more, size=(15, 13))
    pictures = set()
    for _ in range(9):
        device.run(1)
        pictures.add(device.panel.image().tobytes())
    assert len(pictures) > 1
