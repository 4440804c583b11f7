"""Sweeps with Optuna that keep their study in a database."""

import sqlite3
from contextlib import closing

import pytest

from tests.helpers import module

pytestmark = pytest.mark.slow


def trial_states():
    with closing(sqlite3.connect("study.db")) as database:
        return [state for (state,) in database.execute("SELECT state FROM trials")]


def test_a_second_command_continues_a_study_in_sqlite(on_small):
    sweep = (
        "-m",
        "hydra/sweeper=optuna",
        "hydra.sweeper.direction=maximize",
        "hydra.sweeper.storage=sqlite:///study.db",
        "hydra.sweeper.study_name=neighbours",
        "hydra.sweeper.n_trials=2",
        "hydra.sweeper.n_jobs=1",
        "test=false",
        "model=jaccard",
        "model.neighbours=range(1,4)",
        *on_small,
    )
    module("train", *sweep).ok()
    assert trial_states() == ["COMPLETE"] * 2
    module("train", *sweep).ok()
    assert trial_states() == ["COMPLETE"] * 4
