import pytest

from tests.helpers import SMALL, finished, in_new_process, metrics, module

pytestmark = pytest.mark.slow


def test_a_failed_job_spares_the_others_and_a_second_sweep_skips_them(on_small):
    sweep = "-m", "model=jaccard", *on_small, "output_dir=sweep"
    module("train", *sweep, "model.neighbours=1,0,2").refused("from 1")
    before = finished("sweep")
    assert len(before) == 2
    module("train", *sweep, "model.neighbours=1,2,3").ok()
    assert len(finished("sweep")) == 3
    assert before.items() <= finished("sweep").items()


@pytest.mark.parametrize(
    "launcher", [("joblib", "hydra.launcher.n_jobs=2"), ("submitit_local",)], ids=lambda it: it[0]
)
def test_launchers(on_small, launcher):
    name, *options = launcher
    arguments = "-m", *SMALL["nt_lstm"], *on_small, "seed=0,1", "output_dir=sweep"
    in_new_process("train", *arguments, f"hydra/launcher={name}", *options).ok()
    assert sorted(metrics(it.parent)["settings"]["seed"] for it in finished("sweep")) == [0, 1]
