"""A mypy plugin that rejects a game's method if nothing could ever call it.

Every hook of `Game` and `Pilot` has a default, so a misspelt override would be ignored in silence.
An `@override` on each would say the same, but owners would copy it, and a board has no `typing`.
"""

import ast
from collections.abc import Callable
from pathlib import Path

from mypy.nodes import Decorator, FuncDef
from mypy.plugin import ClassDefContext, Plugin

_BASES = ("bytecade.game.Game", "bytecade.game.Pilot")


def _attributes_used(file: Path) -> set[str]:
    """In the game's package, or in its one file."""
    files = file.parent.rglob("*.py") if file.parent.parent.name == "games" else [file]
    nodes = (node for path in files for node in ast.walk(ast.parse(path.read_bytes())))
    return {node.attr for node in nodes if isinstance(node, ast.Attribute)}


class Overrides(Plugin):
    def get_base_class_hook(self, fullname: str) -> Callable[[ClassDefContext], None] | None:
        return self._check if fullname in _BASES else None

    def _check(self, context: ClassDefContext) -> None:
        info = context.cls.info
        if info.module_name.startswith(("bytecade_", "bytecade.shell")):
            return
        used = _attributes_used(Path(context.api.modules[info.module_name].path))
        for method in context.cls.defs.body:
            if isinstance(method, FuncDef | Decorator) and method.name not in used:
                if not any(method.name in base.names for base in info.mro[1:]):
                    message = f'"{method.name}" overrides nothing, and its game never calls it'
                    context.api.fail(message, method)


def plugin(version: str) -> type[Plugin]:
    return Overrides
