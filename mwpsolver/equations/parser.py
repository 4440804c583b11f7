r"""Parsing equations into trees, by recursive descent. Nothing is ever passed to `eval`.

`signs.py`, `units.py` and `notation.py` in turn rewrite the text in the notation of this grammar:

system   = chain {";" chain}                               the last may be a sum that is asked for
chain    = sum {"=" sum}
sum      = product {("+" | "-") product}
product  = signed {["*" | "/" | "//" | "mod"] signed}      no sign: 2x, 2(x+3)
signed   = ("+" | "-") signed | atom ["^" signed]
atom     = number ["%"] | (name | blank | group | "\frac" group group) ["%"] | "#" index
         | "√" (group | signed) | function "(" sum {"," sum} ")" | "|" sum "|"
group    = "(" sum ")"
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from mwpsolver.equations.arithmetic import evaluate
from mwpsolver.equations.checked_sums import Chain, equations_from_chains
from mwpsolver.equations.functions import FUNCTION_NAMES, call
from mwpsolver.equations.notation import plain_notation
from mwpsolver.equations.signs import BLANKS, plain_signs
from mwpsolver.equations.tree import (
    Node,
    Number,
    Operation,
    Slot,
    Unknown,
    slots,
    system_of,
    unknowns,
)
from mwpsolver.equations.units import without_units
from mwpsolver.support import limits
from mwpsolver.support.errors import EquationError

_ALREADY_PLAIN = re.compile(r"(?:x=)?(?:[-+*/^%#]|[0-9](?!\()|\.(?![.(])|\((?!\))|\)(?![0-9]))+")
"""Matches an equation that needs no rewriting, such as `x=(7+2)*3`."""
_TOKEN = re.compile(
    rf"""(?P<number>(?:[1-9]\d{{0,2}}(?:,\d{{3}})+(?!\d)|\d+)(?:\.\d*)?(?:[eE][-+]?\d+)?|\.\d+)
      | (?P<name>[A-Za-z_α-ω][A-Za-z_0-9]*)
      | (?P<blank>[{BLANKS}])
      | (?P<slot>\#\d{{1,4}})
      | (?P<sign>\*\*|//|\\frac|[-+*/^=;,%√|()\[\]{{}}])
      | (?P<stray>\S)""",
    re.VERBOSE | re.ASCII,
)
"""Matches one token. The group names its kind: `1,200.5`, `cost`, `?`, `#0`, `**` or a stray."""
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_FUNCTIONS = {name: name for name in FUNCTION_NAMES}
_FUNCTIONS |= {"ceiling": "ceil", "gcf": "gcd", "hcf": "gcd"}


def parse(text: str, *, template: bool = False) -> Node:
    """Parse an expression, an equation or a system of equations into a tree.

    Args:
        text: The equation, in any notation of docs/equations.md. A calculation with its result,
            such as `7+2=9`, is checked and read as `x=7+2`. A system may end in what is asked, as
            `a+b=9; a-b=1; a` does.
        template: Whether the text is a template. It may then hold slots (`#0`), and its results are
            not checked.

    Raises:
        EquationError: If the text cannot be read. The message gives the cause.
    """
    if len(text) > limits.EQUATION_CHARACTERS:
        raise EquationError(f"equation too long: over {limits.EQUATION_CHARACTERS} characters")
    if _ALREADY_PLAIN.fullmatch(text):  # most data sets' equations, which parse twice as fast so
        chains = _read_chains(text, template)
    else:

        def read(written: str) -> list[Chain]:
            return _read_chains(plain_notation(written), template)

        chains = read(without_units(plain_signs(text), read))
    if not chains:
        raise EquationError("the equation is empty")
    if len(chains) == len(chains[0]) == 1:
        return chains[0][0]
    _check_parts(chains)
    parts = _as_written(chains) if template else equations_from_chains(chains)
    return _within_depth(system_of(parts))


def _check_parts(chains: Sequence[Chain]) -> None:
    """Raise unless each chain has an `=`, but for a last one that asks about earlier unknowns."""
    *earlier, last = chains
    asked = unknowns(last[0]) if len(last) == 1 else None
    if asked == [] or any(len(chain) == 1 for chain in earlier):
        raise EquationError(
            "not an equation: each part of a system needs '=', "
            "but for a last one that asks about its unknowns"
        )
    given = {name for chain in earlier for side in chain for name in unknowns(side)}
    if stray := [name for name in asked or () if name not in given]:
        raise EquationError(
            f"not an equation: {stray[0].name!r} is asked for, but is in no equation"
        )


def _read_chains(plain: str, allow_slots: bool) -> list[Chain]:
    """Parse a text in plain notation into its chains, the expressions that `=` joins."""
    tokens = [(str(match.lastgroup), match[0]) for match in _TOKEN.finditer(plain)]
    for kind, token in tokens:
        if kind == "stray" or (kind == "slot" and not allow_slots):
            raise EquationError(f"not an equation: unexpected {token!r}")
    return _Parser(tokens).system()


def _as_written(chains: Sequence[Chain]) -> list[Node]:
    """Split chains into equations without checking them: `a=b=c` gives `a=b` and `b=c`."""
    equations = [Operation("=", left, right) for chain in chains for left, right in pairwise(chain)]
    return [*equations, *chains[-1]] if len(chains[-1]) == 1 else [*equations]


def _within_depth(tree: Node) -> Node:
    """Return the tree, or raise if it is so deep that recursion over it could overflow."""
    level = [tree]
    for _ in range(limits.EQUATION_DEPTH):
        inner = [node for node in level if isinstance(node, Operation)]
        if not inner:
            return tree
        level = [child for node in inner for child in (node.left, node.right)]
    raise _too_deep()


def _too_deep() -> EquationError:
    return EquationError(f"equation too deep: over {limits.EQUATION_DEPTH} levels")


def _read_number(token: str) -> Fraction:
    digits, _, exponent = token.lower().partition("e")
    if len(digits) + abs(int(exponent or 0)) > limits.NUMBER_DIGITS:
        raise EquationError(f"number too large: over {limits.NUMBER_DIGITS} digits")
    return Fraction(token.replace(",", ""))


class _Parser:
    """A parser over (kind, text) tokens, with a method for each rule of the module's grammar."""

    def __init__(self, tokens: list[tuple[str, str]]) -> None:
        self.ahead = [("end", ""), *reversed(tokens)]  # a stack, with the next token last
        self.depth = 0
        self.open_bars = 0

    def accept(self, *signs: str) -> str | None:
        """Consume and return the next token if it is one of `signs`, and else return None."""
        return self.ahead.pop()[1] if self.ahead[-1][1] in signs else None

    def system(self) -> list[Chain]:
        chains = []
        while self.ahead[-1][0] != "end":
            if not self.accept(";"):
                chains.append(self.chain())
        return chains

    def chain(self) -> Chain:
        sides = [self.sum()]
        while self.accept("="):
            sides.append(self.sum())
        if self.ahead[-1][1] not in (";", ""):
            raise EquationError(f"not an equation: unexpected {self.ahead[-1][1]!r}")
        return list(map(_within_depth, sides))

    def sum(self) -> Node:
        tree = self.product()
        while sign := self.accept("+", "-"):
            tree = Operation(sign, tree, self.product())
        return tree

    def product(self) -> Node:
        tree = self.signed()
        while sign := self.accept("*", "/", "//", "mod") or self.implicit_product(tree):
            tree = Operation("floor" if sign == "//" else sign, tree, self.signed())
        return tree

    def implicit_product(self, left: Node) -> str | None:
        """Return "*" if the next token multiplies `left` without a sign, as in `2x` or `2(x+3)`."""
        kind, token = self.ahead[-1]
        last = left.right if isinstance(left, Operation) and left.operator == "*" else left
        # `log(4)` and `red apples` are not products, and reading them as such would mislead.
        if isinstance(last, Unknown) and len(last.name) > 1 and token in _CLOSING:
            raise EquationError(
                f"not an equation: {last.name!r} is none of {', '.join(FUNCTION_NAMES)}"
            )
        if kind == "name":
            return None if isinstance(last, Unknown) else "*"
        opens_bars = token == "|" and not self.open_bars
        return "*" if opens_bars or token in (*_CLOSING, "√", r"\frac") else None

    def signed(self) -> Node:
        self.depth += 1
        if self.depth > limits.EQUATION_DEPTH:
            raise _too_deep()
        if sign := self.accept("+", "-"):
            tree = self.signed() if sign == "+" else _negate(self.signed())
        else:
            tree = self.atom()
            if self.accept("^", "**"):
                tree = Operation("^", tree, self.signed())
        self.depth -= 1
        return tree

    def atom(self) -> Node:
        if self.ahead[-1][1] in _CLOSING:
            return self.percentage(self.group())
        kind, token = self.ahead.pop()
        if kind == "number":
            return Number(_read_number(token) / (100 if self.accept("%") else 1))
        if token.lower() in _FUNCTIONS and self.ahead[-1][1] in _CLOSING:
            return call(_FUNCTIONS[token.lower()], self.bracketed())
        if token.lower() == "abs" and self.ahead[-1][1] in _CLOSING:
            return _absolute(self.group())
        if token == "|":
            return _absolute(self.between_bars())
        if kind in ("name", "blank"):
            return self.percentage(Unknown(token))
        if kind == "slot":
            return Slot(int(token[1:]))
        if token == "√":
            return call("sqrt", [self.group() if self.ahead[-1][1] in _CLOSING else self.signed()])
        if token == r"\frac":
            return self.percentage(Operation("/", self.group(), self.group()))
        place = f"before {token!r}" if token else "at the end"
        raise EquationError(f"incomplete equation: a number is missing {place}")

    def percentage(self, tree: Node) -> Node:
        """Divide the tree by 100 if a percent sign follows it."""
        return Operation("/", tree, Number(Fraction(100))) if self.accept("%") else tree

    def group(self) -> Node:
        first, *others = self.bracketed()
        if others:
            raise EquationError("not an equation: unexpected ','")
        return first

    def between_bars(self) -> Node:
        """Parse what follows an opening `|`, up to the closing one."""
        self.open_bars += 1
        tree = self.sum()
        if not self.accept("|"):
            raise EquationError("bracket not closed: '|' needs another '|'")
        self.open_bars -= 1
        return tree

    def bracketed(self) -> list[Node]:
        """Parse the comma-separated expressions inside one pair of brackets."""
        opening = self.accept(*_CLOSING)
        if opening is None:
            raise EquationError(r"incomplete equation: a fraction reads \frac{3}{4}")
        members = [self.sum()]
        while self.accept(","):
            members.append(self.sum())
        if not self.accept(_CLOSING[opening]):
            raise EquationError(f"bracket not closed: {opening!r} needs {_CLOSING[opening]!r}")
        return members


def _negate(tree: Node) -> Node:
    if isinstance(tree, Number):
        return Number(-tree.value)
    return Operation("-", Number(Fraction(0)), tree)


def _absolute(tree: Node) -> Node:
    """Write an absolute value with no operator of its own: `|6-15|` gives `15-6`."""
    if unknowns(tree) or slots(tree):
        raise EquationError("not linear: an absolute value may hold only numbers")
    if evaluate(_within_depth(tree), {}) >= 0:
        return tree
    if isinstance(tree, Operation) and tree.operator == "-":
        return Operation("-", tree.right, tree.left)
    return _negate(tree)
