"""The DMA that feeds the display and the speaker."""

import struct
from array import array
from collections.abc import Callable

from bytecade_tools.bench.chips.samd51.core import Core
from bytecade_tools.bench.chips.samd51.registers import ENABLE, SWRST, Peripheral
from bytecade_tools.bench.chips.samd51.serial import Sercom
from bytecade_tools.bench.hearing import Buffer

TIMER_ADDRESSES = (
    0x40003800, 0x40003C00, 0x4101A000, 0x4101C000, 0x42001400, 0x42001800, 0x43001400, 0x43001800,
)  # fmt: skip
_CLOCKS_PER_MS = 48_000


class Evsys(Peripheral):
    """Turns the end of a DMA block into an interrupt."""

    ADDRESS = 0x4100E000
    _FIRST_IRQ, _IRQS = 36, 5
    _CHANNELS = range(0x20, 0x80, 8)
    _CHINTFLAG, _EVD = 6, 2
    _EVGEN_MASK, _FIRST_DMA_EVENT = 0x7F, 0x22

    def __init__(self, core: Core) -> None:
        super().__init__()
        self._core = core

    def write(self, register: int, size: int, value: int) -> None:
        if register - self._CHINTFLAG in self._CHANNELS:
            self.change(register, value, False)
        else:
            super().write(register, size, value)

    def block_ended(self, dma_channel: int) -> None:
        for number, channel in enumerate(self._CHANNELS):
            if self.get(channel) & self._EVGEN_MASK == self._FIRST_DMA_EVENT + dma_channel:
                self.put(channel + self._CHINTFLAG, self._EVD)
                self._core.raise_irq(self._FIRST_IRQ + min(number, self._IRQS - 1))


class Dmac(Peripheral):
    """A transfer to a serial port is done at once. Sound is paced by its timer."""

    ADDRESS = 0x4100A000
    _BASEADDR, _WRBADDR, _FIRST_CHANNEL, _CHANNEL_BYTES = 0x34, 0x38, 0x40, 16
    _CHCTRLA, _TRIGSRC, _CHINTFLAG, _TCMPL = 0x00, 0x01, 0x0E, 2
    _SERCOM_TRIGGERS, _TIMER_TRIGGERS = range(0x04, 0x14), range(0x2C, 0x44)
    _TRIGGERS_PER_SERCOM, _TRIGGERS_PER_TIMER = 2, 3
    _TIMER_CC0 = 0x1C
    # The count of beats, the end of the source, and the next descriptor.
    _DESCRIPTOR = struct.Struct("<2xHI4xI")
    # The firmware sets the timer going just after the channel.
    _SOUND_DELAY_MS = 0.5

    def __init__(
        self,
        core: Core,
        sercoms: list[Sercom],
        timers: list[Peripheral],
        events: Evsys,
        to_speaker: Callable[[Buffer], None],
    ) -> None:
        super().__init__()
        self._core = core
        self._sercoms = sercoms
        self._timers = timers
        self._events = events
        self._to_speaker = to_speaker
        # Counts starts and stops, so that a stopped sound's alarms do nothing.
        self._sound = 0

    def write(self, register: int, size: int, value: int) -> None:
        channel, kind = divmod(register - self._FIRST_CHANNEL, self._CHANNEL_BYTES)
        if channel >= 0 and kind == self._CHCTRLA:
            self._control(channel, register, size, value)
        elif channel < 0 or kind != self._CHINTFLAG:
            super().write(register, size, value)

    def _control(self, channel: int, register: int, size: int, value: int) -> None:
        changed = (self.get(register) ^ value) & ENABLE
        self.put(register, 0 if value & SWRST else value, size)
        if value & SWRST:
            self.put(register + self._CHINTFLAG, 0)
        trigger = self.get(register + self._TRIGSRC)
        descriptor = self.get(self._BASEADDR, 4) + self._DESCRIPTOR.size * channel
        if changed and value & ENABLE and trigger in self._SERCOM_TRIGGERS:
            beats, end, _ = self._DESCRIPTOR.unpack(self._descriptor(descriptor))
            port = self._SERCOM_TRIGGERS.index(trigger) // self._TRIGGERS_PER_SERCOM
            self._sercoms[port].send(self._core.read(end - beats, beats))
            self.change(register, ENABLE, False)
            self.put(register + self._CHINTFLAG, self._TCMPL)
        elif changed and trigger in self._TIMER_TRIGGERS:
            self._sound += 1
            if value & ENABLE:
                sound = self._sound
                timer = self._TIMER_TRIGGERS.index(trigger) // self._TRIGGERS_PER_TIMER
                start = self._core.ms + self._SOUND_DELAY_MS
                self._core.at(start, lambda: self._play(sound, channel, descriptor, timer))

    def _descriptor(self, address: int) -> bytes:
        return self._core.read(address, self._DESCRIPTOR.size)

    def _play(self, sound: int, channel: int, descriptor: int, timer: int) -> None:
        if sound != self._sound or not descriptor:
            return
        fields = self._descriptor(descriptor)
        self._core.write(self.get(self._WRBADDR, 4) + len(fields) * channel, fields)
        beats, end, following = self._DESCRIPTOR.unpack(fields)
        period = self._timers[timer].get(self._TIMER_CC0, 2) + 1
        clocks = beats * period
        samples = array("H", self._core.read(end - 2 * beats, 2 * beats))
        self._to_speaker(Buffer(self._core.ms, 1000 * _CLOCKS_PER_MS / period, samples))

        def ended() -> None:
            self._play(sound, channel, following, timer)
            self._events.block_ended(channel)

        self._core.at(self._core.ms + max(clocks, 1) / _CLOCKS_PER_MS, ended)
