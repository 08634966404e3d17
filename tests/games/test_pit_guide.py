"""The guided game, played by someone who does only what the screen says."""

import pytest

from bytecade.games.pit.controls import DROP, TURN_X
from bytecade.storage import snapshot
from support import SIZES, TextWatcher, begin, end_state


def advice(device):
    device.run(16)
    return device.scene.game.view.prompter.advice.words.decode()


def tip(device, way):
    device.hardware.set_button(device.button("b"), True)
    device.run(2)
    device.press(way)
    device.hardware.set_button(device.button("b"), False)


def towards_the_hole(game):
    """The arrow that takes the piece's bottom left corner to the hole's."""
    z = game.top - 1
    places = [(x, y) for x in range(game.width) for y in range(game.height)]
    hole = [(x, y) for x, y in places if not game.rows[z * game.height + y] >> x & 1]
    piece = end_state(game)["piece"]["cells"]
    for axis, ways in enumerate((("left", "right"), ("down", "up"))):
        apart = min(cell[axis] for cell in hole) - min(cell[axis] for cell in piece)
        if apart:
            return ways[apart > 0]
    raise AssertionError("the piece is over the hole already")


def obey(device):
    """Returns all that was said, without repeats."""
    game, said = device.scene.game, []
    for _ in range(200):
        if game.over:
            return said
        words = advice(device)
        said += [words] * (words not in said)
        if words.endswith("TO SPIN"):
            device.press("b")
        elif words.endswith("TO DROP"):
            device.press("a")
        elif words.startswith("HOLD"):
            tip(device, words.split()[-1].lower())
        elif words.startswith("MOVE"):
            device.press(towards_the_hole(game))
        elif words.endswith("TO FIT"):
            tip(device, "up") if said[-1] == words else device.press("b")
            said.append("")
    raise AssertionError(f"the lessons never ended: {said}")


@pytest.mark.parametrize("board", SIZES)
def test_a_newcomer_is_taken_through_every_move_with_two_buttons(handheld, board):
    device = handheld(board)
    TextWatcher(device)
    device.press("right a a a")
    assert obey(device)[:6] == [
        "MOVE OVER THE HOLE",
        "TAP A TO DROP",
        "WELL DONE!",
        "TAP B TO SPIN",
        "HOLD B, PRESS RIGHT",
        "HOLD B, PRESS UP",
    ]
    assert device.scene.game.lessons.misses == 0
    device.until("READY TO PLAY!")
    device.run(40)
    device.pick("QUIT")
    device.press("a a")
    assert device.scene.setup.mode == "NORMAL" and not device.scene.game.lessons


@pytest.mark.parametrize(("width", "height"), [(3, 3), (4, 7), (7, 7)])
def test_the_lessons_can_be_finished_in_any_pit(handheld, width, height):
    device = handheld("pybadge", "pit", mode="learn", width=width, height=height, depth=6)
    obey(device)
    assert not device.scene.game.top and not device.scene.game.lessons.misses


def test_the_advice_names_the_boards_own_buttons(handheld):
    device = handheld("seeeduino_wio_terminal", "pit", mode="learn")
    assert "HOLD TOP3, PRESS RIGHT" in obey(device)


def test_a_miss_brings_the_same_hole_again_and_a_wrong_turn_is_advised_on(handheld):
    device = handheld("pybadge", "pit", mode="learn")
    floor = bytes(device.scene.game.rows)
    device.press("a")
    assert advice(device) == "MISSED. TRY AGAIN"
    device.run(80)
    assert device.scene.game.rows == floor
    device.assert_picture_is_a_full_repaint()
    tip(device, "left")
    assert advice(device) == "HOLD B, PRESS RIGHT"
    obey(device)
    assert device.scene.game.lessons.misses == 1


def test_a_lesson_is_saved_and_continued():
    game = begin("pit", mode="learn").game
    game.lessons.number = 3
    game.spawn()
    for held in (TURN_X, 0, DROP):
        game.advance([held])
    twin = begin("pit", mode="learn").game
    snapshot.thaw(twin, [], snapshot.freeze(game, []))
    for one in (game, twin):
        for _ in range(100):
            one.advance([0])
    assert (twin.lessons.number, twin.lessons.misses, twin.rows) == (3, 1, game.rows)
