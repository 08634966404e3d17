"""What the JavaScript gives to the installer. Bytes cross as hexadecimal."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Folder(Protocol):
        name: str

        async def entries(self, path: str) -> str:
            """JSON: a list of names, each with whether it is a folder."""

        async def read(self, path: str) -> str: ...
        async def write(self, path: str, data: str) -> None: ...
        async def make(self, path: str) -> None: ...
        async def remove(self, path: str) -> None: ...
        async def settle(self) -> None: ...
