"""Bytecade. CircuitPython runs this file when the board starts."""

import sys
import time

import board

# The rest is compiled to this format, the error page included.
MPY_VERSION = 6

try:
    # First of all, or a tenth of a second goes on drawing a console that is about to be covered.
    board.DISPLAY.auto_refresh = False
except AttributeError:
    pass

if getattr(sys.implementation, "_mpy", MPY_VERSION) & 0xFF != MPY_VERSION:
    print(
        "This CircuitPython needs\na newer Bytecade. Flash\none, or go back to\nCircuitPython 10."
    )
    if hasattr(board, "DISPLAY"):
        board.DISPLAY.auto_refresh = True
    # Ending would scroll those words off a small display.
    while True:
        time.sleep(1)

try:
    from bytecade_firmware import hand_back

    try:
        from bytecade_firmware.main import main

        main()
    finally:
        hand_back()
except Exception as error:
    from bytecade_firmware.trouble import report

    report(error)
