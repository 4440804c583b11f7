"""A run gives up training problems for validation only where something reads that score."""

import pytest

from mwpsolver.config.composing import compose_training
from mwpsolver.training.building import build_data
from tests.helpers import SMALL, finished, metrics, module

pytestmark = pytest.mark.slow


def held_out(overrides):
    _, data = build_data(compose_training(["data=starter", *overrides.split()]))
    return len(data.split.valid)


@pytest.mark.parametrize(
    "overrides",
    [
        "model=nt_lstm",
        "model=jaccard",
        "model=nt_lstm callbacks=[rate_monitor,weight_averaging]",
        "model=bilstm_classifier keep=last",
        "model=propose_rank data.valid_fraction=0",
    ],
)
def test_nothing_is_held_out_for_a_score_that_chooses_nothing(overrides):
    assert held_out(overrides) == 0


@pytest.mark.parametrize(
    "overrides",
    [
        "model=nt_lstm test=false",
        "model=nt_lstm keep=best",
        "model=nt_lstm callbacks=[early_stopping]",
        "model=nt_lstm callbacks=[checkpoints]",
        "model=nt_lstm +callbacks.mine._target_=mine.Callback",
        "model=nt_lstm model.optimization.schedule=plateau",
        "model=nt_lstm data.split_seed=1",
        "model=nt_lstm data.valid_fraction=0.1",
        "model=bilstm_classifier",
        "model=propose_rank",
        "model=hybrid",
    ],
)
def test_a_tenth_is_held_out_where_it_is_used(overrides):
    assert held_out(overrides) == 68


def test_a_sweep_has_a_score_to_maximise_and_a_run_alone_trains_on_all(on_small, ranker_run):
    module("train", "-m", *SMALL["nt_lstm"], *on_small, "output_dir=sweep").ok()
    (job,) = finished("sweep")
    assert metrics(job.parent)["valid"]["n"] == 5
    assert metrics(ranker_run)["valid"]["n"] == 0
