"""Writing trees and numbers as text."""

from fractions import Fraction

from mwpsolver.equations.functions import arguments_of, function_of
from mwpsolver.equations.tree import Leaf, Node, Number, Operation, Slot, decimal_places

PRECEDENCE = {";": 0, "=": 1, "+": 2, "-": 2, "*": 3, "/": 3, "^": 4}


def format_number(value: Fraction) -> str:
    """Write a value exactly: as a decimal ("0.25") if it has one, or as a fraction ("1/3")."""
    places = decimal_places(value)
    if not places:
        return str(value)
    digits = str(int(abs(value) * 10**places)).rjust(places + 1, "0")
    return f"{'-' if value < 0 else ''}{digits[:-places]}.{digits[-places:]}"


def format_leaf(leaf: Leaf) -> str:
    """Write a leaf as it stands in an equation: `2.5`, `(-3)`, `#0` or `x`."""
    if isinstance(leaf, Number):
        return f"({format_number(leaf.value)})" if leaf.value < 0 else format_number(leaf.value)
    return f"#{leaf.index}" if isinstance(leaf, Slot) else leaf.name


def to_text(tree: Node) -> str:
    """Write a tree with only the brackets that `parse` needs to give the same tree back."""
    if not isinstance(tree, Operation):
        return format_leaf(tree)
    if name := function_of(tree):
        return f"{name}({', '.join(map(to_text, arguments_of(tree)))})"
    level = PRECEDENCE[tree.operator]
    if tree.operator == "^":  # powers group to the right, and all else to the left
        left, right = _operand(tree.left, level + 1), _operand(tree.right, level)
    else:
        left, right = _operand(tree.left, level), _operand(tree.right, level + 1)
    return f"{left}; {right}" if tree.operator == ";" else f"{left}{tree.operator}{right}"


def _operand(node: Node, min_precedence: int) -> str:
    """Write an operand, in brackets if its operator's precedence is below `min_precedence`."""
    if not isinstance(node, Operation) or function_of(node):
        return to_text(node)
    return f"({to_text(node)})" if PRECEDENCE[node.operator] < min_precedence else to_text(node)
