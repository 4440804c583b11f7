"""Callbacks, loggers, sweepers and users' classes, through the real commands."""

import csv
import sys
from pathlib import Path

import pytest
import torch
import yaml

from mwpsolver import MwpError
from mwpsolver.config import CONFIG_DIR
from mwpsolver.config.composing import compose_training, implied_choices
from mwpsolver.support import registry
from tests.helpers import ROOT, SMALL, STARTER, metrics, module, run_train, write_jsonl

CLASSIFIER = SMALL["bilstm_classifier"]
EXAMPLE = f"imports={ROOT / 'examples' / 'keywords.py'}"


def logged(run, column):
    with next(run.glob("logs/*/metrics.csv")).open() as log:
        return [float(row[column]) for row in csv.DictReader(log) if row[column]]


@pytest.mark.slow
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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("override", "cause"),
    [
        ("+trainer.callbacks=[{_target_:no.such.Callback}]", "no.such.Callback"),
        ("+trainer.callbacks=no.such.Callback", "is no callback"),
        ("+trainer.no_such=1", "no_such"),
        ("+model.optimization.momentum=1", "momentum"),
        ("+data.colour=red", "colour"),
        ("recipe=bilstm_classifier_drew", "unknown recipe"),
    ],
)
def test_what_cannot_be_used_is_refused(on_small, override, cause):
    module("train", *CLASSIFIER, *on_small, override).refused(cause)


@pytest.mark.slow
def test_settings_without_effect_are_named(on_small):
    idle = "embeddings=glove", "trainer.max_epochs=3", "candidates.limit=5"
    messages = module("train", "model=jaccard", *on_small, *idle, "+colour=red").ok().err
    assert all(f"{override} has no effect" in messages for override in idle)
    assert "does not read colour" in messages
    assert "warning" not in module("train", *CLASSIFIER, *on_small).ok().err.lower()


@pytest.mark.slow
def test_loggers_get_the_settings_and_the_test_metrics(ranker_run):
    assert logged(ranker_run, "test/answer_accuracy") == [
        pytest.approx(metrics(ranker_run)["test"]["answer_accuracy"])
    ]
    saved = yaml.safe_load(next(ranker_run.glob("logs/*/hparams.yaml")).read_text())
    assert (saved["seed"], saved["model.text_size"]) == (0, 16)


@pytest.mark.slow
def test_optuna_maximises_the_validation_accuracy(on_small):
    sweeper = "hydra/sweeper=optuna", "hydra.sweeper.direction=maximize", "hydra.sweeper.n_trials=3"
    swept = "model.neighbours=range(1,9)", "hydra.sweeper.n_jobs=1", "data.valid_fraction=0.4"
    module("train", "-m", "model=jaccard", *on_small, *sweeper, *swept, "output_dir=sweep").ok()
    found = [metrics(path.parent)["valid"] for path in Path("sweep").glob("*/metrics.json")]
    best = yaml.safe_load(Path("sweep/optimization_results.yaml").read_text())["best_value"]
    assert best == max(valid["answer_accuracy"] for valid in found) > 0


@pytest.mark.slow
def test_a_models_own_optimizer_trains_it_at_its_own_rate():
    own = EXAMPLE, "model=keywords", "data=figs", "trainer.max_epochs=5", "callbacks=rate_monitor"
    run = run_train("run", *own, "model.learning_rate=0.2")
    assert set(logged(run, "lr-Adam")) == {0.2}
    assert metrics(run)["test"]["answer_accuracy"] == 1
    assert torch.load(run / "model.ckpt")["kind"] == "keywords"


@pytest.mark.slow
def test_an_entry_point_imports_a_package(monkeypatch):
    Path("theirs-1.dist-info").mkdir()
    Path("theirs-1.dist-info/METADATA").write_text("Name: theirs\nVersion: 1\n")
    Path("theirs-1.dist-info/entry_points.txt").write_text("[mwpsolver.plugins]\na = theirs\n")
    Path("theirs.py").write_text(
        "from mwpsolver.corpora.model_written import Starter\n"
        "class Theirs(Starter):\n name = 'theirs'\n"
    )
    monkeypatch.syspath_prepend(Path.cwd())
    registry._load_entry_points.cache_clear()  # as in a new process
    assert "theirs" not in sys.modules
    assert metrics(run_train("run", "model=jaccard", "data=theirs"))["data"]["name"] == "theirs"


@pytest.mark.slow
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
        ("experiment=rankers_fast model=lstm", "model.text_size", 282),
        ("experiment=nt_lstm", "embeddings.whiten", False),
        ("model=t_lstm embeddings=glove", "embeddings.whiten", True),
        ("model=propose_rank data=math23k", "embeddings.size", 128),
        ("model=propose_rank data=math23k embeddings=glove", "embeddings.whiten", True),
        ("model=gts data=draw identifier=lstm", "identifier.model.optimization.batch_size", 16),
        ("model=propose_rank data=mix data.train=[draw]", "model.search", False),
        ("model=hybrid data=mix data.train=[draw] data.test=[svamp]", "trainer.max_epochs", 50),
        ("model=nt_lstm data=mix data.train=[singleeq]", "model.augment", 1),
        ("model=nt_lstm data=mix data.train=[singleeq]", "candidates.kind", "search"),
        ("model=gts data=mix data.train=[draw,mawps] recipe=gts_draw", "trainer.max_epochs", 50),
        ("model=gts data=mix data.train=[draw] recipe=none", "trainer.max_epochs", 25),
        ("resume=no", "resume", False),
    ],
)
def test_defaults_by_model_and_data_set(overrides, key, value):
    found = compose_training([*implied_choices(overrides.split()), *overrides.split()]).to_dict()
    for part in key.split("."):
        found = found[part]
    assert found == value


@pytest.mark.slow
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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("overrides", "cause"),
    [
        ("model.dropout=nan", "model.dropout must be at least 0 and below 1, not nan"),
        ("model.text_size=8.5", "model.text_size must be a whole number from 2"),
        ("model.marks=maybe", "model.marks must be true or false"),
        ("model.group_size=0", "model.group_size must be a whole number from 1, or null"),
        ("model.optimization.batch_size=true", "model.optimization.batch_size must be a whole"),
        ("model=hybrid model.generator.dropout=-1", "model.generator.dropout must be"),
        ("identifier=lstm identifier.model.window=0", "identifier.model.window must be"),
        ("identifier=lstm identifier.epochs=few", "identifier.epochs must be"),
        ("embeddings=transformer embeddings.layers=[a]", "embeddings.layers must be a list"),
        ("data.split_seed=-1", "data.split_seed must be a whole number"),
        ("candidates.limit=0", "candidates.limit must be"),
        ("threads=0", "threads must be"),
        ("keep=worst", "keep must be best or last"),
        ("~seed", "seed cannot be deleted"),
    ],
)
def test_a_value_of_the_wrong_type_or_range_is_named(overrides, cause):
    with pytest.raises(MwpError, match=cause):
        compose_training(overrides.split())


@pytest.mark.parametrize("group", ["model", "embeddings", "candidates"])
def test_every_numeric_setting_of_ours_has_a_range(group):
    for kind in set(registry.names(group)) - set(registry.plugins(group)):
        for key, parameter in registry.parameters(registry.find(group, kind)).items():
            assert parameter.annotation not in (int, float, int | None, float | None), (kind, key)


def test_every_recipe_is_named_after_a_model_and_a_data_set():
    """A misspelt one would never be chosen, and nothing would say so."""
    models, data = ([path.stem for path in (CONFIG_DIR / it).iterdir()] for it in ("model", "data"))
    recipes = {path.stem for path in (CONFIG_DIR / "recipe").glob("*.yaml")}
    assert recipes
    assert recipes - {"none"} <= {f"{model}_{name}" for model in models for name in data}


@pytest.mark.slow
def test_a_mixture_names_the_recipes_that_it_does_not_take():
    mixture = "data=mix", "data.train=[starter,written]", "data.weights=[1]"
    assert "recipe=nt_lstm_starter" in module("train", "model=nt_lstm", *mixture).err
