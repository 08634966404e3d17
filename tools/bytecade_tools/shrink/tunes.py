"""Turns our tunes into scores, so that a board neither reads their words nor keeps them."""

import ast

from bytecade.shell.notation import score_of
from bytecade_tools.shrink.program import Program

_GAME = ("bytecade.game", "Game")


def write_scores(program: Program) -> None:
    """For each `TUNE` of a `Game` that is written out in full."""
    for owner in program.home:
        if _GAME in [(program.home[each].name, each.name) for each in program.lineage(owner)]:
            for node in owner.body:
                match node:
                    case ast.Assign([ast.Name("TUNE")], ast.Tuple(parts)):
                        _write_score(parts)


def _write_score(tune: list[ast.expr]) -> None:
    parts = [part for part in tune if isinstance(part, ast.Constant)]
    if len(parts) == len(tune) and isinstance(ticks := parts[0].value, int):
        for voice in parts[1:]:
            voice.value = score_of(ticks, str(voice.value))
