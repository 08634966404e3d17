"""A board's nearest kin on a desktop: 32-bit MicroPython, running under Node."""
