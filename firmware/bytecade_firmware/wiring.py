"""Opens the devices that a profile names. This and the profile are freed once that is done."""

from __future__ import annotations

import os
import sys

import board
import keypad
import microcontroller

from bytecade._marks import belongs_to
from bytecade_firmware import at_exit, display
from bytecade_firmware.audio import open_amplifier, open_speaker
from bytecade_firmware.buttons import Buttons
from bytecade_firmware.device import Device, driver
from bytecade_firmware.guarded_nvm import GuardedNvm
from bytecade_firmware.last_note import take_note
from bytecade_firmware.mending import has_spare, mend
from bytecade_firmware.profile import ProfileError, button, find

belongs_to("boot")

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from bytecade.storage.saves import Nvm
    from bytecade_firmware.profile import Profile

# Longer than a switch bounces, and short beside a frame.
_SCAN_SECONDS = 0.006
# Twelve taps: more than anyone makes while a scene loads.
_MOST_EVENTS = 24


def wire() -> Device:
    profile = find(board.board_id)
    if display.current is None and not profile.st7789:
        raise ProfileError("This board has no display of its own. Its profile needs ST7789.")
    if profile.st7789:
        display.current = driver("st7789").start(profile.st7789, profile.width, profile.height)
    # From here on the engine has the bus, and displayio draws only when it is asked to.
    display.current.auto_refresh = False
    display.current.root_group = None
    if profile.madctl:
        display.ways = profile.madctl
        display.turn(True)
        at_exit.append(display.turn)
    keys = sorted(profile.keys, key=lambda key: key[1]) if profile.shift_register else profile.keys
    nvm = _nvm(profile)
    device = Device(profile, _buttons(profile, keys), "\n".join([key[2] for key in keys]), nvm)
    if profile.blinka:
        device.send = driver("blinka_bus").byte_sender(device.send)
    if nvm is not None and has_spare():
        if mend(nvm, profile.nvm_appends) and device.own_program():
            device.run_program(device.own_program())
        device.nvm = GuardedNvm(nvm, profile.nvm_appends)
    device.speaker = _extra("sound", open_speaker, profile.speaker and profile)
    device.amplifier = device.speaker and _extra("sound", open_amplifier, profile.speaker_enable)
    device.battery = _extra("battery", _battery, profile.battery)
    device.runaway = take_note()
    return device


def _extra(name: str, opener: Callable[[Any], Any], wiring: Any) -> Any:
    """Open something that the board may lack. A missing extra never stops play."""
    try:
        return opener(wiring) if wiring else None
    except (ImportError, AttributeError, ValueError, RuntimeError, OSError) as error:
        print("Bytecade goes on without its", name, repr(error))
        return None


def _nvm(profile: Profile) -> Nvm | None:
    nvm: Nvm | None = getattr(microcontroller, "nvm", None)
    if profile.save_file:
        nvm = driver("save_file").SaveFile(os.path.expanduser(profile.save_file))
    elif nvm is not None and sys.platform == "Espressif" and profile.has_memory_to_spare:
        nvm = driver("cached_nvm").CachedNvm(nvm)
    return nvm


def _buttons(profile: Profile, keys: Any) -> Buttons:
    scanner: Any
    if profile.shift_register:
        clock, data, latch = (getattr(board, name) for name in profile.shift_register)
        scanner = keypad.ShiftRegisterKeys(
            clock=clock,
            data=data,
            latch=latch,
            key_count=len(keys),
            value_when_pressed=True,
            interval=_SCAN_SECONDS,
            max_events=_MOST_EVENTS,
        )
    else:
        pins = [getattr(board, key[1]) for key in keys]
        scanner = keypad.Keys(
            pins, value_when_pressed=False, interval=_SCAN_SECONDS, max_events=_MOST_EVENTS
        )
    seats = bytes([key[3] if len(key) > 3 else 0 for key in keys])
    buttons = Buttons(scanner, keypad.Event(), [button(key[0]) for key in keys], seats)
    if profile.stick:
        buttons.stick = driver("stick").Stick(profile.stick, buttons.pads)
    return buttons


def _battery(wiring: tuple[Any, ...]) -> Any:
    import analogio

    drop = wiring[2] if len(wiring) > 2 else 0
    return analogio.AnalogIn(getattr(board, wiring[0])), wiring[1], drop
