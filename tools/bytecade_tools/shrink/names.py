"""Shortens arguments and private names, so that all modules share the same few."""

import ast
import builtins
import re
from collections.abc import Iterable, Iterator
from itertools import count, product
from string import ascii_letters, ascii_lowercase, digits

from bytecade_tools.shrink.program import Module, Program

_PRIVATE = re.compile(r"(?<!\w)_[^\W_]\w*")


def shorten_arguments(program: Program) -> None:
    keywords = {node.arg for _, node in program.nodes(ast.keyword)}
    # A built-in's name costs nothing. After `**`, any string may be a keyword.
    kept = keywords | {"self", *vars(builtins)} | (program.strings if None in keywords else set())
    public = set(_public_functions(program))
    for module, function in program.nodes(ast.FunctionDef):
        if function in public:
            continue
        taken = _all_names(ast.walk(function))
        fresh = (letter + "_" for letter in ascii_letters if letter + "_" not in taken)
        for argument in function.args.args:
            variable = module.variable(argument)
            if variable is None or variable.pinned or argument.arg in kept:
                continue
            others = [node for node in (*variable.sites, *variable.reads) if node is not argument]
            names = [node for node in others if isinstance(node, ast.Name)]
            # An import or a `def` that sets the same variable cannot be renamed with it.
            if len(names) == len(others):
                argument.arg = next(fresh, argument.arg)
                for node in names:
                    node.id = argument.arg


def _public_functions(program: Program) -> Iterator[ast.FunctionDef]:
    """All that an owner's game can call, wherever a public module got them from."""
    for module in program.modules.values():
        if module.is_public:
            offered = [program.held_by(module, each) for each in module.scopes.globals.values()]
            functions = [each for each in offered if isinstance(each, ast.FunctionDef)]
            functions += module.nodes(ast.FunctionDef)
            for each in (*offered, *module.nodes(ast.ClassDef)):
                for ancestor in program.lineage(each) if isinstance(each, ast.ClassDef) else ():
                    functions += [n for n in ast.walk(ancestor) if isinstance(n, ast.FunctionDef)]
            yield from (each for each in functions if not _PRIVATE.fullmatch(each.name))


def shorten_private_names(program: Program) -> None:
    """A name gets one short form everywhere. Two share a form if no object or module has both."""
    in_class = {node: private_names_in(node) for node in program.home}
    groups = [set().union(*map(in_class.__getitem__, program.lineage(node))) for node in in_class]
    groups += [_variables(module) for module in program.modules.values()]
    neighbours: dict[str, set[str]] = {}
    for group in groups:
        for name in group:
            neighbours.setdefault(name, set()).update(group)
    kept = reached_from_elsewhere(program, set(neighbours))
    short: dict[str, str] = {}
    for name in sorted(neighbours.keys() - kept, key=lambda name: (-len(neighbours[name]), name)):
        taken = kept | {short[other] for other in neighbours[name] if other in short}
        short[name] = next(form for form in short_forms() if form not in taken)
    for module in program.modules.values():
        for node in ast.walk(module.tree):
            _rename(node, short)


def short_forms() -> Iterator[str]:
    """Each starts with a digit, which no owner's subclass will choose by accident."""
    for size in count():
        for letters in product(digits, *[ascii_lowercase] * size):
            yield "_" + "".join(letters)


def reached_from_elsewhere(program: Program, names: set[str]) -> set[str]:
    """The private names that are used other than by their own class or module."""
    kept = {word for text in program.strings for word in _PRIVATE.findall(text)}
    # Such a string may be the start of a name that is put together later.
    starts = tuple(word for word in kept if word.endswith("_"))
    kept |= {name for name in names if name.startswith(starts)}
    # A class's name shows in `__name__`, and an argument's can be given as a keyword.
    for kind in (ast.alias, ast.keyword, ast.arg, ast.ClassDef):
        kept |= _all_names(node for _, node in program.nodes(kind))
    own: set[ast.AST] = set()
    for node, module in program.home.items():
        if all(is_known_base(program, module, base) for base in node.bases):
            own.update(own_attributes(module, node))
        else:
            kept |= private_names_in(node)
    return kept | {node.attr for _, node in program.nodes(ast.Attribute) if node not in own}


def is_known_base(program: Program, module: Module, base: ast.expr) -> bool:
    meaning = program.meaning(module, base)
    if isinstance(meaning, ast.ClassDef):
        return all(is_known_base(program, program.home[meaning], b) for b in meaning.bases)
    return module.is_builtin(base, *vars(builtins))


def own_attributes(module: Module, owner: ast.ClassDef) -> Iterator[ast.Attribute]:
    """Those that a method reaches through its first argument, or through `super()`."""
    for method in owner.body:
        if not isinstance(method, ast.FunctionDef) or not method.args.args:
            continue
        receiver = module.variable(method.args.args[0])
        is_static = any(module.is_builtin(each, "staticmethod") for each in method.decorator_list)
        if receiver is None or len(receiver.sites) > 1 or is_static:
            continue
        for node in ast.walk(method):
            if isinstance(node, ast.Attribute):
                base = node.value
                is_super = isinstance(base, ast.Call) and module.is_builtin(base.func, "super")
                if is_super or module.variable(base) is receiver:
                    yield node


def private_names_in(tree: ast.AST) -> set[str]:
    return set(filter(_PRIVATE.fullmatch, _all_names(ast.walk(tree))))


def _variables(module: Module) -> set[str]:
    nodes = [node for node in ast.walk(module.tree) if not isinstance(node, ast.Attribute)]
    return set(filter(_PRIVATE.fullmatch, _all_names(nodes)))


_DECLARATIONS = (ast.Global, ast.Nonlocal)
# Where each kind of node holds names.
_FIELDS: dict[type[ast.AST], tuple[str, ...]] = {
    ast.Name: ("id",),
    ast.Attribute: ("attr",),
    ast.arg: ("arg",),
    ast.keyword: ("arg",),
    ast.alias: ("name", "asname"),
    ast.FunctionDef: ("name",),
    ast.AsyncFunctionDef: ("name",),
    ast.ClassDef: ("name",),
    ast.ExceptHandler: ("name",),
}


def _all_names(nodes: Iterable[ast.AST]) -> set[str]:
    names: set[str] = set()
    for node in nodes:
        if isinstance(node, _DECLARATIONS):
            names.update(node.names)
        for field in _FIELDS.get(type(node), ()):
            if name := getattr(node, field):
                names.add(name)
    return names


def _rename(node: ast.AST, short: dict[str, str]) -> None:
    if isinstance(node, _DECLARATIONS):
        node.names = [short.get(name, name) for name in node.names]
    for field in _FIELDS.get(type(node), ()):
        if getattr(node, field) in short:
            setattr(node, field, short[getattr(node, field)])
