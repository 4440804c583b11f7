"""Finding, for each quantity and for the question, the owners and the things that stand near it.

The rules go by position alone: they say that "Bo" is the last owner before the 3 in "Al gave Bo 3
figs", and leave it to a network to learn that he gets the figs.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from mwpsolver.problems.languages.english.nouns import singular
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.questions import question_of

_FUNCTION_WORDS = """
a about after afterwards again all also altogether an and another any are as at away before between
both but by calculate can compared could determine did do does dr each earlier end every extra fewer
finally find first for from given had has have how if in initially is it last later left less many
meanwhile miss more mr mrs ms much next now number of on one other out over rest same second since
so some than that the then there these they this those times to today together total twice up was we
were what when which while who will with work would yesterday
"""
_NO_NAMES = frozenset(_FUNCTION_WORDS.split())
_RELATIVES = """
aunt brother cousin dad daughter father friend grandfather grandma grandmother grandpa mom mother
mum neighbor neighbour sister son teacher uncle
"""
_RELATIVE = frozenset(_RELATIVES.split())
_PRONOUNS = {"he": "he", "him": "he", "his": "he", "she": "she", "her": "she"}
_SPEAKERS = {"i": "i", "me": "i", "my": "i", "you": "you", "your": "you"}
_TITLES = {"Mr", "Mrs", "Ms", "Miss", "Dr"}
_THING_REACH = 6  # in tokens


class Roles(NamedTuple):
    """The words near a quantity or in the question, in the singular. Any may be empty."""

    subject: str
    """The first owner of the sentence."""
    owner_before_last: str
    owner_before: str
    owner_after: str
    second_owner_after: str
    thing: str
    """The first word after the number that is neither an owner nor a function word."""
    second_thing: str


def roles_of(problem: Problem) -> list[Roles]:
    """Find the roles of each quantity, and last those of the question.

    In other languages than English, few are found.
    """
    words, sentences = problem.words(), _sentence_numbers(problem.tokens)
    anchors = [quantity.position for quantity in problem.quantities]
    counted = {singular(word) for at in anchors for word in words[at + 1 : at + 2]}
    owners = _owners(problem.tokens, sentences, counted)
    found = []
    for anchor in (*anchors, question_of(problem.tokens).start):
        near = {at: owner for at, owner in owners.items() if sentences[at] == sentences[anchor]}
        before = ["", "", *(owner for at, owner in near.items() if at < anchor)]
        after = [*(owner for at, owner in near.items() if at >= anchor), "", ""]
        things = [
            singular(words[at])
            for at in range(anchor + 1, min(anchor + _THING_REACH, len(words)))
            if sentences[at] == sentences[anchor] and at not in owners and _is_content(words[at])
        ]
        subject = next(iter(near.values()), "")
        found.append(Roles(subject, *before[-2:], *after[:2], *[*things, "", ""][:2]))
    return found


def _sentence_numbers(tokens: Sequence[str]) -> list[int]:
    """Give each token the index of its sentence. The stop of "Mr." ends none."""
    ends = (
        token in ".?!。？！" and before not in _TITLES for before, token in pairwise(["", *tokens])
    )
    return list(accumulate(ends, initial=0))[:-1]


def _is_content(word: str) -> bool:
    return word.isalpha() and len(word) > 1 and word not in _NO_NAMES


def _owners(tokens: Sequence[str], sentences: Sequence[int], counted: set[str]) -> dict[int, str]:
    """Find who or what may have things, by token: names, pronouns, relatives and "the shelf".

    A pronoun keeps the meaning that it had in the sentence before. Otherwise it stands for the
    latest subject, which for "him" and "her" is not that of its own sentence. A word among the
    `counted` things is no owner, even after "the".
    """
    # A function word is a name too if it has a capital inside a sentence: "than Will", "Box A".
    inner_capitals = {token for before, token in pairwise(tokens) if before.isalpha()} - _TITLES
    owners: dict[int, str] = {}
    subjects: dict[int, str] = {}
    meanings: dict[tuple[str, int], str] = {}
    for at, (token, sentence) in enumerate(zip(tokens, sentences, strict=True)):
        word = token.lower()
        if gender := _PRONOUNS.get(word):
            names = [gender, *subjects.values()]
            if word in ("him", "her") and len(subjects) > 1:
                names = [name for name in names if name != subjects.get(sentence)]
            kept = meanings.get((gender, sentence)) or meanings.get((gender, sentence - 1))
            owners[at] = meanings[gender, sentence] = kept or names[-1]
        elif word in _SPEAKERS:
            owners[at] = _SPEAKERS[word]
        elif word in _RELATIVE:
            owners.pop(at - 1, None)  # "her" in "her brother"
            if at and tokens[at - 1] == "'s":
                owners.pop(at - 2, None)
            owners[at] = word
        elif token[0].isupper() and (_is_content(word) or token in inner_capitals):
            owners[at] = singular(word)
            subjects.setdefault(sentence, owners[at])
        elif at and tokens[at - 1].lower() == "the" and _is_content(word):
            owners |= {} if singular(word) in counted else {at: singular(word)}
    return owners
