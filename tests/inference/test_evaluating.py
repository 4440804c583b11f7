"""`python -m mwpsolver.evaluate`, and the choice of a device."""

from pathlib import Path

import pytest
import torch

import mwpsolver as package
from mwpsolver.inference import run
from tests.helpers import metrics, module, mwpsolver, predictions, run_evaluate, run_train

pytestmark = pytest.mark.slow


def ids(folder):
    return [row["id"] for row in predictions(folder)]


def test_another_file_is_all_test_unless_a_part_is_asked_for(jaccard_run, on_small):
    assert metrics(run_evaluate(jaccard_run, "all", *on_small))["test"]["n"] == 60
    cut = *on_small, "data.test_fraction=0.5", "data.test_seed=3"
    tested = ids(run_evaluate(jaccard_run, "half", *cut))
    assert len(tested) == 30
    assert tested == ids(run_train("trained", "model=jaccard", *cut))


@pytest.mark.parametrize("setting", ["data.test_fraction=0.5", "data.test_seed=1"])
def test_a_runs_own_file_is_not_cut_anew(ranker_run, on_small, setting):
    module("evaluate", f"run={ranker_run}", *on_small, setting).refused("its training problems")
    module("evaluate", f"run={ranker_run}", f"+{setting}").refused("keeps its settings")


def test_a_tilde_is_the_home_folder(ranker_run, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    module("evaluate", f"run={ranker_run}", "output_dir=~/ev", "device=cpu").ok()
    assert [path.name for path in Path().iterdir()] == ["home"]
    assert predictions("home/ev") == predictions(ranker_run)


@pytest.mark.parametrize(
    ("device", "cause"), [("cuda:99", "there is no device cuda:99"), ("gpu", "must be cpu, cuda")]
)
def test_a_device_that_is_not_there(ranker_run, device, cause):
    mwpsolver("solve", ranker_run, "Add 1 and 2.", "--device", device).refused(cause)
    module("evaluate", f"run={ranker_run}", f"device={device}").refused(cause)


def test_load_moves_every_model_and_its_batches(ranker_run, propose_rank_run, monkeypatch):
    """Torch's `meta` device, which holds no values, stands in for a GPU."""
    monkeypatch.setattr(run, "available_device", torch.device)
    solver = package.load(ranker_run, propose_rank_run, device="meta")
    for model in solver._ensemble.voters:
        assert {weight.device.type for weight in model.parameters()} == {"meta"}
        assert model.infer_batch(
            [solver._read("Al has 1 fig and gets 2. How many has he?")]
        ).text.mask.is_meta
    with pytest.raises(package.MwpError, match="CPU only"):
        package.load(ranker_run, device="meta", int8=True)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_a_gpu_gives_the_answers_of_the_cpu(ranker_run, propose_rank_run):
    both = f"[{ranker_run},{propose_rank_run}]"
    cpu, gpu = (predictions(run_evaluate(both, it, f"device={it}")) for it in ("cpu", "cuda"))
    assert [row["score"] for row in gpu] == pytest.approx([row["score"] for row in cpu], abs=1e-3)
