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
]
# The most tiles, and bytes, in any frame of play.
LIMITS = {"snake": (40, 12_000), "pit": (40, 84_000)}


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


def test_a_step_sends_the_snake_at_once_and_its_mice_within_two_frames(handheld):
    device = handheld("pybadge", "snake")
    game = device.scene.game
    while not game.moves:
        device.run(1)
    sent = [device.panel.bytes_sent]
    assert game.unshown == 12 and not game.field.stale
    for _ in range(3):
        device.run(1)
        sent.append(device.panel.bytes_sent)
    assert all(sent[:3]) and not sent[3]
    device.assert_picture_is_a_full_repaint()
