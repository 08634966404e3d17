"""Turns each cold method and function into a function of its own, and a stub that calls it."""

import ast
from copy import deepcopy
from typing import cast

from bytecade_tools.linker.imports import JOINT, is_literal
from bytecade_tools.linker.parts import Definition, Part, Parts
from bytecade_tools.shrink.helpers import HELPER
from bytecade_tools.shrink.program import Module, Program

Stubs = dict[Definition, ast.FunctionDef]
"""The function that each plain function's stub calls, and that each class's constructor does."""

_SUPER = "super" + JOINT


def leave_stubs(program: Program, parts: Parts) -> Stubs:
    stubs: Stubs = {}
    for module in program.modules.values():
        home = parts.of_module.get(module.name)
        body: list[ast.stmt] = []
        for node in module.tree.body:
            body.append(node)
            if isinstance(node, ast.ClassDef):
                lifted = _lift_methods(module, node, parts, parts.of_definition.get(node, home))
                body += lifted
                if maker := _make_constructor(program, node, lifted):
                    stubs[node] = maker
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and node in parts.of_definition:
                if parts.of_definition[node] == home:
                    del parts.of_definition[node]
                elif len(module.scopes.globals[node.name].sites) > 1:
                    module.refuse(node, f"`{node.name}` is cold, so nothing else may have its name")
                elif isinstance(node, ast.FunctionDef):
                    if node.decorator_list:
                        module.refuse(node, "a cold function can have no other decorator")
                    stubs[node] = _hollow_out(module, node, node.name + JOINT, parts)
                    body.append(stubs[node])
        if len(body) > len(module.tree.body):
            module.tree.body = body
            module.analyse()
    return stubs


def _lift_methods(
    module: Module, owner: ast.ClassDef, parts: Parts, home: Part | None
) -> list[ast.FunctionDef]:
    def name_for(method: str) -> str:
        return owner.name + JOINT + method

    for call in ast.walk(owner):
        match call:
            case ast.Call(ast.Attribute(receiver, name)) if name.startswith(HELPER):
                call.args.insert(0, receiver)
                call.func = ast.Name(name_for(name), ast.Load())
    lifted = []
    for method in [node for node in owner.body if isinstance(node, ast.FunctionDef)]:
        if method in parts.of_definition and parts.of_definition[method] == home:
            del parts.of_definition[method]
        if method.name.startswith(HELPER):
            owner.body.remove(method)
            method.name = name_for(method.name)
            lifted.append(method)
        elif method in parts.of_definition:
            lifted.append(_hollow_out(module, method, name_for(method.name), parts))
    return lifted


def _make_constructor(
    program: Program, owner: ast.ClassDef, lifted: list[ast.FunctionDef]
) -> ast.FunctionDef | None:
    """Has a cold `__init__` return its object, so that a call of the class can do without the stub.

    That needs a class whose objects `object.__new__` makes in full.
    """
    maker = next((each for each in lifted if each.name == f"{owner.name}{JOINT}__init__"), None)
    lineage = program.lineage(owner)
    if not (maker and maker.args.args) or len(lineage) != 1 + sum(len(c.bases) for c in lineage):
        return None
    inside = [node for each in (maker, *lineage) for node in ast.walk(each)]
    own = maker.args.args[0].arg
    if (
        own == _SUPER
        or any(each.decorator_list or each.keywords for each in lineage)
        or any(isinstance(node, ast.FunctionDef) and node.name == "__new__" for node in inside)
        or any(_cuts_short(node, own) for node in ast.walk(maker))
    ):
        return None
    last = maker.body[-1]
    line = 0 if hasattr(last, "body") else last.lineno
    maker.body.append(ast.Return(ast.Name(own, ast.Load()), lineno=line))
    for stub in owner.body:
        if isinstance(stub, ast.FunctionDef) and stub.name == "__init__":
            (call,) = ast.iter_child_nodes(stub.body[0])
            stub.body = [ast.Expr(cast("ast.Call", call), lineno=stub.lineno)]
    return maker


def _cuts_short(node: ast.AST, own: str) -> bool:
    """Whether this may keep a constructor from reaching its end with its object."""
    is_set = isinstance(node, ast.Name) and node.id == own and not isinstance(node.ctx, ast.Load)
    return is_set or isinstance(node, ast.Return)


def _hollow_out(module: Module, stub: ast.FunctionDef, name: str, parts: Parts) -> ast.FunctionDef:
    """Returns a function of that name, with the body and the mark that `stub` had."""
    given = stub.args
    if not all(is_literal(each) for each in (*given.defaults, *given.kw_defaults) if each):
        module.refuse(stub, "the defaults of a cold function must be literals")
    moved = ast.FunctionDef(name, deepcopy(given), stub.body, [], lineno=stub.lineno)
    passed = [each.arg for each in (*given.posonlyargs, *given.args)]
    if _take_super(module, moved):
        (moved.args.posonlyargs or moved.args.args).insert(0, ast.arg(_SUPER))
        passed.insert(0, "super()")
    passed += [f"*{given.vararg.arg}"] if given.vararg else []
    passed += [f"{each.arg}={each.arg}" for each in given.kwonlyargs]
    passed += [f"**{given.kwarg.arg}"] if given.kwarg else []
    stub.body = ast.parse(f"return {name}({', '.join(passed)})").body
    stub.body[0].lineno = stub.lineno
    parts.of_definition[moved] = parts.of_definition.pop(stub)
    return moved


def _take_super(module: Module, function: ast.FunctionDef) -> bool:
    """A bare `super()` works only inside its class, so the stub is to pass it on."""
    found = []

    class Replacer(ast.NodeTransformer):
        def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
            return node

        def visit_Call(self, node: ast.Call) -> ast.AST:
            if module.is_builtin(node.func, "super") and not node.args:
                found.append(node)
                return ast.Name(_SUPER, ast.Load())
            return self.generic_visit(node)

    Replacer().visit(function)
    return bool(found)
