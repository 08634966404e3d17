"""Installs and uninstalls. This package runs on CPython, and on MicroPython in a browser."""
