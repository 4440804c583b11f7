"""Trees to text, with just the brackets that `parse` needs to give the same tree back."""

from fractions import Fraction

from mwpsolver.equations.functions import arguments_of, function_of
from mwpsolver.equations.tree import Leaf, Node, Number, Operation, Slot, decimal_places

PRECEDENCE = {";": 0, "=": 1, "+": 2, "-": 2, "*": 3, "/": 3, "^": 4}


def format_number(value: Fraction) -> str:
    """An exact decimal where there is one, else `numerator/denominator`."""
    places = decimal_places(value)
    if not places:
        return str(value)
    digits = str(int(abs(value) * 10**places)).rjust(places + 1, "0")
    return f"{'-' if value < 0 else ''}{digits[:-places]}.{digits[-places:]}"


def format_leaf(leaf: Leaf) -> str:
    if isinstance(leaf, Number):
        return f"({format_number(leaf.value)})" if leaf.value < 0 else format_number(leaf.value)
    return f"#{leaf.index}" if isinstance(leaf, Slot) else leaf.name


def to_text(tree: Node) -> str:
    if not isinstance(tree, Operation):
        return format_leaf(tree)
    if name := function_of(tree):
        return f"{name}({', '.join(map(to_text, arguments_of(tree)))})"
    level = PRECEDENCE[tree.operator]
    groups_right = tree.operator == "^"
    left = _operand(tree.left, level + groups_right)
    right = _operand(tree.right, level + (not groups_right))
    return f"{left}; {right}" if tree.operator == ";" else f"{left}{tree.operator}{right}"


def _operand(node: Node, lowest_bare: int) -> str:
    if not isinstance(node, Operation) or function_of(node):
        return to_text(node)
    return f"({to_text(node)})" if PRECEDENCE[node.operator] < lowest_bare else to_text(node)
