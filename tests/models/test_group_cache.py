"""A ranker's candidates come from the disk only where nothing that decides them has changed."""

from dataclasses import replace
from unittest import mock

import numpy as np
import pytest

import mwpsolver
from mwpsolver.candidates.gathering import Gathering
from mwpsolver.candidates.ilp import PublishedIlp
from mwpsolver.candidates.search import Search
from mwpsolver.nn.scorers import group_cache
from mwpsolver.parts import labelled_problem
from mwpsolver.problems.answers import Answer

PROBLEMS = [
    labelled_problem(1, "Ana has 9 figs and eats 2. How many remain?", "9-2", 7),
    labelled_problem(2, "How many eggs are 3 dozen and 5 more?", "3*12+5", 41),
]


@pytest.fixture(autouse=True)
def _cache_for_two_problems(tmp_path, monkeypatch):
    monkeypatch.setenv("MWPSOLVER_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(group_cache, "_FEWEST_PROBLEMS", 2)


def ranker(**settings):
    model = mwpsolver.create_model("nt_lstm", text_size=4, encoder_size=4, **settings)
    model.build_once(model.survey(PROBLEMS))
    return model


def is_cached(model, problems=PROBLEMS):
    spy = mock.patch.object(Gathering, "__call__", autospec=True, side_effect=Gathering.__call__)
    with spy as gathered:
        model.featurize(problems)
    return not gathered.called


def test_another_model_gets_the_same_groups_from_the_cache():
    made, other = ranker().featurize(PROBLEMS), ranker(dropout=0.0)
    assert is_cached(other)
    for first, second in zip(made, other.featurize(PROBLEMS), strict=True):
        assert first.group.candidates == second.group.candidates
        np.testing.assert_equal(first.group.forests, second.group.forests)


@pytest.mark.slow
def test_other_settings_make_the_groups_anew():
    assert not is_cached(ranker())
    changes = [{"encoder": "child_sum"}, {"encoder": "sequence"}, {"constants": "symbols"}]
    changes += [{"one_spelling": False}, {"train_on_gold": True}]
    for change in changes:
        assert not is_cached(ranker(**change)), change
    model = ranker()
    for change in (
        {},
        {"limit": 3},
        {"asymmetric": True},
        {"functions": True},
        {"facts": ["5: a"]},
    ):
        model.candidates = Search(**change)
        assert not is_cached(model), change


def test_other_labels_make_the_groups_anew():
    model, (first, second) = ranker(), PROBLEMS
    as_percent = Answer((replace(first.answer.labels[0], is_percent=True),))
    for problem in (first, first.without_labels(), replace(first, answer=as_percent)):
        assert not is_cached(model, [problem, second])
        assert is_cached(model, [problem, second])


def test_the_ilp_has_a_key_for_each_of_its_settings():
    changes = {}, {"limit": 3}, {"asymmetric": True}, {"lines": "isolated"}, {"facts": ["5: a"]}
    keys = {repr(PublishedIlp(**change).cache_key()) for change in (*changes, {"functions": True})}
    assert len(keys) == 6


def test_a_few_problems_and_a_source_of_ones_own_leave_nothing_behind(tmp_path, monkeypatch):
    model = ranker()
    model.featurize(PROBLEMS[:1])
    monkeypatch.setattr(Search, "__module__", "mine")  # a subclass would stay a registered plugin
    model.featurize(PROBLEMS)
    assert not list(tmp_path.rglob("candidates-*"))
