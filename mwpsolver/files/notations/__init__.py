"""This package converts the notations of published data sets into equations that we can parse.

- `masked_numbers` reads `- number0 number1`, as in the processed MAWPS and SVAMP files.
- `formulas` reads `3+4=7; 20-7=13`, as in ASDiv.
- `worked_answers` reads prose with steps such as `<<48/2=24>>`, as in GSM8K.

The last two join their steps with `composition`, which leaves fractions and percentages to
`shares`.
"""

from mwpsolver.files.notations.formulas import clean_formula
from mwpsolver.files.notations.masked_numbers import from_placeholders
from mwpsolver.files.notations.worked_answers import equation_from_steps

__all__ = ["clean_formula", "equation_from_steps", "from_placeholders"]
