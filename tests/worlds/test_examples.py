"""Acorn and Swarm."""

from pathlib import Path

import pytest

from bytecade.sprite import HIDDEN
from bytecade_sim import user_files
from bytecade_tools import scenario
from bytecade_tools.games import Shelf
from bytecade_tools.maker import check
from bytecade_tools.maker.new import examples
from support import DESKTOP

ACORN, SWARM = examples()["acorn"], examples()["swarm"]
ROUTES = Path(__file__).parents[1] / "data/acorn"


def begin(path, table):
    return scenario.Run(scenario.from_table(table, DESKTOP, Shelf([path])))


@pytest.mark.parametrize("path", [ACORN, SWARM], ids=lambda path: path.name)
def test_each_has_under_200_lines_of_code(path):
    lines = [line.strip() for file in path.glob("*.py") for line in file.read_text().splitlines()]
    assert sum(bool(line) and not line.startswith("#") for line in lines) < 200


@pytest.mark.parametrize("path", [ACORN, SWARM], ids=lambda path: path.name)
def test_each_passes_check_with_room_on_the_smallest_heap(path):
    report = check.examine(path, 10)
    assert not report.findings and report.held[160, 128] < 100 * 1024 < report.held[240, 240]


@pytest.mark.parametrize(("name", "after"), [("meadow", 1), ("cave", 2), ("tree", 0)])
def test_each_of_acorns_levels_can_be_finished_with_all_its_gold(name, after):
    run = begin(ACORN, user_files.read(ROUTES / f"{name}.toml"))
    run.finish()
    game = run.game
    assert (game.gold, game.lives, game.kept["level"]) == (3, 8, after)
    assert game.over == (game.winner == 0) == (name == "tree")


def test_acorn_ends_on_the_thorns_and_keeps_its_level():
    run = begin(ACORN, {"game": "acorn.py", "kept": {"level": 1}})
    for _ in range(3000):
        if not run.game.over:
            run.game.advance([2 | 16 * (run.game.hero.x < 88 and run.game.ticks % 40 < 30)])
    assert run.game.over and not run.game.lives and run.game.kept["level"] == 1


def test_acorn_is_continued_in_a_later_level_than_it_began_in(handheld, tmp_path):
    device = handheld("pybadge", "acorn.py", games=[ACORN], save=tmp_path / "save")
    game = device.scene.game
    game.hero.x, game.hero.y = 178 * 8, 11 * 8
    device.run(70)
    device.hold("right", 50)
    device.press("menu")
    device.pick("SAVE AND QUIT", "CONTINUE ACORN")
    again = device.scene.game
    assert again is not game and (again.level, again.world.cells) == (1, game.world.cells)
    device.assert_picture_is_a_full_repaint()


def test_swarm_has_a_crowd_and_rewards_skill():
    skilled, idle = (begin(SWARM, {"game": "swarm.py", "seed": 1}).game for _ in "12")
    crowds = []
    for _ in range(5400):
        skilled.advance([skilled.autoplay()])
        moving = skilled.threats + skilled.stars + skilled.shots.sprites + skilled.sparks.sprites
        crowds.append(sum(sprite.picture != HIDDEN for sprite in moving))
        if not idle.over:
            idle.advance([0])
    assert idle.over and not skilled.over and skilled.wave > 1 and skilled.score > 3 * idle.score
    assert max(crowds) > 25


@pytest.mark.parametrize("path", [ACORN, SWARM], ids=lambda path: path.name)
@pytest.mark.parametrize("board", ["pybadge", "pajenicko_picopad"])
def test_a_saved_game_goes_on_with_the_same_picture(handheld, tmp_path, path, board):
    device = handheld(board, path.name + ".py", games=[path], save=tmp_path / "save")
    device.hold("right+a", 100)
    device.press("menu")
    paused = device.arcade.session.game.ticks
    device.pick("SAVE AND QUIT")
    device.close()
    again = handheld(board, games=[path], save=tmp_path / "save")
    again.pick("CONTINUE " + path.name.upper())
    unbroken = handheld(board, path.name + ".py", games=[path])
    unbroken.hold("right+a", 100)
    unbroken.run(again.scene.game.ticks - unbroken.scene.game.ticks)
    assert again.scene.game.ticks >= paused > 100
    for each in (again, unbroken):
        each.assert_picture_is_a_full_repaint()
    assert again.panel.image() == unbroken.panel.image()
