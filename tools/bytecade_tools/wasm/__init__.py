"""32-bit MicroPython, built for WebAssembly and run under Node: the nearest thing to a board."""
