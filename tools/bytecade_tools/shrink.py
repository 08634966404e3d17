"""Rewrites our device code so that it takes less of a board's memory, and does the same.

A board keeps every name that it has ever loaded, and looks each constant up at every use. So whole
numbers named in capitals are written in place, private names and arguments get short names that all
modules share, and what only a type checker needs is dropped. Line numbers are kept for tracebacks.
"""

import ast
import builtins
import re
from contextlib import suppress
from itertools import product
from string import ascii_letters

_TYPING = ("from __future__ ", "TYPE_CHECKING = False", "if TYPE_CHECKING:")
_SHORT = ["".join(letters) for size in (1, 2) for letters in product(ascii_letters, repeat=size)]
# MicroPython makes no tuple for `a, b = c, d`, unless the right side is in brackets.
_SWAP = re.compile(r"^( *[\w.\[\] *+]+, [\w.\[\] *+]+ = )\(([^()]*)\)$")
_BYTES_OF_NUMBERS = re.compile(r"bytes\(\([\d, ]+\)\)")
_ARITHMETIC = (ast.Constant, ast.Name, ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop, ast.Load)


def shrink(sources: dict[str, str]) -> dict[str, str]:
    """Sources by module name. They must be all the modules that use each other's constants."""
    program = _Program({name: ast.parse(source) for name, source in sources.items()})
    return {name: _on_the_same_lines(program.rewritten(name, sources[name])) for name in sources}


class _Program:
    def __init__(self, trees: dict[str, ast.Module]) -> None:
        self._trees = trees
        self._numbers: dict[str, dict[str, int]] = {}
        nodes = [node for tree in trees.values() for node in ast.walk(tree)]
        self._keywords = {node.arg for node in nodes if isinstance(node, ast.keyword) and node.arg}

    def rewritten(self, module: str, source: str) -> ast.Module:
        tree = ast.parse(source)
        tree.body = [node for node in tree.body if not ast.unparse(node).startswith(_TYPING)]
        numbers = dict(self.numbers(module))
        for name, (origin, original) in self._imports(module).items():
            theirs = self.numbers(f"{origin}.{original}")
            numbers |= {f"{name}.{constant}": value for constant, value in theirs.items()}
        _Inliner(numbers).visit(tree)
        used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        for node in tree.body:
            if isinstance(node, ast.ImportFrom):
                node.names = [alias for alias in node.names if (alias.asname or alias.name) in used]
        tree.body = [n for n in tree.body if not isinstance(n, ast.ImportFrom) or n.names]
        self._shorten_arguments(tree)
        _rename(tree, self._private_names(module), True)
        return tree

    def numbers(self, module: str) -> dict[str, int]:
        """The whole numbers that a module defines or imports at its top level."""
        if module in self._numbers or module not in self._trees:
            return self._numbers.get(module, {})
        found = self._numbers[module] = {}
        for name, (origin, original) in self._imports(module).items():
            if original in self.numbers(origin):
                found[name] = self.numbers(origin)[original]
        for node in self._trees[module].body:
            if isinstance(node, ast.Assign) and (name := ast.unparse(node.targets[0])).isupper():
                if all(isinstance(part, _ARITHMETIC) for part in ast.walk(node.value)):
                    with suppress(NameError):
                        value = eval(ast.unparse(node.value), {}, found)
                        found |= {name: value} if type(value) is int else {}
        return found

    def _imports(self, module: str) -> dict[str, tuple[str, str]]:
        return {
            alias.asname or alias.name: (node.module, alias.name)
            for node in self._trees[module].body
            if isinstance(node, ast.ImportFrom) and node.module
            for alias in node.names
        }

    def _private_names(self, module: str) -> dict[str, str]:
        """A module whose classes extend another's goes on from that one's names."""
        tree = self._trees[module]
        imports = self._imports(module)
        bases = [b for node in tree.body if isinstance(node, ast.ClassDef) for b in node.bases]
        parents = {imports[name][0] for name in map(ast.unparse, bases) if name in imports}
        if len(parents) > 1:
            raise NotImplementedError(f"{module} extends classes from more than one module")
        names = self._private_names(parents.pop()) if parents else {}
        for node in ast.walk(tree):
            name = getattr(node, "id", "") or getattr(node, "attr", "") or getattr(node, "name", "")
            private = name and name.startswith("_") and name.strip("_") and name[1] != "_"
            if private and name not in names and name not in self.numbers(module):
                names[name] = "_" + _SHORT[len(names)]
        return names

    def _shorten_arguments(self, tree: ast.Module) -> None:
        methods = [n for node in tree.body if isinstance(node, ast.ClassDef) for n in node.body]
        for function in tree.body + methods:
            if isinstance(function, ast.FunctionDef):
                # An import inside the function binds its own name, which must stay.
                kept = {n.name for n in ast.walk(function) if isinstance(n, ast.alias)}
                kept |= self._keywords | {"self"} | set(vars(builtins))
                names = [arg.arg for arg in function.args.args if arg.arg not in kept]
                _rename(function, {n: short + "_" for n, short in zip(names, _SHORT)}, False)


class _Inliner(ast.NodeTransformer):
    def __init__(self, numbers: dict[str, int]) -> None:
        self._numbers = numbers

    def visit(self, node: ast.AST) -> ast.AST | None:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) in self._numbers:
            return None
        if isinstance(node, ast.Name | ast.Attribute) and ast.unparse(node) in self._numbers:
            # Parsed from text, so that a negative number keeps its brackets.
            return ast.parse(str(self._numbers[ast.unparse(node)]), mode="eval").body
        if isinstance(node, ast.Call) and _BYTES_OF_NUMBERS.fullmatch(ast.unparse(node)):
            # Or the tuple would be kept beside the bytes made from it.
            return ast.Constant(bytes(ast.literal_eval(node.args[0])))
        return self.generic_visit(node)


def _rename(tree: ast.AST, names: dict[str, str], attributes_too: bool) -> None:
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = names.get(node.id, node.id)
        elif isinstance(node, ast.arg):
            node.arg = names.get(node.arg, node.arg)
        elif isinstance(node, ast.Attribute) and attributes_too:
            node.attr = names.get(node.attr, node.attr)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef) and attributes_too:
            node.name = names.get(node.name, node.name)


def _on_the_same_lines(tree: ast.Module) -> str:
    text = ast.unparse(tree)
    statements = [
        [n for n in ast.walk(t) if isinstance(n, ast.stmt)] for t in (ast.parse(text), tree)
    ]
    wanted = {new.lineno: old.lineno for new, old in zip(*statements)}
    lines: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        if line:
            lines += [""] * (wanted.get(number, 0) - 1 - len(lines))
            lines.append(_SWAP.sub(r"\1\2", line))
    return "\n".join(lines) + "\n"
