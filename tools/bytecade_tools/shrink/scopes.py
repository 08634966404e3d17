"""Finds the variable that each name in a module stands for.

The standard `symtable` knows the same rules, but does not lead back to the nodes of the tree.
"""

import ast
from dataclasses import dataclass, field

_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_ABOUT_NAMES = {
    *_COMPREHENSIONS,
    *(ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef, ast.ExceptHandler),
    *(ast.Global, ast.Nonlocal, ast.NamedExpr, ast.arg, ast.alias),
}


@dataclass(eq=False)
class Variable:
    sites: list[ast.AST] = field(default_factory=list)
    """Each node that sets or deletes it."""
    reads: list[ast.Name] = field(default_factory=list)
    pinned: bool = False
    """It is also reached in a way that `sites` and `reads` do not show."""


@dataclass(eq=False)
class _Scope:
    node: ast.AST
    outer: "_Scope | None"
    mentions: list[tuple[str, ast.AST]] = field(default_factory=list)
    declared: dict[str, ast.Global | ast.Nonlocal] = field(default_factory=dict)
    variables: dict[str, Variable] = field(default_factory=dict)


class Scopes:
    def __init__(self, tree: ast.Module) -> None:
        self._top = _Scope(tree, None)
        self._all = [self._top]
        self.globals = self._top.variables
        self.variable_of: dict[ast.AST, Variable] = {}
        """By each node that reads or sets one. A built-in has none."""
        for statement in tree.body:
            self._collect(statement, self._top)
        for scope in self._all:
            for name, node in scope.mentions:
                declared = scope.declared.get(name)
                if not _is_read(node) and not isinstance(declared, ast.Nonlocal):
                    (self._top if declared else scope).variables.setdefault(name, Variable())
        for scope in self._all:
            for name, node in scope.mentions:
                self._resolve(name, node, scope)

    def _collect(self, node: ast.AST, scope: _Scope) -> None:
        if isinstance(node, ast.Name):
            scope.mentions.append((node.id, node))
        elif type(node) in _ABOUT_NAMES:
            self._collect_definition(node, scope)
        else:
            for child in ast.iter_child_nodes(node):
                self._collect(child, scope)

    def _collect_definition(self, node: ast.AST, scope: _Scope) -> None:
        outside: list[ast.AST] = []
        inside: list[ast.AST] = []
        if name := _name_in(node):
            scope.mentions.append((name, node))
        if isinstance(node, ast.Global | ast.Nonlocal):
            scope.declared |= dict.fromkeys(node.names, node)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
            outside += [d for d in (*node.args.defaults, *node.args.kw_defaults) if d]
            outside += getattr(node, "decorator_list", [])
            inside += [arg for arg in ast.iter_child_nodes(node.args) if isinstance(arg, ast.arg)]
            inside += [node.body] if isinstance(node, ast.Lambda) else node.body
        elif isinstance(node, ast.ClassDef):
            outside += [*node.bases, *node.keywords, *node.decorator_list]
            inside += node.body
        elif isinstance(node, _COMPREHENSIONS):
            first = node.generators[0]
            outside.append(first.iter)
            inside += [first.target, *first.ifs]
            inside += [child for child in ast.iter_child_nodes(node) if child is not first]
        elif isinstance(node, ast.NamedExpr):
            owner = scope
            while owner.outer and isinstance(owner.node, _COMPREHENSIONS):
                owner = owner.outer
            self._collect(node.target, owner)
            outside.append(node.value)
        else:
            outside += ast.iter_child_nodes(node)
        for child in outside:
            self._collect(child, scope)
        if inside:
            inner = _Scope(node, scope)
            self._all.append(inner)
            for child in inside:
                self._collect(child, inner)

    def _resolve(self, name: str, node: ast.AST, scope: _Scope) -> None:
        owner: _Scope | None = scope
        pinned = False
        while owner:
            if owner is scope or not isinstance(owner.node, ast.ClassDef):
                if isinstance(owner.declared.get(name), ast.Global):
                    owner = self._top
                pinned |= name in owner.declared
                if name in owner.variables:
                    break
            owner = owner.outer
        if owner is None:
            return
        variable = self.variable_of[node] = owner.variables[name]
        variable.pinned |= pinned
        if isinstance(node, ast.Name) and _is_read(node):
            variable.reads.append(node)
            # Until a class's body has set a name, reading it there gives the module's.
            if isinstance(owner.node, ast.ClassDef) and name in self.globals:
                self.globals[name].pinned = True
        else:
            variable.sites.append(node)
            # What a class imports becomes its attribute.
            variable.pinned |= isinstance(owner.node, ast.ClassDef)


def _is_read(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)


def _name_in(node: ast.AST) -> str | None:
    """The name that this node sets."""
    if isinstance(node, ast.arg):
        return node.arg
    if isinstance(node, ast.alias):
        return bound_name(node)
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.ExceptHandler):
        return node.name
    return None


def bound_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.split(".")[0]
