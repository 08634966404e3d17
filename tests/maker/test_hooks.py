"""`bytecade check` names a method that gives the engine the wrong kind of thing."""

import pytest

from bytecade.game import Game, Pilot
from bytecade.shell import hooks
from bytecade_tools.maker import check
from owners import marked, write

TICKS = 3
# Each method's arguments, something that it must not return, and what that is called.
WRONG = {
    "autoplay": ("self", "'left'", "a string"),
    "checksum": ("self", "None", "nothing"),
    "take_result": ("self, leaving", "str(self.score)", "a string"),
    "help_text": ("cls", "['Run', 'Jump']", "['Run', 'Jump']"),
    "table_for": ("cls, options, specs", "1", "a whole number"),
    "make_bot": ("self, seat", "Pilot", "a class"),
    "make_controls": ("self, seat", "self", "an object of class Mine"),
    "list_options": ("cls", "{'speed': 1}", "an object of class dict"),
    "list_modes": ("cls, specs", "['EASY']", "['EASY']"),
    "list_controls": ("cls, options, specs", "[('JUMP', 16)]", "[('JUMP', 16)]"),
    "summarise": ("self", "'DONE', [('SCORE', 0)]", "('DONE', [('SCORE', 0)])"),
    "saved_parts": ("self, pilots", "[self, 'score']", "a sequence of the wrong things"),
}


def findings(tmp_path, body, top=""):
    path = write(tmp_path, body, top=f"from bytecade.game import Pilot\n{top}")
    return sorted(check.examine(path, TICKS).findings), marked(path)


@pytest.mark.parametrize("hook", WRONG)
def test_a_wrong_value_is_told_with_its_method_its_line_and_what_to_return(tmp_path, hook):
    arguments, value, called = WRONG[hook]
    decorator = "@classmethod\n" * arguments.startswith("cls")
    body = f"{decorator}def {hook}({arguments}):\n    unused = 1\n    return {value}  # here"
    (fault,), lines = findings(tmp_path, body)
    assert fault.is_fault and [fault.line] == lines and fault.instead.startswith("Return ")
    assert fault.what.startswith(f"`{hook}` returns {called},")


def test_every_method_that_is_checked_is_tried_here_and_is_in_the_kit():
    assert set(hooks.HOOKS) == {*WRONG, "read"} <= {*vars(Game), *vars(Pilot)}


def test_a_way_with_no_return_is_told_at_the_head_of_its_method(tmp_path):
    top = "class Mind(Pilot):\n    pass\nclass Bot(Mind):\n    def read(self, held):  # here\n"
    top += "        if held < 0:\n            return 1"
    (fault,), lines = findings(tmp_path, "def make_bot(self, seat):\n    return Bot()", top)
    assert [fault.line] == lines and fault.what.startswith("`read` returns nothing,")


def test_right_values_pass_and_so_do_other_methods_of_those_names(tmp_path):
    top = "class Sign:\n    def read(self):\n        return 'hello'\n"
    top += "class Bot(Pilot):\n    def read(self, held):\n        return held > 0"
    body = """
    def start(self, options):
        Sign().read()
    def tick(self, pads):
        self.over = self.ticks > 2
    def autoplay(self):
        return A
    def make_bot(self, seat):
        return Bot()
    def make_controls(self, seat):
        return super().make_controls(seat)
    def checksum(self):
        return self.ticks
    def take_result(self, leaving):
        return 0
    def summarise(self):
        def row(name):
            return name, "1"
        return "DONE", [row("ONE")]
    def saved_parts(self, pilots):
        return [(self, "ticks score")]
    @classmethod
    def help_text(cls):
        return "Wait."
    @classmethod
    def table_for(cls, options, specs):
        pass
    @classmethod
    def list_options(cls):
        return (Option("pace", "PACE", range(3), 1),)
    @classmethod
    def list_modes(cls, specs):
        return [Mode("SLOW", "Take your time", pace=0)]
    @classmethod
    def list_controls(cls, options, specs):
        return [(A, "JUMP")]
    """
    assert findings(tmp_path, body, top)[0] == []
