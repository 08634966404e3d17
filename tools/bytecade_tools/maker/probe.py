"""What a game's copy calls before each statement. This runs on MicroPython.

With the heap locked an allocation raises, but has no traceback. So the copy says which line it is
on. That line is then excused, and the game is played again to find the next.
"""

from __future__ import annotations

from array import array

from micropython import heap_lock, heap_unlock  # type: ignore[attr-defined]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from bytecade.shell import hooks
else:
    import hooks

# The line that stands for the engine, when it was not the game that called it.
ENGINE = 0
_TURN_COST = 50


class Stuck(BaseException):
    pass


class WrongReturn(BaseException):
    """Its text is the method's name, and then what it returned."""


class _Probe:
    def __init__(self) -> None:
        self.line = self.last_line = ENGINE
        # True during a frame of play, when nothing may be allocated.
        self.playing = False
        self.statements_left = 0
        # This frame's time in tenths of a microsecond: in all, and by line.
        self.total = 0
        self.spent = array("l")
        self.excused = bytearray()
        # Lines seen to allocate, and the first that made a float.
        self.allocating: set[int] = set()
        self.float_line = 0
        self.game_globals: dict[str, object] = {}
        self._locked = False

    def prepare(self, lines: int, excused: list[int]) -> None:
        self.spent = array("l", [0] * (lines + 1))
        self.excused = bytearray(lines + 1)
        for line in [ENGINE] + excused:
            self.excused[line] = 1

    def lock(self, wanted: bool) -> None:
        if wanted != self._locked:
            self._locked = wanted
            (heap_lock if wanted else heap_unlock)()

    def at(self, line: int, cost: int) -> None:
        self.line = self.last_line = line
        self.spent[line] += cost
        self.total += cost
        self.statements_left -= 1
        if self.statements_left < 0:
            self.lock(False)
            raise Stuck
        wanted = self.playing and not self.excused[line]
        if wanted != self._locked:
            self.lock(wanted)

    def turn(self, line: int) -> bool:
        """A comprehension has come to its next item."""
        self.at(line, _TURN_COST)
        return True

    def walked(self, line: int, numbers: range) -> range:
        """A built-in function is about to go through these, ten in the time of a statement."""
        if self.statements_left < (numbers.stop - numbers.start) // numbers.step // 10:
            self.statements_left = 0
            self.at(line, 0)
        return numbers

    def spend(self, cost: int) -> None:
        """The kit's time is put down to the line that called it."""
        self.spent[self.line] += cost
        self.total += cost

    def back(self, line: int, value: object = None) -> object:
        """A function is returning `value` to that line."""
        self.line = line
        self.lock(self.playing and not self.excused[line])
        return value

    def returns(self, hook: str, line: int, value: object) -> object:
        """One of the methods that the engine calls is returning `value`, on that line."""
        if not hooks.HOOKS[hook][0](value):
            self.lock(False)
            self.line = line
            raise WrongReturn(hook + " " + hooks.described(value))
        return value

    def allocates(self, line: int) -> None:
        if self.playing and line not in self.allocating:
            self.lock(False)
            self.allocating.add(line)
            self.excused[line] = 1

    def caught(self) -> None:
        """The game has caught an exception, which was itself allocated or stands for one."""
        self.allocates(self.line)

    def unlocked(self, function: Callable[..., object], a: Any = ..., b: Any = ...) -> object:
        """Call something that makes floats. They take no heap on a board, but here they do."""
        was_locked = self._locked
        self.lock(False)
        result = function() if a is ... else function(a) if b is ... else function(a, b)
        if type(result) is float and not self.float_line:
            self.float_line = self.line
        self.lock(was_locked)
        return result

    def sum(self, operator: str, a: object, b: object) -> object:
        function = _OPERATORS[operator]
        if type(a) is float or type(b) is float or operator in ("Div", "Pow"):
            return self.unlocked(function, a, b)
        return function(a, b)


def _add_in_place(a: Any, b: Any) -> object:
    a += b
    return a


def _subtract_in_place(a: Any, b: Any) -> object:
    a -= b
    return a


def _multiply_in_place(a: Any, b: Any) -> object:
    a *= b
    return a


_OPERATORS: dict[str, Callable[[Any, Any], object]] = {
    "Add": lambda a, b: a + b,
    "Sub": lambda a, b: a - b,
    "Mult": lambda a, b: a * b,
    "Div": lambda a, b: a / b,
    "FloorDiv": lambda a, b: a // b,
    "Mod": lambda a, b: a % b,
    "Pow": lambda a, b: a**b,
    "USub": lambda a, _: -a,
    "Add=": _add_in_place,
    "Sub=": _subtract_in_place,
    "Mult=": _multiply_in_place,
}

probe = _Probe()
