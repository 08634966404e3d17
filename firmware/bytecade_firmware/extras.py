"""For the parts that a board may lack."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def extra(name: str, opener: Callable[[Any], Any], wiring: Any) -> Any:
    """Open something that the board may lack. A missing extra never stops play."""
    try:
        return opener(wiring) if wiring else None
    except (ImportError, AttributeError, ValueError, RuntimeError, OSError) as error:
        print("Bytecade goes on without its", name, repr(error))
        return None
