"""How to play Snake."""

from __future__ import annotations

from bytecade.buttons import DOWN, LEFT, RIGHT, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.ports import Device, Options


def text(device: Device, settings: Options, pause: str) -> str:
    lines = (
        "Catch mice to grow. Keep off the walls and your own body.",
        "Steer: " + ", ".join([device.label(button) for button in (UP, DOWN, LEFT, RIGHT)]),
        pause,
        "",
        "After a crash you start again. Your best run is saved when you pause or quit.",
    )
    return "\n".join(lines)
