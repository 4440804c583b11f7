"""The field's ways of writing down a solution, turned into equations that our parser reads."""

from mwpsolver.files.notations.formulas import clean_formula
from mwpsolver.files.notations.placeholders import from_placeholders
from mwpsolver.files.notations.worked_answers import equation_from_steps

__all__ = ["clean_formula", "equation_from_steps", "from_placeholders"]
