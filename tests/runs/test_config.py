"""Callbacks, loggers, sweepers and users' classes, through the real commands."""

import csv
import sys
from pathlib import Path

import pytest
import torch
import yaml

from mwpsolver.config.composing import compose_training
from mwpsolver.support import registry
from tests.helpers import ROOT, SMALL, STARTER, metrics, module, run_train, write_jsonl

CLASSIFIER = SMALL["bilstm_classifier"]
EXAMPLE = f"imports={ROOT / 'examples' / 'keywords.py'}"


def logged(run, column):
    with next(run.glob("logs/*/metrics.csv")).open() as log:
        return [float(row[column]) for row in csv.DictReader(log) if row[column]]


def test_callbacks_from_their_group_and_from_the_trainer(on_small):
    stopping = "callbacks.early_stopping.patience=1", "+callbacks.early_stopping.min_delta=2"
    monitor = "+trainer.callbacks=[{_target_:pytorch_lightning.callbacks.LearningRateMonitor}]"
    chosen = "callbacks=[early_stopping,checkpoints,weight_averaging]"
    run = run_train(
        "run", *CLASSIFIER, *on_small, chosen, *stopping, monitor, "trainer.max_epochs=9"
    )
    assert len(logged(run, "train/loss")) == 4  # it validates every second epoch
    assert logged(run, "lr-AdamW")[0] == pytest.approx(4e-3)
    (best,) = run.glob("logs/*/checkpoints/*.ckpt")
    module("evaluate", f"run={best}", "output_dir=tested").ok()


@pytest.mark.parametrize(
    ("override", "cause"),
    [
        ("+trainer.callbacks=[{_target_:no.such.Callback}]", "no.such.Callback"),
        ("+trainer.callbacks=no.such.Callback", "is no callback"),
        ("+trainer.no_such=1", "no_such"),
        ("+model.optimization.momentum=1", "momentum"),
        ("+data.colour=red", "colour"),
    ],
)
def test_what_cannot_be_used_is_refused(on_small, override, cause):
    module("train", *CLASSIFIER, *on_small, override).refused(cause)


def test_settings_without_effect_are_named(on_small):
    idle = "embeddings=glove", "trainer.max_epochs=3", "candidates.limit=5"
    messages = module("train", "model=jaccard", *on_small, *idle, "+colour=red").ok().err
    assert all(f"{override} has no effect" in messages for override in idle)
    assert "does not read colour" in messages
    assert "warning" not in module("train", *CLASSIFIER, *on_small).ok().err.lower()


def test_loggers_get_the_settings_and_the_test_metrics(ranker_run):
    assert logged(ranker_run, "test/answer_accuracy") == [
        pytest.approx(metrics(ranker_run)["test"]["answer_accuracy"])
    ]
    saved = yaml.safe_load(next(ranker_run.glob("logs/*/hparams.yaml")).read_text())
    assert (saved["seed"], saved["model.text_size"]) == (0, 16)


def test_optuna_maximises_the_validation_accuracy(on_small):
    sweeper = "hydra/sweeper=optuna", "hydra.sweeper.direction=maximize", "hydra.sweeper.n_trials=3"
    swept = "model.neighbours=range(1,9)", "hydra.sweeper.n_jobs=1", "data.valid_fraction=0.4"
    module("train", "-m", "model=jaccard", *on_small, *sweeper, *swept, "output_dir=sweep").ok()
    found = [metrics(path.parent)["valid"] for path in Path("sweep").glob("*/metrics.json")]
    best = yaml.safe_load(Path("sweep/optimization_results.yaml").read_text())["best_value"]
    assert best == max(valid["answer_accuracy"] for valid in found) > 0


def test_a_models_own_optimizer_trains_it_at_its_own_rate():
    own = EXAMPLE, "model=keywords", "data=figs", "trainer.max_epochs=5", "callbacks=rate_monitor"
    run = run_train("run", *own, "model.learning_rate=0.2")
    assert set(logged(run, "lr-Adam")) == {0.2}
    assert metrics(run)["test"]["answer_accuracy"] == 1
    assert torch.load(run / "model.ckpt")["kind"] == "keywords"


def test_an_entry_point_imports_a_package(monkeypatch):
    Path("theirs-1.dist-info").mkdir()
    Path("theirs-1.dist-info/METADATA").write_text("Name: theirs\nVersion: 1\n")
    Path("theirs-1.dist-info/entry_points.txt").write_text("[mwpsolver.plugins]\na = theirs\n")
    Path("theirs.py").write_text(
        "from mwpsolver.corpora.starter import Starter\nclass Theirs(Starter):\n name = 'theirs'\n"
    )
    monkeypatch.syspath_prepend(Path.cwd())
    registry._load_entry_points.cache_clear()  # as in a new process
    assert "theirs" not in sys.modules
    assert metrics(run_train("run", "model=jaccard", "data=theirs"))["data"]["name"] == "theirs"


@pytest.mark.parametrize(
    ("overrides", "key", "value"),
    [
        ("model=propose_rank data=singleeq", "candidates.kind", "search"),
        ("model=nt_lstm data=singleeq", "candidates.kind", "ilp"),
        ("model=nt_lstm data=singleeq candidates=search", "candidates.kind", "search"),
        ("model=hybrid data=math23k", "trainer.max_epochs", 18),
        ("model=hybrid data=math23k", "model.generator.dropout", 0.2),
        ("model=attention_classifier data=draw_annotated", "model.hops", 8),
        ("experiment=propose_rank_draw", "model.search", False),
        ("experiment=propose_rank_draw", "embeddings.layers", [4, 5, 6, 7, 8, 9]),
        ("experiment=nt_lstm", "model.input_dropout", 0.38),
        ("experiment=nt_lstm model=lstm", "model.optimization.batch_size", 61),
    ],
)
def test_defaults_by_model_and_data_set(overrides, key, value):
    found = compose_training(overrides.split())
    for part in key.split("."):
        found = found[part]
    assert found == value


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"equation": "x=1+1"}, "miss their answer"),
        ({"equation": "x=9876", "answer": 9876}, "no number"),
    ],
)
def test_equations_that_teach_nothing_stop_training(change, cause):
    write_jsonl("bad.jsonl", [row | change for row in STARTER[:20]])
    module("train", "model=jaccard", "data=file", "data.path=bad.jsonl").refused(cause)
