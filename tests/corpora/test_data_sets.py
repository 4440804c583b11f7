from collections import Counter

import pytest

from mwpsolver.corpora import audit, gsm8k
from mwpsolver.corpora.asdiv import Asdiv, AsdivA
from mwpsolver.corpora.downloads import locate
from mwpsolver.corpora.draw import Draw
from mwpsolver.corpora.folds import Folds
from mwpsolver.corpora.math23k import Math23K
from mwpsolver.corpora.mawps import Mawps, MawpsSingle
from mwpsolver.corpora.model_written import Starter
from mwpsolver.corpora.singleeq import SingleEq, alges_outcomes
from mwpsolver.corpora.svamp import MawpsAsdivToSvamp, Svamp, detokenize
from mwpsolver.equations.printer import to_text
from tests.helpers import mwpsolver, real_data


def ids(problems):
    return {problem.id for problem in problems}


@pytest.mark.slow
def test_the_starter_set_is_large_varied_and_right():
    (stats,) = mwpsolver("data", "stats", "starter", "--json").ok().records
    assert stats["problems"] >= 600
    assert min(stats["subsets"].values()) > 50
    assert stats["unparsed_equations"] == stats["equations_missing_answer"] == 0
    assert sum(len(it.answer.labels) > 1 for it in Starter().problems) > 20


@pytest.mark.slow
@real_data
@pytest.mark.parametrize(
    ("corpus", "problems", "test_sizes"),
    [
        (SingleEq(), 508, [101, 101, 101, 101, 104]),
        (Mawps(), 2373, [475, 475, 475, 474, 474]),
        (MawpsSingle(), 1987, [397, 397, 397, 397, 399]),
        (Draw("extracted"), 999, [200]),
        (Draw("annotated"), 999, [200]),
        (Math23K(), 23162, [1000]),
        (Math23K("folds"), 23162, [4632] * 5),
        (Svamp(), 1000, [1000]),
        (MawpsAsdivToSvamp(), 4138, [1000]),
        (Asdiv(), 2093, [2093]),
        (AsdivA(), 1218, [238, 238, 238, 238, 266]),
    ],
    ids=lambda it: getattr(it, "name", ""),
)
def test_folds_partition_the_data(corpus, problems, test_sizes):
    splits = list(map(Folds(corpus).split, range(corpus.folds)))
    assert [len(split.test) for split in splits] == test_sizes
    assert len(ids(it for split in splits for it in split.test)) == sum(test_sizes)
    for split in splits:
        everything = [*split.train, *split.valid, *split.test]
        assert len(everything) == len(ids(everything)) == problems
        assert bool(split.valid) == bool(split.train)


@pytest.mark.slow
@real_data
def test_singleeq_has_its_known_faults_and_the_alges_row():
    wrong = {
        int(it.id)
        for it in SingleEq().problems
        if "equations_missing_answer" in dict(audit.doubts(it))
    }
    assert wrong == {191, 226, 255, 317, 320, 332, 408, 453, 462, 482, 485, 495}
    verdicts = [it for fold in range(5) for it in alges_outcomes(fold).values()]
    assert (sum(verdicts), len(verdicts)) == (366, 507)


@pytest.mark.slow
@real_data
def test_annotated_numbers_raise_the_oracle_of_draw():
    annotated, extracted = (
        mwpsolver("data", "stats", "draw", "--json", "--numbers", it).ok().records[0]
        for it in ("annotated", "extracted")
    )
    assert annotated["oracle_accuracy"]["literal"] == pytest.approx(0.79, abs=0.02)
    assert extracted["oracle_accuracy"]["canonical"] < 0.7
    assert annotated["equations_missing_answer"] == 0


@pytest.mark.slow
@real_data
def test_nearly_all_of_gsm8k_has_an_equation_over_its_text(monkeypatch, tmp_path):
    lines = {file: locate(file).read_bytes().splitlines() for file in gsm8k.Gsm8k.files}
    assert list(map(len, lines.values())) == [7473, 1319]

    def every_twentieth(file):
        (tmp_path / file.sha256).write_bytes(b"\n".join(lines[file][::20]))
        return tmp_path / file.sha256

    monkeypatch.setattr(gsm8k, "locate", every_twentieth)
    monkeypatch.setenv("MWPSOLVER_CACHE_DIR", str(tmp_path))
    (stats,) = mwpsolver("data", "stats", "gsm8k", "--json").ok().records
    assert stats["training"]["usable_equations"] > 0.97 * stats["training"]["problems"]
    assert stats["unparsed_equations"] == stats["equations_missing_answer"] == 0
    parts = gsm8k.Gsm8k().split(0)
    assert (len(parts.train), len(parts.valid), len(parts.test)) == (374, 0, 66)
    assert sum(bool(problem.significant) for problem in parts.train) > 0.96 * len(parts.train)


@pytest.mark.slow
@real_data
def test_asdiv_is_tagged_and_its_remainders_have_their_functions():
    functions = {"Ceil-Division": "ceil", "Floor-Division": "floor", "Surplus": "mod"}
    right = Counter()
    for problem in Asdiv().problems:
        tags = dict(problem.tags)
        assert tags["grade"] in set("123456")
        if (function := functions.get(tags["type"])) and function in to_text(problem.equation):
            right[function] += problem.is_solved_by(problem.template)
    assert right == {"ceil": 32, "floor": 52, "mod": 70}
    assert all(problem.is_solved_by(problem.template) for problem in AsdivA().problems)


@pytest.mark.slow
@real_data
def test_the_training_set_of_svamp_has_its_numbers_back():
    training = MawpsAsdivToSvamp().split(0).train
    assert not any("number0" in problem.text.lower() for problem in training)
    assert sum(bool(problem.significant) for problem in training) > 3130
    assert sum(problem.is_solved_by(problem.template) for problem in training) > 3100


def test_tokens_are_joined_as_people_write():
    tokens = "al 's pen is n't $ 5.5 , or 3 % ( or so ) off . the boys ' cat ’ s 2 - 1 ?"
    assert detokenize(tokens) == "Al's pen isn't $5.5, or 3% (or so) off. The boys' cat’s 2 - 1?"


@pytest.mark.slow
def test_reshuffling_within_a_fold_stays_clear_of_its_test_part():
    tested = ids(Starter().split(0).test)
    within, whole = (
        Folds(Starter(), reshuffle=it, split_seed=1).split(0) for it in ("fold", "whole")
    )
    assert not tested & ids([*within.train, *within.valid])
    assert ids(within.valid) != ids(Folds(Starter()).split(0).valid)
    assert tested <= ids([*whole.train, *whole.valid])
    assert not whole.test
