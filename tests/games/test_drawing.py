import pytest

from bytecade import art, themes
from support import SIZES

GAMES = [
    ("snake", {}),
    ("snake", {"maze": "rooms", "wrap": True, "mice": 12, "step_ms": 40}),
    ("snake", {"width": 6, "height": 5, "step_ms": 100}),
    ("pit", {}),
    ("pit", {"width": 3, "height": 3, "depth": 10, "set": "basic", "level": 5}),
    ("pit", {"width": 7, "height": 4, "depth": 18, "set": "extended", "gap": 0}),
    ("snake", {"mode": "pocket", "maze": "corners", "speed": 5}),
    ("snake", {"mode": "pocket", "wrap": True, "calm": True}),
    ("snake", {"rival": "computer", "step_ms": 80}),
    ("pit", {"mode": "learn"}),
]
# The most tiles, and bytes, in any frame of play.
LIMITS = {"snake": (64, 12_000), "pit": (40, 84_000)}


@pytest.mark.parametrize("number", range(len(GAMES)))
@pytest.mark.parametrize("demo", [False, True])
def test_partial_updates_add_up_to_a_full_repaint(handheld, number, demo):
    game, options = GAMES[number]
    theme = themes.NAMES[number // 4 % 4]
    device = handheld(SIZES[(number + demo) % 4], game, demo, number, theme=theme, **options)
    tiles, sent = LIMITS[game]
    for lap in range(12):
        for frame in range(97):
            device.mash(1, f"{number} {lap} {frame}")
            assert len(device.panel.boxes) <= tiles and device.panel.bytes_sent <= sent
        device.assert_picture_is_a_full_repaint()
        device.panel.new_frame()


def test_an_idle_frame_sends_nothing(handheld):
    for game in ("blocks", "pit", "snake"):
        device = handheld("pimoroni_picosystem", game)
        device.run(5)
        assert device.panel.bytes_sent == 0


def test_one_theme_tells_pieces_apart_without_colour():
    for cell in (4, 6, 11):
        tiles = {art.block(themes.Theme("pattern"), 0xFFFFFF, n, cell, 0) for n in range(12)}
        assert len(tiles) == 12


@pytest.mark.parametrize("board", SIZES)
def test_a_step_and_its_mice_are_sent_in_one_frame(handheld, board):
    device = handheld(board, "snake", mice=12)
    game = device.scene.game
    for moves in range(1, 5):
        while game.moves < moves:
            device.run(1)
        assert device.panel.bytes_sent and not device.scene.undrawn
        device.run(1)
        assert not device.panel.bytes_sent
    device.assert_picture_is_a_full_repaint()


def test_a_classic_mouse_is_more_than_a_speck_even_after_the_countdown(handheld):
    start = {"snake": [[3, 3], [2, 3]], "mice": [[19, 12]]}
    device = handheld("pybadge", "snake", start=start, waits=True, mice=1, mice_move=False)
    device.run(74)
    field = device.scene.game.field
    x, y = field.x + 19 * 4, field.y + 12 * 4
    around = device.panel.image().convert("RGB").crop((x - 8, y - 8, x + 12, y + 12))
    drawn = around.point(lambda level: 255 * (level > 100)).getbbox()
    assert max(drawn[2] - drawn[0], drawn[3] - drawn[1]) == 8
    assert 400 - max(around.getcolors())[0] >= 18
