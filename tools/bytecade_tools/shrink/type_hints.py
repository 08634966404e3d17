"""Drops what only a type checker or a reader needs."""

import ast

_FLAG = "TYPE_CHECKING"


def strip(tree: ast.Module) -> dict[ast.ClassDef, set[str]]:
    """Returns the attributes that each class declared without a value."""
    stripper = _Stripper()
    stripper.visit(tree)
    return stripper.declared


class _Stripper(ast.NodeTransformer):
    def __init__(self) -> None:
        self.declared: dict[ast.ClassDef, set[str]] = {}
        self._of_class: set[str] = set()
        self._in_function = False

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self._scope(node, True)

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        outer, self._of_class = self._of_class, self.declared.setdefault(node, set())
        self._scope(node, False)
        self._of_class = outer
        return node

    def _scope(self, node: ast.AST, is_function: bool) -> ast.AST:
        outer, self._in_function = self._in_function, is_function
        self.generic_visit(node)
        self._in_function = outer
        return node

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        if node.value is not None:
            return self.visit_Assign(ast.copy_location(ast.Assign([node.target], node.value), node))
        if self._in_function and isinstance(node.target, ast.Name):
            # It makes the name a local, and compiles to nothing.
            node.annotation = ast.Constant(0)
            return node
        self._of_class.add(ast.unparse(node.target).rpartition(".")[2])
        return None

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        return None if all(map(_is_flag, node.targets)) else self.generic_visit(node)

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        node.names = [alias for alias in node.names if alias.name != _FLAG or alias.asname]
        return node if node.names and node.module != "__future__" else None

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        test = node.test
        negated = isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not)
        decided = _is_flag(test.operand if negated and isinstance(test, ast.UnaryOp) else test)
        self.generic_visit(node)
        if decided:
            return node.body if negated else node.orelse
        return node

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Constant(False) if _is_flag(node) else node


def _is_flag(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and node.id == _FLAG
