"""Plays on an emulated board with a DAC, and counts the notes that come out of it."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from bytecade import GAMES, TICKS_PER_SECOND
from bytecade_tools.bench import hearing
from bytecade_tools.bench.emulator import BoardError, Line
from bytecade_tools.bench.firmware import Firmware
from bytecade_tools.bench.hearing import Count, Note
from bytecade_tools.bench.player import SESSION, Conditions, Player

# Milliseconds that each frame of the drill takes to draw.
DRILLS = {"drill": 0, "drill, frames of 25 ms": 25}
NAMES = (*DRILLS, "launcher", *GAMES)

_LISTENING_MS = 12_000
_TICK_MS = 1000 / TICKS_PER_SECOND
_PRESSES = ("left", "right", "left", "right", "up", "down", "a", "b")
# Joins `bytecade_start`.
_TELL_OF_NOTES = """\
    speaker = type(arcade.device.speaker)
    play, stop = speaker.play, speaker.stop

    def told_play(self, hertz, voice):
        play(self, hertz, voice)
        print("NOTE", voice, hertz)

    def told_stop(self):
        stop(self)
        print("STOP")

    speaker.play, speaker.stop = told_play, told_stop
"""


def drill_source(drawing_ms: int) -> str:
    source = Path(__file__).with_name("drill.py").read_text(encoding="utf-8")
    return source.replace("DRAWING_SECONDS = 0.0", f"DRAWING_SECONDS = {drawing_ms / 1000}")


def listen(firmware: Firmware, name: str) -> Count:
    files = {"games/drill.py": drill_source(DRILLS[name]).encode()} if name in DRILLS else {}
    player = Player(firmware, Conditions(files=files, probe=_TELL_OF_NOTES))
    emulator = player.emulator
    emulator.sound = []
    player.first_scene()
    if name == "launcher":
        player.tap("right")
    elif name in DRILLS:
        player.start_game(len(GAMES), "drill.py")
    else:
        player.start_game(GAMES.index(name), name)
    random = Random(1)
    end_ms = emulator.ms + _LISTENING_MS
    while emulator.ms < end_ms:
        if name in GAMES and player.scenes[-1].kind == SESSION:
            player.tap(random.choice(_PRESSES))
        player.wait(random.randrange(200))
    notes = sorted(asked_for(emulator.lines), key=lambda note: note.start_ms)
    # For the last of them to come out.
    emulator.run(3 * _TICK_MS)
    count = hearing.count(notes, emulator.sound)
    if not count.notes:
        raise BoardError(f"{name} asked for no notes")
    return count


def asked_for(lines: list[Line]) -> Iterator[Note]:
    """Without those that a pause or the end of a game stopped in their first tick."""
    begun: dict[int, tuple[int, float]] = {}
    for line in lines:
        word, *numbers = line.text.split() or [""]
        if word == "NOTE":
            voice, hertz = map(int, numbers)
            if voice in begun:
                yield Note(voice, *begun[voice], line.ms)
            begun[voice] = (hertz, line.ms)
        elif word == "STOP":
            for voice, (hertz, start_ms) in begun.items():
                if line.ms - start_ms >= _TICK_MS:
                    yield Note(voice, hertz, start_ms, line.ms)
            begun.clear()
