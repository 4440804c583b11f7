"""The subsets of problems on which accuracy is reported.

They follow Zaporojets et al., "Solving Math Word Problems by Scoring Equations with Recursive
Neural Networks". An equation is `single` with at most one operator, and else `multi`. It is `sym`
if all of its operators are commutative, and else `asym`.
"""

from mwpsolver.equations.canonical import isolate
from mwpsolver.equations.functions import SYMMETRIC_FUNCTIONS
from mwpsolver.equations.tree import ARITHMETIC, COMMUTATIVE, FUNCTIONS, Node, Operation, walk

BASIC_SUBSETS = ("single_sym", "single_asym", "multi_sym", "multi_asym")
SUBSETS = ("full", "single", "multi", *BASIC_SUBSETS)


def subset_of(equation: Node | None) -> str | None:
    """Classify a gold equation as one of `BASIC_SUBSETS`, or return None if there is none.

    The unknown is isolated first: `70-x=27` counts as `70-27`, which is `single_asym`.
    """
    if equation is None:
        return None
    nodes = walk(isolate(equation) or equation)
    operators = [node.operator for node in nodes if isinstance(node, Operation)]
    signs = [sign for sign in operators if sign in ARITHMETIC or sign in FUNCTIONS]
    size = "multi" if len(signs) > 1 else "single"
    symmetric = all(sign in COMMUTATIVE or sign in SYMMETRIC_FUNCTIONS for sign in signs)
    return f"{size}_{'sym' if symmetric else 'asym'}"


def belongs(basic: str | None, subset: str) -> bool:
    """Tell whether a problem is in a subset: `multi_sym` is also in `multi` and in `full`.

    Args:
        basic: The problem's basic subset, as `subset_of` gives it.
        subset: One of the seven `SUBSETS`.
    """
    return subset in ("full", basic) or (basic is not None and basic.startswith(f"{subset}_"))
