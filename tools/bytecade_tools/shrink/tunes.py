"""Turns our tunes into scores, so that a board neither reads their words nor keeps them."""

import ast

from bytecade.sound import notes
from bytecade_tools.shrink.program import Module, Program

_GAME = ("bytecade.game", "Game")
_NOTES = ("bytecade.sound", "notes")


def write_scores(program: Program) -> None:
    """For each `TUNE` of a `Game`, and each call of `notes`, that is written out in full."""
    for module in program.modules.values():
        _write_calls(program, module)
    for owner in program.home:
        if _GAME in [(program.home[each].name, each.name) for each in program.lineage(owner)]:
            for node in owner.body:
                match node:
                    case ast.Assign([ast.Name("TUNE")], ast.Tuple(parts)):
                        _write_score(parts)


def _write_calls(program: Program, module: Module) -> None:
    home = program.modules.get(_NOTES[0])
    functions = (
        [node for node in home.nodes(ast.FunctionDef) if node.name == _NOTES[1]] if home else []
    )
    scores: dict[ast.AST, ast.AST] = {}
    for call in module.nodes(ast.Call):
        match call.args:
            case [ast.Constant(int(ticks)), ast.Constant(str(steps))]:
                if program.meaning(module, call.func) in functions:
                    scores[call] = ast.copy_location(ast.Constant(notes(ticks, steps)), call)

    class Replacer(ast.NodeTransformer):
        def visit_Call(self, node: ast.Call) -> ast.AST:
            return scores.get(node) or self.generic_visit(node)

    if scores:
        Replacer().visit(module.tree)
        module.analyse()


def _write_score(tune: list[ast.expr]) -> None:
    parts = [part for part in tune if isinstance(part, ast.Constant)]
    if len(parts) == len(tune) and isinstance(ticks := parts[0].value, int):
        for voice in parts[1:]:
            voice.value = notes(ticks, str(voice.value))
