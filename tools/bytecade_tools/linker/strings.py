"""Keeps a passing scene's words from staying on the heap after it.

The compiler makes a name of every short string, and a board never frees a name. Inside a constant
tuple a string is an ordinary object, and indexing the tuple allocates nothing.
"""

import ast

from bytecade_tools.linker.imports import is_literal

# The compiler's limit, in bytes.
_LONGEST_NAME = 10
_EQUALS = (ast.Eq, ast.NotEq)


def keep_short_strings_out_of_the_pool(trees: list[ast.Module]) -> None:
    """The trees are to be compiled together, so that they share the one tuple."""
    replacer = _Replacer()
    for tree in trees:
        replacer.visit(tree)


class _Replacer(ast.NodeTransformer):
    def __init__(self) -> None:
        self._tuple = ast.Tuple([], ast.Load())
        self._places: dict[str, int] = {}
        self._compared: set[ast.expr] = set()

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        text = node.value
        if not isinstance(text, str) or not 0 < len(text.encode()) <= _LONGEST_NAME:
            return node
        if text.isidentifier() and not text[0].isupper() and node not in self._compared:
            # Most are keys or attributes, which are found sooner as names.
            return node
        if text not in self._places:
            self._places[text] = len(self._places)
            self._tuple.elts.append(node)
        return ast.Subscript(self._tuple, ast.Constant(self._places[text]), ast.Load())

    def visit_Tuple(self, node: ast.Tuple) -> ast.AST:
        return node if is_literal(node) else self.generic_visit(node)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        """The compiler makes this call of it too."""
        form = ""
        values = []
        for part in node.values:
            match part:
                case ast.Constant(str(text)):
                    form += text.replace("{", "{{").replace("}", "}}")
                case ast.FormattedValue(value, -1, None):
                    form += "{}"
                    values.append(value)
                case _:
                    return node
        method = ast.Attribute(ast.Constant(form), "format", ast.Load())
        return self.generic_visit(ast.Call(method, values, []))

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        """A word that is only compared is no key."""
        self._compared.update(node.comparators[-1:] if isinstance(node.ops[-1], _EQUALS) else ())
        return self.generic_visit(node)
