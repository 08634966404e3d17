"""Cold code does what it did as written, is loaded only when it is used, and keeps its lines."""

import re
import sys
import traceback
from pathlib import Path
from textwrap import dedent

import pytest

from bytecade import _marks
from bytecade.shell.changing import LAST_STAGE
from bytecade_firmware.faults import in_source
from bytecade_sim.user_files import UserError
from bytecade_tools import compiler
from bytecade_tools.linker import Plan, index, link
from bytecade_tools.shrink import shrink
from toys import imported, loaded

MARKS = "from bytecade._marks import IN_MENUS, IN_PLAY, belongs_to, cold; "
LIBRARY = {
    "heavy": "class Heavy:\n    text = 'a heavy class'",
    "ways": """
        from toy import screens
        @cold("screens")
        def home(): return screens.Home()
        @cold("screens")
        def away(): return screens.Away()
    """,
    "screens": """
        from toy import ways
        belongs_to("screens")
        class Home:
            def leave(self): return ways.away
        class Away:
            def leave(self): return ways.home
    """,
    "far": """
        def near(): return 'the base of far'
        @cold("far")
        def fetch(number, step=1): return 'fetched from afar', number + step
        @cold("far")
        class Far:
            text = 'a far class'
    """,
}
# What follows `=>` is what `run()` returns.
PROGRAMS = {
    "every kind of method": """
        class Box:
            @cold("a")
            def __init__(self, size, *more, scale=2, **named):
                self.size = size * scale + sum(more) + len(named)
            @classmethod
            @cold("b")
            def make(cls, size=4): return cls(size)
            @cold("b")
            @staticmethod
            def twice(number): return 2 * number
            @property
            @cold("b")
            def half(self): return self.size // 2
            @cold("b")
            def counts(self):
                yield from range(self.size)
        def run():
            return Box(1, 2, scale=3, x=0).size, Box.make().half, Box.twice(3), max(Box(1).counts())
        => (6, 4, 6, 1)""",
    "overrides": """
        class Base:
            @cold("a")
            def __init__(self, size): self.size = size + self._extra() + self._own(1)
            @cold("a")
            def _extra(self): return 1
            def _own(self, number): return number and self._own(number - 1) + 100
        class Child(Base):
            @cold("b")
            def __init__(self): super().__init__(10)
            def _extra(self): return 5
        def run(): return Base(0).size, Child().size => (101, 115)""",
    "constructors": """
        class Box:
            @cold("a")
            def __init__(self, inner=None): self.inner = inner
        class Early:
            @cold("a")
            def __init__(self, size):
                self.size = size
                if size: return
        class Sized(list):
            @cold("a")
            def __init__(self): self.append(1)
        class Child(Box): pass
        def run():
            box = Box(inner=Box())
            return box.inner.inner, type(box)(1).inner, Child(2).inner, Early(3).size, Sized()
        => (None, 1, 2, 3, [1])""",
    "private methods": """
        class Box:
            @cold("a")
            def one(self): return self._both(), self._bound, self._late()
            def two(self): return self._both(), self._late()
            def _both(self): return 1
            def _bound(self): return 2
            @cold("b")
            def _late(self): return 3
        def run(): return Box().one()[1](), Box().one()[::2], Box().two() => (2, (1, 3), (1, 3))""",
    "functions, called and handed on": """
        from toy import far
        from toy.far import fetch as get
        TABLE = {"get": get}
        def run(): return get(1)[1], far.fetch(1, step=5)[1], TABLE["get"](2)[1], get is far.fetch
        => (2, 6, 3, True)""",
    "classes": """
        from toy.far import Far
        @cold("a")
        class _Child(Far):
            @cold("b")
            def later(self): return _Child, _Other.size
        @cold("a")
        class _Other:
            size = 3
        def run(): return _Child.text, _Child().later() == (_Child, 3), isinstance(_Child(), Far)
        => ('a far class', True, True)""",
    "uses in every kind of statement": """
        @cold("a")
        def more(number): return number + 1
        def run():
            if more(0) > 5:
                return None
            elif more(1) == 2:
                for number in range(more(1)):
                    while more(number) < 4: number += 1
            try:
                raise ValueError
            except ValueError:
                return number, [more(n) for n in (1,)], (lambda: more(7))()
        => (3, [2], 8)""",
    "state is not copied": """
        seen, _log, _table = [], [], {"count": 0}
        _aliased = [0]
        def _note(): _log.append(1)
        def _same(): pass
        @cold("a")
        def one():
            _note(); _table["count"] += 1; alias = _aliased; alias[0] += 1
            return _same
        @cold("b")
        def two():
            _note()
            return _same, len(_log), _table["count"], _aliased[0]
        def run(): return one() is two()[0], two()[1:] => (True, (3, 1, 1))""",
    "a table of ways, and screens that use it": """
        from toy import ways
        def run(): return ways.home().leave()().leave() is ways.home => True""",
    "a part that is the file's own": """
        belongs_to("main")
        class Box:
            @cold("main")
            def size(self): return self._size()
            def _size(self): return 2
        @cold("main")
        def run(): return Box().size() => 2""",
}


def program(main, **more):
    texts = LIBRARY | more | {"main": main}
    sources = {f"toy.{name}": dedent(text) for name, text in texts.items()}
    # On the first line, which is blank, so that each line keeps its number.
    return {"toy": ""} | {n: MARKS + t if t[0] == "\n" else t for n, t in sources.items()}


def built(sources):
    marks = {"bytecade._marks": Path(_marks.__file__).read_text()}
    return link(shrink(sources | marks), Plan("toy", ("toy.main",)))


def texts(files):
    return {name: file.source for name, file in files.items()}


def in_memory(files):
    return "".join(files[name].source for name in loaded() if name in files)


@pytest.mark.parametrize("name", PROGRAMS)
def test_marked_code_does_what_its_source_does(name):
    main, expected = PROGRAMS[name].rsplit("=>", 1)
    files = texts(built(program(main)))
    for sources in (program(main), files):
        with imported(sources) as module:
            assert repr(module.run()) == expected.strip()
    for name, text in files.items():
        assert compiler.compile_module(text, name) and "_marks" not in text


def test_what_only_cold_code_uses_is_loaded_with_it_and_no_sooner():
    files = built(
        program("""
        from toy.far import Far, near
        from toy.heavy import Heavy
        _WORDS = {"key": "a cold constant"}
        def _helper(): return "a cold helper"
        class Box:
            @cold("setup")
            def fill(self, is_large):
                if is_large:
                    return Far.text
                return Heavy.text, _WORDS["key"], _helper(), self._method()
            def _method(self): return "a cold method"
        def run(is_large): return Box().fill(is_large)
    """)
    )
    with imported(texts(files)) as main:
        at_first = in_memory(files)
        words = main.run(False)
        assert len(words) == 4
        assert all(word in in_memory(files) and word not in at_first for word in words)
        assert "far class" not in in_memory(files)
        assert main.run(True) in in_memory(files)


def test_a_call_has_no_stub_on_the_stack_unless_it_is_of_a_method_that_others_can_reach():
    files = built(
        program("""
        import traceback
        @cold("c")
        def depth(): return len(traceback.extract_stack())
        class Box:
            @cold("a")
            def go(self): return self._go()
            @cold("b")
            def _go(self): return Lid().depth
        class Lid:
            @cold("b")
            def __init__(self): self.depth = depth()
        def run(): return Box().go() - depth()
    """)
    )
    with imported(texts(files)) as main:
        assert main.run() == 4


def test_what_only_another_modules_cold_code_uses_does_not_stay_in_its_own():
    table = f"""
        WORDS = {"a long table " * 20!r}
        def shout(): return "a shared helper" + WORDS
        class Hot: pass
    """
    main = """
        from toy.table import Hot, shout
        kept = Hot()
        @cold("a")
        def run(): return shout()
    """
    files = built(program(main, table=table))
    with imported(texts(files)) as module:
        assert "long table" not in in_memory(files) and "helper" not in in_memory(files)
        assert module.run().startswith("a shared helpera long table")


def test_a_dropped_unit_is_not_loaded_again_by_its_own_cold_part():
    box = """
        class Lid: pass
        class Box:
            @cold("a")
            def fits(self, lid): return type(lid) is Lid
    """
    files = built(
        program("from toy.box import Box, Lid\ndef run(): return Box().fits(Lid())", box=box)
    )
    with imported(texts(files)) as main:
        for name in set(loaded()) - {"toy"}:
            del sys.modules[name]
        assert main.run()


def test_a_traceback_has_the_sources_lines():
    main = """
        @cold("a")
        def divide(number):
            return 1 // number
        class Box:
            @cold("b")
            def go(self):
                if divide(1):
                    for _ in range(divide(1)):
                        self._last()
            def _last(self):
                return divide(0)
        def run():
            Box().go()
    """
    files = built(program(main))
    with imported(texts(files)) as module, pytest.raises(ZeroDivisionError) as caught:
        module.run()
    frames = traceback.extract_tb(caught.tb)[1:]
    lines = [f'  File "toy.{Path(f.filename).stem}", line {f.lineno}' for f in frames]
    text = in_source(lines, index(files).splitlines())
    assert re.findall(r'"toy.main", line (\d+)', text) == ["14", "7", "10", "12", "4"]


def test_a_file_says_how_long_it_is_kept_and_so_does_what_it_imports():
    main = """
        from toy.heavy import Heavy
        belongs_to("main", kept=IN_PLAY)
        @cold("menu", kept=IN_MENUS)
        def menu(): return Heavy, "a menu"
        @cold("once")
        def once(): return Heavy, "only once"
    """
    files = texts(built(program(main)))
    stages = {name: re.findall(rf"{LAST_STAGE} = (.*)", text) for name, text in files.items()}
    (heavy,) = [name for name, text in files.items() if "a heavy class" in text]
    (once,) = [name for name, text in files.items() if "only once" in text]
    (menu,) = [name for name, text in files.items() if "a menu" in text]
    assert [] in stages.values() and stages[once] == [str(_marks.NOT_KEPT)]
    assert stages[menu] == stages[heavy] == [str(_marks.IN_MENUS)]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("def f():\n  @cold('a')\n  def g(): pass", "means nothing here"),
        ("@cold('two words')\ndef f(): pass", "one word"),
        ("@cold('a')\ndef f(seen=[]): pass", "must be literals"),
        ("@cold('a')\n@staticmethod\ndef f(): pass", "no other decorator"),
        ("@cold('a')\ndef f(): pass\nf = 1", "nothing else may have its name"),
        ("n = 0\n@cold('a')\ndef f():\n  global n\n  n += 1", "changing global"),
        ("from toy import far\nfar.fetch = None", "cannot be replaced"),
        ("@cold('a')\nclass Offered: pass", "reach it by name"),
        ("class _A: pass\n@cold('a')\nclass _B(_A): pass\nb = _B()", "circle of imports"),
    ],
)
def test_a_mark_that_could_change_the_meaning_is_refused(text, reason):
    with pytest.raises(UserError, match=rf"^toy/main\.py:.*{reason}"):
        built(program("\n" + text))
