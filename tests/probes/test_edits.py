"""Each edit gives a problem whose gold answer is right, or leaves the problem alone."""

import random
import re

import pytest

from mwpsolver.corpora.model_written import Starter
from mwpsolver.parts import labelled_problem
from mwpsolver.probes.edits import EDITS, Effect, edited_problems

FIGS = "Ana has 9 figs. Tom eats 2 figs. How many figs are left?", "9-2", 7


def edit(name, text, equation=None, answer=1, seed=0):
    return EDITS[name].rewrite(labelled_problem(1, text, equation, answer), random.Random(seed))


@pytest.mark.parametrize(
    ("name", "pattern"),
    [
        (
            "other names",
            r"(?!Ana )\w+ has 9 figs\. (?!Tom )\w+ eats 2 figs\. How many figs are left\?",
        ),
        ("question first", r"How many figs are left\? Ana has 9 figs\. Tom eats 2 figs\."),
        ("closing instruction", re.escape(FIGS[0]) + r" [A-Z][a-z ]+\."),
        ("digits as words", r"Ana has nine figs\. Tom eats two figs\. How many figs are left\?"),
        ("irrelevant clause", r"Ana has 9 figs, and [3-8] of the figs are .* than \w+\. Tom .*"),
        ("no question", r"Ana has 9 figs\. Tom eats 2 figs\."),
        ("missing number", r"Ana has (some figs\. Tom eats 2|9 figs\. Tom eats some) figs\. How.*"),
    ],
)
def test_what_an_edit_writes(name, pattern):
    assert re.fullmatch(pattern, edit(name, *FIGS))


@pytest.mark.parametrize(
    ("name", "text", "equation", "answer"),
    [
        ("other names", "Mr. Adam rows 5 km on Lake Victoria. How far does he row?", None, 5),
        ("irrelevant clause", "A run takes 30 minutes. Bo runs twice. How long is that?", None, 60),
        ("irrelevant clause", "Bo has 9 figs. 4 are small. How many are large?", None, 5),
        ("irrelevant clause", "Bo has 8 figs. He eats half of them. How many are left?", None, 4),
        ("question first", "Bo has 9 figs. How many are left after that meal?", None, 9),
        ("digits as words", "Bo has 20 5-cent coins. How many cents is that?", None, 100),
        ("no question", "How old is Bo? He was 5 last year. How old is he?", None, 6),
        (
            "other numbers",
            "Of 30 pupils, 12 are boys and 18 girls. How many more girls?",
            "18-12",
            6,
        ),
        ("other numbers", "Bo has 4 figs and 5 pears, and 3 times as many nuts. Nuts?", "3*9", 27),
        ("other numbers", "A week has 7 days. Bo works 8 hours a day. Hours a week?", "7*8", 56),
        ("other numbers", "Bo has 9 figs and eats 2. How many are left?", "9+2", 7),
        ("other numbers", "Bo was born in 1990. How old was he in 2005?", "2005-1990", 15),
        ("missing number", "A month has 30 days. How many days are in two?", "30*2", 60),
        ("missing number", "Bo puts 6 figs in each of 6 bags. How many figs?", "6*6", 36),
    ],
)
def test_an_edit_that_could_go_wrong_is_skipped(name, text, equation, answer):
    assert edit(name, text, equation, answer) is None


def test_a_name_keeps_its_gender_and_its_owner():
    text = edit("other names", "Ana gave Tom 3 of Ana's 9 figs. How many has she?")
    giver, taker = re.fullmatch(r"(\w+) gave (\w+) 3 of \1's 9 figs.*", text).groups()
    assert edit("other names", f"{giver} has 1. How many?") and giver != taker


def test_an_irrelevant_sentence_counts_nothing_that_the_text_has():
    text = "A castle has 9 windows. It loses 2. How many windows does it have?"
    for seed in range(30):
        added = edit("irrelevant sentence", text, seed=seed).removesuffix(text)
        assert re.fullmatch(r"[^.]* \d+ \w+\. ", added)
        assert not re.search(r"castle|windows| [92] ", added)


def test_other_numbers_keep_the_story_possible():
    text = "Bo has 50 figs. He eats 14 figs, and shares the rest among 4 bags. How many in a bag?"
    for seed in range(30):
        new = edit("other numbers", text, "(50-14)/4", 9, seed)
        total, eaten, bags = map(int, re.findall(r"\d+", new))
        assert total > eaten > bags > 1
        assert (total - eaten) % bags == 0 and (total - eaten) // bags != 9


def test_edited_problems_have_the_right_labels_and_depend_on_the_seed_alone():
    problems = Starter().problems[:80]
    edited = list(edited_problems(problems, 0))
    assert {one.edit for one in edited} == EDITS.keys()
    assert len({one.problem.id for one in edited}) == len(edited)
    for name, original, problem in edited:
        assert problem.text != original.text
        effect = EDITS[name].effect
        assert (problem.answer == original.answer) == (effect is Effect.KEEPS)
        assert bool(problem.answer.labels) == (effect is not Effect.REMOVES)
        if effect is Effect.CHANGES:
            assert problem.is_solved_by(original.template)
    assert set(edited_problems(problems[::-2], 0)) < set(edited)
    assert set(edited_problems(problems, 1)) != set(edited)


def test_chinese_and_unanswerable_problems_are_skipped():
    problems = [
        labelled_problem(1, "小红有8支笔，又买了3支，一共有几支?", "8+3", 11),
        labelled_problem(2, "Ana has 9 figs. How many pears has Tom?", None, "unanswerable"),
    ]
    assert not list(edited_problems(problems, 0))
