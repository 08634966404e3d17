"""Installs and uninstalls without losing any of the owner's files.

This package runs on CPython and on MicroPython in a browser, so it imports nothing else of ours
and little of the standard library. It reads a drive into a `Tree`, plans on that, and then carries
the plan's steps out on a `FileSystem`. A plan may be cut short at any step: the next one, of
either kind, starts from what it finds.
"""


class InstallError(Exception):
    """Something that the owner can mend. Its message is one line."""
