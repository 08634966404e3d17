"""Turns our tunes into scores, so that a board neither reads their words nor keeps them."""

import ast

from bytecade.shell.notation import score_of
from bytecade_tools.shrink.program import Program


def write_scores(program: Program) -> None:
    """For each `TUNE` that is written out in full."""
    for _, node in program.nodes(ast.Assign):
        if getattr(node.targets[0], "id", "") == "TUNE" and isinstance(node.value, ast.Tuple):
            parts = [part for part in node.value.elts if isinstance(part, ast.Constant)]
            if len(parts) == len(node.value.elts) and isinstance(ticks := parts[0].value, int):
                for voice in parts[1:]:
                    voice.value = score_of(ticks, str(voice.value))
