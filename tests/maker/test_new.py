"""`bytecade new --from`."""

import pytest

from bytecade_tools import own_files
from bytecade_tools.cli import main
from bytecade_tools.maker import new


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("example", new.examples())
def test_a_copy_of_any_example_plays_under_its_new_name(handheld, tmp_path, capsys, example):
    assert not main(["new", "my_game", "--from", example])
    (path,) = tmp_path.iterdir()
    assert f"bytecade play {path.name}" in capsys.readouterr().out
    assert len(own_files.games([path])) == len(own_files.games([new.examples()[example]]))
    device = handheld("pybadge", "my_game.py", True, games=[path])
    device.run(30)
    assert device.scene.game.TITLE == "MY GAME" and device.scene.game.ticks
    assert main(["new", "my_game", "--from", example]) == 1
    assert "there already" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "says"),
    [("mine --from brick", "did you mean 'bricks'"), ("_mine", "helper's")],
)
def test_a_refusal_writes_nothing(tmp_path, capsys, words, says):
    assert main(["new", *words.split()]) == 1 and says in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
