"""Maps, bodies, pools, particles and animation, which need no screen."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bytecade.body import CEILING, FLOOR, LEFT_WALL, OUTSIDE, PIXEL, RIGHT_WALL, Body
from bytecade.grid import Grid
from bytecade.particles import Particles
from bytecade.pool import Pool
from bytecade.sprite import HIDDEN, Sprite

ROOM = """
#######
#  o  #
# --  #
#    ##
#######
"""
ROCK, LEDGE, COIN = 1, 2, 3


def room():
    return Grid.of(ROOM, " #-o")


@pytest.mark.parametrize(
    ("rows", "key"),
    [("#.. .#", ".#"), (["#..", ".#"], ".#"), ("\n#  \n #\n", " #"), ("#..\r\n.#\r\n", ".# ")],
)
def test_a_map_is_the_same_however_its_rows_are_written(rows, key):
    grid = Grid.of(rows, key)
    assert (grid.columns, grid.rows, list(grid.cells)) == (3, 2, [1, 0, 0, 0, 1, 0])


@pytest.mark.parametrize(
    ("rows", "key", "words"),
    [("", ".", "at least one row"), (".. .x", ".#", "row 1 .* 'x'"), ("..", "..", "different")],
)
def test_a_bad_map_says_what_is_wrong(rows, key, words):
    with pytest.raises(ValueError, match=words):
        Grid.of(rows, key)


@pytest.mark.parametrize(
    ("dx", "dy", "sides", "place", "cell"),
    [
        (-500, 0, LEFT_WALL, (8, 9), (0, 1)),
        (500, 0, RIGHT_WALL, (42, 9), (6, 1)),
        (0, -500, CEILING, (33, 8), (4, 0)),
        (0, 500, FLOOR, (33, 26), (4, 4)),
        (500, 500, RIGHT_WALL | FLOOR, (42, 18), (5, 3)),
    ],
)
def test_a_body_stops_at_the_first_wall_and_names_it(dx, dy, sides, place, cell):
    body = Body(33, 9, 6, 6)
    assert body.move(room(), dx * PIXEL, dy * PIXEL, (ROCK,)) == sides
    assert (body.x, body.y) == place and body.hit_cell == cell[1] * 7 + cell[0]


def stepped(grid, body, dx, dy):
    """A 64th of a pixel at a time."""

    def fits(x, y):
        size = grid.cell_size * PIXEL
        columns = range(x // size, (x + body.width * PIXEL - 1) // size + 1)
        rows = range(y // size, (y + body.height * PIXEL - 1) // size + 1)
        return all(grid.get(column, row) == 0 for column in columns for row in rows)

    place, sides = [body.x * PIXEL, body.y * PIXEL], 0
    for axis, distance, names in ((0, dx, (LEFT_WALL, RIGHT_WALL)), (1, dy, (CEILING, FLOOR))):
        for _ in range(abs(distance)):
            ahead = place.copy()
            ahead[axis] += 1 if distance > 0 else -1
            if not fits(*ahead):
                sides |= names[distance > 0]
                break
            place = ahead
    return sides, place[0] // PIXEL, place[1] // PIXEL


SPEEDS = st.integers(-1500, 1500)


@given(st.randoms(use_true_random=True), st.sampled_from([4, 8, 10]), SPEEDS, SPEEDS)
def test_a_move_ends_where_the_smallest_steps_would(random, size, dx, dy):
    grid = Grid(9, 9)
    grid.cell_size = size
    for at in range(81):
        grid.cells[at] = not (3 <= at % 9 <= 5 and 3 <= at // 9 <= 5) and random.random() < 0.3
    x, y = (3 * size + random.randrange(size) for _ in "xy")
    body = Body(x, y, random.randint(1, 2 * size), random.randint(1, 2 * size))
    wanted = stepped(grid, body, dx, dy)
    assert (body.move(grid, dx, dy, (1, OUTSIDE)), body.x, body.y) == wanted


def test_a_ledge_stops_only_a_fall():
    grid, body = room(), Body(16, 24)
    assert body.move(grid, 0, -16 * PIXEL, (ROCK,), (LEDGE,)) == 0 and body.y == 8
    assert body.move(grid, 0, 16 * PIXEL, (ROCK,), (LEDGE,)) == FLOOR and body.y == 8


def test_parts_of_a_pixel_add_up_until_the_place_is_set():
    grid, body = room(), Body(8, 24)
    for _ in range(7):
        body.move(grid, PIXEL // 2, 0, ())
    assert body.x == 11
    body.x = 20
    body.move(grid, PIXEL // 2, 0, ())
    assert body.x == 20
    with pytest.raises(TypeError, match="64ths"):
        body.move(grid, 0.5, 0, ())


def test_a_body_finds_only_the_tiles_under_its_box():
    places = [(x, y) for x in range(-20, 70) for y in range(-20, 50)]
    grid = room()
    found = {place for place in places if Body(*place, 6, 4).find(grid, (COIN,)) == 10}
    assert found == {(x, y) for x in range(19, 32) for y in range(5, 16)}


def test_a_pool_lends_each_sprite_until_it_is_hidden():
    pool = Pool([Sprite() for _ in range(2)])
    first, second = pool.spawn(0, 0), pool.spawn(7, 0, 3)
    assert (second.x, second.picture) == (7, 3) and pool.spawn(0, 0) is None
    assert pool.touching(first) is second and pool.touching(Sprite(15, 0)) is None
    first.picture = HIDDEN
    assert pool.touching(second) is None and pool.touching(first) is None
    assert pool.spawn(1, 1) is first


def test_an_animation_goes_round_and_starts_afresh_after_another():
    sprite = Sprite()
    shown = [(sprite.animate((4, 5, 4), 2), sprite.picture) for _ in range(9)]
    assert [picture for _, picture in shown] == [4, 4, 5, 5, 4, 4, 4, 4, 5]
    assert [at for at, (has_ended, _) in enumerate(shown) if has_ended] == [5]
    sprite.animate((7, 8), 2)
    assert sprite.picture == 7


def test_a_burst_flies_every_way_falls_and_ends():
    light, heavy = Particles(8), Particles(8, gravity=16)
    for particles in (light, heavy):
        particles.burst(50, 50, 20, ticks=20)
        for _ in range(10):
            particles.tick()
    assert len({(s.x > 50, s.y > 50) for s in light.sprites if s.picture == 0}) == 4
    assert all(abs(s.x - 50) <= 10 and abs(s.y - 50) <= 10 for s in light.sprites)
    assert all(low.y > high.y + 9 for low, high in zip(heavy.sprites, light.sprites))
    for _ in range(11):
        light.tick()
    assert all(sprite.picture == HIDDEN for sprite in light.sprites)
