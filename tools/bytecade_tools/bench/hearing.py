"""Finds the tones in what a DAC was given, and sets them against the notes that were asked for.

A voice is a square wave that keeps one level through a buffer. So its edges there all have one
height, which tells them from the other voices' edges, and their spacing is its pitch.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from statistics import fmean

# Of the DAC's 65,536: the quietest voice at a tenth of the volume is above this.
_LOWEST_EDGE = 32
_ROUNDING = 4
# Under half a semitone.
_IN_TUNE = 0.025
# How far the console's word of a note may be from the note.
_SLACK_MS = 1.5
# A low note has too few edges in some buffers to show its pitch.
_LEAST_SHARE = 0.25
# In less than two ticks, a low note's buffers may all be like that.
_CLEAR_REST_MS = 30


@dataclass(frozen=True)
class Buffer:
    ms: float
    """When it began to play. It was made one buffer earlier."""
    rate: float
    samples: Sequence[int]

    @property
    def made_ms(self) -> float:
        return self.ms - 1000 * len(self.samples) / self.rate


@dataclass(frozen=True)
class Note:
    voice: int
    hertz: int
    """0 is a rest."""
    start_ms: float
    end_ms: float


@dataclass
class Count:
    notes: int = 0
    rests: int = 0
    lost: list[Note] = field(default_factory=list)
    broken_rests: list[Note] = field(default_factory=list)
    """Those through which the note before went on."""


def pitches(buffer: Buffer) -> list[float]:
    edges: dict[int, list[int]] = defaultdict(list)
    for at, (before, after) in enumerate(pairwise(buffer.samples)):
        if abs(after - before) >= _LOWEST_EDGE:
            edges[abs(after - before)].append(at)
    voices = list(edges.values())
    # Where two voices' edges meet, the height is the sum or the difference of theirs. Voices an
    # octave apart may meet at every edge of the lower.
    for low, high in combinations(sorted(edges), 2):
        for alone, places in edges.items():
            if min(abs(high + low - 2 * alone), abs(high - low - 2 * alone)) <= _ROUNDING:
                met = edges[low] + edges[high]
                voices += [sorted(met), sorted({*met, *places})]
    # Or they may meet just once, so that only one of those two heights is there.
    for low, middle, high in combinations(sorted(edges), 3):
        if abs(low + middle - high) <= _ROUNDING:
            voices += [sorted(edges[alone] + edges[high]) for alone in (low, middle)]
    # And all three may meet, if each is an octave or more below the next.
    every = sorted(at for places in edges.values() for at in places)
    if len({late - early for early, late in pairwise(every)}) <= 2 < len(every):
        voices.append(every)
    return [buffer.rate / _half_period(places) / 2 for places in voices if len(places) > 1]


def _half_period(places: list[int]) -> float:
    """An edge that is missing leaves a longer gap."""
    gaps = [late - early for early, late in pairwise(places)]
    about = fmean(gap for gap in gaps if gap <= min(gaps) + 1)
    return sum(gaps) / sum(round(gap / about) for gap in gaps)


def count(notes: list[Note], buffers: list[Buffer]) -> Count:
    """`notes` are in the order that they began."""
    times = [buffer.made_ms for buffer in buffers]
    tones = [pitches(buffer) for buffer in buffers]

    def sounding(hertz: int, start_ms: float, end_ms: float) -> list[bool]:
        during = tones[bisect_left(times, start_ms) : bisect_right(times, end_ms)]
        return [any(_alike(tone, hertz) for tone in each) for each in during]

    result = Count()
    before: dict[int, int] = {}
    for note in notes:
        last = before.get(note.voice)
        before[note.voice] = note.hertz
        if note.hertz:
            heard = sounding(note.hertz, note.start_ms - _SLACK_MS, note.end_ms + _SLACK_MS)
            result.notes += 1
            if sum(heard) < max(1, int(len(heard) * _LEAST_SHARE)):
                result.lost.append(note)
        elif last and note.end_ms - note.start_ms >= _CLEAR_REST_MS:
            if not any(_alike(other.hertz, last) and _overlap(note, other) for other in notes):
                heard = sounding(last, note.start_ms, note.end_ms)
                result.rests += 1
                if heard and all(heard):
                    result.broken_rests.append(note)
    return result


def _alike(hertz: float, wanted: int) -> bool:
    return abs(hertz - wanted) <= wanted * _IN_TUNE


def _overlap(one: Note, other: Note) -> bool:
    return one.start_ms < other.end_ms and other.start_ms < one.end_ms
