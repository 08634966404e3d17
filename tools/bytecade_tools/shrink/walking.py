"""Walks and rewrites trees in the same order as `ast` does, in a fraction of its time.

A build visits each node some twenty times. `ast` asks every field of every node whether it holds
another, through two generators, and visits each operator and each `Load` too.
"""

import ast
from collections.abc import Callable, Iterator
from typing import ClassVar

# These hold a name, a number or an operator, in every kind of node that has them.
_PLAIN = {"arg", "asname", "attr", "ctx", "id", "level", "module", "op", "ops", "type_comment"}
# These hold statements, or clauses that do.
_BLOCKS = ("body", "handlers", "orelse", "finalbody", "cases")


def _kinds(base: type[ast.AST]) -> Iterator[type[ast.AST]]:
    yield base
    for kind in base.__subclasses__():
        yield from _kinds(kind)


_BRANCHES = {
    kind: () if kind is ast.Constant else tuple(f for f in kind._fields if f not in _PLAIN)
    for kind in _kinds(ast.AST)
}


def children(node: ast.AST) -> list[ast.AST]:
    found: list[ast.AST] = []
    for field in _BRANCHES[type(node)]:
        value = getattr(node, field, None)
        if type(value) is list:
            for item in value:
                if type(item) in _BRANCHES:
                    found.append(item)
        elif type(value) in _BRANCHES:
            found.append(value)  # type: ignore[arg-type]
    return found


def walk(tree: ast.AST) -> list[ast.AST]:
    found = [tree]
    for node in found:
        if _BRANCHES[type(node)]:
            found += children(node)
    return found


def walk_blocks(tree: ast.Module) -> list[ast.AST]:
    """The module, its statements and their clauses, but no expression."""
    found: list[ast.AST] = [tree]
    for node in found:
        for field in _BRANCHES[type(node)]:
            if field in _BLOCKS:
                found += getattr(node, field)
    return found


_Replacement = ast.AST | list[ast.stmt] | None


class Transformer:
    """Like `ast.NodeTransformer`."""

    enters_expressions: ClassVar[bool] = True
    _visitors: ClassVar[dict[type[ast.AST], Callable[..., _Replacement]]]

    def __init_subclass__(cls) -> None:
        cls._visitors = {
            kind: getattr(cls, f"visit_{kind.__name__}", cls.generic_visit)
            for kind, branches in _BRANCHES.items()
            if branches or hasattr(cls, f"visit_{kind.__name__}")
            if cls.enters_expressions or not issubclass(kind, ast.expr)
        }

    def visit(self, node: ast.AST) -> _Replacement:
        visitor = self._visitors.get(type(node))
        return visitor(self, node) if visitor else node

    def generic_visit(self, node: ast.AST) -> ast.AST:
        visitors = self._visitors
        for field in _BRANCHES[type(node)]:
            value = getattr(node, field, None)
            if type(value) is list:
                kept: list[ast.AST] = []
                for item in value:
                    if not (visitor := visitors.get(type(item))):
                        kept.append(item)
                    elif isinstance(new := visitor(self, item), list):
                        kept += new
                    elif new is not None:
                        kept.append(new)
                value[:] = kept
            elif visitor := visitors.get(type(value)):  # type: ignore[arg-type]
                setattr(node, field, visitor(self, value))
        return node
