from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bytecade.games.pit.piece import PIECE_BYTES, SETS, Piece, pieces
from bytecade.storage import snapshot
from support import begin, play

TURNS = {
    "x": lambda x, y, z: (x, -z, y),
    "y": lambda x, y, z: (z, y, -x),
    "z": lambda x, y, z: (-y, x, z),
}
SCREW = [[2, 2, 6], [3, 2, 6], [2, 3, 6], [2, 3, 7]]


def pit(input="", cells=None, cubes=(), **options):
    start = {"cubes": list(cubes)} | ({"piece": {"cells": cells}} if cells else {})
    return play("pit", input, start, **options)


def at_origin(cells):
    corner = [min(axis) for axis in zip(*cells)]
    return tuple(sorted(tuple(n - low for n, low in zip(cell, corner)) for cell in cells))


def solid(cells):
    """The same for every turning of a shape, and different for its mirror image."""
    return least_turning(at_origin(cells))


@cache
def least_turning(first):
    found = [first]
    for shape in found:
        turned = {at_origin([turn(*cell) for cell in shape]) for turn in TURNS.values()}
        found += turned - set(found)
    return min(found)


def shapes(name, narrowest=7):
    data = pieces(SETS[name], narrowest)
    chunks = [data[at : at + PIECE_BYTES] for at in range(0, len(data), PIECE_BYTES)]
    return [solid([(n % 5, n // 5 % 5, n // 25) for n in c[1 : 1 + c[0]]]) for c in chunks]


def layer(z, but=()):
    return [[x, y, z] for x in range(5) for y in range(5) if (x, y) not in but]


def test_the_sets_agree_with_an_enumeration():
    steps = [step for step in product((-1, 0, 1), repeat=3) if sum(map(abs, step)) == 1]
    sizes = [{((0, 0, 0),)}]
    for _ in range(4):
        grown = {
            (*shape, cell)
            for shape in sizes[-1]
            for cell in {tuple(map(sum, zip(one, step))) for one in shape for step in steps}
            if cell not in shape
        }
        sizes.append(set(map(solid, grown)))
    every = set().union(*sizes)

    def sides(shape):
        return sorted(max(axis) + 1 for axis in zip(*shape))

    flat = {s for s in every if len(s) < 5 and sides(s)[0] == 1 and sides(s)[2] < 4}
    basic = {s for s in every if len(s) < 5 and len(s) < sides(s)[0] * sides(s)[1] * sides(s)[2]}
    for name, expected, count in (("flat", flat, 8), ("basic", basic, 7), ("extended", every, 41)):
        assert sorted(shapes(name)) == sorted(expected) and len(expected) == count
    assert set(shapes("extended", 3)) == {shape for shape in every if sides(shape)[2] <= 3}


@pytest.mark.parametrize("axis", "xyz")
def test_turns_are_about_the_pits_axes(axis):
    for before in ("", "turn_x", "back_y turn_z"):
        cells = pit(before, SCREW)["piece"]["cells"]
        turned = pit(f"{before} turn_{axis}", SCREW)["piece"]["cells"]
        assert at_origin(turned) == at_origin([TURNS[axis](*cell) for cell in cells])
        for undone in (f"turn_{axis}*4", f"back_{axis}*4", f"turn_{axis} back_{axis}"):
            assert pit(f"{before} {undone}", SCREW)["piece"]["cells"] == cells


def test_moves_are_along_the_pit_however_the_piece_has_turned():
    cells = pit("turn_x turn_z", SCREW)["piece"]["cells"]
    for word, dx, dy in (("left", -1, 0), ("right", 1, 0), ("up", 0, 1), ("down", 0, -1)):
        moved = pit(f"turn_x turn_z {word}", SCREW)["piece"]["cells"]
        assert moved == [[x + dx, y + dy, z] for x, y, z in cells]


def test_walls_and_the_top_push_a_turn_back_in():
    rod = [[0, 0, 11], [1, 0, 11], [2, 0, 11]]
    assert pit("turn_z", rod)["piece"]["cells"] == [[1, 0, 11], [1, 1, 11], [1, 2, 11]]
    assert pit("turn_y", rod)["piece"]["cells"] == [[1, 0, 9], [1, 0, 10], [1, 0, 11]]
    assert pit("turn_z", rod, [[1, 2, 11]])["piece"]["cells"] == rod
    assert pit("left down", rod)["piece"]["cells"] == rod


def test_a_piece_slides_under_an_overhang():
    state = pit("lower*3 right drop", [[0, 0, 3]], [[1, 0, 1]])
    assert state["cubes"] == [[1, 0, 0], [1, 0, 1]]


@pytest.mark.parametrize(("level", "ticks"), [(0, 331), (3, 87), (10, 4)])
def test_speed(level, ticks):
    assert pit(f"wait*{ticks - 1}", [[0, 0, 5]], level=level)["piece"]["cells"] == [[0, 0, 5]]
    assert pit(f"wait*{ticks}", [[0, 0, 5]], level=level)["piece"]["cells"] == [[0, 0, 4]]


def test_layers_go_together_whether_or_not_they_touch():
    rod = [[0, 0, 9], [0, 0, 10], [0, 0, 11]]
    cubes = layer(0, [(0, 0)]) + [[3, 3, 1]] + layer(2, [(0, 0)]) + [[4, 4, 3]]
    state = pit("drop settle", rod, cubes)
    assert (state["layers"], state["cubes"]) == (2, [[0, 0, 0], [3, 3, 0], [4, 4, 1]])


def test_several_layers_and_an_empty_pit_pay_more():
    def score(layers, rest):
        cubes = [cube for z in range(layers) for cube in layer(z, [(0, 0)])]
        return pit("drop", [[0, 0, z] for z in range(layers)], cubes + rest)["score"]

    stray = [[4, 4, 5]]
    assert score(2, stray) > 3 * score(1, stray) > 300 and score(1, []) > 4 * score(1, stray)


def test_levels_rise_with_cubes_placed_and_the_sounds_differ():
    run = begin("pit", "drop", {"piece": {"cells": [[0, 0, 5]]}})
    run.game.cubes = 149
    assert run.finish()["level"] == 1
    landing = begin("pit", "drop")
    clearing = begin("pit", "drop", {"cubes": layer(0, [(0, 0)]), "piece": {"cells": [[0, 0, 5]]}})
    assert landing.finish()["layers"] + 1 == clearing.finish()["layers"]
    assert 0 < landing.game.due_effect != clearing.game.due_effect


def test_the_game_ends_when_a_piece_cannot_enter():
    state = pit("drop*99")
    assert state["over"] and state["piece"] is None and state["tick"] < 99


@settings(max_examples=80)
@given(
    st.sampled_from([3, 3, 5, 7]), st.sampled_from([3, 4, 7]), st.integers(6, 18),
    st.sampled_from(list(SETS)), st.integers(0, 99),
    st.lists(st.sampled_from([0, *(1 << n for n in range(12))]), min_size=150, max_size=300),
)  # fmt: skip
def test_random_play_conserves_cubes_and_never_mirrors(width, height, depth, name, seed, presses):
    run = begin("pit", seed=seed, width=width, height=height, depth=depth, set=name, level=8)
    game = run.game
    pieces, shape = -1, None
    for held in presses:
        state = run.state()
        assert len(state["cubes"]) == game.cubes - width * height * game.layers
        if game.over:
            break
        if game.falling:
            cells = state["piece"]["cells"]
            if game.pieces != pieces:
                pieces, shape = game.pieces, solid(cells)
            assert solid(cells) == shape
            assert all(0 <= x < width and 0 <= y < height and 0 <= z < depth for x, y, z in cells)
            assert not any(cell in state["cubes"] for cell in cells)
        game.advance([held])


@pytest.mark.parametrize(
    ("buttons", "word"),
    [("left", "left"), ("b", "back_z"), ("a+b", "turn_z"), ("a", "drop"), ("b>left", "back_y"),
     ("b>right", "turn_y"), ("b>up", "back_x"), ("b>down", "turn_x")],
)  # fmt: skip
def test_a_pad_and_two_buttons_do_everything(handheld, buttons, word):
    device = handheld("ugame22", "pit", start={"piece": {"cells": SCREW}})
    if ">" in buttons:
        device.hardware.set_button(device.button("b"), True)
        device.run(3)
    device.press(buttons.removeprefix("b>"))
    device.hardware.set_button(device.button("b"), False)
    device.run(3)
    state = begin("pit")
    state.game = device.scene.game
    expected = pit(word, SCREW)
    assert [state.state()[key] for key in ("piece", "cubes")] == [
        expected["piece"],
        expected["cubes"],
    ]


def test_holding_a_sinks_the_piece_without_landing_it(handheld):
    device = handheld("ugame22", "pit")
    device.hold("a", 150)
    assert (device.scene.game.piece.z, device.scene.game.pieces) == (0, 0)


def test_the_demo_clears_layers(handheld):
    device = handheld("pybadge", "pit", demo=True)
    device.run(5000)
    assert device.scene.game.layers >= 4


@pytest.mark.parametrize("name", SETS)
def test_the_next_piece_is_the_one_that_comes_even_after_a_save(name):
    game = begin("pit", set=name).game
    for _ in range(100):
        twin = begin("pit", set=name, seed=2).game
        snapshot.thaw(twin, [], snapshot.freeze(game, []))
        assert twin.upcoming == game.upcoming
        promised = Piece()
        promised.shape(game.shapes, game.upcoming)
        game.spawn()
        assert game.piece.offsets == promised.offsets


def test_in_practice_a_piece_waits_until_it_is_sunk_or_dropped():
    high = pit("", [[0, 0, 11]], mode="practice", level=10)["piece"]
    assert pit("wait*2000", [[0, 0, 11]], mode="practice", level=10)["piece"] == high
    assert pit("lower wait*2000", [[0, 0, 11]], mode="practice")["piece"]["cells"] == [[0, 0, 10]]
    assert pit("drop", [[0, 0, 11]], mode="practice")["cubes"] == [[0, 0, 0]]
