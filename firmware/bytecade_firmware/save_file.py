"""A file in place of nvm, for a computer. It is replaced whole, so a power cut loses nothing."""

from __future__ import annotations

import os

_SIZE = 8192


def read_padded(path: str, size: int, blank: bytes) -> bytearray:
    """What is missing from the file is blank."""
    try:
        with open(path, "rb") as file:
            data = file.read(size)
    except FileNotFoundError:
        data = b""
    return bytearray(data + blank * (size - len(data)))


def replace(path: str, data: bytes | bytearray) -> None:
    # Named for this process, so that no two ever share a half-written file.
    draft = f"{path}.{os.getpid()}.new"
    file = open(draft, "wb")
    try:
        with file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    except BaseException:
        os.remove(draft)
        raise


class SaveFile:
    def __init__(self, path: str) -> None:
        self._path = path

    def __len__(self) -> int:
        return _SIZE

    def __getitem__(self, span: slice) -> bytearray:
        return read_padded(self._path, _SIZE, b"\xff")[span]

    def __setitem__(self, span: slice, data: bytes | bytearray) -> None:
        whole = self[:]
        whole[span] = data
        replace(self._path, whole)
