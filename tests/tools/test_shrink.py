import pytest

from bytecade_tools.shrink import shrink

BASE = """
from __future__ import annotations

STEP = 2
BACK = -STEP


class Base:
    def __init__(self, first_value: int) -> None:
        self._total = first_value
"""
CHILD = """
from toy import base
from toy.base import STEP, Base

_TABLE = bytes((5, 6))


class Child(Base):
    def add(self, amount: int, scale: int = 1) -> int:
        self._calls = 1
        amount, scale = scale, amount
        self._total += (
            amount * STEP - base.BACK**2
        )
        return self._total // (scale - _TABLE[0])


def run(value: int) -> int:
    return Child(value).add(value, scale=9)
"""


def test_a_shrunk_program_does_the_same_on_the_same_lines():
    small = shrink({"toy.base": BASE, "toy.child": CHILD})
    for word in (
        "STEP",
        "BACK",
        "_total",
        "first_value",
        "amount",
        "__future__",
        "(5, 6)",
        "= (scale",
    ):
        assert word not in "".join(small.values())
    names = {}
    exec(small["toy.base"], names)
    exec(small["toy.child"].replace("from toy.base import Base", ""), names)
    assert names["run"](6) == 6 + 9 * 2 - 4
    with pytest.raises(ZeroDivisionError) as error:
        names["run"](5)
    assert "return self._total" in CHILD.split("\n")[error.traceback[-1].lineno]
