"""A PicoSystem, emulated by rp2040py, running a real CircuitPython UF2."""

import struct
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bytecade_sim.models import MODELS
from bytecade_sim.panel import Panel
from bytecade_sim.user_files import UserError
from bytecade_tools.bench.fat import image
from bytecade_tools.build import Files

BOARD = "pimoroni_picosystem"

_DRIVE_AT = 0x100000
_FLASH_AT = 0x10000000
_RAM_AT = 0x20000000
_COMMAND_PIN = 9
_BATTERY_ADC = 1640
_BOOT_LIMIT_MS = 30_000
_STACK_SIZES = (1536, 2048)
_UNTOUCHED = b"\xa5"


class Emulator:
    def __init__(self, firmware: Path, files: Files) -> None:
        try:
            from rp2040py.device.bootrom import BOOTROM_B1
            from rp2040py.device.load_flash import load_uf2
            from rp2040py.simulator import Simulator
            from rp2040py.usb.cdc import USBCDC
            from rp2040py.utils.logging import ConsoleLogger, LogLevel
        except ImportError:
            raise UserError("--firmware needs the emulator: pip install rp2040py") from None
        self._simulator = Simulator()
        self._chip = chip = self._simulator.rp2040
        chip.load_bootrom(BOOTROM_B1)
        chip.logger = ConsoleLogger(LogLevel.ERROR)
        load_uf2(firmware, chip)
        drive = image(files)
        chip.flash[_DRIVE_AT : _DRIVE_AT + len(drive)] = drive
        chip.adc.channel_values[0] = _BATTERY_ADC
        self.console = bytearray()
        USBCDC(chip.usb_ctrl).on_serial_data = self.console.extend
        model = MODELS[BOARD]
        gpio = {
            n: int(pin[4:].rstrip("!")) for n, pin in (p.split("=") for p in model.pins.split())
        }
        self._buttons = {button.place: chip.gpio[gpio[button.pin]] for button in model.buttons}
        for pin in self._buttons.values():
            pin.set_input_value(True)
        self.panel = Panel(model.size)
        # When the panel last received a byte.
        self.drawn_ms = 0.0
        self._data = bytearray()
        self._spi_done = self._simulator.clock.create_alarm(
            lambda: chip.spi[0].complete_transmit(0)
        )
        chip.spi[0].on_transmit = self._receive
        self._stack = (0, 0)
        chip.core.pc = _FLASH_AT
        self._simulator.stopped = False

    @property
    def ms(self) -> float:
        return float(self._simulator.clock.nanos / 1e6)

    def boot(self) -> None:
        """Run until code.py starts, with the clock racing through the firmware's own waits."""
        from rp2040py.peripherals.timer import RPTimer

        timer = next(p for p in self._chip.peripherals.values() if isinstance(p, RPTimer))
        read = timer.read_uint32

        def racing(offset: int) -> Any:
            self._simulator.clock.tick(10_000)
            return read(offset)

        timer.read_uint32 = racing
        started = self.run_until(lambda: b"code.py |" in self.console, _BOOT_LIMIT_MS)
        del timer.read_uint32
        if not started:
            raise UserError("the firmware never started code.py; is it for the PicoSystem?")

    def run_until(self, done: Callable[[], object], limit_ms: float) -> bool:
        from rp2040py.execute_batch import execute_batch

        end = self.ms + limit_ms
        while self.ms < end and not done():
            execute_batch(self._simulator, 1)
            if b"Traceback" in self.console and b"Error" in self.console.split(b"Traceback")[1]:
                self.console = self.console.replace(b"Traceback", b"traceback")
                self.run_until(lambda: False, 50)
                said = self.console[self.console.index(b"traceback") :].decode(errors="replace")
                raise UserError("the board stopped: " + " ".join(said.split()))
        return bool(done())

    def press(self, place: str, after_ms: float, for_ms: float = 40) -> None:
        for delay, level in ((after_ms, False), (after_ms + for_ms, True)):
            change = self._buttons[place].set_input_value
            alarm = self._simulator.clock.create_alarm(lambda c=change, to=level: c(to))
            alarm.schedule(delay * 1e6)

    def pixels(self) -> bytes:
        self._flush()
        return bytes(self.panel.pixels)

    def watch_stack(self) -> None:
        """Find Python's stack by its start, end and top pointers, and mark the unused part."""
        ram = self._chip.sram
        words = struct.unpack_from(f"<{len(ram) // 4}I", ram)
        for start, end, top in zip(words, words[1:], words[2:]):
            if end - start in _STACK_SIZES and _RAM_AT < start < top < end < _RAM_AT + len(ram):
                ram[top - _RAM_AT : end - _RAM_AT] = _UNTOUCHED * (end - top)
                self._stack = (start - _RAM_AT, end - _RAM_AT)
                return

    def stack_use(self) -> tuple[int, int]:
        """The most bytes used since `watch_stack`, and how many there are."""
        start, end = self._stack
        return len(bytes(self._chip.sram[start:end]).rstrip(_UNTOUCHED)), end - start

    def _receive(self, byte: int) -> None:
        from rp2040py.gpio_pin import GPIOPinState

        if self._chip.gpio[_COMMAND_PIN].value == GPIOPinState.LOW:
            self._flush()
            self.panel.command(byte)
        else:
            self._data.append(byte)
        self.drawn_ms = self.ms
        self._spi_done.schedule(8e9 / (self._chip.spi[0].clock_frequency or 1e6))

    def _flush(self) -> None:
        if self._data:
            self.panel.data(bytes(self._data))
            self._data.clear()
