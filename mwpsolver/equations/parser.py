"""Text to trees, by recursive descent. Nothing is ever passed to `eval`.

system   = equation {";" equation}
equation = sum ["=" sum]
sum      = product {("+" | "-") product}
product  = signed {["*" | "/"] signed}      no sign: 2x, 2(x+3)
signed   = ("+" | "-") signed | atom ["^" signed]
atom     = number ["%"] | name | "#" index | "(" sum ")" | function "(" sum {"," sum} ")"
"""

import re
import unicodedata
from fractions import Fraction
from functools import reduce

from mwpsolver import limits
from mwpsolver.equations.functions import FUNCTION_NAMES, call
from mwpsolver.equations.tree import Node, Number, Operation, Slot, Unknown, is_equation
from mwpsolver.errors import EquationError

_SPELLINGS = str.maketrans(
    {"×": "*", "·": "*", "∗": "*", "÷": "/", "⁄": "/", "−": "-", "–": "-", "\n": ";"}
    | {"$": "", "£": "", "€": ""}
)
_RAISED = re.compile("[⁰¹²³⁴-⁹]+")
_VULGAR = re.compile(r"(\d*)([¼-¾⅐-⅞])")
_TOKEN = re.compile(
    r"""(?P<number>(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)|\d+)(?:\.\d*)?(?:[eE][-+]?\d+)?|\.\d+)
      | (?P<name>[A-Za-z_α-ω][A-Za-z_0-9]*)
      | (?P<slot>\#\d{1,4})
      | (?P<sign>\*\*|[-+*/^=;,%()\[\]{}])
      | (?P<stray>\S)""",
    re.VERBOSE | re.ASCII,
)
_CLOSING = {"(": ")", "[": "]", "{": "}"}


def parse(text: str, *, template: bool = False) -> Node:
    """Read an expression, an equation or a system; a template may hold slots (`#0`)."""
    if len(text) > limits.EQUATION_CHARACTERS:
        raise EquationError(f"equation too long: over {limits.EQUATION_CHARACTERS} characters")
    tokens = [(str(match.lastgroup), match[0]) for match in _TOKEN.finditer(_normalise(text))]
    for kind, token in tokens:
        if kind == "stray" or (kind == "slot" and not template):
            raise EquationError(f"not an equation: unexpected {token!r}")
    tree = _Parser(tokens).system()
    _check_depth(tree)
    return tree


def _normalise(text: str) -> str:
    if not text.isascii():
        # NFKC alone would turn 2³ into 23 and 1½ into 11/2.
        text = _RAISED.sub(r"^\g<0>", text)
        text = _VULGAR.sub(lambda match: f"({match[1] or 0}+{match[2]})", text)
        text = unicodedata.normalize("NFKC", text)
    return _separate_arguments(text.translate(_SPELLINGS))


def _separate_arguments(text: str) -> str:
    """In `gcd(120,180)` the comma parts two numbers; in `gcd(1,200, 90)` only the second does."""
    for opening in reversed(list(re.finditer(r"(?i)(?:mod|gcd|lcm)\s*\(", text))):
        depth, commas = 0, []
        for place in range(opening.end(), len(text)):
            depth += (text[place] in "([{") - (text[place] in ")]}")
            if depth < 0:
                break
            if depth == 0 and text[place] == ",":
                commas.append(place)
        if not any(text.startswith(", ", place) for place in commas):
            for place in reversed(commas):
                text = f"{text[:place]}, {text[place + 1 :]}"
    return text


def _check_depth(tree: Node) -> None:
    level = [tree]
    for _ in range(limits.EQUATION_DEPTH):
        inner = [node for node in level if isinstance(node, Operation)]
        if not inner:
            return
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
    def __init__(self, tokens: list[tuple[str, str]]) -> None:
        self.ahead = [("end", ""), *reversed(tokens)]
        self.depth = 0

    def accept(self, *signs: str) -> str | None:
        return self.ahead.pop()[1] if self.ahead[-1][1] in signs else None

    def system(self) -> Node:
        members = []
        while self.ahead[-1][0] != "end":
            if not self.accept(";"):
                members.append(self.equation())
        if not members:
            raise EquationError("the equation is empty")
        if len(members) > 1 and not all(map(is_equation, members)):
            raise EquationError("not an equation: each part of a system needs '='")
        return reduce(lambda left, right: Operation(";", left, right), members)

    def equation(self) -> Node:
        tree = self.sum()
        if self.accept("="):
            tree = Operation("=", tree, self.sum())
        if self.ahead[-1][1] not in (";", ""):
            raise EquationError(f"not an equation: unexpected {self.ahead[-1][1]!r}")
        return tree

    def sum(self) -> Node:
        tree = self.product()
        while sign := self.accept("+", "-"):
            tree = Operation(sign, tree, self.product())
        return tree

    def product(self) -> Node:
        tree = self.signed()
        while sign := self.accept("*", "/") or self.unwritten_product(tree):
            tree = Operation(sign, tree, self.signed())
        return tree

    def unwritten_product(self, left: Node) -> str | None:
        kind, token = self.ahead[-1]
        last = left.right if isinstance(left, Operation) and left.operator == "*" else left
        # `log(4)` and `red apples` are not products, and reading them as such would mislead.
        after_word = isinstance(last, Unknown) and (kind == "name" or len(last.name) > 1)
        return "*" if (kind == "name" or token in _CLOSING) and not after_word else None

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
        kind, token = self.ahead.pop()
        if kind == "number":
            return Number(_read_number(token) / (100 if self.accept("%") else 1))
        if token.lower() in FUNCTION_NAMES and self.accept("("):
            arguments = [self.sum()]
            while self.accept(","):
                arguments.append(self.sum())
            if not self.accept(")"):
                raise EquationError("bracket not closed: '(' needs ')'")
            return call(token.lower(), arguments)
        if kind == "name":
            return Unknown(token)
        if kind == "slot":
            return Slot(int(token[1:]))
        if token not in _CLOSING:
            place = f"before {token!r}" if token else "at the end"
            raise EquationError(f"incomplete equation: a number is missing {place}")
        tree = self.sum()
        if not self.accept(_CLOSING[token]):
            raise EquationError(f"bracket not closed: {token!r} needs {_CLOSING[token]!r}")
        return Operation("/", tree, Number(Fraction(100))) if self.accept("%") else tree


def _negate(tree: Node) -> Node:
    if isinstance(tree, Number):
        return Number(-tree.value)
    return Operation("-", Number(Fraction(0)), tree)
