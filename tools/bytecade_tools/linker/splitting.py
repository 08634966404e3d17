"""Cuts each module into pieces, one for each of its cold parts, and a base of what is left.

An import, a function or a constant that only cold code uses goes with that code. Whatever could
hold state stays in the base, where there is one of it.
"""

import ast
from collections.abc import Collection, Iterable
from copy import deepcopy

from bytecade_tools.linker.imports import from_import, is_literal, replace_imports
from bytecade_tools.linker.late_imports import import_late, piece_name
from bytecade_tools.linker.movable import imported_module
from bytecade_tools.linker.parts import Definition, Part, Parts
from bytecade_tools.linker.stubs import Stubs, leave_stubs
from bytecade_tools.shrink.program import Module, Program
from bytecade_tools.shrink.scopes import Variable

_READING_METHODS = ("get", "items", "keys", "values", "index", "count")


def split(program: Program, parts: Parts, entries: Collection[str]) -> Program:
    """Each piece is added to `parts.of_module`."""
    if not parts.of_definition:
        return program
    stubs = leave_stubs(program, parts)
    import_late(program, parts, stubs, entries)
    program = Program({name: module.tree for name, module in program.modules.items()})
    asked_for, changed = _used_from_outside(program, entries)
    trees: dict[str, str | ast.Module] = {}
    for name, module in program.modules.items():
        if any(node in parts.of_definition for node in module.tree.body):
            cutter = _Cutter(program, module, parts, stubs, asked_for, changed)
            for part, tree in cutter.pieces().items():
                trees[piece_name(name, part)] = tree
                parts.of_module[piece_name(name, part)] = part
        trees[name] = module.tree
    return Program(trees)


def _used_from_outside(
    program: Program, entries: Collection[str]
) -> tuple[set[tuple[str, str]], set[tuple[str, str]]]:
    """The modules' names that other code may read, and those that it sets."""
    read: set[tuple[str, str]] = set()
    changed: set[tuple[str, str]] = set()
    whole = program.strings & program.modules.keys()
    for module in program.modules.values():
        for statement in module.nodes(ast.ImportFrom):
            read |= {(module.origin(statement), alias.name) for alias in statement.names}
        attributes = {node.value: node for node in module.nodes(ast.Attribute)}
        for node in (*module.nodes(ast.Name), *module.nodes(ast.Attribute)):
            if isinstance(owner := program.meaning(module, node), Module):
                if use := attributes.get(node):
                    (read if isinstance(use.ctx, ast.Load) else changed).add((owner.name, use.attr))
                else:
                    whole.add(owner.name)
    for name, module in program.modules.items():
        for word, variable in module.scopes.globals.items():
            is_offered = name in entries and word[0] != "_" and "__" not in word
            is_own = not isinstance(variable.sites[0], ast.alias)
            if name in whole or (is_offered and is_own):
                read.add((name, word))
    return read, changed


class _Cutter:
    def __init__(
        self,
        program: Program,
        module: Module,
        parts: Parts,
        stubs: Stubs,
        asked_for: set[tuple[str, str]],
        changed: set[tuple[str, str]],
    ) -> None:
        # One name for each statement, so that each can go its own way.
        replace_imports(module, lambda statement, _: [statement])
        module.analyse()
        self._program = program
        self._module = module
        self._names = {variable: name for name, variable in module.scopes.globals.items()}
        declared = {name for node in module.nodes(ast.Global) for name in node.names}
        self._changing = {
            variable
            for variable, name in self._names.items()
            if variable.pinned or name in declared or (module.name, name) in changed
        }
        self._called = {call.func for call in module.nodes(ast.Call)}
        self._parents = {c: p for p in ast.walk(module.tree) for c in ast.iter_child_nodes(p)}
        self._cold: dict[Part, list[ast.stmt]] = {}
        self._staying: list[ast.stmt] = []
        self._offered: list[ast.stmt] = []
        """These stay for other modules, which is no reason for a piece to import them."""
        self._followers: dict[Variable, ast.stmt] = {}
        """The statements that go wherever their variable is read."""
        for node in module.tree.body:
            variable = self._set_by(node)
            is_asked_for = (
                variable is not None and (module.name, self._names[variable]) in asked_for
            )
            if isinstance(node, Definition) and node in parts.of_definition:
                if is_asked_for and isinstance(node, ast.ClassDef):
                    module.refuse(node, f"`{node.name}` cannot be cold: others reach it by name")
                self._cold.setdefault(parts.of_definition[node], []).append(node)
            elif isinstance(node, ast.FunctionDef) and node in stubs:
                self._staying += [node] if is_asked_for or not variable or variable.reads else []
            elif variable and self._can_follow(node, variable):
                self._followers[variable] = node
                if self._has_effect(node, variable) or (is_asked_for and self._is_one(variable)):
                    self._staying.append(node)
                elif is_asked_for:
                    self._offered.append(node)
            else:
                self._staying.append(node)

    def pieces(self) -> dict[Part, ast.Module]:
        """The module keeps its base."""
        reached = [self._with_followers(roots, ()) for roots in self._cold.values()]
        for variable, node in self._followers.items():
            if self._is_one(variable) and sum(node in each for each in reached) > 1:
                self._staying.append(node)
        base = self._with_followers(self._staying, ())
        shared = [node for node in base if isinstance(node, ast.FunctionDef)]
        base |= self._with_followers(self._offered, ())
        pieces = {
            part: self._piece(self._with_followers(roots, shared))
            for part, roots in self._cold.items()
        }
        self._module.tree.body = [node for node in self._module.tree.body if node in base]
        return pieces

    def _is_one(self, variable: Variable) -> bool:
        """Whether a copy could be told from it."""
        site = variable.sites[0]
        if isinstance(site, ast.FunctionDef):
            return not self._called.issuperset(variable.reads)
        return isinstance(getattr(self._parents[site], "value", None), ast.Dict | ast.List)

    def _piece(self, statements: set[ast.stmt]) -> ast.Module:
        module = self._module
        body = [node for node in module.tree.body if node in statements]
        own = {self._set_by(node) for node in body}
        imports: dict[str, ast.stmt] = {}
        for statement in body:
            for variable in self._mentioned(statement):
                name = self._names[variable]
                if variable in self._changing:
                    module.refuse(statement, f"cold code cannot share the changing global `{name}`")
                if variable not in own:
                    imports[name] = from_import(module.name, name, name)
                    imports[name].lineno = 1
        return ast.Module([*imports.values(), *deepcopy(body)], [])

    def _mentioned(self, statement: ast.stmt) -> list[Variable]:
        variables = map(self._module.variable, ast.walk(statement))
        return [variable for variable in variables if variable and variable in self._names]

    def _with_followers(
        self, roots: Iterable[ast.stmt], but: Collection[ast.stmt]
    ) -> set[ast.stmt]:
        found: set[ast.stmt] = set()
        waiting = list(roots)
        while waiting:
            if (node := waiting.pop()) not in found and node not in but:
                found.add(node)
                wanted = self._mentioned(node)
                waiting += [self._followers[each] for each in wanted if each in self._followers]
        return found

    def _set_by(self, node: ast.stmt) -> Variable | None:
        """The one variable that a statement sets, if nothing else does."""
        site: ast.AST = node
        match node:
            case ast.Import([only]) | ast.ImportFrom(_, [only]):
                site = only
            case ast.Assign([target]):
                site = target
        variable = self._module.variable(site)
        return variable if variable and variable.sites == [site] else None

    def _can_follow(self, node: ast.stmt, variable: Variable) -> bool:
        match node:
            case _ if variable in self._changing:
                return False
            case ast.FunctionDef(args=given, decorator_list=[]):
                return all(is_literal(d) for d in (*given.defaults, *given.kw_defaults) if d)
            case ast.Assign(value=ast.Dict() | ast.List() as table):
                items = [item for item in ast.iter_child_nodes(table) if isinstance(item, ast.expr)]
                return all(map(self._is_frozen, items)) and all(map(self._looks, variable.reads))
            case ast.Assign(value=value):
                return self._is_frozen(value)
        return isinstance(node, ast.Import | ast.ImportFrom)

    def _is_frozen(self, node: ast.expr) -> bool:
        """Whether it is the same value whenever it is worked out, and can never change."""
        match node:
            case ast.Tuple(items):
                return all(map(self._is_frozen, items))
            case ast.BinOp(left, _, right):
                return self._is_frozen(left) and self._is_frozen(right)
            case ast.Call(function, items, []) if self._module.is_builtin(function, "ord", "len"):
                return all(map(self._is_frozen, items))
            case ast.Name():
                variable = self._module.variable(node)
                setter = self._followers.get(variable) if variable else None
                return isinstance(setter, ast.Assign) and self._is_frozen(setter.value)
        return is_literal(node)

    def _looks(self, read: ast.Name) -> bool:
        """Whether this use of a list or a dict neither changes it nor hands it on."""
        match self._parents[read]:
            case ast.Subscript(value, _, ast.Load()):
                return value is read
            case ast.Attribute(_, name):
                return name in _READING_METHODS
            case ast.Compare(_, [ast.In() | ast.NotIn()]) | ast.For() | ast.comprehension():
                return True
        return False

    def _has_effect(self, node: ast.stmt, variable: Variable) -> bool:
        """Whether it is there for more than what its module reads from it."""
        site = variable.sites[0]
        if isinstance(site, ast.alias):
            loaded = self._program.modules.get(imported_module(self._program, self._module, site))
            return not variable.reads or bool(loaded and loaded.acts_on_import)
        return not variable.reads
