"""What the JavaScript gives to Python. Bytes cross as hexadecimal."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Hardware(Protocol):
        def tone(self, voice: int, hertz: float, level: float) -> None: ...
        def light(self, level: float) -> None: ...
        def load(self) -> str: ...
        def store(self, nvm: str) -> bool: ...
        def random(self) -> int: ...

    class Folder(Protocol):
        name: str

        async def entries(self, path: str) -> str:
            """JSON: a list of names, each with whether it is a folder."""

        async def read(self, path: str) -> str: ...
        async def write(self, path: str, data: str) -> None: ...
        async def make(self, path: str) -> None: ...
        async def remove(self, path: str) -> None: ...
        async def settle(self) -> None: ...


class Thing:
    """A module, or a device that only has to hold what it is given."""

    def __init__(self, *pins: object, **contents: object) -> None:
        for name in contents:
            setattr(self, name, contents[name])


def ignore(*arguments: object, **settings: object) -> None:
    pass
