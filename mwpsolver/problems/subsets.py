"""The subsets of Zaporojets et al.: by number of operators, and by their symmetry."""

from mwpsolver.equations.canonical import isolate
from mwpsolver.equations.tree import ARITHMETIC, COMMUTATIVE, Node, Operation, walk

BASIC_SUBSETS = ("single_sym", "single_asym", "multi_sym", "multi_asym")
SUBSETS = ("full", "single", "multi", *BASIC_SUBSETS)


def subset_of(equation: Node | None) -> str | None:
    """One of `BASIC_SUBSETS`, judged with the unknown isolated: `70-x=27` is `70-27`."""
    if equation is None:
        return None
    nodes = walk(isolate(equation) or equation)
    signs = [it.operator for it in nodes if isinstance(it, Operation) and it.operator in ARITHMETIC]
    size = "multi" if len(signs) > 1 else "single"
    return f"{size}_{'sym' if all(sign in COMMUTATIVE for sign in signs) else 'asym'}"


def belongs(basic: str | None, subset: str) -> bool:
    """Whether a problem of a basic subset is in one of the seven `SUBSETS`."""
    return subset in ("full", basic, (basic or "").partition("_")[0])
