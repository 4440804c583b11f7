"""The staged search, through its command."""

import json
from pathlib import Path

import pytest

from mwpsolver.config.composing import compose_training
from mwpsolver.plots import plot_search
from mwpsolver.training.staged_search import StagedSearch, experiment_file
from tests.helpers import SMALL, finished, metrics, module

pytestmark = pytest.mark.slow

SHORT = "search.repeats=1", "search.epochs=1", "output_dir=s"


@pytest.fixture
def sweeps(monkeypatch):
    """Runs each sweep in this process, and lists its overrides."""
    launched = []

    def sweep_here(overrides):
        launched.append(overrides)
        return module("train", "-m", *overrides).ok().code

    monkeypatch.setattr("mwpsolver.training.staged_search._launch", sweep_here)
    return launched


def trials():
    return json.loads(Path("s/trials.json").read_text())


def train_tuned():
    module("train", "--config-dir", "s", "experiment=tuned", "output_dir=tuned").ok()
    return metrics("tuned")["settings"]


def test_the_papers_recipe_gets_the_papers_grids():
    outcome = module("search", "experiment=nt_lstm", "model=lstm", "dry_run=true").ok()
    assert len(outcome.out.splitlines()) == 10 * 3 * 9
    assert "learning_rate=0.0005 model.optimization.batch_size=32" in outcome.out
    assert "test folds included" in outcome.err
    assert not list(Path().iterdir())


@pytest.mark.parametrize("data", ["singleeq", "practice"])
def test_our_grids_hold_our_defaults(data):
    outcome = module("search", "model=nt_lstm", f"data={data}", "dry_run=true").ok()
    model = compose_training(["model=nt_lstm", f"data={data}"]).model
    values = model | model["optimization"]
    for key in ("learning_rate", "batch_size", "text_size", "encoder_size", "dropout"):
        assert any(word.endswith(f".{key}={values[key]}") for word in outcome.out.split()), key
    assert not outcome.err


def test_a_search_over_all_folds_warns_of_their_test_problems():
    assert "optimistic" in module("search", "data=singleeq", "data.fold=all", "dry_run=true").err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("model=jaccard", "no grids for model=jaccard"),
        ("model=jaccard search=rankers", "do not fit"),
        ("search.stages=[{model:{dropout:[0.1,2]}}]", "model.dropout must be"),
        ("search.stages=[{model:{dropout:0.1}}]", "a list of values"),
        ("~trainer.precision", "cannot delete"),
        ("experiment=rankers", "is a sweep"),
        ("search=absent.yaml", "absent.yaml"),
        ("search=typo.yaml", "has the key repeat;"),
    ],
)
def test_mistakes_are_refused_before_any_job(arguments, cause):
    Path("typo.yaml").write_text("stages: [{model.dropout: [0.1]}]\nrepeat: 2")
    module("search", *arguments.split()).refused(cause)
    assert not Path("runs").exists()


def test_averages_are_valid_values():
    search = StagedSearch([], [{"size": [2]}], 1, 1, "no", 0.1, "last", ["text_size"])
    assert search._average("model.text_size", [128] * 3 + [256] * 4 + [512] * 3) == 294
    assert search._average("model.text_size", [128, 256, 512]) == 298
    assert search._average("batch_size", [32, 64, 128]) == 75
    assert search._average("rate", [5e-4, 3e-4, 1.5e-4]) == 3.2e-4
    assert search._average("rate", [1.25e-3]) == 1.25e-3
    assert search._average("decoders", [["gts"], ["sequence"], ["sequence"]]) == ["sequence"]


def test_a_search_keeps_winners_resumes_and_writes_a_config_that_trains(
    on_small, sweeps, monkeypatch
):
    rates = "{model:{optimization:{learning_rate:[1e-5,1e-2]}}}"
    grids = f"search.stages=[{rates},{{model:{{text_size:[8,12]}}}}]"
    arguments = *SMALL["nt_lstm"], *on_small, grids, "search.epochs=2", "output_dir=s"
    with monkeypatch.context() as patch:
        patch.setattr("mwpsolver.training.staged_search._launch", lambda _: 1)
        module("search", *arguments).refused("same command goes on")
    module("search", *arguments, "search.repeats=1").ok()
    before = finished("s")
    Path("s/experiment/tuned.yaml").write_text("# edited")
    module("search", *arguments, "search.repeats=2").ok()
    assert Path("s/experiment/tuned_earlier1.yaml").read_text() == "# edited"
    module("search", *arguments, "model.dropout=0").refused("other settings")
    assert len(before) == len(sweeps) == 4
    assert before.items() <= finished("s").items()
    assert not any("test" in metrics(it.parent) for it in finished("s"))
    assert len(trials()["trials"]) == len(finished("s")) == 8
    for repeat, winner in enumerate(trials()["winners"]):
        jobs = [metrics(job.parent)["settings"] for job in finished(f"s/repeat{repeat}")]
        second_stage = [job["model"] for job in jobs if job["model"]["text_size"] != 16]
        rates = [model["optimization"]["learning_rate"] for model in second_stage]
        assert rates == [winner["model.optimization.learning_rate"]] * 2
        assert {job["data"]["split_seed"] for job in jobs} == {repeat}
    assert train_tuned()["model"]["text_size"] == trials()["tuned"]["model.text_size"]
    assert plot_search("s").axes


def test_a_point_of_an_earlier_stage_is_not_trained_again(on_small, sweeps):
    Path("mine.yaml").write_text(
        "stages:\n"
        "  - model.neighbours: [1, 3]\n"
        "  - model.bigrams: [true, false]\n"  # true is the default, which the first stage had
        "  - model: {bigrams: [false, true]}\n"
        "repeats: 5\n"
    )
    module("search", "model=jaccard", *on_small, "search=mine.yaml", *SHORT).ok()
    assert (len(trials()["trials"]), len(finished("s")), len(sweeps)) == (6, 3, 2)
    accuracies = [trial["accuracy"] for trial in trials()["trials"]]
    assert accuracies[2] == accuracies[5] == max(accuracies[:2])


def test_the_tuned_experiment_extends_the_searched_one(on_small, sweeps):
    small = *SMALL["nt_lstm"][1:], "model=t_lstm", "embeddings=learned", *on_small, "data.folds=2"
    grid = "search.stages=[{model:{dropout:[0.1,0.2]}}]"
    outcome = module("search", "experiment=nt_lstm", *small, grid, *SHORT).ok()
    assert "trainer.max_epochs=2 has no effect" in outcome.err
    # The whole data set is shuffled, so one fold stands for all.
    assert [metrics(job.parent)["folds"] for job in finished("s")] == [[0], [0]]
    model = train_tuned()["model"]
    assert (model["loss"], model["encoder"]) == ("pointwise", "child_sum")
    assert model["input_dropout"] == model["dropout"] == trials()["tuned"]["model.dropout"]
    assert metrics("tuned")["folds"] == [0, 1]
    for job in finished("s"):
        assert metrics(job.parent)["settings"]["trainer"] == metrics("tuned")["settings"]["trainer"]


def test_the_tuned_experiment_keeps_what_init_from_brought(on_small, propose_rank_run, sweeps):
    grid = "search.stages=[{model:{dropout:[0.1]}}]"
    module("search", f"init_from={propose_rank_run}", *on_small, grid, *SHORT).ok()
    model = train_tuned()["model"]
    assert (model["kind"], model["size"], model["dropout"]) == ("propose_rank", 16, 0.1)


@pytest.mark.parametrize(
    "overrides",
    [
        "experiment=nt_lstm",
        "experiment=nt_lstm model=lstm candidates.asymmetric=true model.dropout=0.2",
        "experiment=cnn_seq2seq data=mawps identifier=none model={size:8}",
        "model=lstm model={text_size:8} model={dropout:0.2}",
        "model=gts callbacks=[early_stopping,rate_monitor] +trainer.min_epochs=2",
    ],
)
def test_an_experiment_file_means_what_its_overrides_do(overrides):
    Path("experiment").mkdir()
    Path("experiment/tuned.yaml").write_text(experiment_file(overrides.split()))
    search_path = f"hydra.searchpath=[file://{Path.cwd()}]"
    tuned = compose_training([search_path, "experiment=tuned"])
    assert tuned.settings == compose_training(overrides.split()).settings


def test_a_search_drives_a_real_launcher(on_small):
    grid = "search.stages=[{model:{size:[8,12]}}]"
    launcher = "hydra/launcher=joblib", "hydra.launcher.n_jobs=1"
    module("search", *SMALL["bilstm_classifier"], *on_small, grid, *launcher, *SHORT).ok()
    assert len(finished("s")) == 2
    assert "hydra" not in Path("s/experiment/tuned.yaml").read_text()
