"""Opens a board's speaker. This is freed with the wiring."""

from __future__ import annotations

import sys

import board

from bytecade._marks import belongs_to
from bytecade_firmware.device import driver

belongs_to("boot")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# For the melody, the bass and effects: the seconds that a note takes to sink to the level that it
# then holds, and that level.
_ENVELOPES = ((0.12, 0.6), (0.3, 0.5), (0.05, 0.8))
_ATTACK_SECONDS = 0.004
_SAMPLE_RATE = 22050
# An ESP32's buffers hold 1,023 samples, and one must not outlast a note of one tick.
_ESP32_SAMPLE_RATE = 96000


def open_speaker(profile: Any) -> Any:
    kind = profile.speaker[0]
    pins = [getattr(board, name) for name in profile.speaker[1:]]
    if kind in ("pwm", "pio"):
        return driver("speaker_" + kind).Speaker(pins[0])
    import synthio

    speaker = driver("speaker_synth").Speaker
    output = _output(kind, pins)
    rate = _ESP32_SAMPLE_RATE if kind == "i2s" and sys.platform == "Espressif" else _SAMPLE_RATE
    synthesizer = synthio.Synthesizer(sample_rate=profile.sample_rate or rate)
    channels: int = synthesizer.max_polyphony  # type: ignore[attr-defined]
    voices = len(_ENVELOPES) if channels >= len(_ENVELOPES) else 1
    notes = []
    for decay, sustain in _ENVELOPES[:voices]:
        envelope = synthio.Envelope(
            attack_time=_ATTACK_SECONDS, decay_time=decay, sustain_level=sustain
        )
        notes.append(synthio.Note(frequency=440, amplitude=0, envelope=envelope))
    return speaker(output, synthesizer, notes, kind == "i2s")


def _output(kind: str, pins: list[Any]) -> Any:
    if kind == "dac":
        import audioio

        return audioio.AudioOut(pins[0])
    if kind == "i2s":
        import audiobusio

        return audiobusio.I2SOut(*pins)
    if kind != "ready":
        raise ValueError("a speaker is pwm, pio, dac, i2s or ready, not " + kind)
    return pins[0]


def open_amplifier(name: str) -> Any:
    import digitalio

    pin = digitalio.DigitalInOut(getattr(board, name))
    pin.switch_to_output(True)
    return pin
