"""The ways to play Snake that the launcher offers."""

from __future__ import annotations

from bytecade.options import Mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bytecade.game import Specs


def modes(specs: Specs) -> list[Mode]:
    return [Mode("CLASSIC", "A big field, running mice, and endless lives.")]
