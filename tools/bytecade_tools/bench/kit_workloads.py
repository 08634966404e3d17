"""The workloads that are games written with the kit alone, as an owner's are."""

from dataclasses import dataclass
from pathlib import Path

from bytecade.game import Specs
from bytecade_tools.bench.workloads import FRAME_MS, Workload
from bytecade_tools.maker.new import examples

_SMALL_HEIGHT = 128
_SCROLL_MS = 22
_AT_30_HZ_MS = 31
_CROWD = Path(__file__).with_name("crowd.py")


@dataclass(frozen=True)
class KitWorkload(Workload):
    large_ms: float | None = None
    """Its budget on a large display, where there is one."""
    axis: str = ""
    """That holds only if the panel scrolls this way: across or down."""

    def budget_on(self, specs: Specs) -> float | None:
        if specs.height <= _SMALL_HEIGHT:
            return self.budget_ms
        madctl = getattr(specs, "scrolling", None)
        axis = "" if madctl is None else "across" if madctl & 0x20 else "down"
        return self.large_ms if self.axis in ("", axis) else None


def _crowd(name: str, budget_ms: float, axis: str = "", **options: int) -> KitWorkload:
    return KitWorkload(
        f"kit, {name}", _CROWD.name, "p99", budget_ms, "wait*32", options,
        path=_CROWD, large_ms=FRAME_MS if axis else None, axis=axis,
    )  # fmt: skip


def _example(name: str, part: str, words: str, after_ticks: int = 0, **kept: int) -> KitWorkload:
    """With no words, its demo plays. At 30 Hz a frame may take two ticks, less the second's own."""
    return KitWorkload(
        f"{name}, {part}", f"{name}.py", "p99", _AT_30_HZ_MS, words or "wait*150",
        by_computer=not words, path=examples()[name], kept=kept, after_ticks=after_ticks,
    )  # fmt: skip


_RUN_AND_JUMP = ">right wait*36" + " >a wait*14 <a wait*22" * 4
_CLIMB = ">right wait*8 >a wait*20 <a wait*14 >a wait*24 <a <right wait*10 >a >left wait*40"
_PUSHES = "right right down down left left up up left up up right down left down right"
_TALK_AND_PUSH = f"wait*60 a wait*8 {_PUSHES} wait*24 b*4 a wait*24 down up a wait*8"

KIT_WORKLOADS = (
    _crowd("16 over tiles", 10, sprites=16),
    _crowd("16 heaped over tiles", FRAME_MS, sprites=16, heaped=True),
    _crowd("32 over a colour", 7, sprites=32, flat=True),
    _crowd("32 heaped", _AT_30_HZ_MS, sprites=32, flat=True, heaped=True),
    _crowd("64 over tiles", _AT_30_HZ_MS, sprites=64),
    _crowd("scroll both ways", _SCROLL_MS, across=1, down=1),
    _crowd("scroll across", _SCROLL_MS, "across", across=1),
    _crowd("scroll down", _SCROLL_MS, "down", down=1),
    _example("acorn", "meadow", _RUN_AND_JUMP),
    _example("acorn", "cave", _RUN_AND_JUMP, level=1),
    _example("acorn", "tree", _CLIMB, level=2),
    _example("swarm", "first queen", "", 1700),
    _example("swarm", "third wave", "", 5200),
    # Its demo walks into the last shed, whose greeting is then open.
    KitWorkload(
        "crates, talk and ice",
        "crates.py",
        "worst",
        FRAME_MS,
        _TALK_AND_PUSH,
        large_ms=FRAME_MS,
        path=examples()["crates"],
        kept={"tidied": 2047, "starred": 0},
        after_ticks=1,
    ),
)
