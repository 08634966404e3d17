"""How to play Pit."""

from __future__ import annotations

from bytecade.buttons import DROP, TURN_X, A, B, C

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.ports import Device, Options


def text(device: Device, settings: Options, pause: str) -> str:
    label = device.label
    present = device.specs.buttons
    lines = [
        "You look down a pit. Fill layers.",
        "Move: arrows",
        f"Spin: tap {label(B)}",
        f"Spin back: tap {label(A)}+{label(B)}" + (f", or {label(C)}" if present & C else ""),
        f"Tip over: hold {label(B)} and press an arrow",
        f"Drop: tap {label(A)}" + (f", or {label(DROP)}" if present & DROP else ""),
        f"Sink, to slide under a ledge: hold {label(A)}",
    ]
    if present & TURN_X:
        keys = [label(TURN_X << turn) for turn in range(6)]
        lines += ["Turn about x, y, z: " + " ".join(keys[:3]), "And back: " + " ".join(keys[3:])]
    notes = "Crosses mark where the piece will land. The gauge shows each layer's colour, and how "
    return "\n".join(lines + [pause, "", notes + "deep the piece is."])
