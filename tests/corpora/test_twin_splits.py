"""The parts that are drawn from a user's file keep twins together."""

import random
from itertools import combinations

import pytest

from mwpsolver.corpora.file import FileCorpus
from mwpsolver.corpora.folds import Folds
from mwpsolver.corpora.mix import Mix
from mwpsolver.corpora.overlap import twin_key
from mwpsolver.support.errors import DataError
from tests.helpers import mwpsolver, read_jsonl, write_jsonl


def file(*sizes):
    """Write a group of twins for each of the sizes."""
    rows = [
        {"text": f"Ana has {number} {'b' * group}ags and gets 2.", "answer": number + 2}
        for group, size in enumerate(sizes, 1)
        for number in range(size)
    ]
    return write_jsonl("mine.jsonl", rows)


def ids(problems):
    return {problem.id for problem in problems}


def assert_apart(split, count):
    parts = split.train, split.valid, split.test
    assert all(parts)
    assert sum(map(len, parts)) == count
    for first, second in combinations(parts, 2):
        assert not set(map(twin_key, first)) & set(map(twin_key, second))


@pytest.mark.parametrize("seed", range(3))
def test_no_part_has_a_twin_of_another(seed):
    path = file(*[1, 2, 3, 4] * 5)
    split = Folds(FileCorpus(path, test_seed=seed), split_seed=seed).split(0)
    assert_apart(split, 50)
    assert 8 <= len(split.test) <= 12
    assert_apart(Mix([path], [path], split_seed=seed).split(0), 50)
    assert_apart(Folds(Mix([path], [path], valid=[]), split_seed=seed).split(0), 50)
    assert FileCorpus(path).protocol.endswith("seed 0, with twins together")


def test_folds_are_of_one_size_and_test_each_problem_once():
    folds = Folds(FileCorpus(file(*[1, 2, 3, 4] * 5), folds=5))
    splits = list(map(folds.split, range(5)))
    for split in splits:
        assert_apart(split, 50)
    assert [len(split.test) for split in splits] == [10] * 5
    assert len(ids(problem for split in splits for problem in split.test)) == 50


@pytest.mark.parametrize(("sizes", "keep_twins"), [([1] * 30, True), ([3] * 10, False)])
def test_without_groups_the_draw_is_a_plain_sample(sizes, keep_twins):
    path, numbers = file(*sizes), list(map(str, range(1, 31)))
    corpus = FileCorpus(path, test_seed=4, keep_twins=keep_twins)
    assert ids(corpus.split(0).test) == set(random.Random(4).sample(numbers, 6))
    assert corpus.protocol == "0.2 of the problems, drawn with seed 4"
    random.Random(0).shuffle(numbers)
    assert ids(FileCorpus(path, folds=4, keep_twins=keep_twins).split(3).test) == set(numbers[3::4])


@pytest.mark.parametrize(("sizes", "tested"), [([40, *[1] * 10], 5), ([20, 12, 18], 12)])
def test_a_large_group_is_trained_on(sizes, tested):
    split = Folds(FileCorpus(file(*sizes))).split(0)
    assert_apart(split, 50)
    assert len(split.test) == tested
    assert "1" in ids(split.train)


@pytest.mark.parametrize(("sizes", "folds"), [([9], 1), ([5, 5], 1), ([4, 4, 4], 4)])
def test_too_few_wordings_to_split(sizes, folds):
    with pytest.raises(DataError, match=r"cannot be cut.*wording.*data\.keep_twins=false"):
        Folds(FileCorpus(file(*sizes), folds=folds)).split(0)


def test_one_wording_is_refused_for_a_run_and_has_no_split_elsewhere():
    path = str(file(9))
    for corpus in (FileCorpus(path), Mix([path], [path], valid=[])):
        with pytest.raises(DataError, match="only one wording"):
            Folds(corpus, valid_fraction=0).split(0)
    assert len(Folds(FileCorpus(path, test_fraction=1)).split(0).test) == 9
    assert "no split" in mwpsolver("data", "stats", path).ok().out
    assert "test in training" not in mwpsolver("data", "overlap", path).ok().out
    mwpsolver("data", "export", path, "--output", "out.jsonl").ok()
    assert ["split" in row for row in read_jsonl("out.jsonl")] == [False] * 9
