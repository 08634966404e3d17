"""Each program is run as written, shrunk and linked, with blank modules left out as on a drive."""

import re
from textwrap import dedent

import pytest

from bytecade_sim.user_files import UserError
from bytecade_tools import compiler, disk_cache
from bytecade_tools.linker import Plan, link
from bytecade_tools.shrink import shrink
from bytecade_tools.shrink.attributes import Outside
from toys import load

BASE = """
    STEP = 2
    BACK = -STEP
    class Base:
        def __init__(self, first_value=1):
            self._total = first_value
        def total(self):
            return self._total + self._bonus()
        def _bonus(self):
            return 0
"""
OTHER = """
    class Other:
        def mark(self):
            self._marked = 50
        def marked(self):
            return self._marked
"""
LIBRARY = {
    "toy": "",
    "toy.base": BASE,
    "toy.other": OTHER,
    "toy.numbers": '"""Only numbers."""\nWIDE = 10\nHIGH: int = WIDE * 2',
    "toy.inner": "DEEP = 7",
    "toy.inner.only": "LAST = 9",
    "toy.again": "from toy.numbers import WIDE\nfrom toy.base import Base\nx: Base",
    "toy.log": "lines = []",
    "toy.counter": "count = 0\ndef bump():\n    global count\n    count += 1",
    "toy.twin": "class Base: pass\ndef lines(): return 'twin'\nWORDS = ('A B', -1)",
    "toy.lazy": "from toy import twin\ndef max(*numbers): return 'mine'\nif 0: absent = 1",
    "toy.memo": "seen = []\ndef note(): seen.append(1)\ndef tally(n=[]): n += [1]; return len(n)",
    "toy.same": "def same(): return same",
    "toy.user": "from toy.memo import tally\nfrom toy.same import same\ngot = tally(), same()",
    "toy.writer": "from toy.memo import note\ndone = note()",
    "toy.hen": "from toy import egg\nfirst = 'hen'\ndef ask(): return egg.first",
    "toy.egg": "from toy import hen\nfirst = 'egg'\ndef ask(): return hen.first",
    "toy.noisy": "from toy import log\nLOUD = 3\nlog.lines.append('loaded')",
}
JOINABLE = ("toy.base", "toy.memo", "toy.same", "toy.user", "toy.writer")
# What follows the last `=>` is the value of `result`.
PROGRAMS = {
    "dotted base": """
        from toy import base
        class Child(base.Base):
            def go(self):
                self._calls = 40
                return self.total(), self._total
            def _bonus(self):
                return 5
        result = Child().go() => (6, 1)""",
    "bases from two modules": """
        import toy.other
        from toy.base import Base as Parent
        class Both(Parent, toy.other.Other): pass
        both = Both(); both.mark()
        result = both.total(), both.marked() => (1, 50)""",
    "base that is not known": """
        from toy.base import Base
        def extend(parent):
            class Child(parent):
                def go(self):
                    self._mine = 9
                    self._yours = 8
                    return self.total()
            return Child
        result = extend(Base)().go() => 1""",
    "a library's private names": """
        import string
        class Mine(string.Formatter):
            def _vformat(self, *arguments):
                return "mine", 0
        result = Mine().format("theirs") => 'mine'""",
    "another object's private names": """
        from toy.base import Base
        class Meddler:
            def go(self, other):
                other._extra = 7
                return other._total, other.total(), hasattr(other, "_absent")
        result = Meddler().go(Base(3)) => (3, 3, False)""",
    "getattr": """
        from toy import numbers
        from toy.base import Base
        result = [getattr(Base(4), name) for name in ("_total",)], getattr(numbers, "WIDE")
        => ([4], 10)""",
    "names from a __dict__": """
        class Mine:
            def __init__(self): self.first, self._second = 1, 2
        mine = Mine()
        result = [getattr(mine, name) for name in list(mine.__dict__)] => [1, 2]""",
    "names in a library": "import math\nresult = getattr(math, 'fl' + 'oor')(2.5) => 2",
    "a sentence with any name": """
        class Mine:
            def __init__(self): self.score, self.game = 1, 2
        ASK_TO_SAVE = "keep this game and its score"
        TUNE = (4, "a3 . e3")
        result = ASK_TO_SAVE, TUNE => ('keep this game and its score', (4, 'a3 . e3'))""",
    "an attribute that its class does not know": """
        class Player:
            def _hidden(self): return 1
            def move(self): return self._hidden() + 1
        class Rules:
            def __init__(self): self.combo, self.chain = 3, 4
        def set_up(player): player.combo = 0
        first = Player()
        other = Player()
        other.chain = 5
        set_up(first)
        result = first.move(), first.combo, other.move(), other.chain, Rules().combo
        => (2, 0, 2, 5, 3)""",
    "global reassigned": """
        COUNT = 0
        NEXT = COUNT + 1
        _calls = 0
        def bump():
            global COUNT, _calls
            COUNT += 5
            _calls += 1
        bump()
        result = COUNT, NEXT, _calls => (5, 1, 1)""",
    "set twice": "SIZE = 1\nOLD = SIZE\nSIZE = 2\nresult = OLD, SIZE => (1, 2)",
    "set from outside": """
        from toy import numbers
        numbers.WIDE = 11
        setattr(numbers, "HIGH", 12)
        result = numbers.WIDE, numbers.HIGH => (11, 12)""",
    "set under if and try": """
        SIZE = 1
        if SIZE:
            SIZE = 2
            WIDE = 3
        try:
            from toy.absent import HIGH
        except ImportError:
            from toy.numbers import HIGH
        result = SIZE, WIDE, HIGH => (2, 3, 20)""",
    "several targets": "A = B = 1\nC, D = 2, 3\nresult = A, B, C, D => (1, 1, 2, 3)",
    "shadowed": """
        from toy import base
        N = 1
        def local():
            N = 2
            return N
        def argument(N, base=None, M=N):
            return N, M, base.STEP
        class Holder:
            STEP = 8
        result = local(), argument(3, Holder), [N for N in (N + 3,)], (lambda N: N)(5)
        => (2, (3, 1, 8), [4], 5)""",
    "class attribute": """
        N = 1
        M = 5
        class Holder:
            N = N + 1
            M = 6
            def get(self):
                return N, M, self.N, self.M
        result = Holder().get() => (1, 5, 2, 6)""",
    "negative": "from toy.base import BACK\nresult = BACK**2, BACK.real => (4, -2)",
    "not whole": "HALF = 1 / 2\nYES = not 0\nresult = HALF, YES => (0.5, True)",
    "local imports": """
        def go(flag):
            from toy import numbers, inner
            from toy.inner.only import LAST as END
            from .base import STEP, Base
            if flag:
                from toy.numbers import HIGH
            return numbers.WIDE, inner.DEEP, END, Base(STEP).total(), HIGH
        result = go(1) => (10, 7, 9, 2, 20)""",
    "empty modules that are still imported": """
        import toy.inner.only
        from toy import numbers
        result = numbers.__name__, toy.inner.only.__name__ => ('toy.numbers', 'toy.inner.only')""",
    "module held in a variable": """
        import sys
        __import__("toy.numbers")
        result = sys.modules["toy.numbers"].HIGH => 20""",
    "passed on": "from toy.again import WIDE, Base\nresult = Base(WIDE).total() => 10",
    "import with an effect": """
        from toy.noisy import LOUD
        from toy.log import lines
        result = LOUD, lines => (3, ['loaded'])""",
    "arguments": """
        def outer(value, a_, json, count):
            import json
            def inner(value):
                nonlocal count
                count += value
            inner(10)
            return value, a_, json.dumps(count), [value for value in (7,)]
        def named(first, second): return first - second
        result = outer(1, 2, 3, 4), named(**{"second": 1, "first": 5})
        => ((1, 2, '14', [7]), 4)""",
    "class and static methods": """
        class _Maker:
            _made = 3
            @classmethod
            def make(cls, extra):
                return cls._made + cls._twice(extra), cls.__name__
            @staticmethod
            def _twice(number):
                return number * 2
        result = _Maker.make(2) => (7, '_Maker')""",
    "annotations": """
        from __future__ import annotations
        TYPE_CHECKING = False
        if TYPE_CHECKING:
            from typing import Callable, ParamSpec
            P = ParamSpec("P")
        else:
            P = "absent"
        class Bare:
            "Words."
            size: int
        def call(f: Callable[P, int], *a: P.args, **k: P.kwargs) -> int:
            got: int
            def run() -> None:
                nonlocal got
                got = f(*a, **k)
            run()
            return got
        result = call(lambda n, m: n + m, 1, m=2), hasattr(Bare, "size"), P, TYPE_CHECKING
        => (3, False, 'absent', False)""",
    "unpacking": """
        a, b = (n for n in (1, 2))
        a, b = b, a
        (c,) = (3,)
        result = a, b, c => (2, 1, 3)""",
    "one name in two modules": """
        from toy import log
        from toy.twin import lines
        def other(lines): return lines, log.lines
        result = lines(), other(1) => ('twin', (1, []))""",
    "a module's changing variable": """
        from toy import counter
        from toy.counter import count
        counter.bump()
        result = count, counter.count => (0, 1)""",
    "a built-in that another module hides": """
        from toy import lazy
        def never(): return lazy.absent
        result = max(1, 2), lazy.max(1, 2) => (2, 'mine')""",
    "a module that is passed on": "from toy.lazy import twin\nresult = twin.lines() => 'twin'",
    "a circle": "from toy import hen, egg\nresult = hen.ask(), egg.ask() => ('egg', 'hen')",
    "imports that depend on the case": """
        def go(flag):
            if flag:
                from toy.other import Other as Kind
            else:
                from toy.base import Base as Kind
            from toy.other import Other
            return [Kind.__name__ for _ in "a"], Kind is Other
        result = go(1), go(0) => ((['Other'], True), (['Base'], False))""",
    "functions that must not be copied": """
        from toy.memo import seen, tally
        from toy.same import same
        from toy.user import got
        from toy.writer import done
        result = seen, done, tally(), got[1] is same() => ([1], None, 2, True)""",
    "short strings": """
        from toy.twin import WORDS
        def go(word="NO"):
            return {"ON": "OK", word: "A B"}, f"{word} OK", ("ON", "%d X" % 2), WORDS
        result = go() => ({'ON': 'OK', 'NO': 'A B'}, 'NO OK', ('ON', '2 X'), ('A B', -1))""",
    "attributes that share a form": """
        class Left:
            later: int
            def __init__(self): self.first, self.both = 1, 2
        class Right:
            def __init__(self): self.later, self.both = 3, 4
            def second(self): return self.later
        class Child(Right):
            third = 5
            fourth = third + 1
        left, child = Left(), Child()
        left.later = 7
        result = left.first, left.both, left.later, child.second(), child.both, child.fourth
        => (1, 2, 7, 3, 4, 6)""",
    "attributes that others have too": """
        import math
        from toy import counter
        class Mine:
            def __init__(self): self.floor, self.split, self.bump = 1, 2, 3
        mine = Mine()
        counter.bump()
        result = mine.floor, math.floor(2.5), mine.split, "a b".split(), mine.bump
        => (1, 2, 2, ['a', 'b'], 3)""",
    "attributes named in strings": """
        from bytecade._marks import attribute_names, by_name
        KEPT = attribute_names("speed height ")
        class Mine:
            def __init__(self): self.speed, self.height, self.wide, self.deep = 1, 2, 3, 4
        @by_name
        def values(names): return [getattr(Mine(), name) for name in names.split()]
        result = values(KEPT + "wide deep"), "speed up" => ([1, 2, 3, 4], 'speed up')""",
    "bytes": """
        N = 5
        def own(bytes): return bytes((1, 2))
        result = bytes((N, N + 1)), own(list) => (b'\\x05\\x06', [1, 2])""",
}


@pytest.fixture(autouse=True)
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(disk_cache, "folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"


def program(main):
    return {name: dedent(text) for name, text in (LIBRARY | {"toy.main": main}).items()}


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_shrunk_program_does_what_its_source_does(name):
    main, expected = PROGRAMS[name].rsplit("=>", 1)
    sources = program(main)
    small = shrink(sources)
    assert repr(load(sources).result) == expected.strip()
    assert repr(load(small).result) == expected.strip()
    assert compiler.compile_module(small["toy.main"], "main").startswith(b"C")
    marked = "from bytecade._marks import belongs_to\nbelongs_to('all')\n"
    together = {name: text + marked * (name in JOINABLE) for name, text in small.items()}
    for given in (small, together):
        files = link(given, Plan("toy", ("toy.main",)))
        assert repr(load({name: f.source for name, f in files.items()}).result) == expected.strip()


def test_it_takes_out_what_it_should_and_keeps_the_lines():
    sources = program('''
        """Words."""
        from toy import base, numbers
        from toy.base import STEP, Base
        _TABLE = bytes((5, numbers.WIDE))

        class Child(Base):
            def add(self, amount: int, scale: int = 1) -> int:
                from toy.inner import DEEP
                amount, scale = scale, amount
                self._total += (
                    amount * STEP - base.BACK**2 + DEEP
                )
                return self._total // (scale - _TABLE[0])
    ''')
    small = shrink(sources)
    for word in "STEP BACK DEEP numbers _total _TABLE first_value amount int Words (5,".split():
        assert word not in small["toy.main"] + small["toy.base"]
    assert small["toy.numbers"].strip() == small["toy.inner"].strip() == ""
    assert "a_, b_ = b_, a_" in small["toy.main"]
    with pytest.raises(ZeroDivisionError) as error:
        load(small).Child().add(5)
    assert "return self._total" in sources["toy.main"].split("\n")[error.traceback[-1].lineno]


def test_public_modules_keep_what_an_owners_game_uses():
    small = shrink(
        {
            "bytecade.buttons": "LEFT = 1\n_HIDDEN = 2\nBOTH = LEFT | _HIDDEN",
            "bytecade.kit": "from bytecade.buttons import LEFT\n" + dedent(BASE),
            "bytecade.shell": "SECRET = 4",
            "bytecade.shell.menu": "from bytecade.buttons import BOTH\nx = BOTH",
        }
    )
    assert small["bytecade.buttons"].split() == "LEFT = 1 BOTH = 3".split()
    assert small["bytecade.shell.menu"].strip() == "x = 3"
    assert small["bytecade.shell"].strip() == ""
    kit = {}
    exec(small["bytecade.kit"], kit)
    assert (kit["LEFT"], kit["BACK"]) == (1, -2)
    thing = kit["Base"](first_value=6)
    assert thing.total() == 6
    assert [re.fullmatch(r"_\d", name) is not None for name in vars(thing)] == [True]


def test_attributes_share_names_unless_outsiders_use_them():
    sources = {
        "toy.one": "class One:\n  def f(self): self.first = self.asked = self.duty = 1",
        "toy.two": "from bytecade._marks import attribute_names as listed\n"
        "KEPT = listed('second')\nclass Two:\n  def f(self): self.second = 1",
        "toy.driver.pin": "def off(pin): pin.duty = 0",
    }
    small = shrink(sources, Outside(("toy.driver",), ("asked",)))
    names = re.findall(r"(?:self\.|def |')(\w+)", small["toy.one"] + small["toy.two"])
    assert set(names) == {"asked", "duty", "_0", "_1"}


def test_a_method_for_the_desktop_is_left_out():
    source = "class Game:\n  def words(self): return 'long'\n  def tick(self): return 1"
    small = shrink({"toy": source}, Outside(desktop_only=("words",)))["toy"]
    assert "long" not in small and "return 1" in small
    with pytest.raises(UserError, match="is for the desktop"):
        shrink({"toy": source + "\nGame().words()"}, Outside(desktop_only=("words",)))


def test_a_games_tune_becomes_its_score():
    song = "from bytecade.game import Game\nclass Song(Game):\n  TUNE = (4, 'a3 . e3', 'c2')"
    small = shrink({"bytecade.game": "class Game: TUNE = None", "toy": song})
    made = {}
    exec(small["toy"], made)
    assert made["Song"].TUNE == (4, bytes((57, 4, 0, 4, 52, 4)), bytes((36, 4)))


def test_what_a_public_class_inherits_keeps_its_keywords():
    small = shrink(
        {
            "bytecade.kit": "from bytecade.shell.base import Base\nclass Kit(Base): pass",
            "bytecade.shell.base": dedent(BASE),
        }
    )
    assert "first_value" in small["bytecade.shell.base"]


@pytest.mark.parametrize(
    "line",
    [
        "from toy.base import *",
        "globals()['N']",
        "eval('N')",
        "getattr(x, '_' + name)",
        "getattr(x, f'_{name}')",
        "setattr(x, '_{}'.format(name), 1)",
        "getattr(x, side + '_ticks')",
        "def f(x, name): return hasattr(x, name)",
        "[getattr(x, name) for name in names]",
        "map(getattr, things, names)",
        "x.__dict__[name]",
        "vars(x)",
        "def __getattr__(name): pass",
        "from bytecade._marks import attribute_names; attribute_names(N)",
        "def (",
    ],
)
def test_what_cannot_be_followed_is_refused_with_its_place(line):
    with pytest.raises(UserError, match=r"^toy/main\.py:2: "):
        shrink(program(f"N = 1\n{line}"))


def test_a_result_is_made_once_and_again_if_its_file_is_damaged(cache_folder):
    made = []

    def make():
        made.append(1)
        return b"result"

    assert [disk_cache.cached(("a", "b"), make) for _ in range(2)] == [b"result"] * 2
    assert len(made) == 1
    (entry,) = cache_folder.iterdir()
    entry.write_bytes(entry.read_bytes()[:-1])
    assert disk_cache.cached(("a", "b"), make) == b"result"
    assert disk_cache.cached(("ab",), make) == b"result"
    assert len(made) == 3


def test_a_cache_folder_that_cannot_be_made_is_done_without(cache_folder):
    cache_folder.write_text("a file is in the way")
    assert shrink({"toy": "N = 1\nx = N"})["toy"].strip() == "x = 1"
