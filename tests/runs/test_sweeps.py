import json
from pathlib import Path

import pytest

from mwpsolver.commands.staged_search import StagedSearch
from mwpsolver.plots import plot_search
from tests.helpers import SMALL, in_new_process, metrics, module


def finished(folder):
    return {it: it.stat().st_mtime_ns for it in Path(folder).rglob("metrics.json")}


def test_a_failed_job_spares_the_others_and_a_second_sweep_skips_them(on_small):
    sweep = "-m", "model=jaccard", *on_small, "output_dir=sweep"
    module("train", *sweep, "model.neighbours=1,0,2").refused("at least 1")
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


def test_the_dry_run_lists_the_papers_jobs():
    outcome = module("search", "model=nt_lstm", "data=singleeq", "dry_run=true").ok()
    assert len(outcome.out.splitlines()) == 10 * 3 * 9
    assert "test folds included" in outcome.err
    assert not module("search", "search.reshuffle=fold", "dry_run=true").ok().err
    assert "model.size=512" in module("search", "model=bilstm_classifier", "dry_run=true").ok().out
    assert not list(Path().iterdir())
    module("search", "model=jaccard").refused("not for model=jaccard")


def test_averages_are_valid_values():
    search = StagedSearch([], [{}], 1, 1, "no", 0.1, "last", ["text_size"])
    assert search._average("model.text_size", [128] * 3 + [256] * 4 + [512] * 3) == 294
    assert search._average("model.text_size", [128, 256, 512]) == 298
    assert search._average("batch_size", [32, 64, 128]) == 75
    assert search._average("rate", [5e-4, 3e-4, 1.5e-4]) == 3.2e-4


def test_a_search_keeps_winners_resumes_and_writes_a_config_that_trains(on_small, monkeypatch):
    sweeps = []

    def sweep_here(overrides):
        sweeps.append(overrides)
        return 1 if len(sweeps) == 2 else module("train", "-m", *overrides).ok().code

    rates = "{model:{optimization:{learning_rate:[1e-5,1e-2]}}}"
    grids = f"search.stages=[{rates},{{model:{{text_size:[8,12]}}}}]"
    arguments = (
        *SMALL["nt_lstm"],
        *on_small,
        grids,
        "search.repeats=2",
        "search.epochs=2",
        "output_dir=s",
    )
    with monkeypatch.context() as patch:
        patch.setattr("mwpsolver.commands.staged_search._launch", sweep_here)
        module("search", *arguments).refused("same command goes on")
        before = finished("s")
        module("search", *arguments).ok()
        module("search", *arguments, "model.dropout=0").refused("other settings")
    assert len(before) == 2
    assert before.items() <= finished("s").items()
    assert not any("test" in metrics(it.parent) for it in finished("s"))
    record = json.loads(Path("s/trials.json").read_text())
    assert len(record["trials"]) == len(finished("s")) == 8
    for repeat, winner in enumerate(record["winners"]):
        for job in finished(f"s/repeat{repeat}/stage2"):
            settings = metrics(job.parent)["settings"]
            assert (
                settings["model"]["optimization"]["learning_rate"]
                == winner["model.optimization.learning_rate"]
            )
            assert settings["data"]["split_seed"] == repeat
    module("train", "--config-dir", "s", "experiment=tuned", "output_dir=tuned").ok()
    assert metrics("tuned")["settings"]["model"]["text_size"] == record["tuned"]["model.text_size"]
    assert len(plot_search("s").axes) == 2


def test_a_search_drives_a_real_launcher(on_small):
    grid = "search.stages=[{model:{size:[8,12]}}]"
    launcher = "hydra/launcher=joblib", "hydra.launcher.n_jobs=1"
    module(
        "search",
        *SMALL["bilstm_classifier"],
        *on_small,
        grid,
        "search.epochs=1",
        *launcher,
        "output_dir=s",
    ).ok()
    assert len(finished("s")) == 2
    assert "hydra" not in Path("s/experiment/tuned.yaml").read_text()
