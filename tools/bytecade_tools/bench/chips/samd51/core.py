"""The processor, its memory, its interrupts and the passing of time."""

import heapq
from collections.abc import Callable
from itertools import count

from unicorn import UC_ARCH_ARM, UC_MODE_MCLASS, UC_MODE_THUMB, Uc, UcError
from unicorn import arm_const as arm

from bytecade_tools.bench.emulator import RAM_AT, BoardError

RAM_BYTES = 0x30000
_FLASH_BYTES = 0x80000
_CALIBRATION = (0x800000, 0x8000)
BACKUP_RAM = (0x47000000, 0x2000)
_VECTORS_AT = 0x4000
_FIRST_IRQ_VECTOR = 16
# Unicorn would reserve a gigabyte for each board that is switched on.
_TRANSLATION_BYTES = 64 << 20

_CYCLES_PER_MS = 120_000
# Fitted to one published time from a real board: see docs/performance.md.
_CYCLES_PER_INSTRUCTION = 1.85
_SLICE_INSTRUCTIONS = 4000
_SLICE_MS = _SLICE_INSTRUCTIONS * _CYCLES_PER_INSTRUCTION / _CYCLES_PER_MS
# Unicorn does not say how far it got in a slice that ended early.
_SHORT_SLICE_MS = _SLICE_MS / 8

_WFI = b"\x30\xbf"
# A handler returns to a WFI that is put here, where the bootloader would be, and that stops it.
_RETURN_AT = 0x100
_EXCEPTION_FRAME_BYTES = 112
_THUMB_STATE = 1 << 24
# The firmware sleeps with interrupts masked, and unmasks them this soon after waking.
_WAKING_STEPS, _WAKING_INSTRUCTIONS = 8, 4


class Core:
    def __init__(self, blocks: dict[int, bytes]) -> None:
        self.cpu = cpu = Uc(UC_ARCH_ARM, UC_MODE_THUMB | UC_MODE_MCLASS)
        cpu.ctl_set_cpu_model(arm.UC_CPU_ARM_CORTEX_M4)
        cpu.ctl_set_tcg_buffer_size(_TRANSLATION_BYTES)
        for base, size in ((0, _FLASH_BYTES), (RAM_AT, RAM_BYTES), _CALIBRATION, BACKUP_RAM):
            cpu.mem_map(base, size)
        self.write(0, b"\xff" * _FLASH_BYTES)
        for address, data in (blocks | {_RETURN_AT: _WFI}).items():
            self.write(address, data)
        cpu.reg_write(arm.UC_ARM_REG_SP, self.word(_VECTORS_AT))
        self.pc = self.word(_VECTORS_AT + 4)
        self.ms = 0.0
        # A bit for each interrupt.
        self.enabled = self.pending = 0
        self.in_handler = False
        self._alarms: list[tuple[float, int, Callable[[], None]]] = []
        self._order = count()

    def read(self, address: int, size: int) -> bytes:
        return bytes(self.cpu.mem_read(address, size))

    def write(self, address: int, data: bytes) -> None:
        self.cpu.mem_write(address, data)

    def word(self, address: int) -> int:
        return int.from_bytes(self.read(address, 4), "little")

    def at(self, ms: float, action: Callable[[], None]) -> None:
        heapq.heappush(self._alarms, (ms, next(self._order), action))

    def raise_irq(self, irq: int) -> None:
        self.pending |= 1 << irq

    def run(self, until_ms: float) -> None:
        """It runs on to the end of a slice, or of a sleep."""
        while self.ms < until_ms:
            self.pc = self._execute(self.pc, _SLICE_INSTRUCTIONS)
            asleep = self.read(self.pc - len(_WFI), len(_WFI)) == _WFI
            self.ms += _SHORT_SLICE_MS if asleep else _SLICE_MS
            while self._alarms[0][0] <= self.ms or (asleep and self._may_sleep(until_ms)):
                due, _, action = heapq.heappop(self._alarms)
                self.ms = max(self.ms, due)
                action()
            if self.pending & self.enabled:
                self._interrupt(asleep)

    def _may_sleep(self, until_ms: float) -> bool:
        return not self.pending & self.enabled and self.ms < until_ms

    def _execute(self, pc: int, instructions: int) -> int:
        try:
            self.cpu.emu_start(pc | 1, 0, count=instructions)
        except UcError as error:
            raise BoardError(f"the processor faulted, soon after {pc:#x}: {error}") from None
        return int(self.cpu.reg_read(arm.UC_ARM_REG_PC))

    def _is_masked(self) -> bool:
        return bool(self.cpu.reg_read(arm.UC_ARM_REG_PRIMASK))

    def _interrupt(self, asleep: bool) -> None:
        """Unicorn has no interrupt controller, so handlers are called between two slices."""
        cpu = self.cpu
        steps = _WAKING_STEPS if asleep else 0
        while self._is_masked():
            if not steps:
                return
            steps -= 1
            self.pc = self._execute(self.pc, _WAKING_INSTRUCTIONS)
        context = cpu.context_save()
        self.in_handler = True
        while due := self.pending & self.enabled:
            irq = (due & -due).bit_length() - 1
            self.pending ^= 1 << irq
            stack = cpu.reg_read(arm.UC_ARM_REG_SP) - _EXCEPTION_FRAME_BYTES
            cpu.reg_write(arm.UC_ARM_REG_SP, stack & ~7)
            cpu.reg_write(arm.UC_ARM_REG_LR, _RETURN_AT | 1)
            cpu.reg_write(arm.UC_ARM_REG_XPSR, _THUMB_STATE)
            pc = self.word(_VECTORS_AT + 4 * (_FIRST_IRQ_VECTOR + irq))
            while (pc := self._execute(pc, _SLICE_INSTRUCTIONS)) != _RETURN_AT + len(_WFI):
                self.ms += _SLICE_MS
            self.ms += _SHORT_SLICE_MS
            cpu.context_restore(context)
        self.in_handler = False
