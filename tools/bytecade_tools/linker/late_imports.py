"""Has each use of a cold function or class import it, just before the statement that uses it."""

import ast
from collections.abc import Collection, Iterator

from bytecade_tools.linker.imports import JOINT, Import, from_import, replace_imports
from bytecade_tools.linker.parts import Definition, Part, Parts
from bytecade_tools.linker.stubs import Stubs
from bytecade_tools.shrink.program import PIECE, Module, Program
from bytecade_tools.shrink.scopes import bound_name


def piece_name(module: str, part: Part) -> str:
    return module + PIECE + part.name


def import_late(program: Program, parts: Parts, stubs: Stubs, entries: Collection[str]) -> None:
    homes = {
        node: module.name
        for module in program.modules.values()
        for node in module.tree.body
        if isinstance(node, Definition)
        if node in parts.of_definition or (node in stubs and isinstance(node, ast.FunctionDef))
    }
    # All are read before any is changed, since a name's meaning may lie in another module.
    users = [_User(program, module, parts, stubs, homes) for module in program.modules.values()]
    for user in users:
        user.rewrite(user.module.name in entries)


class _User:
    """A module, and what it takes from cold code."""

    def __init__(
        self,
        program: Program,
        module: Module,
        parts: Parts,
        stubs: Stubs,
        homes: dict[Definition, str],
    ) -> None:
        self.module = module
        self._parts = parts
        self._homes = homes
        self._is_apart = parts.is_apart(module.name)
        self._kits_functions = {
            moved
            for stub, moved in stubs.items()
            if isinstance(stub, ast.FunctionDef) and program.modules[homes[moved]].is_public
        }
        self._numbers = {node: number for number, node in enumerate(homes)}
        called = {call.func for call in module.nodes(ast.Call)}
        stored = {
            node for node in module.nodes(ast.Attribute) if not isinstance(node.ctx, ast.Load)
        }
        self._uses: dict[ast.AST, Definition] = {}
        for node in (*module.nodes(ast.Name), *module.nodes(ast.Attribute)):
            meaning = program.meaning(module, node)
            if isinstance(meaning, Definition) and meaning in homes:
                if node in stored:
                    module.refuse(node, f"`{meaning.name}` is cold, and cannot be replaced")
                if not (isinstance(meaning, ast.FunctionDef) and meaning in stubs):
                    self._uses[node] = meaning
                elif node in called:
                    # A stub would be one more call on the stack.
                    self._uses[node] = stubs[meaning]
        if not any(
            node.id == "object" and module.variable(node) for node in module.nodes(ast.Name)
        ):
            self._skip_constructors_stubs(program, stubs)
        self._imported = {
            alias: meaning
            for alias in module.imports
            if isinstance(meaning := program.set_by(module, alias), Definition) and meaning in homes
        }
        self._effects = {
            alias
            for alias in module.imports
            if isinstance(loaded := program.set_by(module, alias), Module) and loaded.acts_on_import
        }
        self._at_top: dict[str, ast.stmt] = {}

    def _skip_constructors_stubs(self, program: Program, stubs: Stubs) -> None:
        """`A(x)` becomes `constructor(object.__new__(A), x)`.

        Only where the class's unit is sure to be loaded, since the stub would have seen to that.
        """
        module, cold = self.module, self._parts.of_definition
        for statement in module.tree.body:
            functions = [node for node in ast.walk(statement) if isinstance(node, ast.FunctionDef)]
            for call in {node for each in functions for node in ast.walk(each)}:
                if not isinstance(call, ast.Call):
                    continue
                kind = program.meaning(module, call.func)
                if not (isinstance(kind, ast.ClassDef) and kind in stubs):
                    continue
                if statement in cold or kind in cold or program.home[kind] is module:
                    new = ast.Attribute(ast.Name("object", ast.Load()), "__new__", ast.Load())
                    call.args.insert(0, ast.Call(new, [call.func], []))
                    call.func = ast.Name(stubs[kind].name, ast.Load())
                    self._uses[call.func] = stubs[kind]

    def rewrite(self, is_entry: bool) -> None:
        module = self.module
        if not (self._uses or self._imported):
            return
        replaced = {node for use in self._uses for node in ast.walk(use)}

        def redirect(statement: Import, alias: ast.alias) -> list[ast.stmt]:
            variable, target = module.variable(alias), self._imported.get(alias)
            if variable and replaced.issuperset(variable.reads) and alias not in self._effects:
                if variable.reads or (target and not is_entry):
                    return []
            if target is None:
                return [statement]
            return [from_import(self._origin(target), target.name, bound_name(alias))]

        replace_imports(module, redirect)
        for statement in module.tree.body:
            part = self._parts.of_module.get(module.name)
            if isinstance(statement, Definition):
                part = self._parts.of_definition.get(statement, part)
            self._rewrite_block([statement], part, None)
        module.tree.body[:0] = self._at_top.values()
        module.analyse()

    def _origin(self, target: Definition) -> str:
        part = self._parts.of_definition.get(target)
        return piece_name(self._homes[target], part) if part else self._homes[target]

    def _rewrite_block(
        self, block: list[ast.stmt], part: Part | None, have: set[str] | None
    ) -> None:
        """`have` is what the function has imported by now, or None outside any."""
        for statement in list(block):
            for parent, node in _expressions(statement):
                if target := self._uses.get(node):
                    name = self._import(target, part, have, block, statement)
                    _replace(parent, node, ast.Name(name, ast.Load()))
            for inner in _blocks(statement):
                if isinstance(statement, Definition):
                    is_function = isinstance(statement, ast.FunctionDef)
                    self._rewrite_block(inner, part, set() if is_function else None)
                else:
                    self._rewrite_block(inner, part, None if have is None else set(have))

    def _import(
        self,
        target: Definition,
        part: Part | None,
        have: set[str] | None,
        block: list[ast.stmt],
        user: ast.stmt,
    ) -> str:
        """Returns the name by which `user` then has it."""
        is_near = self._parts.of_definition[target] == part
        if is_near and self._homes[target] == self.module.name:
            return target.name
        # At the top of a game's file, one of the kit's functions can be copied to spare an import.
        is_lent = self._is_apart and target in self._kits_functions
        is_early = is_near or is_lent or have is None
        name = f"{'early' if is_early else 'late'}{JOINT}{self._numbers[target]}"
        statement = from_import(self._origin(target), target.name, name)
        statement.lineno = 1 if is_early else user.lineno
        if is_early or have is None:
            self._at_top[name] = statement
        elif name not in have:
            have.add(name)
            block.insert(block.index(user), statement)
        return name


def _blocks(node: ast.AST) -> Iterator[list[ast.stmt]]:
    for _, value in ast.iter_fields(node):
        if isinstance(value, list) and value and isinstance(value[0], ast.stmt):
            yield value
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.ExceptHandler):
            yield child.body


def _expressions(node: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
    """All that is in a statement but in none of its blocks, each with its parent."""
    for child in list(ast.iter_child_nodes(node)):
        if not isinstance(child, ast.stmt):
            yield node, child
            yield from _expressions(child)


def _replace(parent: ast.AST, old: ast.AST, new: ast.AST) -> None:
    for field, value in ast.iter_fields(parent):
        if value is old:
            setattr(parent, field, new)
        elif isinstance(value, list) and old in value:
            value[value.index(old)] = new
