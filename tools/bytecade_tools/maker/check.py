"""`bytecade check`: plays an owner's game on 32-bit MicroPython, and says what a board would meet.

A rewritten copy is played first, to find lines and count costs. Then the game itself is played,
with a board's stack, and its heap is measured.
"""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from statistics import median_low
from typing import Any

from tqdm import tqdm

from bytecade.screen import scale_for
from bytecade.shell.guests import name_of
from bytecade.storage.progress import KEPT
from bytecade_sim.cartridge.gathering import Cartridge
from bytecade_sim.importer import DESKTOP_ONLY, package_folder
from bytecade_sim.user_files import UserError
from bytecade_tools import boards, build, own_files
from bytecade_tools.compiler import compile_module
from bytecade_tools.maker import instrument, reading
from bytecade_tools.maker.advice import Adviser
from bytecade_tools.maker.listing import Listing, Page
from bytecade_tools.maker.reading import Finding
from bytecade_tools.wasm import runner

# A board for each size of display, whose bus and way of scrolling the trials take on.
_BOARDS = {
    (128, 128): "tinycircuits_thumby_color",
    (160, 128): "pybadge",
    (240, 240): "pimoroni_picosystem",
    (320, 240): "seeeduino_wio_terminal",
}
SIZES = tuple(_BOARDS)
TICKS = 400
# Kilobytes free when code.py starts. Menus and loading need room beside a game.
_FREE_HEAP = {"Picopad": 123, "PyBadge and Wio Terminal": 143, "PicoSystem": 191}
_MOST_HELD_KB = 100
_FULL_RATE = 60
_FRAME_MS = 1000 / _FULL_RATE
_STILL = (_FULL_RATE, _FULL_RATE)
_STRETCH_MS = 1000
# Below this, motion is seen to jerk.
_SMOOTH_RATE = 25
# Input, sound and the loop, which are not counted.
_IDLE_MS = 0.4
# Costs are in tenths of a microsecond. Whole games take a fifth longer than their counted parts on
# the emulated boards, which also mix sound and search larger tables of names.
_COST_OF_A_MS = 10_000 / 1.2

_BOARD = "pybadge"
_ENGINE = ("bytecade", "bytecade_firmware")
_ENGINE_FILES = tuple(f"lib/{package}/" for package in _ENGINE)
_COUNTED_KIT = re.compile(
    r"bytecade/(body|chance|dialogue|grid|particles|pool|screen|sprite|text|(stage|talk)/.*)"
    r"|bytecade_firmware/(bitmaps|scrolling)"
)
_ROOMY_STACK = 8192
# The trials get this much stack of their own. On a board, code.py and the loop have used the other.
_OWN_STACK, _USED_STACK = 512, 128
# The saves have 4 KB for everything.
_MOST_SAVED_BYTES = 3800
_BAR = "{desc} {bar:30} {percentage:3.0f}%"
_SENDING, _DRAWING = "sending pixels", "the kit's drawing"
_MARK = "@check "
# How many times as long the games are that look for what only happens late.
_LONG = 9

Event = dict[str, Any]


@dataclass
class Report:
    listing: Listing
    """It says which file and line a finding's `line` is."""
    findings: set[Finding] = field(default_factory=set)
    # By the display's size: bytes held in play, and the worst frame's milliseconds by their cause.
    held: dict[tuple[int, int], int] = field(default_factory=dict)
    worst: dict[tuple[int, int], Counter[str]] = field(default_factory=dict)
    # And whole pictures a second: as a rule, and at its slowest.
    rates: dict[tuple[int, int], tuple[int, int]] = field(default_factory=dict)

    @property
    def faults(self) -> int:
        return sum(finding.is_fault for finding in self.findings)


def examine(
    path: Path, ticks: int = TICKS, progress: Callable[[float], object] = lambda share: None
) -> Report:
    cartridge = own_files.cartridge(path)
    listing = Listing(cartridge)
    report = Report(listing)
    for page in listing.pages:
        report.findings.update(_syntax_findings(page))
    if not report.faults:
        report.findings.update(reading.findings(listing.tree(), listing.modules()))
    for page in () if report.faults else listing.pages:
        report.findings.update(_compiler_findings(page))
    if not report.faults:
        _Trials(cartridge, report, ticks, progress).run()
    return report


def _syntax_findings(page: Page) -> Iterator[Finding]:
    try:
        compile(page.source, page.place, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        what = f"SyntaxError: {getattr(error, 'msg', error)}"
        line = getattr(error, "lineno", 1) or 1
        yield Finding(page.before + line, what, "Mend this line, or the one before")


def _compiler_findings(page: Page) -> Iterator[Finding]:
    try:
        compile_module(page.source, "game")
    except UserError as error:
        found = re.search(r"line (\d+).*?(\w+Error: .*)", str(error))
        if found is None:
            raise
        what = f"CircuitPython cannot read this ({found[2]})"
        yield Finding(
            page.before + int(found[1]), what, "Write it more plainly, over several lines"
        )


class _Trials:
    def __init__(
        self, cartridge: Cartridge, report: Report, ticks: int, progress: Callable[[float], object]
    ) -> None:
        self._progress = progress
        self._name = name_of(cartridge.name)
        self._listing = report.listing
        self._files = {p: data for p, data in cartridge.files.items() if p not in cartridge.sources}
        self._adviser = Adviser(report.listing.tree())
        self._report = report
        self._ticks = ticks

    def run(self) -> None:
        events = self._play(traced=True)
        if not any(event["kind"] == "error" for event in events):
            events += self._play(traced=False)
        if any(event.get("held", 0) > _MOST_HELD_KB * 1024 for event in events):
            # The collector keeps garbage now and then, by where it lies. So weigh it elsewhere.
            again = {str(e["size"]): e["held"] for e in self._play(False, True) if "held" in e}
            for event in events:
                if "held" in event and str(event["size"]) in again:
                    event["held"] = min(event["held"], again[str(event["size"])])
        for event in events:
            self._report.findings.update(self._take(event))

    def _steps(self, traced: bool, weighs_again: bool) -> Iterator[str]:
        if weighs_again:
            yield "padding = bytes(1 << 20)"
        leaving = sorted(instrument.lines_that_leave_the_frame(self._listing.tree()))
        yield f"from probe import probe; probe.prepare({self._listing.lines}, {leaving})"
        yield from runner.COLLECT
        # The heap that the trials' own code takes is left out.
        yield "empty = gc.mem_alloc()"
        yield "import bytecade_firmware.main, bytecade.game, bytecade.grid"
        yield from runner.COLLECT
        yield "empty -= gc.mem_alloc(); from trials import Rig"
        yield from runner.COLLECT
        depth = 0 if traced else _OWN_STACK + _USED_STACK
        names = f"{self._name!r}, {KEPT + self._name!r}"
        yield f"empty += gc.mem_alloc(); rig = Rig({names}, {traced}, {depth})"
        for size in () if traced else SIZES:
            yield f"rig.switch_on{_display(size)}; rig.settle()"
            yield from runner.COLLECT
            yield "rig.say_held(empty)"
        for number, size in enumerate(() if weighs_again else SIZES):
            yield f"rig.switch_on{_display(size)}"
            by_hand = self._ticks * (_LONG if size == SIZES[0] else 1)
            by_demo = self._ticks * (_LONG if size == SIZES[-1] else 1)
            yield f"rig.trial({10 * number + 1}, {by_demo}, True, 0)"
            yield f"rig.trial({10 * number + 3}, {by_hand}, False, {number})"
            yield f"rig.trial({10 * number + 5}, {self._ticks}, False, {number + len(SIZES)})"
            if traced:
                idle = round(_IDLE_MS * _COST_OF_A_MS)
                yield f"rig.time({self._ticks}, {idle}, {round(_COST_OF_A_MS)})"
        yield "rig.finish()"

    def _play(self, traced: bool, weighs_again: bool = False) -> list[Event]:
        here = Path(__file__).parent
        modules = {name: _text(here / f"{name}.py") for name in ("probe", "trials")}
        modules["hooks"] = _text(package_folder("bytecade") / "shell/hooks.py")
        drive = build.drive(_BOARD)
        if traced:
            drive = {name: drive[name] for name in drive if not name.startswith(_ENGINE_FILES)}
            modules |= _counted_engine()
        games = dict(self._files)
        for page in self._listing.pages:
            is_main = page is self._listing.pages[0]
            whole = self._listing.tree()
            source = instrument.game(page.padded, whole, is_main) if traced else page.source
            games[page.place] = source.encode()
        drive = drive | (games if traced else own_files.for_circuitpython(games))
        stack = _ROOMY_STACK if traced else runner.STACK_BYTES + _OWN_STACK
        steps = list(self._steps(traced, weighs_again))
        before = 0 if traced else 1

        def stepped(done: int, count: int) -> None:
            self._progress(1 if weighs_again else (before + done / count) / 2)

        # With no limit of time: the first pass counts statements, and stops an endless loop.
        output = runner.run_for_text(drive, _BOARD, steps, modules, stack, stepped)
        lines = output.split("\n")
        events = [json.loads(line.partition(_MARK)[2]) for line in lines if _MARK in line]
        for event in events:
            if event["kind"] == "error" and not traced:
                event["line"] = self._listing.last_line_in(event["traceback"])
        return events

    def _take(self, event: Event) -> Iterator[Finding]:
        adviser = self._adviser
        match event:
            case {"kind": "error", "line": line, "name": name, "text": text, "after": after}:
                finding = adviser.error(line, name, text, after, event["culprit"])
                # The same error at another size, or on another cell, is nothing new.
                known = {(known.line, known.instead) for known in self._report.findings}
                if (finding.line, finding.instead) not in known:
                    yield finding
            case {"kind": "late", "names": names}:
                yield from adviser.late_attributes(names)
            case {"kind": "unkept", "text": text}:
                yield adviser.unkept(text)
            case {"kind": "state", "size": size} if size > _MOST_SAVED_BYTES:
                what = "Save and quit cannot keep this game, whose state outgrows the 4 KB of saves"
                instead = "Keep numbers in bytearrays, and name in SAVE only what play changes"
                yield Finding(adviser.class_line, what, instead)
            case {"kind": "suspend", "names": names, "refused": refused}:
                yield from adviser.lost(names, refused)
            case {"kind": "end", "allocating": lines, "float_line": float_line}:
                yield from map(adviser.allocation, lines)
                if float_line:
                    what = "a board's floats are less exact, so recordings may differ there"
                    yield Finding(
                        float_line, what, "Count in whole 64ths, and divide with //", False
                    )
            case {"kind": "heap", "size": [width, height], "held": held}:
                self._report.held[width, height] = held
                # A board that has no room for doubled art shows it at half the size.
                if held > _MOST_HELD_KB * 1024 and scale_for(width, height) == 1:
                    what = f"it holds over {_MOST_HELD_KB} KB, too much for the smaller boards"
                    instead = "Use fewer or smaller tiles, and bytearrays in place of lists"
                    yield Finding(adviser.class_line, what, instead)
            case {"kind": "pictures", "size": [width, height], "times": times}:
                self._report.rates[width, height] = _rates(times) if times else _STILL
            case {"kind": "frame", "size": [width, height], "sending": sending, "lines": lines}:
                costs = Counter({_SENDING: sending, _DRAWING: lines[0]})
                for line, cost in enumerate(lines[1:], 1):
                    costs[adviser.function_at(line)] += cost
                self._report.worst[width, height] = +costs


def _display(size: tuple[int, int]) -> tuple[int, int, int, int | None]:
    board = boards.profile(_BOARDS[size])
    return *size, board.bus_mhz, board.scrolling


def _rates(times: list[int]) -> tuple[int, int]:
    """From each picture's milliseconds: the median rate over stretches of time, and the least."""
    stretches = [[0, 0]]
    for ms in times:
        if stretches[-1][1] >= _STRETCH_MS:
            stretches.append([0, 0])
        stretches[-1][0] += 1
        stretches[-1][1] += ms
    whole = [each for each in stretches if each[1] >= _STRETCH_MS] or stretches
    rates = [min(_FULL_RATE, round(1000 * count / max(1, ms))) for count, ms in whole]
    return median_low(rates), min(rates)


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


@cache
def _counted_engine() -> dict[str, str]:
    """From its source, since the build joins the kit's modules to others."""
    modules = {}
    for package in _ENGINE:
        folder = package_folder(package)
        for path in folder.rglob("*.py"):
            name = path.relative_to(folder.parent).with_suffix("").as_posix()
            if path.stem not in DESKTOP_ONLY and not re.match(r"bytecade/games/\w+/", name):
                modules[name] = instrument.engine(_text(path), bool(_COUNTED_KIT.fullmatch(name)))
    return modules


def milliseconds(costs: Counter[str]) -> float:
    return _IDLE_MS + costs.total() / _COST_OF_A_MS


def _figures(report: Report) -> Iterator[str]:
    yield "Display  As on the     Heap held  Pictures a second  Worst frame, and where it goes"
    for size, costs in report.worst.items():
        board = boards.profile(_BOARDS[size]).name
        held = f"{report.held[size] / 1024:.0f} KB" if size in report.held else "-"
        usual, least = report.rates.get(size, ("-", "-"))
        rate = f"{usual}" + (f", at worst {least}" if least != usual else "")
        causes = [f"{name} {cost / _COST_OF_A_MS:.1f}" for name, cost in costs.most_common(3)]
        frame = f"{milliseconds(costs):4.1f} ms: {', '.join(causes)}"
        yield f"{size[0]}x{size[1]}  {board:12}  {held:>9}  {rate:17}  {frame}"
    heaps = ", ".join(f"{free} KB on the {board}" for board, free in _FREE_HEAP.items())
    yield f"The heap includes the engine's. There is {heaps}."
    yield "Times are estimated for a 120 MHz board, and pictures are counted while things move."
    yield f"The rules always have {_FULL_RATE} ticks a second, of {_FRAME_MS:.1f} ms each."
    if any(held > _MOST_HELD_KB * 1024 for held in report.held.values()) and not report.faults:
        yield "warning: a large display with a small heap may show it at half the size."
    if any(_rules_ms(costs) > _FRAME_MS for costs in report.worst.values()):
        yield "warning: it may drop frames. Spread the work over ticks."
    elif any(usual < _SMOOTH_RATE for usual, _ in report.rates.values()):
        yield "warning: it will look jerky on some displays. docs/kit-worlds.md says what is fast."


def _rules_ms(costs: Counter[str]) -> float:
    """Drawing that takes too long is spread evenly over ticks, but nothing else can be."""
    return milliseconds(costs) - (costs[_SENDING] + costs[_DRAWING]) / _COST_OF_A_MS


def check(path: Path) -> bool:
    """Prints the report. True if there is no fault."""
    with tqdm(total=100, desc=f"Playing {path}", bar_format=_BAR, leave=False) as bar:
        report = examine(path, progress=lambda share: bar.update(int(100 * share) - bar.n))
    for finding in sorted(report.findings):
        kind = "" if finding.is_fault else "warning: "
        file, line = report.listing.locate(finding.line)
        print(f"{file}:{line}: {kind}{finding.what}.\n    {finding.instead}.")
    if report.worst:
        print("\n".join(_figures(report)))
    count = report.faults
    print(f"{path}: {count or 'no'} fault{'' if count == 1 else 's'}.")
    return not count
