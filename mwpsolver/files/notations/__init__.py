"""This package converts the notations of published data sets into equations that we can parse.

- `masked_numbers` reads `- number0 number1`, as in the processed MAWPS and SVAMP files.
- `formulas` reads `3+4=7; 20-7=13`, as in ASDiv.
- `worked_answers` reads prose with steps such as `<<48/2=24>>`, as in GSM8K.

The last two join their steps with `composition`.
"""
