"""Bounds on input, far above real use, so that no input can hang or exhaust the process."""

TEXT_CHARACTERS = 5_000
NUMBERS_PER_PROBLEM = 100
NUMBER_DIGITS = 100
EQUATION_CHARACTERS = 2_000
EQUATION_DEPTH = 100
UNKNOWNS = 20
EXPONENT = 1_000
VALUE_BITS = 1_000
FILE_BYTES = 1 << 30
