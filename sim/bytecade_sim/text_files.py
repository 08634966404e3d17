"""The one place where a file that a person saved becomes text."""

from pathlib import Path

# What editors write. With a longer list, a file of plain ASCII could be taken for something else.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def decode(data: bytes) -> str:
    # It is slow to import, and most runs read no such file.
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    return data.decode(found["encoding"] or "utf-8", "replace")


def read_source(path: Path) -> str:
    """A game, as every command sees it."""
    return decode(path.read_bytes()).replace("\r\n", "\n").replace("\r", "\n")
