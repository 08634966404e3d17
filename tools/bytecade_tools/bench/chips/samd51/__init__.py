"""A SAMD51 on unicorn, with as much of its peripherals as CircuitPython and Bytecade use.

Registers have their names from the data sheet. Not modelled: UART, PWM and USB storage.
"""
