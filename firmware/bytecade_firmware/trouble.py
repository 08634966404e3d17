"""Says what went wrong, on the console and the display. It must work when the engine does not."""

from __future__ import annotations

import gc
import sys
import time
import traceback

from bytecade_firmware.faults import source_traceback

_TITLE = "Bytecade stopped"
_COLOURS = (0x301018, 0xFFFFFF, 0xFFC15E)


def report(error: Exception) -> None:
    """Never returns, because CircuitPython would replace the page with its console."""
    if type(error).__name__ == "ProfileError":
        text = str(error)
        print("Bytecade:", text)
    else:
        traceback.print_exception(error)
        lines = source_traceback(error).split("\n")
        places = [line.split("/")[-1].replace('"', "") for line in lines if "File " in line]
        print("\n".join(["In the source:"] + places))
        text = f"{type(error).__name__}: {error}\n" + "".join(places[-1:])
        text += "\nReset to restart. The console has more."
    try:
        _show(text)
    except Exception as another:
        # Ending lets CircuitPython show its own console, with the first error on it.
        print("No error page:", repr(another))
        return
    while True:
        time.sleep(1)


def _show(text: str) -> None:
    # The error may have been a lack of memory.
    for name in list(sys.modules):
        if name.split(".")[0] == "bytecade":
            del sys.modules[name]
    gc.collect()
    from bytecade_firmware import display

    display.current.auto_refresh = False
    try:
        display.current.brightness = 1.0
    except RuntimeError:
        pass
    try:
        from bytecade_firmware import pages

        pages.show(display.current, _TITLE, text, 0, _COLOURS, False)
    except (ImportError, MemoryError):
        # The Japanese, Korean and Russian builds of some boards have no terminalio.
        gc.collect()
        from bytecade_firmware import plain_page

        display.turn(True)
        try:
            plain_page.show(display.current, _TITLE, text, _COLOURS)
        finally:
            display.turn()
