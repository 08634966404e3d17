"""Turns a game, as its maker keeps it, into the files that a board's drive has for it.

`gathering` is the way in. `formats` and `helpers` use nothing that MicroPython lacks, so that a
browser can make the same files.
"""
