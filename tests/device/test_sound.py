"""What comes out of each kind of speaker."""

from itertools import groupby
from random import Random

import pytest

from bytecade import sound
from bytecade_sim.models import MODELS
from bytecade_sim.portable import synthio
from bytecade_tools import boards
from bytecade_tools.bench import hearing, listening
from bytecade_tools.bench.emulator import Line
from bytecade_tools.bench.hearing import Buffer, Note
from support import LAUNCHER_ROWS

RATE = 22050
BUFFER_MS = 256_000 / RATE


def square_waves(tones, ms):
    """A buffer that was made at this time."""
    first = round(ms * RATE / 1000)
    samples = [
        sum(int(16384 * level) * (-1) ** int(2 * hertz * n / RATE) for hertz, level in tones)
        for n in range(first, first + 256)
    ]
    return Buffer(ms + BUFFER_MS, RATE, samples)


def listen(device, for_ms):
    """Counts as `bench --notes` does, in what the stand-in for synthio makes."""
    hardware, speaker = device.hardware, device.arcade.device.speaker
    synthesizer, play = hardware.voice.source, speaker.play
    make_buffer = synthesizer.make_buffer
    lines, buffers = [], []

    def told_play(hertz, voice):
        play(hertz, voice)
        lines.append(Line(f"NOTE {voice} {hertz}", hardware.ms, 0))

    def kept_buffer():
        make_buffer()
        made_ms = (started_ms // BUFFER_MS + 1 + len(buffers)) * BUFFER_MS
        buffers.append(square_waves(synthesizer.tones(), made_ms))

    started_ms = hardware.ms
    speaker.play, synthesizer.make_buffer = told_play, kept_buffer
    while hardware.ms < started_ms + for_ms:
        device.run(1)
    notes = sorted(listening.asked_for(lines), key=lambda note: note.start_ms)
    return hearing.count(notes, buffers)


@pytest.mark.parametrize("drawing_ms", [0, 25, 45])
def test_every_note_of_the_drill_is_heard_and_every_rest_is_silent(handheld, tmp_path, drawing_ms):
    (tmp_path / "drill.py").write_text(listening.drill_source(drawing_ms))
    device = handheld("pybadge", "drill.py", games=[tmp_path / "drill.py"])
    count = listen(device, 5000)
    assert (count.lost, count.broken_rests) == ([], [])
    assert count.notes > 60 and count.rests > 30


@pytest.mark.parametrize("game", ["blocks", "pit", "snake"])
def test_every_note_of_a_game_is_heard(handheld, game):
    count = listen(handheld("pybadge", game, demo=True), 5000)
    assert (count.lost, count.broken_rests) == ([], []) and count.notes > 15


def test_slow_frames_do_not_slow_the_music(handheld):
    heard = []
    for extra_ms in (0, 40):
        device = handheld("pimoroni_picosystem", "blocks", sound=False)
        tones = []
        while device.hardware.ms < 8000:
            device.hardware.ms += extra_ms
            device.run(1)
            tones.append(device.hardware.tone()[0])
        heard.append([hertz for hertz, _ in groupby(tones) if hertz])
    steady, slow = heard
    assert slow[:20] == steady[:20] and abs(len(slow) - len(steady)) <= 1


@pytest.mark.parametrize(("buffers", "is_heard"), [(2, True), (3, False), (4, True)])
def test_the_stand_in_drops_a_note_that_is_pressed_just_as_it_has_faded(buffers, is_heard):
    synthesizer = synthio.Synthesizer(sample_rate=RATE)
    envelope = synthio.Envelope(attack_time=0, release_time=0.03, sustain_level=1)
    note = synthio.Note(440, envelope=envelope)
    synthesizer.press(note)
    synthesizer.release(note)
    for _ in range(buffers):
        synthesizer.make_buffer()
    synthesizer.press(note)
    synthesizer.advance(100)
    assert ((440, 1) in synthesizer.tones()) == is_heard


def test_the_count_finds_a_lost_note_a_wrong_one_and_a_rest_that_sounds():
    others = [(110, 0.11), (1568, 0.25)]
    came = [523, 0, 0, 0, 554, 554, 659, 659]
    buffers = [
        square_waves([(came[n // 4], 0.18 * bool(came[n // 4])), *others], n * BUFFER_MS)
        for n in range(4 * len(came))
    ]
    asked = [523, 0, 523, 0, 587, 554, 659, 0]
    step = 4 * BUFFER_MS
    notes = [Note(0, hertz, n * step - 5, (n + 1) * step - 5) for n, hertz in enumerate(asked)]
    count = hearing.count([Note(1, 110, -5, 8 * step), *notes], buffers)
    assert (count.notes, count.lost, count.broken_rests) == (6, [notes[2], notes[4]], [notes[7]])


@pytest.mark.parametrize("board", [b for b in boards.IDS if MODELS[b].speaker])
def test_every_note_that_can_be_written_sounds_on_every_speaker(handheld, board):
    device = handheld(board)
    names = [f"{name}{octave}" for octave in range(1, 8) for name in ("c", "f#", "b")]
    for volume in (10, 100):
        device.arcade.device.speaker.set_volume(volume)
        for name in names:
            score = sound.notes(1, name)
            device.arcade.sound.play(sound.OWN, score)
            device.run(1)
            wanted, (hertz, _) = 440 * 2 ** ((score[0] - 69) / 12), device.hardware.tone()
            lifted = board == "tinycircuits_thumby_color" and wanted < 100
            octaves = (1, 2, 4) if lifted else (1,)
            assert any(hertz == pytest.approx(wanted * n, rel=0.03) for n in octaves), name


def test_an_effect_is_heard_over_the_music_where_synthio_has_two_voices(handheld):
    device = handheld("meowbit_v121", "blocks")
    device.run(2)
    assert device.hardware.tone()[0] == 587
    device.arcade.sound.play(sound.GO)
    device.run(1)
    assert device.hardware.tone()[0] == 880


@pytest.mark.parametrize("board", ["hack_club_sprig", "ugame22"])
def test_i2s_is_never_left_running_through_an_import_a_collection_or_a_save(handheld, board):
    random = Random(1)
    device = handheld(board, waits=True)
    hardware = device.hardware
    heard = set()
    for row in LAUNCHER_ROWS:
        for places in ["right", "a", "a", *random.choices("left down a a b menu".split(), k=80)]:
            device.hold(places, 3)
            heard.add(hardware.tone()[0])
            assert hardware.crackles == 0, device.showing
        device.arcade.sound.stop()
        device.open_launcher(row)
    device = handheld(board, "blocks")
    device.drop_until_over()
    device.press("a a a a")
    assert device.hardware.crackles == 0 and device.hardware.nvm.writes and len(heard) > 5


def test_a_low_note_is_heard_when_one_of_its_two_edges_meets_anothers():
    melody = [3537 * ((at + 8) // 19 % 2) for at in range(256)]
    bass = [2716 * (69 <= at < 182) for at in range(256)]
    heard = [
        {round(hertz) for hertz in hearing.pitches(Buffer(0, 22050, samples))}
        for samples in (melody, [high + low for high, low in zip(melody, bass)])
    ]
    assert heard[0] == {580} and heard[1] == {580, 98}
