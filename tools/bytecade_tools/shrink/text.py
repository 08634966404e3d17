"""Turns a rewritten tree back into source, with each statement on the line that it came from."""

import ast
from functools import lru_cache


def on_the_same_lines(tree: ast.Module, starts: list[int] | None = None) -> str:
    """Where a statement's line is taken, the count begins again if there are `starts` to say so.

    Each of those is how many lines come before a line 1.
    """
    for node in _statements(tree):
        _fill_emptied_blocks(node)
        _unbracket(node)
    text = ast.unparse(tree)
    originals = dict(zip(_lines_of_statements(text), _statements(tree), strict=True))
    lines: list[str] = []
    previous: ast.stmt | None = None
    start = 0
    for number, line in enumerate(text.split("\n"), 1):
        if not line:
            continue
        statement = originals.get(number)
        wanted = statement.lineno if statement else 0
        if previous and wanted and wanted == previous.lineno and not hasattr(statement, "body"):
            # They shared a line before: `a; b`, or `if a: b`.
            lines[-1] += (" " if hasattr(previous, "body") else "; ") + line.lstrip()
        else:
            if starts is not None and wanted and start + wanted <= len(lines):
                start = len(lines)
                starts.append(start)
            lines += [""] * (start + wanted - 1 - len(lines))
            lines.append(line)
        previous = statement
    return "\n".join(lines) + "\n"


# Most modules come out the same for every board.
@lru_cache(maxsize=1024)
def _lines_of_statements(text: str) -> tuple[int, ...]:
    return tuple(node.lineno for node in _statements(ast.parse(text)))


def _statements(tree: ast.Module) -> list[ast.stmt]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]


def _fill_emptied_blocks(node: ast.stmt) -> None:
    blocks: list[list[ast.stmt]] = [node.body] if hasattr(node, "body") else []
    if isinstance(node, ast.Try):
        blocks += [handler.body for handler in node.handlers] or [node.finalbody]
    for block in blocks:
        if not block:
            block.append(ast.Pass(lineno=0, col_offset=0))


def _unbracket(node: ast.stmt) -> None:
    """MicroPython makes no tuple for `a, b = c, d`, unless the right side is in brackets."""
    if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Tuple):
        if isinstance(node.value, ast.Tuple) and node.value.elts:
            node.value = ast.Name(ast.unparse(node.value)[1:-1], ast.Load())
