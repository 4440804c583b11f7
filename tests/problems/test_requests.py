"""Telling a problem from a text that asks nothing."""

import pytest

from mwpsolver.problems.languages.english.requests import asks_something

STORY = "Vic has 14 plums. He eats 3."


@pytest.mark.parametrize(
    "ending",
    [
        "how many are left",
        "Find the number left.",
        "Work out his remaining plums.",
        "Now give the remainder.",
        "Tell me the rest.",
        "Help me figure out the rest.",
        "He wants to know the total.",
        "He has ___ plums.",
        "Plums left:",
        "Plums left",
        "The number left will be",
        "He is left with x plums.",
        "He is left with X plums.",
        "He has ▢ plums.",
        "Draw a bar model of the rest.",
        "Sale price.",
        "so he keeps",
        "Does he have enough",
        "Will he have ten",
        "Your task is to count the rest.",
    ],
)
def test_a_text_may_ask_in_many_ways(ending):
    assert asks_something(f"{STORY} {ending}")


@pytest.mark.parametrize(
    "text",
    [
        STORY,
        "vic has 14 plums and he eats 3",
        "Will has 14 plums. He finds 3 more.",
        "There are 27 boys and 33 girls in the hall.",
        "The bus leaves at 9:15 a.m. and takes 40 minutes.",
        "Ewa's rope is 3 m long. She cuts off 40 cm!",
        "A pen costs $2. Jo buys 5 pens.",
        "Sam had 12 cards. He gave 4 to Kim, who was happy.",
        "I have 3 cats and 2 dogs. I love them.",
        "Mia baked 24 buns. She wants to share them with 6 friends.",
        "Tom has 9 cars. Then the dog takes 4.",
        "Tom has 9 cars. 4 of them are red.",
    ],
)
def test_statements_ask_nothing(text):
    assert not asks_something(text)
