from itertools import combinations, product

import pytest

from bytecade import art, themes
from bytecade.games.blocks import layout
from bytecade_tools import boards, choices
from support import SIZES, quad

MODES = ("endless", "lines", "points", "timed", "dig")
GAMES = [
    *(
        ("blocks", {"rules": rules, "mode": mode})
        for rules in ("modern", "classic", "ladder")
        for mode in MODES
    ),
    ("blocks", {"width": 4, "height": 8, "rules": "ladder", "pieces": "1,2"}),
    ("blocks", {"width": 4, "height": 30, "cell": 2, "rules": "ladder", "pieces": "2,I3"}),
    ("blocks", {"width": 16, "height": 30, "previews": 6, "ghost": False, "holed": 9}),
    ("blocks", {"players": 2, "cpu": 1, "skill": "hard", "mode": "timed"}),
    ("blocks", {"players": 3, "cpu": 2, "skill": "hard", "rules": "ladder", "width": 6}),
    ("blocks", {"players": 4, "cpu": 3, "skill": "hard", "bonus": True, "pieces": "I", "width": 5}),
    ("snake", {}),
    ("snake", {"maze": "rooms", "wrap": True, "mice": 12, "step_ms": 40}),
    ("snake", {"width": 6, "height": 5, "step_ms": 100}),
    ("pit", {}),
    ("pit", {"width": 3, "height": 3, "depth": 10, "set": "basic", "level": 5}),
    ("pit", {"width": 7, "height": 4, "depth": 18, "set": "extended", "gap": 0}),
]
# The most tiles, and bytes, in any frame of play.
LIMITS = {"blocks": (32, 26_000), "snake": (40, 12_000), "pit": (40, 84_000)}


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


@pytest.mark.parametrize("board", SIZES)
@pytest.mark.parametrize("rules", ["modern", "ladder"])
@pytest.mark.parametrize("frames", [0, 3, 12, 40, 89, 100])
def test_a_clear_and_the_banner_can_be_interrupted_at_any_point(handheld, board, rules, frames):
    device = handheld(board, "blocks", start=quad() | {"score": 900}, rules=rules, up_drops=True)
    device.press("up")
    device.run(frames)
    device.assert_picture_is_a_full_repaint()
    device.run(110)
    device.assert_picture_is_a_full_repaint()


def test_a_clear_flashes_before_its_rows_go(handheld):
    device = handheld("pybadge", "blocks", start=quad())
    cell = (80, 124)
    seen = [device.panel.image().getpixel(cell)]
    device.hardware.set_button(device.button("up"), True)
    for _ in range(18):
        device.run(1)
        seen.append(device.panel.image().getpixel(cell))
    assert min(max(seen)) > 200 > max(seen[0]) > max(seen[-1])


def test_the_banner_comes_and_goes(handheld):
    device = handheld("pybadge", "blocks", start=quad() | {"score": 900}, rules="ladder")
    device.press("up")
    inked = []
    for frames in (50, 60):
        device.run(frames)
        inked.append(len(device.panel.image().crop((52, 50, 108, 84)).getcolors()))
    assert inked == [3, 2]


def test_the_piece_that_did_not_fit_is_not_drawn(handheld):
    start = {"field": ["...####..."] * 21, "piece": {"name": "O", "x": 0, "y": 0}}
    device = handheld("pybadge", "blocks", start=start)
    before = device.panel.image().crop((50, 0, 110, 100)).tobytes()
    device.press("up")
    device.run(30)
    assert device.scene.game.over
    assert device.panel.image().crop((50, 0, 110, 100)).tobytes() == before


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
def test_every_field_that_is_offered_fits_with_no_overlap(board):
    specs = boards.profile(board)
    solo = layout.largest_cell(choices.values("blocks", {}, specs), specs)
    for players, people, width, height in product(range(1, 5), range(5), (4, 10, 16), (8, 20, 30)):
        given = {"players": players, "cpu": players - people, "width": width, "height": height}
        try:
            values = choices.values("blocks", given, specs)
        except ValueError:
            assert people > min(players, specs.seats) or (
                players > 1 and (width, height) != (10, 20)
            )
            continue
        boxes = []
        for x, y, cell, style in layout.seats(values, specs, 0):
            rows = height + (style != layout.BARE)
            boxes.append((x - 1, y, x + width * cell + 1, y + rows * cell + 1))
            assert cell >= 3 and (cell < solo or players == 1 or (width, height) != (10, 20))
        boxes.append((specs.width - 28, specs.height - 12, specs.width, specs.height))
        assert all(min(b) >= 0 and b[2] <= specs.width and b[3] <= specs.height for b in boxes)
        for a, b in combinations(boxes, 2):
            assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1], given
