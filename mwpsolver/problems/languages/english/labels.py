"""English labels of problems, as parts of verbose patterns."""

_HEADING = r"(?i:q|qn|question|problem|prob|exercise|ex|example|task|item|no)\.?"

# Without a stop or a new sentence after it, "Problem 4" is what the text speaks of.
LABEL = rf"""{_HEADING}[ ]?(?:\#|[Nn]o\.[ ]?)?\d{{1,4}}(?:\.\d{{1,2}}){{0,2}}[a-z]?
    (?:[ ]?[.:)](?!\d)|[ ][-–—]|(?=\*\*|\s+[A-Z(\u4e00-\u9fff]|[ ]*\n))
    | (?i:q|question|problem):"""
MARKS = r"(?i:marks?|points?|pts?\.?)"
