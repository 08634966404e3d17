"""Makes the copy of a game that tells `probe` where it is, and what that would cost a board."""

import ast
from collections.abc import Iterator
from itertools import groupby

from bytecade.shell.hooks import HOOKS

# Tenths of a microsecond on a 120 MHz SAMD51, for a node without its children.
_COSTS: dict[type[ast.AST], int] = {
    ast.Name: 3,
    ast.Constant: 3,
    ast.Attribute: 13,
    ast.Subscript: 20,
    ast.BinOp: 10,
    ast.AugAssign: 20,
    ast.UnaryOp: 6,
    ast.Compare: 12,
    ast.Call: 55,
}
_GLOBAL_COST = 10
_METHOD_COST = 45
_LOOP_COST = 34

_HEAD = "from probe import probe as __probe__"
_ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow)
_IN_PLACE = (ast.Add, ast.Sub, ast.Mult)
_FLOAT_MODULES = ("math", "random", "time")
_FLOAT_FUNCTIONS = {"abs", "float", "pow", "round", "sum"}
_WALKERS = {"all", "any", "list", "max", "min", "set", "sorted", "sum", "tuple"}
_NESTED = (ast.Lambda, ast.FunctionDef, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def own_parts(node: ast.AST) -> Iterator[ast.AST]:
    """A node's children, but for the statements inside it."""
    inner = (ast.stmt, ast.ExceptHandler)
    return (child for child in ast.iter_child_nodes(node) if not isinstance(child, inner))


def _cost(node: ast.AST, constants_are_free: bool) -> int:
    if isinstance(node, ast.FunctionDef | ast.arguments):
        return 0
    parts = [_cost(child, constants_are_free) for child in own_parts(node)]
    match node:
        case ast.BoolOp() | ast.IfExp():
            # Only the first part is sure to be worked out.
            first = _cost(node.test if isinstance(node, ast.IfExp) else node.values[0], True)
            return (first + sum(parts)) // 2
        case ast.Name(id=name) if name.isupper() and not constants_are_free:
            return _GLOBAL_COST
        case ast.Call(func=ast.Attribute()):
            parts.append(_METHOD_COST)
    return _COSTS.get(type(node), 0) + sum(parts)


def _call(method: str, *arguments: ast.expr | int | str) -> ast.Call:
    given = [part if isinstance(part, ast.expr) else ast.Constant(part) for part in arguments]
    return ast.Call(ast.Attribute(ast.Name("__probe__"), method), given, [])


def _assign(name: str, value: ast.expr) -> ast.stmt:
    return ast.Assign([ast.Name(name, ast.Store())], value)


def _sharers(function: ast.FunctionDef) -> Iterator[int]:
    """Lines that share the function's variables, which then go on the heap at every call."""
    for inner in ast.walk(function):
        if inner is not function and isinstance(inner, _NESTED):
            # A comprehension's first sequence is worked out before it is entered.
            outside = [generator.iter for generator in getattr(inner, "generators", [])[:1]]
            within = set(ast.walk(inner)).difference(*map(ast.walk, outside))
            used = {node.id for node in within if isinstance(node, ast.Name)} - _bound(within)
            if used & _bound(set(ast.walk(function)) - within):
                yield inner.lineno


def _bound(nodes: set[ast.AST]) -> set[str]:
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return stored | {node.arg for node in nodes if isinstance(node, ast.arg)}


def _hooks_in(tree: ast.Module) -> Iterator[ast.FunctionDef]:
    """The methods whose results go to the engine. Another class may use their names as it likes."""
    lineage = {"Game": {"Game"}, "Pilot": {"Pilot"}}
    for kind in ast.walk(tree):
        if isinstance(kind, ast.ClassDef):
            bases = [ast.unparse(base).split(".")[-1] for base in kind.bases]
            roots = lineage[kind.name] = {root for base in bases for root in lineage.get(base, ())}
            for method in kind.body:
                if isinstance(method, ast.FunctionDef) and method.name in HOOKS:
                    is_generator = any(
                        isinstance(n, ast.Yield | ast.YieldFrom) for n in ast.walk(method)
                    )
                    if ("Pilot" if method.name == "read" else "Game") in roots and not is_generator:
                        yield method


def lines_that_leave_the_frame(tree: ast.Module) -> Iterator[int]:
    """A call of `between`, and the plain statements next to it, which may therefore allocate."""
    plain = (ast.Expr, ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Return)
    for node in ast.walk(tree):
        for block in (getattr(node, name, None) for name in ("body", "orelse")):
            statements = block if isinstance(block, list) else []
            for is_plain, group in groupby(statements, lambda each: isinstance(each, plain)):
                run = list(group)
                calls = [n for each in run for n in ast.walk(each) if isinstance(n, ast.Call)]
                if is_plain and any(ast.unparse(c.func).endswith(".between") for c in calls):
                    yield from range(run[0].lineno, (run[-1].end_lineno or 0) + 1)


def _before_continuing(body: list[ast.stmt], extra: ast.stmt) -> list[ast.stmt]:
    """A loop's body, with `extra` before each `continue` of its own."""
    made = []
    for statement in body:
        if not isinstance(statement, ast.For | ast.While):
            for block in (statement, *getattr(statement, "handlers", ())):
                for name, inner in ast.iter_fields(block):
                    if name in ("body", "orelse"):
                        setattr(block, name, _before_continuing(inner, extra))
        made += [extra, statement] if isinstance(statement, ast.Continue) else [statement]
    return made


class _Counter(ast.NodeTransformer):
    """For the kit, whose lines are nobody's concern."""

    constants_are_free = True

    def __init__(self, source: str) -> None:
        self._source = source

    def mark(self, line: int, cost: int) -> ast.expr:
        return _call("spend", cost)

    def visit_Assign(self, node: ast.Assign) -> ast.AST | list[ast.stmt]:
        """A board makes no tuple for `a, b = c, d`, but does for unparse's `(c, d)`."""
        match node:
            case ast.Assign(targets=[ast.Tuple(elts=[a, b])], value=ast.Tuple(elts=[_, _]) as pair):
                text = ast.get_source_segment(self._source, pair)
                listed = ast.parse(f"[{text}]", mode="eval").body
                if isinstance(listed, ast.List) and len(listed.elts) == 2:
                    self.generic_visit(node)
                    return [
                        _assign("__first__", pair.elts[0]),
                        _assign("__second__", pair.elts[1]),
                        ast.Assign([a], ast.Name("__first__")),
                        ast.Assign([b], ast.Name("__second__")),
                    ]
        return self.generic_visit(node)

    def visit(self, node: ast.AST) -> ast.AST | list[ast.stmt]:
        if not isinstance(node, ast.stmt) or isinstance(node, ast.Global | ast.Nonlocal):
            changed: ast.AST = super().visit(node)
            return changed
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            return node
        mark = self.mark(node.lineno, _cost(node, self.constants_are_free))
        made: ast.stmt | list[ast.stmt] = super().visit(node)
        if isinstance(node, ast.While):
            node.test = ast.BoolOp(ast.Or(), [mark, node.test])
            return node
        if isinstance(node, ast.For):
            # Fetching the next item is the loop's own doing, however its body ended.
            turn = ast.Expr(self.mark(node.lineno, _LOOP_COST))
            node.body = [*_before_continuing(node.body, turn), turn]
        return [ast.Expr(mark), *(made if isinstance(made, list) else [made])]


class _Tracer(_Counter):
    constants_are_free = False

    def mark(self, line: int, cost: int) -> ast.expr:
        return _call("at", line, cost)

    def visit_Module(self, node: ast.Module) -> ast.AST:
        self._hooks = set(_hooks_in(node))
        self._hook = ""
        return self.generic_visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        sharers = [ast.Expr(_call("allocates", line)) for line in _sharers(node)]
        outer, self._hook = self._hook, node.name if node in self._hooks else ""
        self.generic_visit(node)
        enter = _assign("_from_", ast.Attribute(ast.Name("__probe__"), "line"))
        node.body = [enter, *sharers, *node.body, ast.Expr(self._leave(node.lineno, None))]
        self._hook = outer
        return node

    def visit_Return(self, node: ast.Return) -> ast.AST:
        self.generic_visit(node)
        return ast.Return(self._leave(node.lineno, node.value))

    def _leave(self, line: int, value: ast.expr | None) -> ast.expr:
        value = value or ast.Constant(None)
        checked = _call("returns", self._hook, line, value) if self._hook else value
        return _call("back", ast.Name("_from_"), checked)

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        line = node.target.lineno
        self.generic_visit(node)
        node.ifs.insert(0, _call("turn", line))
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.Call(ast.Name(name), [ast.Call(ast.Name("range")) as numbers, *_]):
                if name in _WALKERS:
                    node.args[0] = _call("walked", node.lineno, numbers)
        return node

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        self.generic_visit(node)
        node.body.insert(0, ast.Expr(_call("caught")))
        return node


class _FloatTracer(_Tracer):
    """Also hands the probe whatever might make a float."""

    def __init__(self, source: str, makers: set[str]) -> None:
        super().__init__(source)
        self._makers = makers | _FLOAT_FUNCTIONS

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.op, _ARITHMETIC):
            return node
        return _call("sum", type(node.op).__name__, node.left, node.right)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        self.generic_visit(node)
        # The compiler makes `(-1, 1)` a constant, and must still be able to.
        if not isinstance(node.op, ast.USub) or _is_whole(node.operand):
            return node
        return _call("sum", "USub", node.operand, 0)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        target = node.target
        if not isinstance(node.op, _ARITHMETIC) or isinstance(
            getattr(target, "slice", None), ast.Slice
        ):
            return node
        # The target is written twice, so its parts are worked out first, once.
        before = []
        if not isinstance(target, ast.Name):
            before.append(_assign("__owner__", target.value))
            target.value = ast.Name("__owner__")
        if isinstance(target, ast.Subscript):
            before.append(_assign("__key__", target.slice))
            target.slice = ast.Name("__key__")
        operator = type(node.op).__name__ + "=" * isinstance(node.op, _IN_PLACE)
        return [*before, ast.Assign([target], _call("sum", operator, target, node.value))]

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if ast.unparse(node.func).split(".")[-1] == "const":
            return node
        super().visit_Call(node)
        name = node.func.value if isinstance(node.func, ast.Attribute) else node.func
        is_plain = len(node.args) <= 2 and not node.keywords
        is_plain &= not any(isinstance(argument, ast.Starred) for argument in node.args)
        if isinstance(name, ast.Name) and name.id in self._makers and is_plain:
            return _call("unlocked", node.func, *node.args)
        return node


def _is_whole(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, int)


def _tracer_for(source: str, tree: ast.Module) -> _Tracer:
    makers = set()
    has_floats = False
    for node in ast.walk(tree):
        match node:
            case ast.Import(names=names):
                makers |= {a.asname or a.name for a in names if a.name in _FLOAT_MODULES}
            case ast.ImportFrom(module=module, names=names) if module in _FLOAT_MODULES:
                makers |= {alias.asname or alias.name for alias in names}
            case ast.Constant(value=float()) | ast.Div() | ast.Pow() | ast.Name(id="float"):
                has_floats = True
    return _FloatTracer(source, makers) if makers or has_floats else _Tracer(source)


def _rewritten(tree: ast.Module, counter: _Counter) -> str:
    counter.visit(tree)
    return f"{_HEAD}\n{ast.unparse(ast.fix_missing_locations(tree))}\n"


def game(source: str, whole: ast.Module, is_main: bool) -> str:
    """One of the files of the `whole`, any of which may make floats for the others."""
    head = "__importer__ = __probe__.line\n"
    tail = "__probe__.back(__importer__)\n"
    if is_main:
        tail = "__probe__.game_globals = globals()\n__probe__.back(0)\n"
    copy = _rewritten(ast.parse(source), _tracer_for(source, whole))
    return (copy if is_main else copy.replace(f"{_HEAD}\n", f"{_HEAD}\n{head}", 1)) + tail


def engine(source: str, counted: bool) -> str:
    tree = ast.parse(source)
    # What only mypy reads need not be what a board can.
    tree.body = [
        node
        for node in tree.body
        if not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING")
    ]
    return _rewritten(tree, _Counter(source)) if counted else ast.unparse(tree)
