"""All the modules together, and what a name in one of them is sure to mean."""

import ast
from collections.abc import Iterator, Mapping
from typing import NoReturn, TypeVar, cast

from bytecade_sim.user_files import UserError
from bytecade_tools.shrink import type_hints
from bytecade_tools.shrink.scopes import Scopes, Variable

MARKS = "bytecade._marks"
PIECE = "@"
"""Follows a module's name in that of a piece or a copy of it."""
_PUBLIC_PACKAGE = "bytecade"
_Node = TypeVar("_Node", bound=ast.AST)


class Module:
    def __init__(self, name: str, source: str | ast.Module, is_package: bool) -> None:
        self.name = name
        self.is_package = is_package
        self.path = name.partition(PIECE)[0].replace(".", "/") + (
            "/__init__.py" if is_package else ".py"
        )
        parent = name.rpartition(".")[0]
        is_in_kit = parent == _PUBLIC_PACKAGE and not is_package and name != MARKS
        self.is_public = name == _PUBLIC_PACKAGE or is_in_kit
        self._package = name if is_package else parent
        try:
            self.tree = ast.parse(source) if isinstance(source, str) else source
        except SyntaxError as error:
            raise UserError(f"{self.path}:{error.lineno}: {error.msg}") from None
        self.names_in_source = {n.id for n in ast.walk(self.tree) if isinstance(n, ast.Name)}
        self.declared = type_hints.strip(self.tree)
        """For each class, the attributes that it only annotates."""
        self.analyse()

    def analyse(self) -> None:
        """Call this after changing which variables there are."""
        self.scopes = Scopes(self.tree)
        self.index()
        statements: list[ast.Import | ast.ImportFrom] = [*self.nodes(ast.Import)]
        statements += self.nodes(ast.ImportFrom)
        self.imports = {alias: node for node in statements for alias in node.names}
        self.assigned = {
            node.targets[0]: node.value
            for node in self.tree.body
            if isinstance(node, ast.Assign) and len(node.targets) == 1
        }
        """The value for each target that is set once the module has loaded, come what may."""
        self.acts_on_import = any(map(self._acts, self.tree.body))

    def index(self) -> None:
        """Call this after changing the shape of the tree."""
        self._nodes: dict[type[ast.AST], list[ast.AST]] = {}
        for node in ast.walk(self.tree):
            self._nodes.setdefault(type(node), []).append(node)

    def nodes(self, kind: type[_Node]) -> list[_Node]:
        return cast("list[_Node]", self._nodes.get(kind, []))

    def origin(self, node: ast.ImportFrom) -> str:
        if not node.level:
            return node.module or ""
        package = self._package.rsplit(".", node.level - 1)[0]
        return f"{package}.{node.module}" if node.module else package

    def is_builtin(self, node: ast.AST, *names: str) -> bool:
        return isinstance(node, ast.Name) and node.id in names and not self.variable(node)

    def variable(self, node: ast.AST) -> Variable | None:
        return self.scopes.variable_of.get(node)

    def mark(self, node: ast.AST) -> str:
        """The name of the mark that an expression stands for, if it is one."""
        variable = self.variable(node)
        site = variable.sites[0] if variable else None
        if isinstance(site, ast.alias) and getattr(self.imports[site], "module", "") == MARKS:
            return site.name
        return ""

    def marks_on(self, node: ast.stmt, mark: str) -> list[ast.Call]:
        calls = [each for each in getattr(node, "decorator_list", ()) if isinstance(each, ast.Call)]
        return [call for call in calls if self.mark(call.func) == mark]

    def refuse(self, node: ast.expr | ast.stmt | ast.alias, reason: str) -> NoReturn:
        raise UserError(f"{self.path}:{node.lineno}: {reason}")

    def _acts(self, node: ast.AST) -> bool:
        """Whether this does something beyond the module, so that importing it must not be saved."""
        if isinstance(node, ast.FunctionDef):
            return False
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            root: ast.AST = node.value.func
            if self.mark(root):
                return False
            if self.is_builtin(root, "memoryview"):
                # It is called only to see whether it raises.
                return any(map(self._acts, node.value.args))
        elif isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
            root = node
        else:
            return any(map(self._acts, ast.iter_child_nodes(node)))
        while isinstance(root, ast.Attribute | ast.Subscript):
            root = root.value
        variable = self.variable(root)
        return not (variable and all(isinstance(site, ast.Name) for site in variable.sites))


Meaning = int | Module | ast.ClassDef | ast.FunctionDef | None
"""None is for whatever is not certain."""


class Program:
    def __init__(self, sources: Mapping[str, str | ast.Module]) -> None:
        packages = {name.rpartition(".")[0] for name in sources}
        self.modules = {
            name: Module(name, source, name in packages) for name, source in sources.items()
        }
        self.home = {node: module for module, node in self.nodes(ast.ClassDef)}
        self.strings = {n.value for _, n in self.nodes(ast.Constant) if isinstance(n.value, str)}
        self._meanings: dict[Variable, Meaning] = {}
        self._set_from_outside = self.named_in_calls("setattr", "delattr") | {
            node.attr
            for _, node in self.nodes(ast.Attribute)
            if not isinstance(node.ctx, ast.Load) and getattr(node.value, "id", "") != "self"
        }

    def nodes(self, kind: type[_Node]) -> Iterator[tuple[Module, _Node]]:
        for module in self.modules.values():
            for node in module.nodes(kind):
                yield module, node

    def named_in_calls(self, *functions: str) -> set[str]:
        """The strings given as the second argument of these built-ins."""
        return {
            name.value
            for module, call in self.nodes(ast.Call)
            if module.is_builtin(call.func, *functions)
            for name in call.args[1:2]
            if isinstance(name, ast.Constant) and isinstance(name.value, str)
        }

    def meaning(self, module: Module, node: ast.AST) -> Meaning:
        """Of an expression, or of the variable that a node sets."""
        if variable := module.variable(node):
            return self.held_by(module, variable)
        if isinstance(node, ast.Attribute):
            owner = self.meaning(module, node.value)
            return self._member(owner.name, node.attr) if isinstance(owner, Module) else None
        if isinstance(node, ast.Constant):
            return node.value if type(node.value) is int else None
        if isinstance(node, ast.UnaryOp):
            operand = self.meaning(module, node.operand)
            if isinstance(operand, int):
                return _calculate(ast.UnaryOp(node.op, ast.Constant(operand)))
        if isinstance(node, ast.BinOp):
            left, right = self.meaning(module, node.left), self.meaning(module, node.right)
            if isinstance(left, int) and isinstance(right, int):
                return _calculate(ast.BinOp(ast.Constant(left), node.op, ast.Constant(right)))
        return None

    def held_by(self, module: Module, variable: Variable) -> Meaning:
        if variable not in self._meanings:
            # So that a circle of imports ends.
            self._meanings[variable] = None
            meanings = {self.set_by(module, site) for site in variable.sites}
            imported = all(isinstance(site, ast.alias) for site in variable.sites)
            if len(meanings) == 1 and (imported or len(variable.sites) == 1):
                self._meanings[variable] = None if variable.pinned else meanings.pop()
        return self._meanings[variable]

    def set_by(self, module: Module, site: ast.AST) -> Meaning:
        if isinstance(site, ast.ClassDef | ast.FunctionDef):
            return site
        if isinstance(site, ast.alias):
            statement = module.imports[site]
            if isinstance(statement, ast.Import):
                return self.modules.get(site.name if site.asname else site.name.split(".")[0])
            if (site.asname or site.name) not in self._set_from_outside or not site.name.isupper():
                return self._member(module.origin(statement), site.name)
        if isinstance(site, ast.Name) and site in module.assigned and site.id.isupper():
            value = self.meaning(module, module.assigned[site])
            if isinstance(value, int) and site.id not in self._set_from_outside:
                return value
        return None

    def _member(self, module_name: str, name: str) -> Meaning:
        module = self.modules.get(module_name)
        child = self.modules.get(f"{module_name}.{name}")
        if module is None or name not in module.scopes.globals:
            return child
        meaning = self.held_by(module, module.scopes.globals[name])
        return None if isinstance(meaning, int) and module.acts_on_import else meaning

    def lineage(self, node: ast.ClassDef) -> list[ast.ClassDef]:
        """A class, and those of ours that it extends."""
        bases = [self.meaning(self.home[node], base) for base in node.bases]
        known = [base for base in bases if isinstance(base, ast.ClassDef) and base is not node]
        return [node, *(ancestor for base in known for ancestor in self.lineage(base))]


def _calculate(node: ast.expr) -> int | None:
    try:
        value = eval(compile(ast.fix_missing_locations(ast.Expression(node)), "", "eval"))
    except (ArithmeticError, TypeError, ValueError):
        return None
    return value if type(value) is int else None
