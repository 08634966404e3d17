"""A PyBadge, a PyGamer or a Wio Terminal."""

from collections.abc import Callable

from PIL import Image

from bytecade_sim.models import MODELS
from bytecade_tools.bench.chips.samd51.core import BACKUP_RAM, RAM_BYTES, Core
from bytecade_tools.bench.chips.samd51.flash import Nvmctrl, Qspi
from bytecade_tools.bench.chips.samd51.pins import Adc, Port, pin_bit
from bytecade_tools.bench.chips.samd51.registers import Peripheral, connect
from bytecade_tools.bench.chips.samd51.serial import Sercom
from bytecade_tools.bench.chips.samd51.system import Rtc, background
from bytecade_tools.bench.chips.samd51.transfers import TIMER_ADDRESSES, Dmac, Evsys
from bytecade_tools.bench.chips.samd51.usb import Usb
from bytecade_tools.bench.emulator import BOOT_LIMIT_MS, RAM_AT, BoardError, Emulator
from bytecade_tools.bench.firmware import Firmware

_FLASH_IDS = {
    "pybadge": b"\xc8\x40\x15",
    "pygamer": b"\xc8\x40\x17",
    "seeeduino_wio_terminal": b"\xef\x40\x16",
}
_STEP_MS = 2


class Samd51Board(Emulator):
    def __init__(self, firmware: Firmware, drive: bytes, nvm: bytes, plugged_in: bool) -> None:
        model = MODELS[firmware.board_id]
        super().__init__(model)
        self.core = core = Core(firmware.blocks)
        self._held: set[str] = set()
        self._data_bit = pin_bit(model, "TFT_DC")
        self._port = Port(model, self._held)
        self._rtc = Rtc(core)
        self._usb = Usb(core, self._print, plugged_in)
        self._flash = Nvmctrl(core, nvm, self.operations)
        self._qspi = Qspi(core, _FLASH_IDS[firmware.board_id], drive, self.operations)
        events = Evsys(core)
        self._sercoms = sercoms = [
            Sercom(core, number, self._to_display, self._to_cable)
            for number in range(len(Sercom.ADDRESSES))
        ]
        timers = [Peripheral() for _ in TIMER_ADDRESSES]
        converters = [Adc(self._held), Adc(self._held, Adc.STICK if model.stick else ())]
        peripherals = background(core) | {
            Port.ADDRESS: self._port,
            Rtc.ADDRESS: self._rtc,
            Usb.ADDRESS: self._usb,
            Nvmctrl.ADDRESS: self._flash,
            Qspi.ADDRESS: self._qspi,
            Evsys.ADDRESS: events,
            Dmac.ADDRESS: Dmac(core, sercoms, timers, events, self._hear),
        }
        peripherals.update(zip(Sercom.ADDRESSES, sercoms))
        peripherals.update(zip(TIMER_ADDRESSES, timers))
        peripherals.update(zip(Adc.ADDRESSES, converters))
        connect(core, peripherals)

    @property
    def ms(self) -> float:
        return self.core.ms

    @property
    def nvm(self) -> bytes:
        return self._flash.nvm()

    @property
    def drive(self) -> bytes:
        return bytes(self._qspi.contents)

    def boot(self) -> None:
        # USB starts just before code.py does.
        if not self.run_until(self._usb.is_on, BOOT_LIMIT_MS):
            raise BoardError(f"the firmware never started code.py; it is at {self.core.pc:#x}")
        self._rtc.racing = False

    def inherit(self, other: Emulator) -> None:
        assert isinstance(other, Samd51Board)
        self.core.write(BACKUP_RAM[0], other.core.read(*BACKUP_RAM))

    def receive(self, byte: int, ms: float) -> None:
        for port in self._sercoms:
            port.receive(byte, ms)

    def _to_cable(self, byte: int, ms: float) -> None:
        self.on_byte_sent(byte, ms)

    def picture(self) -> Image.Image:
        switched = self.model.backlight == "switches"
        if switched and not self._port.out & pin_bit(self.model, "TFT_BACKLIGHT"):
            return Image.new("RGB", self.model.size)
        return super().picture()

    def _to_display(self, data: bytes) -> None:
        self.display.receive(data, not self._port.out & self._data_bit, self.ms)

    def _step(self) -> None:
        self.core.run(self.ms + _STEP_MS)

    def _after(self, delay_ms: float, action: Callable[[], None]) -> None:
        self.core.at(self.ms + delay_ms, action)

    def _hold(self, place: str, down: bool) -> None:
        (self._held.add if down else self._held.discard)(place)

    def _read_ram(self) -> bytes:
        return self.core.read(RAM_AT, RAM_BYTES)

    def _write_ram(self, address: int, data: bytes) -> None:
        self.core.write(address, data)
