from itertools import combinations, product

import pytest

from bytecade import sound, themes
from bytecade.games.blocks import constants, layout
from bytecade_tools import boards, choices
from support import SIZES, TextWatcher, begin, quad

MODES = ("endless", "lines", "points", "timed", "dig")
GAMES = [
    *(
        {"rules": rules, "mode": mode}
        for rules in ("modern", "classic", "ladder")
        for mode in MODES
    ),
    {"width": 4, "height": 8, "rules": "ladder", "pieces": "1,2"},
    {"width": 4, "height": 30, "cell": 2, "rules": "ladder", "pieces": "2,I3"},
    {"width": 16, "height": 30, "previews": 6, "ghost": False, "holed": 9},
    {"players": 2, "cpu": 1, "skill": "hard", "mode": "timed"},
    {"players": 3, "cpu": 2, "skill": "hard", "rules": "ladder", "width": 6},
    {"players": 4, "cpu": 3, "skill": "hard", "bonus": True, "pieces": "I", "width": 5},
]
BURIED = {"field": ["...####..."] * 21, "piece": {"name": "O", "x": 0, "y": 0}}
SPIN = {
    "field": ["...#......", "###...####", "####.#####"],
    "piece": {"name": "T", "turns": 1, "x": 3, "y": 0},
}


def tiles(device):
    return set(device.scene.game.view.grid.cells)


def ink(device, name):
    """A colour of the theme, as the display shows it."""
    colour = getattr(device.arcade.theme, name)
    return colour >> 19, colour >> 10 & 63, colour >> 3 & 31


def count(device, name, grid=None, margin=0):
    """Pixels of that colour on a grid."""
    grid = grid or device.scene.game.view.grid
    cell = grid.tiles.width
    box = (grid.x - margin, grid.y, grid.x + grid.columns * cell, grid.y + grid.rows * cell)
    colours = device.panel.image().convert("RGB").crop(box).getcolors()
    return sum(n for n, (r, g, b) in colours if (r >> 3, g >> 2, b >> 3) == ink(device, name))


def words(device, frames):
    """Each call-out that the first player is shown in that time."""
    view = device.scene.game.view
    lines = (view._seats[0] if device.scene.game.versus else view).callout.lines
    shown, said = [b""] * len(lines), []
    for _ in range(frames):
        device.run(1)
        for n, line in enumerate(lines):
            text = bytes(line._shown).rstrip(b"\0")
            if text != shown[n] and text and not text.startswith(b"P1"):
                said.append(text.decode())
            shown[n] = text
    return said


@pytest.mark.parametrize("number", range(len(GAMES)))
@pytest.mark.parametrize("demo", [False, True])
def test_partial_updates_add_up_to_a_full_repaint(handheld, number, demo):
    looks = {"theme": themes.NAMES[number // 4 % len(themes.NAMES)], "calm": number % 3 == 2}
    device = handheld(SIZES[(number + demo) % 4], "blocks", demo, number, **looks, **GAMES[number])
    for lap in range(12):
        for frame in range(97):
            if device.showing != "Session":
                for button in list(device.hardware.pressed):
                    device.hardware.set_button(button, False)
                device.run(40)
                device.pick("WATCH")
                device.panel.new_frame()
            device.mash(1, f"{number} {lap} {frame}")
            if device.showing == "Session":
                assert len(device.panel.boxes) <= 40 and device.panel.bytes_sent <= 26_000
        if device.showing == "Session":
            device.assert_picture_is_a_full_repaint()
            device.panel.new_frame()


@pytest.mark.parametrize("board", SIZES)
@pytest.mark.parametrize("rules", ["modern", "ladder"])
@pytest.mark.parametrize("frames", [0, 3, 12, 40, 89, 100])
def test_a_clear_and_its_words_can_be_interrupted_at_any_point(handheld, board, rules, frames):
    device = handheld(board, "blocks", start=quad() | {"score": 900}, rules=rules, up_drops=True)
    device.press("up")
    device.run(frames)
    device.assert_picture_is_a_full_repaint()
    device.run(110)
    device.assert_picture_is_a_full_repaint()


@pytest.mark.parametrize("rows", [0, 17])
def test_the_piece_and_its_ghost_are_drawn_where_they_are(handheld, rows):
    """High on a stack, the two overlap."""
    start = {"field": ["#########."] * rows, "piece": {"name": "T", "x": 0, "y": 17}}
    device = handheld("pybadge", "blocks", start=start, arr=1, das=1)
    player, cells = device.scene.game.players[0], device.scene.game.view.grid.cells

    def at(row):
        offsets = player.field.offsets[player.shape : player.shape + 4]
        return {row * 10 + player.x + offset for offset in offsets}

    def showing(tile):
        return {index for index, shown in enumerate(cells) if shown == tile}

    device.run(10)
    device.hardware.set_button(device.button("right"), True)
    for _ in range(16):
        device.run(1)
        assert showing(cells[min(at(player.y))]) == at(player.y)
        assert showing(constants.GHOST) == at(player.rest) - at(player.y)
    assert player.x == 7


@pytest.mark.parametrize("board", SIZES)
@pytest.mark.parametrize("options", [{}, {"players": 4, "cpu": 3}, {"width": 6, "height": 10}])
def test_a_move_reaches_the_display_in_its_own_frame_ghost_and_all(handheld, board, options):
    device = handheld(board, "blocks", start={"piece": {"name": "I", "x": 1, "y": 5}}, **options)
    grid = device.arcade.screen.focus[0]
    device.run(10)
    for place in ("a", "left", "b", "right"):
        device.hardware.set_button(device.button(place), True)
        before = bytes(grid.cells)
        device.run(1)
        moved = bytes(grid.cells)
        assert moved != before and not grid.stale
        device.hardware.set_button(device.button(place), False)
        device.run(2)
        assert grid.cells == moved


def test_a_clear_flashes_before_its_rows_go(handheld):
    device = handheld("pybadge", "blocks", start=quad())
    cell = (80, 124)
    seen = [device.panel.image().getpixel(cell)]
    device.hardware.set_button(device.button("up"), True)
    for _ in range(18):
        device.run(1)
        seen.append(device.panel.image().getpixel(cell))
    assert min(max(seen)) > 200 > max(seen[0]) > max(seen[-1])


@pytest.mark.parametrize("board", SIZES)
def test_a_clear_names_itself_and_a_level_does_not_hide_it(handheld, board):
    device = handheld(board, "blocks", start=quad() | {"lines": 9}, up_drops=True)
    device.hardware.set_button(device.button("up"), True)
    assert words(device, 14) == ["QUAD", "+800", "LEVEL 2"]


def test_a_spin_a_combo_and_back_to_back_are_named(handheld):
    device = handheld("pybadge", "blocks", start=SPIN)
    rules = device.scene.game.players[0].rules
    rules.combo, rules.chain = 1, True
    device.press("a")
    device.hardware.set_button(device.button("up"), True)
    assert words(device, 70) == ["B2B", "T-SPIN", "DOUBLE", "+1900", "COMBO 2"]


@pytest.mark.parametrize("board", SIZES)
@pytest.mark.parametrize(
    "options",
    [{"previews": 6}, {"players": 2, "cpu": 1, "mode": "timed"}, {"players": 4, "cpu": 3}],
)
def test_call_outs_keep_off_the_field_and_then_go(handheld, board, options):
    start = quad() | {"lines": 109}
    device = handheld(board, "blocks", start=start, up_drops=True, level=11, **options)
    field = device.arcade.screen.focus[0]
    device.hardware.set_button(device.button("up"), True)
    device.run(12)
    assert not count(device, "accent", field)
    said = words(device, 80)
    assert said[:2] == ["QUAD", "+8800"] and said[-1] in ("LEVEL 12", "LEVEL12", "LV 12")
    device.run(70)
    assert not words(device, 1)


def test_a_header_has_its_name_and_score_back_after_a_call_out(handheld):
    device = handheld("desktop", "blocks", start=quad(), players=4)
    text = TextWatcher(device)
    device.press("drop")
    device.run(120)
    assert text.shows("800") and not text.shows("SENT")


@pytest.mark.parametrize("calm", [False, True])
def test_a_drop_leaves_a_trail_and_flashes_unless_calm(handheld, calm):
    device = handheld("pybadge", "blocks", calm=calm)
    effects = {constants.FLASH, constants.TRAIL}
    device.press("up")
    assert tiles(device) & effects == (set() if calm else effects)
    device.run(12)
    assert not tiles(device) & effects


@pytest.mark.parametrize(("rows", "danger"), [(15, False), (16, True)])
def test_a_high_stack_looks_and_sounds_dangerous(handheld, rows, danger):
    start = {"field": ["#........."] * rows}
    assert (count(handheld("pybadge", "blocks", start=start), "danger", margin=1) > 0) == danger
    run = begin("blocks", "wait*60", start)
    run.finish()
    assert (run.game.due_effect == sound.OWN) == danger


def test_a_beaten_stack_turns_grey_without_the_piece_that_did_not_fit(handheld):
    device = handheld("pybadge", "blocks", start=BURIED)
    text = TextWatcher(device)
    device.hardware.set_button(device.button("up"), True)
    device.run(80)
    assert text.shows("GAME OVER") and count(device, "accent")
    assert tiles(device) == {0, constants.HOLED, constants.SKY}


@pytest.mark.parametrize("calm", [False, True])
def test_an_attack_is_seen_to_leave_and_arrive(handheld, calm):
    device = handheld("desktop", "blocks", start=quad(), players=2, calm=calm)
    mine, theirs = device.arcade.screen.focus
    assert theirs.x < mine.x, "the second person's keys are on the left"
    device.hardware.set_button(device.button("drop"), True)
    seen = []
    for _ in range(20):
        device.run(1)
        seen += [grid for grid in (mine, theirs) if count(device, "danger", grid)]
    assert seen[:1] + seen[-1:] == ([] if calm else [mine, theirs])
    assert count(device, "danger", theirs, margin=3) == 4 * 3 * theirs.tiles.height


def test_a_knocked_out_person_is_told_their_place_and_may_watch(handheld):
    device = handheld("pybadge", "blocks", start=BURIED, players=3, cpu=2, waits=True)
    device.run(75)
    device.press("up")
    assert device.showing == "3RD PLACE"
    device.run(40)
    text = TextWatcher(device)
    device.pick("WATCH")
    device.run(100)
    assert text.shows("3RD") and count(device, "accent", device.scene.game.view._seats[0].grid)
    device.assert_picture_is_a_full_repaint()


def test_the_countdown_after_a_pause_spares_the_place_of_one_who_is_out(handheld):
    device = handheld("desktop", "blocks", start=BURIED, players=3)
    device.press("drop")
    device.run(60)
    place = count(device, "accent", device.scene.game.view._seats[0].grid)
    device.arcade.waits_for_people = True
    device.press("menu b")
    assert device.scene.countdown
    device.run(80)
    assert count(device, "accent", device.scene.game.view._seats[0].grid) == place > 0


def test_among_people_one_who_is_out_sees_their_place_and_play_goes_on(handheld):
    device = handheld("desktop", "blocks", start=BURIED, players=3)
    device.press("drop")
    device.run(20)
    assert [player.place for player in device.scene.game.players] == [3, 0, 0]
    assert (
        count(device, "accent", device.arcade.screen.focus[0])
        and len(device.arcade.screen.focus) == 3
    )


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
        for x, y, cell, style in layout.seats(values, specs):
            rows = height + (style < layout.NAMED)
            boxes.append((x - 1, y, x + width * cell + 1, y + rows * cell + 1))
            assert 3 <= cell <= solo or (cell >= 3 and (width, height) != (10, 20))
            if style == layout.COLUMN:
                right = boxes[-1][2]
                boxes.append((right, 0, right + 25 * (specs.height // 120), specs.height - 12))
        boxes.append((specs.width - 28, specs.height - 12, specs.width, specs.height))
        assert all(min(b) >= 0 and b[2] <= specs.width and b[3] <= specs.height for b in boxes)
        for a, b in combinations(boxes, 2):
            assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1], given
