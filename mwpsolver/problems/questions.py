"""Finding the question among the tokens of a problem."""

from collections.abc import Sequence

_SENTENCE_ENDS = set(".?!。？．！")
_CLAUSE_ENDS = _SENTENCE_ENDS | set(",;，；")
_QUESTION_MARKS = {"?", "？"}
_REQUESTS = {"how", "what", "find", "calculate", "work", "determine", "compute", "求"}
_TITLES = {"Mr", "Mrs", "Ms", "Dr", "St", "Mt", "Rs"}
_OPERATORS = set("+-*/×÷=")


def question_of(tokens: Sequence[str]) -> range:
    """Find the positions of the tokens that are a problem's question.

    The question is the last clause, of three tokens or more, of the last sentence that asks. So
    "Give your answer in metres" after it is no part of it. If none asks, the last sentence serves.
    """
    end = _end_of_asking(tokens)
    clause_ends = [index for index in range(end - 3) if tokens[index] in _CLAUSE_ENDS]
    return range(clause_ends[-1] + 1 if clause_ends else 0, end)


def _end_of_asking(tokens: Sequence[str]) -> int:
    """Return the end of the last sentence that has a question mark, or a word such as "find"."""
    ends = [index + 1 for index in range(len(tokens) - 1) if _ends_sentence(tokens, index)]
    for start, end in reversed(list(zip([0, *ends], [*ends, len(tokens)], strict=True))):
        words = [token.lower() for token in tokens[start:end]]
        if words[-1] in _QUESTION_MARKS or words[0] in _REQUESTS or {"how", "what"} & {*words}:
            # What has no words, such as a closing bracket, belongs to the question.
            return end if any(token.isalpha() for token in tokens[end:]) else len(tokens)
    return len(tokens)


def _ends_sentence(tokens: Sequence[str], index: int) -> bool:
    """Tell whether a token ends a sentence, as those of "Mr. Lee" and "12 - ? = 9" do not."""
    if index == 0 or tokens[index] not in _SENTENCE_ENDS:
        return False
    return tokens[index - 1] not in _TITLES and tokens[index + 1] not in _OPERATORS
