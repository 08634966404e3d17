"""Which modules share a file, and the way back from one. test_shrink.py runs what is linked."""

import ast
import traceback

import pytest

from bytecade_firmware.faults import in_source
from bytecade_sim.user_files import UserError
from bytecade_tools.linker import Plan, index, link
from bytecade_tools.linker.strings import keep_short_strings_out_of_the_pool

GAME = {
    "bytecade": "",
    "bytecade.kit": "LEFT = 1\n_HIDDEN = 2\ndef share(whole, parts=1):\n    return whole // parts",
    "bytecade.pong": "",
    "bytecade.pong.game": """
from bytecade import kit
from bytecade.pong.ball import Ball
class Pong:
    def build(self):
        from bytecade.pong.scenery import build
        return build(), kit.share(Ball.size), "GAME OVER"
""",
    "bytecade.pong.ball": "class Ball:\n    size = 2",
    "bytecade.pong.scenery": """
from bytecade.pong import layout
from bytecade.pong.net import Net
from bytecade.pong.view import View
from bytecade.pong.words import TITLE
def build():
    return View(), Net(), layout.middle(), TITLE
""",
    "bytecade.pong.layout": "def middle():\n    return 80",
    "bytecade.pong.net": "class Net: pass",
    "bytecade.pong.view": "class View: pass",
    "bytecade.pong.words": "TITLE = 'PONG'",
}
ENTRIES = ("bytecade.kit", "bytecade.pong.game")


def link_as_one(sources, members, name="all"):
    mark = f"\nfrom bytecade._marks import belongs_to\nbelongs_to({name!r})"
    marked = {each: sources[each] + mark for each in members}
    return link(sources | marked, Plan("bytecade", ENTRIES, ("bytecade.pong",)))


def units(files):
    return {
        " ".join(m.split(".")[-1].split("@")[0] for m, _ in f.members)
        for f in files.values()
        if f.members
    }


def test_modules_that_come_and_go_together_share_a_file():
    assert units(link(GAME, Plan("bytecade", ENTRIES))) == {
        "ball",
        "layout scenery",
        "net view",
    }


def test_a_small_function_is_copied_to_spare_loading_its_module():
    sources = GAME | {"bytecade.pong.layout": "class Big: pass\n\ndef middle():\n    return 80"}
    files = link(sources, Plan("bytecade", ENTRIES))
    assert "layout scenery" in units(files)
    assert not any("Big" in file.source for file in files.values())


def test_a_part_has_its_own_copy_of_a_function_from_a_module_that_stays():
    files = link_as_one(GAME, ["bytecade.pong.game"])
    assert "kit game" in units(files) and "def share" in files["bytecade.kit"].source


def test_a_part_takes_in_what_lies_between_its_members():
    sources = GAME | {
        "bytecade.pong.ball": "from bytecade.pong.net import Net\nclass Ball(Net): pass"
    }
    assert "kit net ball game" in units(
        link_as_one(sources, ["bytecade.pong.game", "bytecade.pong.net"])
    )


def test_a_game_has_its_own_names_for_parts():
    assert {"kit", "kit game"} <= units(link_as_one(GAME, ENTRIES))


def test_a_part_that_cannot_be_made_is_refused():
    twins = ("bytecade.pong.net", "bytecade.pong.view")
    sources = GAME | {"bytecade.pong.view": "class View: pass\nclass Net: pass"}
    with pytest.raises(UserError, match="rename the class Net"):
        link_as_one(sources, twins)
    sources = GAME | {
        "bytecade.pong.ball": "from bytecade.pong.net import Net\nprint(1)\nBall = Net"
    }
    with pytest.raises(UserError, match="import each other"):
        link_as_one(sources, ["bytecade.pong.game", "bytecade.pong.net"])


def test_a_facade_offers_the_public_names_and_the_unit_keeps_none_of_them():
    files = link_as_one(GAME, ["bytecade.kit"])
    facade = files["bytecade.kit"].source
    assert facade.split("\n")[:2] == ["LEFT = 1", "from bytecade._0 import _0 as share"]
    assert not any(word in files["bytecade._0"].source for word in ("LEFT", "share", "HIDDEN"))


def test_a_passing_units_short_strings_are_not_made_names():
    assert "('GAME OVER',)[0]" in link_as_one(GAME, ["bytecade.pong.game"])["bytecade._0"].source


def test_nor_are_its_formats_or_the_words_that_it_only_compares():
    tree = ast.parse("f'{{{kind}}}!' if kind == 'odd' else kind['key']")
    keep_short_strings_out_of_the_pool([tree])
    source = ast.unparse(tree)
    assert [eval(source, {"kind": kind}) for kind in ("odd", {"key": 3})] == ["{odd}!", 3]
    assert "('odd', '{{{}}}!')[1].format(" in source and "['key']" in source


def test_a_class_that_is_never_asked_its_name_loses_it():
    files = link(GAME, Plan("bytecade", ENTRIES, nameless=("bytecade.pong",)))
    text = "".join(file.source for file in files.values())
    assert "class Pong" in text and "class Ball" not in text


def test_a_traceback_leads_to_the_sources_file_and_line():
    sources = GAME | {"bytecade.pong.layout": "\ndef middle():\n    return 1 // 0"}
    files = link_as_one(sources, [name for name in sources if name.count(".") == 2])
    names = {}
    exec(compile(files["bytecade._0"].source, "bytecade._0", "exec"), names)
    with pytest.raises(ZeroDivisionError) as caught:
        names["Pong"]().build()
    lines = "".join(traceback.format_exception(caught.value)).split("\n")
    text = in_source(lines, index(files).splitlines())
    places = [line.split(", in")[0] for line in text.split("\n")]
    assert [place for place in places if '"bytecade.' in place] == [
        '  File "bytecade.pong.game", line 7',
        '  File "bytecade.pong.scenery", line 7',
        '  File "bytecade.pong.layout", line 3',
    ]
