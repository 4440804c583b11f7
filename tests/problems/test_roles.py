import pytest

from mwpsolver.problems.languages.english.roles import Roles, roles_of
from mwpsolver.problems.problem import Problem


def roles(text):
    return roles_of(Problem.from_text(text))


def test_a_number_and_the_question_have_the_words_near_them():
    assert roles("Then Mr. Lee gave Bo 3 red figs from the shelf. How many figs has Bo?") == [
        Roles("lee", "lee", "bo", "shelf", "", "red", "fig"),
        Roles("bo", "", "", "bo", "", "fig", ""),
    ]


@pytest.mark.parametrize(
    ("text", "owners"),
    [
        ("Ana has 9 figs. She eats 2.", ["ana", "ana"]),
        ("Ana has 9 figs. Bo gives her 2. She eats 1.", ["ana", "ana", "ana"]),
        ("Ana has 9 figs. Her brother has 2, and Ana's brother eats 1.", ["ana", *["brother"] * 2]),
        ("Will has 9 figs, more than Will's aunt, who has 2.", ["will", "aunt"]),
        ("I have 9 figs. The figs cost me 2 dollars.", ["i", "i"]),
    ],
)
def test_the_owner_before_each_number(text, owners):
    assert [found.owner_before for found in roles(text)[:-1]] == owners
