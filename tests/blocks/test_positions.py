"""Positions as players share them. npm's tetris-fumen is the judge of what a fumen means."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from platformdirs import user_cache_path

from bytecade.games.blocks.scenario import fumen
from bytecade_tools import scenario
from bytecade_tools.wasm import runner
from support import DESKTOP, begin, blocks

VERSION = "1.1.3"
SAMPLE = "v115@9gF8DeF8DeF8DeF8NeAgH"
JUDGE = """
const { decoder, encoder, Field } = require(process.argv[1]);
const { stacks, texts } = JSON.parse(require("fs").readFileSync(0, "utf8"));
const page = (rows) => ({ field: Field.create(rows.join(""), "XXXX_XXXXX"), comment: "a? &b" });
const made = stacks.map((pages) => encoder.encode(pages.map(page)));
const read = (text) => decoder.decode(text)[0].field.str({ garbage: false });
console.log(JSON.stringify([...made, ...texts].map((text) => [text, read(text)])));
"""


def judge(stacks, texts):
    """Each as a fumen, with the rows of its first page."""
    node, _ = runner.set_up()
    home = user_cache_path("bytecade") / f"tetris-fumen-{VERSION}"
    if not home.exists():
        path = os.pathsep.join([str(Path(node).parent), os.environ["PATH"]])
        with TemporaryDirectory(dir=home.parent) as scratch:
            command = [shutil.which("npm", path=path), "install", "--no-save", "--ignore-scripts"]
            command += ["--prefix", scratch, f"tetris-fumen@{VERSION}"]
            subprocess.run(command, check=True, env=os.environ | {"PATH": path})
            Path(scratch, "node_modules", "tetris-fumen").rename(home)
    asked = json.dumps({"stacks": stacks, "texts": texts})
    return json.loads(subprocess.check_output([node, "-e", JUDGE, home], input=asked, text=True))


def test_a_fumen_means_what_the_judge_says():
    random = Random(1)

    def stack():
        marks = random.choice(["IOTSZJLX___", "X_", "_", "XXXXXXXX_"])
        return ["".join(random.choices(marks, k=10)) for _ in range(random.randrange(24))]

    stacks = [[stack() for _ in range(random.randint(1, 3))] for _ in range(300)]
    judged = judge(stacks, [SAMPLE, f"https://example.org/?{SAMPLE}", "v110@7eAA4G"])
    assert [fumen.first_page(text) for text, _ in judged] == [rows.split() for _, rows in judged]
    assert sum("?" in text for text, _ in judged) > 100 and not all(rows for _, rows in judged)


@pytest.mark.parametrize(
    "field",
    [SAMPLE, [SAMPLE], f" {SAMPLE[:12]}?\n{SAMPLE[12:]}\n",
     "https://example.org/?d=" + quote(SAMPLE), ["XXXXXX____"] * 4, ["xzzlli ...."] * 4],
)  # fmt: skip
def test_every_way_to_write_a_stack(field):
    assert blocks("", {"field": field})["field"] == ["######...."] * 4


def test_a_solvers_rows_keep_their_colours():
    path = Path(__file__).parent.parent / "data" / "blocks" / "solver-rows.toml"
    assert scenario.play_file(path, DESKTOP)[1]["field"] == [
        "######....",
        "#######...",
        "########..",
    ]
    cells = begin("blocks", "", {"field": ["IOTSZJLX__"]}).game.players[0].field.cells
    assert list(cells[:10]) == [1, 2, 3, 4, 5, 6, 7, 12, 0, 0]


@pytest.mark.parametrize(
    ("field", "options", "said"),
    [
        (SAMPLE[:-4], {}, "cut short"),
        ("v115@", {}, "cut short"),
        ("v115@////AgH", {}, "damaged"),
        ("v100@vhAAgH", {}, "begins v115@"),
        ("v115@vh!AgH", {}, "not '!'"),
        (SAMPLE, {"width": 12}, "width = 10"),
        ("XXXXXX____", {}, "a list in square brackets, or a fumen"),
        (["XXXXXQ____"], {}, "in row 1"),
        (["IIIIXXXXXX"], {}, "which is full"),
    ],
)
def test_a_bad_position_gets_a_clear_error(field, options, said):
    with pytest.raises(ValueError, match=f"^start.field: expected .*{said}"):
        blocks("", {"field": field}, **options)


DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/?"


@given(
    st.text()
    | st.text(DIGITS).map("v115@".__add__)
    | st.builds(
        lambda at, text: SAMPLE[:at] + text + SAMPLE[at + 1 :],
        st.integers(0, 26),
        st.text(max_size=2),
    )
)
def test_any_text_gives_a_stack_or_a_clear_error(text):
    try:
        assert all(len(row) == 10 for row in blocks("", {"field": text})["field"])
    except ValueError as error:
        assert str(error).startswith("start.field: expected") and len(str(error)) < 200
