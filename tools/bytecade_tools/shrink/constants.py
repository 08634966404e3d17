"""Writes named whole numbers where they are used."""

import ast

from bytecade_tools.shrink.program import Module, Program


def write_numbers_in_place(program: Program) -> None:
    # Settled first, because meanings are read from the trees that are about to change.
    for module in program.modules.values():
        for variable in module.scopes.variable_of.values():
            program.held_by(module, variable)
    for module in program.modules.values():
        _Inliner(program, module).visit(module.tree)
        module.index()


def number(value: int) -> ast.expr:
    # A negative Constant would lose its brackets in `(-2) ** 2`.
    return ast.UnaryOp(ast.USub(), ast.Constant(-value)) if value < 0 else ast.Constant(value)


class _Inliner(ast.NodeTransformer):
    def __init__(self, program: Program, module: Module) -> None:
        self._program = program
        self._module = module

    def visit_Name(self, node: ast.Name | ast.Attribute) -> ast.AST:
        if isinstance(node.ctx, ast.Load):
            value = self._program.meaning(self._module, node)
            if isinstance(value, int):
                return number(value)
        return self.generic_visit(node)

    visit_Attribute = visit_Name

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if (table := self._bytes_made_by(node)) is not None:
            # Or the tuple would be kept beside the bytes made from it.
            return ast.Constant(table)
        return self.generic_visit(node)

    def _bytes_made_by(self, call: ast.Call) -> bytes | None:
        if not self._module.is_builtin(call.func, "bytes") or call.keywords or len(call.args) != 1:
            return None
        items = call.args[0]
        if not isinstance(items, ast.Tuple | ast.List):
            return None
        values = [self._program.meaning(self._module, item) for item in items.elts]
        octets = [value for value in values if isinstance(value, int) and 0 <= value <= 255]
        return bytes(octets) if len(octets) == len(values) else None
