"""A PicoSystem, on rp2040py."""

from collections import deque
from collections.abc import Callable
from typing import Literal

from rp2040py.device.bootrom import BOOTROM_B1
from rp2040py.execute_batch import execute_batch
from rp2040py.gpio_pin import GPIOPinState
from rp2040py.peripherals.timer import RPTimer
from rp2040py.simulator import Simulator
from rp2040py.usb.cdc import USBCDC
from rp2040py.utils.logging import ConsoleLogger, LogLevel

from bytecade_sim.models import MODELS
from bytecade_tools.bench.emulator import BOOT_LIMIT_MS, RAM_AT, BoardError, Emulator, ResetError
from bytecade_tools.bench.firmware import Firmware
from bytecade_tools.bench.tearing import Operation, erase

_FLASH_AT = 0x10000000
# Offsets in flash.
_NVM_AT = 0xFF000
_DRIVE_AT = 0x100000
# rp2040py's flash chip says that it has this much.
_FLASH_BYTES = 0x200000
_ERASE_SECTOR, _PROGRAM_PAGE, _SECTOR_BYTES = 0x20, 0x02, 4096
_COMMAND_PIN = 9
_BATTERY_ADC = 1640
_RACE_NANOS = 10_000
_WAKE_NANOS = 250_000
_BITS_A_BYTE = 10


def end_missed_sleeps(simulator: Simulator) -> None:
    """A real core does not sleep with an interrupt pending, even a masked one.

    rp2040py wakes only for one that comes later. CircuitPython masks them just before it sleeps, so
    now and then its tick would come in that gap, and the board would never wake.
    """
    core = simulator.rp2040.core

    def look() -> None:
        if core.waiting and core.check_for_interrupts():
            core.waiting = False
        alarm.schedule(_WAKE_NANOS)

    alarm = simulator.clock.create_alarm(look)
    look()


def _reset() -> None:
    raise ResetError


class Rp2040Board(Emulator):
    def __init__(self, firmware: Firmware, drive: bytes, nvm: bytes, plugged_in: bool) -> None:
        super().__init__(MODELS[firmware.board_id])
        self._simulator = Simulator()
        self._clock = self._simulator.clock
        self._chip = chip = self._simulator.rp2040
        chip.load_bootrom(BOOTROM_B1)
        chip.logger = ConsoleLogger(LogLevel.ERROR)
        contents = {address - _FLASH_AT: data for address, data in firmware.blocks.items()}
        contents |= {_NVM_AT: nvm.ljust(_DRIVE_AT - _NVM_AT, b"\xff"), _DRIVE_AT: drive}
        for at, data in contents.items():
            chip.flash[at : at + len(data)] = data
        chip.adc.channel_values[0] = _BATTERY_ADC
        self._watch_flash()
        chip.watchdog.on_watchdog_trigger = _reset
        if plugged_in:
            self._connect_console()
        pins = dict(pair.split("=GPIO") for pair in self.model.pins.split())
        self._buttons = {b.place: chip.gpio[int(pins[b.pin])] for b in self.model.buttons}
        for place in self._buttons:
            self._hold(place, False)
        self._spi_done = self._clock.create_alarm(lambda: chip.spi[0].complete_transmit(0))
        chip.spi[0].on_transmit = self._transmit
        self._sent_ms = 0.0
        self._arriving: deque[tuple[float, int]] = deque()
        self._arrival = self._clock.create_alarm(self._deliver)
        chip.uart[0].on_byte = self._send
        end_missed_sleeps(self._simulator)
        chip.core.pc = _FLASH_AT
        self._simulator.stopped = False

    @property
    def ms(self) -> float:
        return float(self._clock.nanos / 1e6)

    @property
    def nvm(self) -> bytes:
        return bytes(self._chip.flash[_NVM_AT:_DRIVE_AT])

    @property
    def drive(self) -> bytes:
        return bytes(self._chip.flash[_DRIVE_AT:_FLASH_BYTES])

    def boot(self) -> None:
        timer = next(p for p in self._chip.peripherals.values() if isinstance(p, RPTimer))
        read = timer.read_uint32

        def racing(offset: int) -> int:
            self._clock.tick(_RACE_NANOS)
            return int(read(offset))

        timer.read_uint32 = racing
        started = self.run_until(self._is_starting, BOOT_LIMIT_MS)
        del timer.read_uint32
        if not started:
            raise BoardError("the firmware never started code.py")

    def inherit(self, other: Emulator) -> None:
        assert isinstance(other, Rp2040Board)
        self._write_ram(RAM_AT, other._read_ram())
        self._chip.watchdog.scratch_data = other._chip.watchdog.scratch_data
        self._chip.watchdog._reason = other._chip.watchdog._reason

    def receive(self, byte: int, ms: float) -> None:
        self._arriving.append((ms, byte))
        if len(self._arriving) == 1:
            self._arrival.schedule(max(ms - self.ms, 0) * 1e6)

    def _deliver(self) -> None:
        port = self._chip.uart[0]
        byte = self._arriving.popleft()[1]
        if port.enabled:
            port.feed_byte(byte)
        if self._arriving:
            gap_ms = self._byte_ms() if port.enabled else 0
            self._arrival.schedule(max(self._arriving[0][0] - self.ms, gap_ms) * 1e6)

    def _send(self, byte: int) -> None:
        self._sent_ms = max(self._sent_ms, self.ms) + self._byte_ms()
        self.on_byte_sent(byte, self._sent_ms)

    def _byte_ms(self) -> float:
        return 1000 * _BITS_A_BYTE / int(self._chip.uart[0].baud_rate)

    def _is_starting(self) -> bool:
        """The window title names the file that is running."""
        return b"code.py |" in self._unfinished or bool(self.lines)

    def _watch_flash(self) -> None:
        port = self._chip.ssi
        carry_out = port._apply_command

        def note_and_carry_out() -> None:
            command = bytes(port._tx_buffer)
            if port._write_enabled and command[:1] and command[0] in (_ERASE_SECTOR, _PROGRAM_PAGE):
                at = int.from_bytes(command[1:4])
                memory: Literal["nvm", "drive"] = "nvm" if at < _DRIVE_AT else "drive"
                at -= _NVM_AT if memory == "nvm" else _DRIVE_AT
                if command[0] == _ERASE_SECTOR:
                    self.operations.append(erase(memory, at, _SECTOR_BYTES, serial=True))
                else:
                    self.operations.append(Operation(memory, at, command[4:]))
            carry_out()

        port._apply_command = note_and_carry_out

    def _connect_console(self) -> None:
        usb = self._chip.usb_ctrl
        USBCDC(usb).on_serial_data = lambda data: self._print(bytes(data))
        answer = usb.on_endpoint_read

        def answer_only_control(endpoint: int, size: int) -> None:
            # rp2040py's host answers each read at once with an empty packet, and the chip would
            # spend over half of its time on those. A real host with nothing to say sends nothing.
            if endpoint == 0:
                answer(endpoint, size)

        usb.on_endpoint_read = answer_only_control

    def _transmit(self, byte: int) -> None:
        is_command = self._chip.gpio[_COMMAND_PIN].value == GPIOPinState.LOW
        self.display.receive(bytes((byte,)), is_command, self.ms)
        self._spi_done.schedule(8e9 / (self._chip.spi[0].clock_frequency or 1e6))

    def _step(self) -> None:
        execute_batch(self._simulator, 1)

    def _after(self, delay_ms: float, action: Callable[[], None]) -> None:
        self._clock.create_alarm(action).schedule(delay_ms * 1e6)

    def _hold(self, place: str, down: bool) -> None:
        self._buttons[place].set_input_value(not down)

    def _read_ram(self) -> bytes:
        return bytes(self._chip.sram)

    def _write_ram(self, address: int, data: bytes) -> None:
        self._chip.sram[address - RAM_AT : address - RAM_AT + len(data)] = data
