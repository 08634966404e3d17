"""Finds the marks of `bytecade._marks` by what they are, whatever a module calls them."""

import ast

from bytecade_tools.shrink.program import Module


def take_decorated(module: Module, mark: str) -> list[ast.FunctionDef]:
    """The functions that had this mark, which they now have no more."""
    found = []
    for function in module.nodes(ast.FunctionDef):
        others = [each for each in function.decorator_list if module.mark(each) != mark]
        if len(others) < len(function.decorator_list):
            function.decorator_list = others
            found.append(function)
    if found:
        module.index()
    return found


def take_lists_of_attributes(module: Module) -> list[ast.Constant]:
    """The strings that were given to `attribute_names`, each now in place of its call."""
    found: list[ast.Constant] = []

    class Unwrapper(ast.NodeTransformer):
        def visit_Call(self, node: ast.Call) -> ast.AST:
            if module.mark(node.func) != "attribute_names":
                return self.generic_visit(node)
            match node.args:
                case [ast.Constant(str()) as names]:
                    found.append(names)
                    return names
            module.refuse(node, "`attribute_names` needs a string that is written out in full")

    if any(module.mark(call.func) == "attribute_names" for call in module.nodes(ast.Call)):
        Unwrapper().visit(module.tree)
        module.index()
    return found
