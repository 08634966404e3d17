"""How to play Blocks."""

from __future__ import annotations

from bytecade.buttons import DOWN, DROP, UP, A, B, C

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.shell.ports import Device, Options


def text(device: Device, settings: Options, pause: str) -> str:
    label = device.label
    turns = [label(A)]
    drops = [label(DROP)] if device.specs.buttons & DROP else []
    if settings["up_drops"]:
        drops.append(label(UP))
    elif drops:
        turns.append(label(UP))
    else:
        turns, drops = [label(UP)], turns
    holds = ([label(C)] if device.specs.buttons & C else []) + [f"tap {label(A)}+{label(B)}"]
    lines = (
        "Fill rows to clear them.",
        "Turn: " + " or ".join(turns),
        "Turn back: " + label(B),
        "Faster: " + label(DOWN),
        "Drop: " + " or ".join(drops),
        "Hold: " + " or ".join(holds),
        pause,
        "",
        "Modern rules pay for four rows at once, for clears in a row, and for a T turned into a "
        "tight spot. Classic has no hold or kicks. Ladder starts with small pieces.",
        "",
        "In a match, clears send holed lines. The red gauge shows what is coming: clear rows to "
        "cancel it.",
    )
    return "\n".join(lines)
