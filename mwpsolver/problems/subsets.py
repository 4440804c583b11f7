"""The subsets of Zaporojets et al.: by number of operators, and by their symmetry."""

from mwpsolver.equations.canonical import isolate
from mwpsolver.equations.functions import SYMMETRIC_FUNCTIONS
from mwpsolver.equations.tree import ARITHMETIC, COMMUTATIVE, FUNCTIONS, Node, Operation, walk

BASIC_SUBSETS = ("single_sym", "single_asym", "multi_sym", "multi_asym")
SUBSETS = ("full", "single", "multi", *BASIC_SUBSETS)


def subset_of(equation: Node | None) -> str | None:
    """One of `BASIC_SUBSETS`, judged with the unknown isolated: `70-x=27` is `70-27`."""
    if equation is None:
        return None
    nodes = walk(isolate(equation) or equation)
    operators = [node.operator for node in nodes if isinstance(node, Operation)]
    signs = [sign for sign in operators if sign in ARITHMETIC or sign in FUNCTIONS]
    size = "multi" if len(signs) > 1 else "single"
    symmetric = all(sign in COMMUTATIVE or sign in SYMMETRIC_FUNCTIONS for sign in signs)
    return f"{size}_{'sym' if symmetric else 'asym'}"


def belongs(basic: str | None, subset: str) -> bool:
    """Whether a problem of a basic subset is in one of the seven `SUBSETS`."""
    return subset in ("full", basic, (basic or "").partition("_")[0])
