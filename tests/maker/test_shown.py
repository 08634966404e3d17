"""What the kit shows and plays is what the game asked for."""

import pytest
from PIL import ImageChops

from bytecade import font, sound
from owners import write
from support import TextWatcher


def playing(handheld, tmp_path, body, board="pybadge", top="", **options):
    return handheld(board, "mine.py", games=[write(tmp_path, body, top=top)], **options)


def reading(watcher, y):
    return "".join(watcher.glyphs[box] for box in sorted(watcher.glyphs) if box[1] == y)


@pytest.mark.parametrize("board", ["pybadge", "pimoroni_picosystem"])
@pytest.mark.parametrize("greed", ["", "self.screen.budget = 0"])
def test_labels_behind_a_busy_grid_are_never_starved_or_mixed(handheld, tmp_path, board, greed):
    body = f"""
    def start(self, options):
        self.grid = Grid(15, 10)
    def build(self, screen, theme):
        self.screen = screen
        self.grid.show(screen, art.tiles(screen, theme, "........ " * 8, "-....... " * 8), y=40)
        pen = Pen(screen, screen.scale, theme.ink, theme.paper, True)
        self.labels = [Label(pen, 0, y, 6) for y in (0, 20)]
    def tick(self, pads):
        self.grid.fill(self.ticks % 2)
    def draw(self):
        for label in self.labels:
            label.number(self.ticks % 9 * 111111 + 111111)
        {greed}
    """
    device = playing(handheld, tmp_path, body, board, "from bytecade.text import Label, Pen")
    watcher = TextWatcher(device)
    device.run(20)
    seen = []
    for _ in range(120):
        device.run(1)
        seen.append((reading(watcher, 0), reading(watcher, 20)))
    for label in zip(*seen):
        assert all(len(text) == 6 and len(set(text)) == 1 for text in label)
        assert all(len(set(label[at : at + 14])) > 1 for at in range(100))


@pytest.mark.parametrize(
    ("length", "call", "shown"),
    [
        (1, "number(10)", "+"),
        (2, "number(12345)", "++"),
        (3, "number(12345)", "12K"),
        (2, "number(-10)", "-+"),
        (4, "text('LV ', 10)", "LV+"),
        (4, "text('X12345')", "X+++"),
        (4, "clock(600)", "++++"),
        (6, "clock(60000)", "++++++"),
        (5, "clock(600)", "10:00"),
        (4, "text('ÉTÉ', 7)", "ÉTÉ7"),
        (4, "text('ñ€#$&')", "ñ?#$"),
    ],
)
def test_a_label_shows_no_other_number_or_letter(handheld, tmp_path, length, call, shown):
    body = f"""
    def build(self, screen, theme):
        self.label = art.figure(screen, theme, "", {length})
    def tick(self, pads):
        self.label.{call}
    """
    device = playing(handheld, tmp_path, body)
    watcher = TextWatcher(device)
    device.run(2)
    assert "".join(watcher.glyphs[box] for box in sorted(watcher.glyphs)) == shown


def test_accents_reach_a_card_a_caption_and_a_page(handheld, tmp_path):
    body = 'TITLE = "CAFÉ"\nHELP = "¿Größe?"\n'
    body += 'def build(self, screen, theme):\n    art.figure(screen, theme, "ÉTÉ", 3)'
    device = handheld("pybadge", games=[write(tmp_path, body)])
    watcher = TextWatcher(device)
    device.press("left")
    assert watcher.shows("CAFÉ")
    device.pick("HOW TO PLAY", "CAFÉ")
    device.press("a")
    assert watcher.shows("¿Größe?")
    device.arcade.start("mine.py")
    device.run(2)
    assert watcher.shows("ÉTÉ")


def test_every_letter_has_a_glyph_of_its_own():
    codes = [1, 2, 3, *range(32, 127), *range(191, 256)]
    glyphs = {font.LARGE[7 * font.place(code) :][:7] for code in codes}
    # Five rows under an accent cannot tell a capital O or U from a small one.
    assert len(glyphs) >= len(codes) - 9 and len(font.SMALL) == 5 * len(codes)


def test_only_a_dot_shows_through_a_sprite(handheld, tmp_path):
    body = """
    def build(self, screen, theme):
        self.field = art.backdrop(screen, 0xFFFFFF)
        Sprite().show(self.field, art.tiles(screen, theme, "k.", colours={"k": theme.well}))
    """
    device = playing(handheld, tmp_path, body, theme="contrast")
    field = device.scene.game.field
    outline, hole = (device.panel.image().getpixel((field.x + x, field.y)) for x in (0, 1))
    assert max(outline) < 8 and min(hole) > 240


def test_a_sprite_between_pixels_is_rounded_down(handheld, tmp_path):
    def picture(place):
        body = f"""
        def build(self, screen, theme):
            tiles = art.tiles(screen, theme, "o!!! o!!! **** ****")
            Sprite({place}, {place}).show(art.backdrop(screen, 0), tiles)
        """
        return bytes(playing(handheld, tmp_path, body).panel.pixels)

    assert picture(-0.5) == picture(-1) != picture(0) == picture(0.9)


@pytest.mark.parametrize(("step", "holds"), [(40, 7), (4, 200), (300, 0), (255, 1)])
def test_a_long_note_lasts_its_whole_length(step, holds):
    class Speaker:
        voices = 3

        def play(self, hertz, voice):
            heard.append((tick, hertz))

        def stop(self):
            pass

    heard, tick = [], 0
    player = sound.Sound(Speaker())
    player.set_tune((step, "c5" + " -" * holds + " c6"))
    player.resume()
    for tick in range(step * (holds + 1) + 1):  # noqa: B007
        player.tick()
    assert [each for each in heard if each[1]] == [(0, 523), (step * (holds + 1), 1046)]


@pytest.mark.parametrize(
    "drawing",
    [
        "screen.fill(40, 50, 80, 30, theme.danger)",
        "Label(Pen(screen, 1, theme.ink, 0, True), 50, 60, 9).text('GET READY')",
        "Grid(9, 9).show(screen, art.tiles(screen, theme, '*!o* !**! oo** *oo*'))",
        "pass",
    ],
)
def test_what_build_drew_survives_the_countdown(handheld, tmp_path, drawing):
    body = f"def build(self, screen, theme):\n    art.backdrop(screen, 0)\n    {drawing}"
    top = "from bytecade.text import Label, Pen"
    wanted = playing(handheld, tmp_path, body, top=top).panel.image()
    device = playing(handheld, tmp_path, body, top=top, waits=True)
    assert ImageChops.difference(wanted, device.panel.image()).getbbox()
    device.run(80)
    assert not ImageChops.difference(wanted, device.panel.image()).getbbox()
    assert device.scene.game.ticks


@pytest.mark.parametrize(("seats", "title"), [(2, "CPU 2 WINS"), (1, "YOU WIN")])
def test_the_results_name_the_winner(handheld, tmp_path, seats, title):
    body = f"""
    def start(self, options):
        self.seats = {seats}
    def tick(self, pads):
        self.winner = self.seats - 1
        self.over = True
    """
    playing(handheld, tmp_path, body).until(title, 120)


def test_a_games_own_advance_effect_and_news_are_its_own(handheld, tmp_path):
    body = """
    def start(self, options):
        self.effect, self.news, self.own_effect = "fire", 1, 0
    def advance(self):
        self.news += 1
    def tick(self, pads):
        self.advance()
        self.play(sound.EAT)
    """
    device = playing(handheld, tmp_path, body)
    device.run(10)
    device.press("menu")
    device.pick("SAVE AND QUIT", "CONTINUE MINE")
    game = device.scene.game
    assert (game.effect, game.news, game.own_effect) == ("fire", game.ticks + 1, 0)
    assert game.ticks > 10


def test_what_play_puts_in_place_of_none_outlasts_a_menu(handheld, tmp_path):
    body = """
    def start(self, options):
        self.target = None
    def tick(self, pads):
        self.target = self.target or [self.ticks]
    """
    device = playing(handheld, tmp_path, body)
    device.run(5)
    device.press("menu b")
    assert device.scene.game.target == [1]


def test_a_build_that_fails_leaves_nothing_watching_the_screen(handheld, tmp_path):
    body = "def build(self, screen, theme):\n    raise ValueError"
    device = handheld("pybadge", "mine.py", games=[write(tmp_path, body)])
    device.run(2)
    assert device.showing == "THE GAME STOPPED" and device.arcade.screen.watcher is None
