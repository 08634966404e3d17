"""Pit's picture, against a depth buffer made here from floating-point rays."""

from array import array
from cmath import phase
from functools import cache
from itertools import pairwise, product
from math import degrees, dist, floor, isqrt
from random import Random

import pytest

from bytecade.games.pit import view
from bytecade.games.pit.controls import BACK_Z, DROP, TURN_X, TURN_Z
from bytecade.games.pit.game import Pit
from bytecade.games.pit.piece import PIECE_BYTES
from bytecade.games.pit.plan import ink as ink_of
from bytecade.games.pit.sketch import Sketch
from bytecade.games.pit.view import LANDED
from bytecade.screen import FRAME_BUDGET, Screen
from bytecade.themes import Theme
from bytecade_firmware.arrays import Arrays
from bytecade_sim.panel import Panel
from bytecade_tools import boards
from bytecade_tools.bench.workloads import half_full_pit
from support import DESKTOP, SIZES, begin

THEME = Theme("dusk")
TOP, EDGE, SIDE_X, SIDE_Y = range(4)
# How finely a ray is followed through a layer.
STEPS = 8


@cache
def scales(cell, eye, depth):
    return [cell * (eye - depth) / (eye - step / STEPS) for step in range(STEPS * depth + 1)]


@cache
def cells_along(offset, across, cell, eye, depth):
    """On one axis, the cell that a ray so far from the middle is in, at each step up."""
    return [floor(offset / scale + across / 2) for scale in scales(cell, eye, depth)]


class Picture:
    """Pit's own view of a run, and the camera that it is meant to have."""

    def __init__(self, run, board="pimoroni_picosystem", free=-1):
        self.specs = boards.profile(board)
        self.panel = Panel((self.specs.width, self.specs.height))
        self.screen = Screen(*self.panel.size, self.send)
        self.game, self.screen.pixels, self.screen.free_bytes = run.game, Arrays, lambda: free
        self.game.specs = self.specs
        self.game.build(self.screen, THEME)
        self.view = self.game.view
        self.catch_up()
        self.left, self.top = self.view.x, self.view.y
        self.size = 5 * self.view.backdrop.side
        self.cell = (self.size - 1) // max(self.game.width, self.game.height)
        self.eye = 1.8 * self.game.depth
        self.cubes = {tuple(cube) for cube in run.state()["cubes"]}

    def send(self, command, data):
        self.panel.command(command)
        self.panel.data(bytes(data))

    def catch_up(self):
        while self.frame():
            pass

    def frame(self, budget=FRAME_BUDGET):
        self.screen.budget = budget
        more = self.view.draw() | self.screen.flush()
        self.inks = array("H", bytes(self.panel.pixels))
        return more

    def ink(self, u, v):
        return self.inks[(self.top + int(v)) * self.panel.size[0] + self.left + int(u)]

    def scale(self, z):
        return self.cell * (self.eye - self.game.depth) / (self.eye - z)

    def project(self, x, y, z):
        middle, scale = self.size / 2, self.scale(z)
        return middle + (x - self.game.width / 2) * scale, middle - (
            y - self.game.height / 2
        ) * scale

    def ray(self, u, v):
        game, middle = self.game, self.size / 2
        return (
            cells_along(u - middle, game.width, self.cell, self.eye, game.depth),
            cells_along(middle - v, game.height, self.cell, self.eye, game.depth),
        )

    def column(self, u, v, z):
        return tuple(cells[STEPS * z] for cells in self.ray(u, v))

    def nearest(self, u, v):
        """The cube and face that a ray through this point meets first, and at what z."""
        (xs, ys), cubes = self.ray(u, v), self.cubes
        for layer in reversed(range(self.game.top)):
            low, high = STEPS * layer, STEPS * (layer + 1)
            if (xs[high], ys[high], layer) in cubes:
                return (xs[high], ys[high], layer), TOP, layer + 1
            if xs[high] == xs[low] and ys[high] == ys[low]:
                continue
            for step in reversed(range(low, high)):
                if (xs[step], ys[step], layer) in cubes:
                    face = SIDE_X if xs[step] != xs[step + 1] else SIDE_Y
                    return (xs[step], ys[step], layer), face, step / STEPS
        return None, None, 0

    def clear_of_edges(self, u, v, reach):
        hit = self.nearest(u, v)
        around = (step for step in product((-reach, reach, 0), repeat=2) if any(step))
        return (
            hit if all(self.nearest(u + du, v + dv)[:2] == hit[:2] for du, dv in around) else None
        )

    def check_cubes(self, points):
        """Returns the faces that were checked."""
        plan = self.game.view.plan
        faces = []
        for u, v in points:
            hit = self.clear_of_edges(u + 0.5, v + 0.5, 1.2)
            ink = self.ink(u, v)
            if hit and ink not in (ink_of(THEME.ink), ink_of(THEME.accent)):
                cube, face, _ = hit
                if cube is None:
                    assert ink not in plan.inks, (u, v)
                else:
                    layer, drawn = divmod(plan.inks.index(ink), 4)
                    assert (layer, TOP if drawn == EDGE else drawn) == (cube[2], face), (u, v)
                faces.append(face)
        return faces

    def check_outline(self, cells):
        """Returns whether each point checked on the piece's level creases was in sight."""
        cells = {tuple(cell) for cell in cells}
        seen = []
        for (x, y, z), (ax, ay), side, up in product(cells, ((1, 0), (0, 1)), (0, 1), (0, 1)):
            cx, cy, cz = x + ay * side, y + ax * side, z + up
            around = [(cx - ay * a, cy - ax * a, cz - b) in cells for a in (0, 1) for b in (0, 1)]
            u, v = self.project(cx + ax / 2, cy + ay / 2, cz)
            if sum(around) % 2 and (hit := self.clear_of_edges(u, v, 2.5)):
                lit = self.ink(u, v) == ink_of(THEME.ink)
                near = [self.ink(u + ay * n, v + ax * n) for n in (-1, 0, 1)]
                seen.append(hit[2] <= cz)
                if seen[-1]:
                    assert ink_of(THEME.ink) in near, (cx, cy, cz)
                elif lit:
                    # Only another edge or a mark that is nearer the eye may cross here.
                    assert any(other[2] + 1 >= hit[2] for other in cells), (cx, cy, cz)
        return seen


def random_position(random):
    width, height = random.choice([(5, 5), (5, 5), (3, 3), (7, 7), (4, 6)])
    depth = random.choice([6, 12, 12, 18])
    x, y, z = random.randrange(width - 1), random.randrange(height - 1), random.randrange(depth - 1)
    piece = [[x, y, z], [x + 1, y, z], [x, y + 1, z], [x, y, z + 1]][: random.randint(1, 4)]
    density, top = random.uniform(0.1, 0.7), random.randint(1, depth)
    places = [list(cube) for cube in product(range(width), range(height), range(top))]
    cubes = [cube for cube in places if random.random() < density and cube[:2] != [0, 0]]
    start = {"cubes": [cube for cube in cubes if cube not in piece], "piece": {"cells": piece}}
    return begin("pit", start=start, width=width, height=height, depth=depth), piece


@pytest.mark.parametrize("batch", range(4))
def test_200_random_stacks_agree_with_a_depth_buffer(batch):
    random = Random(batch)
    faces, seen = [], []
    for _ in range(50):
        run, piece = random_position(random)
        picture = Picture(run)
        points = [divmod(n, picture.size) for n in random.sample(range(picture.size**2), 1200)]
        # Sides are thin, so most of the points serve only to find some.
        points = points[:100] + [point for point in points if picture.nearest(*point)[1]]
        faces += picture.check_cubes(points)
        seen += picture.check_outline(piece)
    assert min(faces.count(face) for face in (None, TOP, SIDE_X, SIDE_Y)) > 15
    assert min(seen.count(True), seen.count(False)) > 20


@pytest.mark.parametrize(
    ("cubes", "cells", "words"),
    [
        ([[2, 2, 8], [1, 2, 8], [1, 2, 6]], [[0, 2, 7]], "right"),
        ([[3, 2, z] for z in range(12)] + [[4, 2, 6]], [[4, 2, 11]], "lower*4"),
    ],
    ids=["slid under an overhang", "low behind a taller neighbour"],
)
def test_the_two_known_faults(cubes, cells, words):
    run = begin("pit", words, {"cubes": cubes, "piece": {"cells": cells}})
    picture = Picture(run)
    falling = run.finish()["piece"]["cells"]
    picture.catch_up()
    assert False in picture.check_outline(falling)
    run.game.advance([16])
    picture.catch_up()
    picture.cubes.add(tuple(falling[0]))
    assert sorted(map(list, picture.cubes)) == run.state()["cubes"]
    assert TOP in picture.check_cubes(product(range(25, 175, 2), range(80, 120, 2)))


@pytest.mark.parametrize("board", ["tinycircuits_thumby_color", "pimoroni_picosystem"])
@pytest.mark.parametrize("side", [5, 7])
def test_every_piece_turns_against_every_wall_inside_the_picture(board, side):
    """The panel, the arrays and the sketch's points would each show a coordinate gone astray."""
    run = begin("pit", set="extended", width=side, height=side)
    picture = Picture(run, board)
    game, random = run.game, Random(side)
    for _ in range(41):
        for corner in (1 | 4, 2 | 4, 2 | 8, 1 | 8):
            for held in [corner] * side + [64 << random.randrange(6) for _ in range(3)]:
                game.advance([held])
                game.advance([0])
                for _ in range(3 if held > 15 else 0):
                    # Sending would take most of the test's time.
                    picture.screen.budget = -99
                    picture.view.draw()
                    sketch = picture.view.sketch
                    assert picture.view._due and len(sketch.ends) >= 24
                    assert max(sketch.xs + sketch.ys) < picture.size
                    picture.view._due = 0
                    game.advance([0])
                    game.advance([0])
        game.spawn()
        picture.catch_up()


@pytest.mark.parametrize(("side", "depth"), [(3, 12), (5, 12), (7, 18)])
def test_landings_and_clears_that_come_between_two_frames_are_all_drawn(side, depth):
    start = {"cubes": half_full_pit(side, depth), "piece": {"cells": [[0, 0, depth - 1]]}}
    run = begin("pit", start=start, width=side, height=side, depth=depth)
    picture = Picture(run)
    game, random = run.game, Random(side)
    for landings in (1, 2, 3):
        for _ in range(landings):
            for held in [random.choice((0, 2, 4)) * bool(game.pieces), 0, 16] + [0] * 21:
                game.tick([held])
        picture.catch_up()
        assert picture.inks == Picture(run).inks
    assert game.layers and game.pieces > 3


def test_a_clear_under_a_tall_stack_is_taken_in_over_several_frames():
    places = product(range(7), range(7), range(16))
    cubes = [[x, y, z] for x, y, z in places if (x or y) and (z == 0 or (x + y + z) % 3)]
    start = {"cubes": cubes, "piece": {"cells": [[0, 0, 17]]}}
    run = begin("pit", start=start, width=7, height=7, depth=18)
    picture = Picture(run)
    run.game.advance([DROP])
    frames = 0
    while run.game.changed & LANDED:
        picture.frame()
        frames += 1
        assert picture.screen.budget > -10
    picture.catch_up()
    assert frames > 2 and run.game.layers == 1 and picture.inks == Picture(run).inks


def test_a_tumble_in_the_narrowest_pit_fits_each_frame_once_it_is_under_way():
    cells = [[0, 0, 9], [1, 0, 9], [2, 0, 9], [1, 1, 9]]
    run = begin("pit", start={"piece": {"cells": cells}}, width=3, height=3, depth=10)
    picture = Picture(run, "pybadge")
    waiting = []
    for held in [TURN_X] + [0] * 5:
        run.game.advance([held])
        waiting.append(picture.frame())
    assert waiting[1:] == [False] * 5 and not run.game.changed


def test_a_move_or_a_landing_never_redraws_the_whole_pit():
    run = begin("pit", start={"piece": {"cells": [[0, 0, 11], [1, 0, 11]]}})
    picture = Picture(run)
    for action in (2, 4, 256, 16):
        picture.panel.new_frame()
        run.game.advance([action])
        picture.catch_up()
        side = picture.size // 5
        runs = [box for box in picture.panel.boxes if box[2] == side]
        tiles = {(x, top) for x, y, _, height in runs for top in range(y, y + height, side)}
        assert 0 < len(tiles) <= 12


@pytest.mark.parametrize("board", ["tinycircuits_thumby_color", "pimoroni_picosystem"])
def test_no_pit_runs_out_of_room_for_its_walls(board):
    for width, height, depth in product((3, 5, 7), (3, 4, 7), (6, 12, 18)):
        picture = Picture(begin("pit", width=width, height=height, depth=depth), board)
        walls = picture.game.view.plan.walls
        assert len(walls.ends) // 2 == 4 * depth + 3 * (width + height) + 2


def test_a_sketch_of_several_pages_is_the_same_in_tiles_as_drawn_whole():
    random = Random(1)
    whole, tiled = Arrays(40, 40), Arrays(8, 8)
    sketch, expected = Sketch(tiled, 8, 0, 0, 90), whole.picture()
    lines = [(*random.choices(range(40), k=4), ink) for ink in range(1, 91)]
    for line, under in zip(lines, reversed(lines)):
        sketch.add(*line)
        whole.line(expected, *under)
    assert sketch.sort() == (1 << 25) - 1
    for tile in range(25):
        picture = tiled.picture()
        sketch.draw(picture, tile)
        corner = tile // 5 * 320 + tile % 5 * 8
        assert list(picture) == [expected[corner + n // 8 * 40 + n % 8] for n in range(64)]


def largest_pit(**options):
    start = {"cubes": half_full_pit(7, 18)}
    return begin("pit", start=start, width=7, height=7, depth=18, set="extended", **options)


@pytest.fixture
def heap(monkeypatch):
    """Tiles fail above `heap.side`, once they are made. `heap.tried` has each side asked for."""
    add_tiles = view._add_tiles

    def tight(tiles, picture, scratch):
        assert not tiles, "those of a failed try are let go"
        add_tiles(tiles, picture, scratch)
        tight.tried.append(isqrt(len(picture)))
        if tight.tried[-1] > tight.side:
            raise MemoryError

    tight.tried, tight.side = [], 99
    monkeypatch.setattr(view, "_add_tiles", tight)
    return tight


@pytest.mark.parametrize("board", ["pimoroni_picosystem", "seeeduino_wio_terminal", "desktop"])
def test_a_large_display_gets_a_large_pit(board):
    for side in (3, 5, 7):
        plan = Picture(begin("pit", width=side, height=side), board, 110_000).view.plan
        assert plan.cell * side >= 190


def test_the_picture_follows_the_heap_that_is_free(heap):
    sizes = []
    for free in (25_000, 36_000, 46_000, 70_000):
        picture = Picture(largest_pit(), "seeeduino_wio_terminal", free)
        sizes.append(picture.size)
        assert TOP in picture.check_cubes(product(range(0, picture.size, 7), repeat=2))
        assert 2 * picture.size**2 < free - 13_000
    assert sizes == sorted(set(sizes)) and heap.tried == [size // 5 for size in sizes]


def test_a_heap_in_small_pieces_gets_small_tiles_and_a_resume_starts_from_those(heap):
    heap.side = 34
    run = largest_pit()
    picture = Picture(run, free=500_000)
    assert picture.size == 170 and heap.tried == [40, 38, 36, 34]
    assert picture.inks == Picture(run, free=500_000).inks and heap.tried[4:] == [34]


def test_a_slow_turn_leaves_out_poses_and_no_press_takes_over_two_frames():
    run = begin("pit", start={"piece": {"cells": [[1, 1, 11], [2, 1, 11], [3, 1, 11], [2, 2, 11]]}})
    picture = Picture(run)
    waiting = ""
    for held in [TURN_Z, 0, 0, 0, 0, 2, 0, 0, TURN_Z, 4] + [0] * 8:
        run.game.advance([held])
        waiting += "+" if picture.frame() else "."
    assert "+" in waiting and "++" not in waiting[:8] and waiting[10] == "."
    assert picture.inks == Picture(run).inks


@pytest.mark.parametrize("board", SIZES)
def test_each_piece_has_a_preview_of_its_own_which_fits_its_box(board):
    run = begin("pit", set="extended")
    picture = Picture(run, board)
    panel, side = picture.view.panel, picture.view.backdrop.side
    previews = {}
    for upcoming in range(0, 41 * PIECE_BYTES, PIECE_BYTES):
        run.game.upcoming = upcoming
        picture.screen.budget = FRAME_BUDGET
        assert not panel.draw()
        image = picture.panel.image().crop((panel.x, panel.y, panel.x + side, panel.y + side))
        assert len(image.getcolors()) > 2 and len(image.crop((0, 0, side, 1)).getcolors()) <= 2
        previews[run.game.upcoming] = image.tobytes()
    assert len(set(previews.values())) == 41


def test_the_plan_is_kept_through_a_pause_unless_the_look_has_changed():
    picture = Picture(largest_pit())
    game, first = picture.game, picture.inks
    walls = game.view.plan.walls
    for theme, gap, same in ((THEME, "auto", True), (THEME, 2, False), (Theme("paper"), 2, False)):
        before = picture.inks
        picture.screen.hide_parts()
        game.options["gap"] = gap
        game.build(picture.screen, theme)
        picture.view = game.view
        picture.catch_up()
        assert (game.view.plan.walls is walls) == (picture.inks == before == first) == same
        assert same or picture.inks != before


def test_a_cell_too_large_for_the_picture_is_clamped():
    assert Picture(largest_pit(cell=21), "pybadge").inks == Picture(largest_pit(), "pybadge").inks


@pytest.mark.parametrize("seed", range(6))
def test_cubes_painted_over_the_old_picture_match_a_fresh_one(seed):
    """Frames are few, so landings also come while a tile is half painted."""
    random = Random(seed)
    side = (3, 4, 5, 6, 7, 5)[seed]
    run = begin("pit", seed=seed, width=side, height=side, set="extended", gap=seed % 3)
    picture = Picture(run, SIZES[seed % 3])
    while not run.game.over and run.game.pieces < 30:
        for _ in range(2):
            for held in [*random.choices((1, 2, 2, 4, 4, 8, 64, 128, 256), k=8), 16]:
                if not run.game.over:
                    run.game.advance([held])
                    run.game.advance([0])
                picture.frame(20)
        picture.catch_up()
        assert picture.inks == Picture(run, SIZES[seed % 3]).inks
    assert run.game.pieces > 4


def lit_points(picture, colour=THEME.ink):
    points = product(range(picture.size), repeat=2)
    return [point for point in points if picture.ink(*point) == ink_of(colour)]


@pytest.mark.parametrize(("turn", "sign"), [(TURN_Z, -1), (BACK_Z, 1)])
def test_a_turn_is_seen_to_go_its_way_though_the_rules_have_finished_it(turn, sign):
    run = begin("pit", start={"piece": {"cells": [[x, 2, 9] for x in (1, 2, 3)]}})
    picture = Picture(run, "pybadge")
    angles = []
    for held in [turn] + [0] * 5:
        run.game.advance([held])
        assert run.state()["piece"]["cells"] == [[2, y, 9] for y in (1, 2, 3)]
        picture.catch_up()
        points = [complex(u, v) - picture.size * (0.5 + 0.5j) for u, v in lit_points(picture)]
        angles.append(sign * degrees(phase(sum(point**2 for point in points))) / 2 % 180)
    assert angles == pytest.approx([15, 30, 45, 60, 75, 90], abs=4)


@pytest.mark.parametrize("turn", range(6))
def test_every_turn_sets_out_from_where_the_piece_was(turn):
    run = begin("pit", start={"piece": {"cells": [[2, 2, 8], [3, 2, 8], [2, 3, 8], [2, 2, 9]]}})
    picture = Picture(run, "pybadge")
    sketch = picture.view.sketch
    count = picture.view.wire.outline.corner_count
    path = []
    for held in [0, TURN_X << turn] + [0] * 5:
        run.game.advance([held])
        picture.catch_up()
        path.append([complex(sketch.xs[n], sketch.ys[n]) for n in range(count)])
    steps = [max(abs(a - b) for a, b in zip(*pair)) for pair in pairwise(path)]
    assert min(steps) > 2 and max(steps) < picture.scale(9) * 0.7


def test_a_dropped_piece_is_seen_on_its_way_down():
    run = begin("pit", start={"piece": {"cells": [[0, 0, 11]]}})
    picture = Picture(run)
    run.game.advance([DROP])
    assert run.state()["cubes"] == [[0, 0, 0]]
    lefts = []
    for _ in range(3):
        picture.frame()
        lefts.append(min(lit_points(picture))[0])
    assert picture.project(0, 0, 12)[0] < lefts[0] < lefts[1] < lefts[2]
    assert lefts[2] < picture.project(0, 0, 0)[0]


@pytest.mark.parametrize("top", [1, 2, 4, 7])
def test_a_mark_in_a_shaft_lies_on_no_cube_and_is_never_lost(top):
    for x, y in product(range(5), repeat=2):
        cubes = [list(c) for c in product(range(5), range(5), range(top)) if c[:2] != (x, y)]
        run = begin("pit", start={"cubes": cubes, "piece": {"cells": [[x, y, 11]]}})
        picture = Picture(run)
        sketch = picture.view.sketch
        assert len(sketch.ends) == 2 * (12 + 1)
        a, b = sketch.ends[-2:]
        u, v = (sketch.xs[a] + sketch.xs[b]) / 2, (sketch.ys[a] + sketch.ys[b]) / 2
        level = min(range(12), key=lambda z: dist((u, v), picture.project(x + 0.5, y + 0.5, z)))
        assert picture.column(u, v, level) == (x, y)
        assert picture.nearest(u, v)[2] <= level + 1
        if sketch.inks[a // 2] == ink_of(THEME.ink):
            assert dist((u, v), picture.project(x + 0.5, y + 0.5, 0)) < 2
            for tip in product((sketch.xs[a], sketch.xs[b]), (sketch.ys[a], sketch.ys[b])):
                assert not picture.view.backdrop.hides_at(*tip), (x, y)
        else:
            assert sketch.inks[a // 2] == ink_of(THEME.accent) and (x, y) != (2, 2)


def test_a_cleared_layer_leaves_a_net_until_the_next_piece():
    cubes = [[x, y, 0] for x, y in product(range(5), repeat=2) if x or y]
    run = begin("pit", start={"cubes": cubes, "piece": {"cells": [[0, 0, 11]]}})
    picture = Picture(run)
    run.game.advance([DROP])
    picture.catch_up()
    assert min(lit_points(picture, THEME.accent)) == pytest.approx(picture.project(0, 5, 1), abs=1)
    while not run.game.falling:
        run.game.advance([0])
    picture.catch_up()
    assert not lit_points(picture, THEME.accent)


@pytest.mark.parametrize("calm", [False, True])
def test_a_grate_closes_over_a_full_pit_before_the_results(calm):
    start = {"cubes": [[x, y, 10] for x, y in product(range(6), repeat=2)]}
    run = begin("pit", start=start | {"piece": {"cells": [[0, 0, 11]]}}, width=7, height=7)
    run.game.options["calm"] = calm
    picture = Picture(run)
    run.game.advance([DROP])
    assert run.game.over
    pictures = set()
    for _ in range(90):
        more = picture.frame()
        pictures.add(picture.inks.tobytes())
    assert not more and len(lit_points(picture, THEME.danger)) > 14 * picture.size
    assert len(pictures) < 6 if calm else len(pictures) >= 16


def test_each_size_and_set_has_a_table_and_the_old_ones_keep_their_names():
    tables = [
        Pit.table_for(begin("pit", **mode.options, set=name).game.options, DESKTOP)
        for mode in Pit.list_modes(DESKTOP)
        for name in ("flat", "basic", "extended")
    ]
    assert tables[:3] == ["flat", "basic", "extended"] and len(set(tables) - {None}) == 9
    assert tables[9:] == [None] * 6
    assert Pit.table_for(begin("pit", level=4).game.options, DESKTOP) == "flat"
    assert Pit.table_for(begin("pit", width=3).game.options, DESKTOP) is None
