"""Writes each unit, with its members' globals in one namespace, and the facades."""

import ast
from itertools import chain
from typing import NamedTuple

from bytecade._marks import IN_PLAY
from bytecade.shell.changing import LAST_STAGE
from bytecade_sim.user_files import UserError
from bytecade_tools.linker.imports import (
    JOINT,
    Import,
    assignment,
    from_import,
    is_whole_number,
    name_field,
    rename,
    replace_imports,
)
from bytecade_tools.linker.strings import keep_short_strings_out_of_the_pool
from bytecade_tools.linker.units import Layout, Plan
from bytecade_tools.shrink.names import short_forms
from bytecade_tools.shrink.program import PIECE, Module, Program
from bytecade_tools.shrink.scopes import Variable, bound_name
from bytecade_tools.shrink.text import on_the_same_lines

# A unit that has been dropped may live on through its objects. Before it loads a cold part that
# imports it, it puts itself back, or that would get a second copy.
_FIND_ITSELF = "from sys import modules as all__; this__ = all__[__name__]\n"
_PUT_ITSELF_BACK = "all__[__name__] = this__"


class Linked(NamedTuple):
    source: str
    members: list[tuple[str, int]]
    """In order, each module that a run of its lines is from, and how many precede its line 1."""


class Symbol(NamedTuple):
    """Where a value comes from in the end, however many modules pass it on."""

    module: str
    name: str
    """Empty for the module itself."""


class Joiner:
    def __init__(self, program: Program, movable: set[str], plan: Plan, layout: Layout) -> None:
        self._program = program
        self._fixed = [name for name in program.modules if name not in movable]
        self._units = units = layout.units
        self._layout = layout
        self._plan = plan
        self._unit_of = {module.name: unit for unit, members in units.items() for module in members}
        self._symbols = {
            Symbol(module.name, name): self._trace(module.name, name)
            for module in chain(*units.values())
            for name in module.scopes.globals
        }
        self._imported = {
            self._symbols.get(Symbol(node.module or "", alias.name))
            for _, node in program.nodes(ast.ImportFrom)
            for alias in node.names
        }
        self._names = {unit: self._choose_names(members) for unit, members in units.items()}

    def files(self) -> dict[str, Linked]:
        modules = self._program.modules
        moved = [name for name in self._plan.entries if name in self._unit_of]
        files = {name: Linked(self._facade(modules[name]), []) for name in moved}
        for name in self._fixed:
            self._redirect_imports(modules[name], "", {})
            starts: list[int] = []
            text = on_the_same_lines(modules[name].tree, starts)
            files[name] = Linked(text, [(name, start) for start in starts])
        files |= {unit: self._join(unit, members) for unit, members in self._units.items()}
        return {name: self._with_last_stage(name, file) for name, file in files.items()}

    def _with_last_stage(self, name: str, file: Linked) -> Linked:
        """`loading.forget` drops only the files that say how long they are kept."""
        stage = self._layout.last_stages[self._unit_of.get(name, name)]
        module = self._program.modules.get(name)
        is_inside = name.startswith(self._plan.package + ".") and not (module and module.is_package)
        if stage == IN_PLAY or not (is_inside and file.source.strip()):
            return file
        return file._replace(source=f"{file.source}{LAST_STAGE} = {stage}\n")

    def _trace(self, module_name: str, name: str) -> Symbol:
        module = self._program.modules[module_name] if module_name in self._unit_of else None
        sites = module.scopes.globals[name].sites if module else []
        if module and len(sites) == 1 and isinstance(alias := sites[0], ast.alias):
            statement = module.imports[alias]
            if statement in module.tree.body:
                if isinstance(statement, ast.Import):
                    return Symbol(alias.name, "")
                return self._trace(statement.module or "", alias.name)
        return Symbol(module_name, name)

    def _is_idle_number(self, module: Module, name: str) -> bool:
        """Only its facade needs it."""
        variable = module.scopes.globals[name]
        used = variable.reads or Symbol(module.name, name) in self._imported
        return not used and _number_in(module, variable) is not None

    def _choose_names(self, members: list[Module]) -> dict[Symbol, str]:
        """A name for each global of a unit, such that no inner variable hides it."""
        hidden_by: dict[Symbol, set[str]] = {}
        classes: list[Symbol] = []
        for module in members:
            outer = {
                v: self._symbols[Symbol(module.name, n)] for n, v in module.scopes.globals.items()
            }
            for name, variable in module.scopes.globals.items():
                if not self._is_idle_number(module, name):
                    hidden_by.setdefault(outer[variable], set())
                if any(self._shows_its_name(module, site) for site in variable.sites):
                    classes.append(outer[variable])
            for statement in module.tree.body:
                inner, used = self._mentions(module, statement, outer)
                for symbol in used:
                    if (
                        symbol in hidden_by
                        or self._unit_of.get(symbol.module) == self._unit_of[module.name]
                    ):
                        hidden_by.setdefault(symbol, set()).update(inner)
        names = {symbol: symbol.name for symbol in classes}
        for symbol in classes:
            if symbol.name in hidden_by[symbol] or [*names.values()].count(symbol.name) > 1:
                raise UserError(f"{symbol.module} cannot be linked: rename the class {symbol.name}")
        for symbol, inner in hidden_by.items():
            if symbol not in names:
                taken = inner | set(names.values())
                names[symbol] = next(form for form in short_forms() if form not in taken)
        return names

    def _shows_its_name(self, module: Module, site: ast.AST) -> bool:
        """As a class does, in `__name__`."""
        is_nameless = module.name.startswith(tuple(each + "." for each in self._plan.nameless))
        return isinstance(site, ast.ClassDef) and bool(site.bases or not is_nameless)

    def _mentions(
        self, module: Module, statement: ast.stmt, outer: dict[Variable, Symbol]
    ) -> tuple[set[str], list[Symbol]]:
        """The names of a statement's inner variables, and the globals that it uses or imports."""
        inner: set[str] = set()
        used: list[Symbol] = []
        for node in ast.walk(statement):
            variable = module.variable(node)
            if variable in outer:
                used.append(outer[variable])
            elif isinstance(node, ast.alias):
                inner.add(bound_name(node))
                origin = Symbol(getattr(module.imports[node], "module", ""), node.name)
                used += [self._symbols[origin]] if origin in self._symbols else []
            elif variable:
                inner.add(getattr(node, name_field(node)))
        return inner, used

    def _import(self, symbol: Symbol, bound: str, unit: str) -> ast.stmt:
        """Gives a variable its value, in code that is part of `unit`."""
        home = self._unit_of.get(symbol.module)
        if home == unit:
            return assignment(bound, ast.Name(self._names[unit][symbol], ast.Load()))
        if home:
            statement = from_import(home, self._names[home][symbol], bound)
            package, _, last = home.rpartition(".")
            if package == unit.rpartition(".")[0]:
                # Then the unit's full name takes no room until it is loaded.
                statement.module, statement.level = last, 1
            return statement
        if symbol.name:
            return from_import(symbol.module, symbol.name, bound)
        return ast.Import([ast.alias(symbol.module, bound)])

    def _facade(self, module: Module) -> str:
        tree = ast.Module([], [])
        for name, variable in module.scopes.globals.items():
            symbol = self._symbols[Symbol(module.name, name)]
            if name.startswith("_") or JOINT in name or not symbol.name:
                continue
            number = _number_in(module, variable)
            tree.body.append(assignment(name, number) if number else self._import(symbol, name, ""))
        tree.body.sort(key=lambda node: getattr(node, "module", ""))
        _merge_imports(tree.body)
        return ast.unparse(ast.fix_missing_locations(tree)) + "\npass\n"

    def _join(self, unit: str, members: list[Module]) -> Linked:
        names = self._names[unit]
        present: set[Symbol] = set()
        first_from: dict[str, ast.ImportFrom] = {}
        for module in members:
            passed_on: dict[ast.AST, Symbol | None] = {}
            for name, variable in module.scopes.globals.items():
                symbol = self._symbols[Symbol(module.name, name)]
                if self._is_idle_number(module, name):
                    value = _number_in(module, variable)
                    body = module.tree.body
                    body[:] = [node for node in body if getattr(node, "value", None) is not value]
                elif symbol.module == module.name:
                    rename([*variable.sites, *variable.reads], names[symbol])
                else:
                    rename([*variable.reads], names[symbol])
                    is_here = symbol in present or self._unit_of.get(symbol.module) == unit
                    passed_on[variable.sites[0]] = None if is_here else symbol
                    present.add(symbol)
            self._redirect_imports(module, unit, passed_on)
            module.tree.body = [
                node for node in module.tree.body if not _absorbed(node, first_from)
            ]
        if self._layout.last_stages[unit] != IN_PLAY:
            keep_short_strings_out_of_the_pool([module.tree for module in members])
        text = ""
        places: list[tuple[str, int]] = []
        for module in members:
            starts = [0]
            before = text.count("\n")
            text += on_the_same_lines(module.tree, starts)
            places += [(module.name, before + start) for start in starts]
        if _PUT_ITSELF_BACK in text:
            text = _FIND_ITSELF + text
            places = [(name, before + 1) for name, before in places]
        return Linked(text + "pass\n", places)

    def _is_wanted_back(self, unit: str, symbol: Symbol) -> bool:
        home = self._unit_of.get(symbol.module, unit)
        if PIECE not in symbol.module or home == unit or unit not in self._layout.loads[home]:
            return False
        return self._layout.last_stages[unit] != IN_PLAY

    def _redirect_imports(
        self, module: Module, unit: str, passed_on: dict[ast.AST, Symbol | None]
    ) -> None:
        """`passed_on` has the imports of globals: None for those that the unit already has."""

        def replace(statement: Import, alias: ast.alias) -> list[ast.stmt]:
            if alias in passed_on:
                symbol = passed_on[alias]
                return [self._import(symbol, self._names[unit][symbol], unit)] if symbol else []
            symbol = self._symbols.get(Symbol(getattr(statement, "module", ""), alias.name))
            if symbol is None:
                return [statement]
            first = ast.parse(_PUT_ITSELF_BACK).body if self._is_wanted_back(unit, symbol) else []
            return [*first, self._import(symbol, bound_name(alias), unit)]

        replace_imports(module, replace)
        for node in ast.walk(module.tree):
            for field in ("body", "orelse", "finalbody"):
                if isinstance(block := getattr(node, field, None), list):
                    _merge_imports(block)


def _number_in(module: Module, variable: Variable) -> ast.expr | None:
    site = variable.sites[0]
    value = module.assigned.get(site) if isinstance(site, ast.Name) else None
    return value if value and len(variable.sites) == 1 and is_whole_number(value) else None


def _merge_imports(block: list[ast.stmt]) -> None:
    """Neighbours that import from one module become one statement, since each costs a search."""
    kept: list[ast.stmt] = []
    first_from: dict[str, ast.ImportFrom] = {}
    for node in block:
        if not isinstance(node, ast.ImportFrom):
            first_from = {}
        if not _absorbed(node, first_from):
            kept.append(node)
    block[:] = kept


def _absorbed(node: ast.stmt, first_from: dict[str, ast.ImportFrom]) -> bool:
    """Adds an import's names to the first from the same module, unless it is that one."""
    if not isinstance(node, ast.ImportFrom):
        return False
    first = first_from.setdefault("." * node.level + (node.module or ""), node)
    if first is not node:
        first.names += node.names
    return first is not node
