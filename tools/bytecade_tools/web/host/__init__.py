"""Python that runs in the page, on MicroPython, but is never put on a board."""
