"""This package reads users' own files, for training and for `mwpsolver solve` alike.

Reading has two stages:

1. `opening` detects a file's format, and one of the `*_records` modules turns the file into
   `Record`s. A record maps headings to cells, whatever the format was.
2. `rows` turns each record into a `Problem`. `columns` says which heading holds which field, and
   `text_cells`, `answer_cells` and `equation_cells` read those fields.

`notations` converts the ways in which published data sets write solutions into plain equations.
"""
