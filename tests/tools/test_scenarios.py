import json
from random import Random

import pytest

from bytecade_sim import user_files
from bytecade_tools import scenario
from bytecade_tools.cli import main
from support import DESKTOP, blocks

CLEAN = """\
game = "blocks"
seed = 7
input = "cw drop settle left*3 wait*30"

[options]
rules = "modern"
ghost = true

[start]
field = ["...#......", "###...####", "####.#####"]  # the lowest rows, top first
piece = { name = "T", turns = 1, x = 3, y = 0 }
queue = ["I", "S"]
score = 0
"""


@pytest.fixture
def run(tmp_path, capsys):
    def run_file(contents):
        path = tmp_path / "game.toml"
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        status = main(["run", str(path)])
        out, err = capsys.readouterr()
        assert (out + err).count("\n") == 1 and bool(status) == bool(err)
        assert not err or err.startswith(f"bytecade: {path}: ")
        return err or json.loads(out)

    return run_file


def test_the_example(run):
    state = run(CLEAN)
    assert (state["score"], state["lines"], state["field"]) == (1200, 2, ["...#......"])
    assert state["piece"] == {"name": "I", "cells": [[0, 19], [1, 19], [2, 19], [3, 19]]}
    assert (state["next"][0], state["hold"], state["over"]) == ("S", None, False)


@pytest.mark.parametrize("game", ["blocks", "pit", "snake"])
def test_only_the_game_is_required(run, game):
    assert run(f'game = "{game}"')["tick"] == 0


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("lowest", "l\xf6west").encode("cp1252"),
        CLEAN.upper().encode(),
        f"```toml\n{CLEAN}```\n".replace("drop", "\uff44rop").encode(),
        CLEAN.title().encode(),
        CLEAN.lower().encode(),
        CLEAN.replace('= "', '=\t"  ').replace('"\n', ' " \n').replace("*", " * ").encode(),
        CLEAN.replace('"blocks"', "\u201cblocks\u201d").replace(" = ", "\xa0=\xa0").encode(),
    ],
)
def test_a_file_as_people_save_it_works_like_a_clean_one(run, saved):
    assert run(saved) == run(CLEAN)


@pytest.mark.parametrize(
    ("words", "ticks"),
    [("left", 2), ("left:20", 21), ("left+cw", 2), ("left*3", 6), ("left:4*2", 10),
     (">left <left", 0), ("wait", 1), ("settle", 0), (">left wait*5 <left", 5)],
)  # fmt: skip
def test_how_long_each_word_takes(words, ticks):
    assert blocks(words)["tick"] == ticks


def test_arrows_can_spell_any_word():
    assert blocks("left+cw:12") == blocks(">left >cw wait*12 <left <cw wait")


BLOCKS, PIT, SNAKE = (f'game = "{name}"\n' for name in ("blocks", "pit", "snake"))


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "game: missing; expected one of blocks, pit, snake"),
        ('game = "blcks"', "did you mean 'blocks'"),
        ("game = blocks", "line 1"),
        (BLOCKS + "sead = 1", "did you mean 'seed'"),
        (BLOCKS + "seed = 1.5", "seed: expected a whole number"),
        (BLOCKS + 'input = "lefft"', "input: unknown word 'lefft' (did you mean 'left'?)"),
        (BLOCKS + 'input = "step"', "unknown word 'step'"),
        (BLOCKS + 'input = "left:-1"', "expected a word such as"),
        (BLOCKS + 'input = "wait*999999999"', "limit of 5,000,000 ticks"),
        (SNAKE + 'input = "step*4000000"', "limit of 5,000,000 ticks"),
        (BLOCKS + 'input = ["", ""]', "at most 1"),
        (BLOCKS + 'input = ["", "drop"]\n[options]\nplayers = 2\ncpu = 1', "the computer"),
        (BLOCKS + "[options]\nwidht = 8", "did you mean 'width'"),
        (BLOCKS + "[options]\nwidth = 17", "width must be 4 to 16"),
        (BLOCKS + "[options]\nholed = 17", "holed must be 0 to 16"),
        (BLOCKS + "[options]\npieces = ''", "pieces must be any of I,O"),
        (BLOCKS + "[options]\ncell = 30", "cell must be auto, or 2 to 11"),
        (BLOCKS + "[options]\ngoal = 0", "goal must be 1 to"),
        (BLOCKS + '[start]\nfield = ["#.........", "##"]', "10 of '#' and '.' in row 2"),
        (BLOCKS + '[start]\nfield = ["#########."]\npiece = {name="O", x=0, y=0}', "in the stack"),
        (BLOCKS + '[start]\nqueue = ["Q"]', "start.queue: expected one of I, O"),
        (BLOCKS + "[start]\nfeild = []", "did you mean 'field'"),
        (BLOCKS + 'snapshot = "00"', "snapshot: expected it just as it was recorded"),
        (PIT + "[start]\ncubes = [[5, 0, 0]]", "x from 0 to 4"),
        (PIT + "[start]\npiece = {cells = [[0,0,3], [2,0,3]]}", "face to face"),
        (PIT + "[start]\ncubes = [[0,0,0]]\npiece = {cells = [[0,0,0]]}", "in the stack"),
        (SNAKE + "[start]\nsnake = [[5,5], [7,5]]", "[5, 5] is not next to [7, 5]"),
        (SNAKE + "[start]\nsnake = [[0,5]]", "is a wall"),
        (SNAKE + '[start]\nsnake = [[5,5], [4,5]]\nheading = "left"', "neck"),
        (SNAKE + "[start]\nsnake = [[5,5]]\nmice = [[5,5]]", "start.mice"),
        ("a = " + "[" * 5000, "nested"),
        (BLOCKS + "#" * user_files.MOST_BYTES, "limit of 8,000,000 bytes"),
    ],
    ids=lambda value: value[-30:],
)  # fmt: skip
def test_anything_wrong_gets_one_line_that_says_what_was_expected(run, text, says):
    assert says in run(text)


def test_fuzzed_scenarios_are_played_or_refused():
    random = Random(1)
    seeds = [
        CLEAN,
        PIT + 'input = "turn_x drop"\n[start]\ncubes = [[1, 1, 0]]\npiece = {cells = [[0, 0, 3]]}',
        SNAKE
        + 'input = "up step"\n[start]\nsnake = [[5, 5], [4, 5]]\nheading = "up"\nmice = [[7, 7]]',
        BLOCKS + 'input = ["drop", "cw"]\noptions = {players = 2, bonus = true}\n'
        'start = [{bonus = "pack", incoming = 3}, {hold = "T", lines = 4}]',
    ]
    odd = [
        None,
        True,
        -1,
        0,
        3,
        10**20,
        1.5,
        "",
        "x",
        "T",
        [],
        [[]],
        [1, 2],
        [[1, 2]],
        {},
        {"x": 1},
    ]

    def spoiled(value):
        if random.random() < 0.06:
            return random.choice(odd)
        if isinstance(value, dict):
            return {key: spoiled(item) for key, item in value.items() if random.random() > 0.03}
        return [spoiled(item) for item in value] if isinstance(value, list) else value

    outcomes = []
    for _ in range(1500):
        data = bytearray(random.choice(seeds).encode())
        if random.random() < 0.4:
            data[random.randrange(len(data))] = random.choice(b'0159"[]=#.*\n\0\xff')
        try:
            table = {key: spoiled(value) for key, value in user_files.parse(bytes(data)).items()}
            scenario.Run(scenario.from_table(table, DESKTOP)).finish()
            outcomes.append(True)
        except ValueError as error:
            assert any(word in str(error) for word in ("expected", "must be")), error
            outcomes.append(False)
    assert 200 < sum(outcomes) < 1300
