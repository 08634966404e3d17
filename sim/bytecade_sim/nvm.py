"""`microcontroller.nvm`, as each family of chips writes it."""

from collections.abc import Callable, Iterator
from pathlib import Path

from bytecade_firmware.save_file import read_padded, replace

# Size, and what a blank byte reads.
KINDS = {"rp2": (4096, b"\xff"), "samd51": (8192, b"\xff"), "esp": (8192, b"\x00")}


class Nvm:
    def __init__(self, kind: str, path: Path | None = None) -> None:
        self.kind = kind
        size, self._blank = KINDS[kind]
        self.data = (
            read_padded(str(path), size, self._blank) if path else bytearray(self._blank * size)
        )
        self.writes = self.erases = 0
        self.on_write: Callable[[], None] = lambda: None
        self._path = path

    def __len__(self) -> int:
        return len(self.data)

    def __getitem__(self, span: slice) -> bytearray:
        return self.data[span]

    def __setitem__(self, span: slice, data: bytes | bytearray) -> None:
        start, stop, _ = span.indices(len(self.data))
        if stop - start != len(data):
            raise ValueError("Slice and value different lengths.")
        self.on_write()
        self.writes += 1
        self.erases += not self._appends(start, stop)
        self.data[start:stop] = data
        if self._path is not None:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            # Whatever the file holds beyond this board's nvm is another board's, and is kept.
            rest = self._path.read_bytes()[len(self.data) :] if self._path.exists() else b""
            replace(str(self._path), self.data + rest)

    def cuts(self, start: int, data: bytes) -> Iterator[bytes]:
        """What a power cut could leave, at each byte of this write."""
        old = bytes(self.data)
        new = old[:start] + data + old[start + len(data) :]
        blank = self._blank * len(old)
        yield old
        if self._appends(start, start + len(data)):
            yield from (new[:at] + old[at:] for at in range(start, start + len(data) + 1))
        elif self.kind == "esp":
            # The old blob is deleted, and the new one counts only once it is whole.
            yield from (blank, new)
        else:
            yield from (blank[:at] + old[at:] for at in range(len(old)))
            yield from (new[:at] + blank[at:] for at in range(len(old) + 1))

    def _appends(self, start: int, stop: int) -> bool:
        return self.kind == "rp2" and self.data[start:stop] == b"\xff" * (stop - start)
