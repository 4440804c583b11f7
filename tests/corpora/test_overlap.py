from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mwpsolver.corpora.duplicates import NEAR_SIMILARITY, find_duplicates
from mwpsolver.corpora.overlap import has_twin
from mwpsolver.problems.problem import Problem
from tests.helpers import checkpoint, metrics, mwpsolver, run_train, write_jsonl

LONG = (
    "Ana has {} figs in a big blue bowl on the table and eats {} of them. How many figs are left?"
)
TRAIN = [LONG.format(9, 2), "Share 8 pies among 2 tables.", "Bo buys 3 pens and 4 pads."]
TEST = [
    LONG.format(9, 2).upper(),
    LONG.format("seven", 3),
    LONG.format(9, 2).replace("Ana", "Bo"),
    "Add 1 to 6.",
]


def records(texts, **more):
    return [{"text": text, "equation": "x=9-2", **more} for text in texts]


def split_file():
    return write_jsonl("all.jsonl", records(TRAIN, split="train") + records(TEST, split="test"))


def test_overlap_between_files_and_across_splits():
    files = write_jsonl("a.jsonl", records(TEST)), write_jsonl("b.jsonl", records(TRAIN))
    for sources in (files, [split_file()]):
        found = mwpsolver("data", "overlap", *sources, "--json").ok().records[0]["comparisons"][-1]
        assert [pair["kind"] for pair in found["pairs"]] == ["exact", "masked", "near"]
        assert found["problems"] == 4
    assert "1 are near duplicates" in mwpsolver("data", "overlap", *files).ok().out


@pytest.mark.slow
def test_runs_count_twins_and_can_drop_them():
    common = "model=jaccard", "data=file", f"data.path={split_file()}", "data.valid_fraction=0"
    leaky = metrics(run_train("leaky", *common))["test"]
    assert (leaky["twins"], leaky["without_twins"]["n"]) == (2, 2)
    clean = metrics(run_train("clean", *common, "data.deduplicate=true"))
    assert (clean["test"]["twins"], clean["test"]["n"]) == (0, 4)
    assert checkpoint("clean")["state_dict"]["_extra_state"]["texts"] == TRAIN[1:]


@given(
    st.lists(st.lists(st.sampled_from("abc"), min_size=2, max_size=12).map(" ".join), max_size=12)
)
@pytest.mark.slow
def test_the_index_misses_no_near_duplicate(texts):
    problems = [Problem.from_text(text, str(at)) for at, text in enumerate(texts)]
    bigrams = [set(pairwise(text.split())) for text in texts]
    expected = {
        str(at)
        for at, own in enumerate(bigrams)
        if any(len(own & it) / len(own | it) >= NEAR_SIMILARITY for it in bigrams[:at])
    }
    assert {it.problem.id for it in find_duplicates(problems)} == expected


def test_near_duplicates_of_one_template_all_get_the_first_as_their_original():
    names = ["".join(letters) for letters in product("bdfgklm", "aeiou", "bdfgklmpr")]
    problems = [Problem.from_text(LONG.format(9, 2).replace("Ana", name), name) for name in names]
    found = find_duplicates(problems)
    assert [(it.problem, it.original) for it in found] == [(it, problems[0]) for it in problems[1:]]
    assert find_duplicates(problems, []) == find_duplicates([]) == []


def test_a_key_that_was_stored_before_texts_were_cleaned_still_finds_its_twins():
    stored = {54316853412719016}  # of this text, with other numbers
    text = "2. <p>Al has 7 figs. How many? A) 7 B) 3</p> Show your work. [1 mark]"
    assert has_twin(Problem.from_text(text), stored)
    assert not has_twin(Problem.from_text(text.replace("figs", "pens")), stored)
