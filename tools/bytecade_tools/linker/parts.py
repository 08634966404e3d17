"""Reads the marks that name parts, and takes them out of the source."""

import ast
from typing import NamedTuple

from bytecade._marks import NOT_KEPT
from bytecade_tools.shrink.program import MARKS, Module, Program

Definition = ast.FunctionDef | ast.ClassDef


class Part(NamedTuple):
    package: str
    """The one in which its name holds."""
    name: str


class Parts:
    def __init__(self, program: Program, packages: tuple[str, ...]) -> None:
        """Each of `packages` has its own names for parts."""
        self._packages = packages
        self.of_module: dict[str, Part] = {}
        self.of_definition: dict[Definition, Part] = {}
        self.last_stages: dict[Part, int] = {}
        for module in program.modules.values():
            if any(node.module == MARKS for node in module.nodes(ast.ImportFrom)):
                self._take_marks(module)

    def is_apart(self, module_name: str) -> bool:
        """Whether it is in any package but the first."""
        return module_name.startswith(tuple(each + "." for each in self._packages[1:]))

    def _take_marks(self, module: Module) -> None:
        for node in list(module.tree.body):
            match node:
                case ast.Expr(ast.Call() as mark) if module.mark(mark.func) == "belongs_to":
                    self.of_module[module.name] = self._part(module, mark)
                    module.tree.body.remove(node)
                case ast.ImportFrom(origin) if origin == MARKS:
                    module.tree.body.remove(node)
                case ast.FunctionDef() | ast.ClassDef():
                    self._take_cold(module, node)
                    for member in node.body if isinstance(node, ast.ClassDef) else ():
                        if isinstance(member, ast.FunctionDef):
                            self._take_cold(module, member)
        for left in ast.walk(module.tree):
            if isinstance(left, ast.Name) and module.mark(left):
                module.refuse(left, f"`{left.id}` means nothing here: see bytecade/_marks.py")
        module.analyse()

    def _take_cold(self, module: Module, node: Definition) -> None:
        for mark in module.marks_on(node, "cold")[:1]:
            self.of_definition[node] = self._part(module, mark)
            node.decorator_list.remove(mark)

    def _part(self, module: Module, mark: ast.Call) -> Part:
        match [*mark.args, *(keyword.value for keyword in mark.keywords)]:
            case [ast.Constant(str(name))] if name.isidentifier():
                stage = NOT_KEPT
            case [ast.Constant(str(name)), ast.Constant(int(stage))] if name.isidentifier():
                pass
            case _:
                module.refuse(mark, "a mark takes one word in quotes, and perhaps a stage")
        homes = [each for each in self._packages if f"{module.name}.".startswith(f"{each}.")]
        part = Part(max(homes, key=len), name)
        self.last_stages[part] = max(stage, self.last_stages.get(part, NOT_KEPT))
        return part
