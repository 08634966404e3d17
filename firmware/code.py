"""Bytecade. CircuitPython runs this file when the board starts."""

try:
    from bytecade_firmware.main import main

    main()
except Exception as error:
    from bytecade_firmware.trouble import report

    report(error)
