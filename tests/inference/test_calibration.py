"""Calibrating any run, or an ensemble."""

import numpy as np
import pytest
from scipy.special import expit

import mwpsolver as package
from mwpsolver.evaluation.confidence import Scaling
from tests.helpers import SMALL, module, predictions, run_evaluate, run_train

pytestmark = pytest.mark.slow


def test_scaling_recovers_how_overconfident_the_scores_are():
    rng = np.random.default_rng(0)
    logits = rng.normal(0, 3, 5000)
    right = rng.random(5000) < expit(0.5 * logits - 1)
    assert Scaling.fit(expit(logits), right) == pytest.approx((0.5, -1), abs=0.08)


def test_a_calibrated_ensemble_keeps_its_answers_and_solves(on_small, propose_rank_run):
    ranker_run = run_train("ranker", *SMALL["nt_lstm"], *on_small, "data.valid_fraction=0.1")
    both = f"[{ranker_run},{propose_rank_run}]"
    plain = predictions(run_evaluate(both, "plain"))
    scaled = predictions(run_evaluate(both, "scaled", "calibrate=true"))
    assert [row["answer"] for row in plain] == [row["answer"] for row in scaled]
    assert [row["score"] for row in plain] != [row["score"] for row in scaled]
    solver = package.load("scaled")
    assert solver.is_calibrated
    assert not package.load(ranker_run, propose_rank_run).is_calibrated
    assert solver.solve(scaled[0]["text"]).score == pytest.approx(scaled[0]["score"], abs=1e-4)


def test_a_run_without_a_validation_part_cannot_be_calibrated(ranker_run):
    calibrate = "evaluate", f"run={ranker_run}", "calibrate=true"
    module(*calibrate).refused("data.valid_fraction=0.1")


@pytest.mark.parametrize("cut", ["data.split_seed=1", "data.valid_fraction=0"])
def test_calibration_needs_problems_that_no_member_trained_on(propose_rank_run, on_small, cut):
    other = run_train("other", "model=jaccard", *on_small, cut)
    both = f"run=[{propose_rank_run},{other}]"
    module("evaluate", both, "calibrate=true").refused("may have trained")
