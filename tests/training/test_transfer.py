"""Mixtures, and starting from a run on other data."""

from collections import Counter
from pathlib import Path

import pytest
import torch

import mwpsolver as package
from mwpsolver.corpora.mix import Mix
from mwpsolver.inference.loading import load_models
from mwpsolver.models.classifiers import Classifier
from tests.helpers import (
    ROOT,
    SMALL,
    STARTER,
    metrics,
    module,
    predictions,
    run_train,
    same_weights,
    write_jsonl,
)

pytestmark = pytest.mark.slow

CLASSIFIER = SMALL["bilstm_classifier"]


@pytest.fixture
def mixture():
    for name, start, end in (("a", 100, 140), ("b", 140, 170), ("c", 160, 180), ("d", 180, 190)):
        write_jsonl(f"{name}.jsonl", STARTER[start:end])
    return "data=mix", "data.train=[a.jsonl,b.jsonl]", "data.test=[c.jsonl,d.jsonl]"


def test_a_mixture_drops_twins_and_reports_each_test_set(mixture):
    run = run_train("run", "model=jaccard", *mixture)
    found = metrics(run)
    assert found["train"]["n"] + found["valid"]["n"] == 60
    assert found["test"]["twins"] == 0
    sets = found["test"]["sets"]
    assert {name: part["n"] for name, part in sets.items()} == {"c.jsonl": 20, "d.jsonl": 10}
    table = package.Report([run]).accuracies().query("subset == 'full'")
    assert dict(zip(table.n, table.accuracy, strict=True)) == {
        part["n"]: part["answer_accuracy"] for part in sets.values()
    }
    assert all("trained on a.jsonl and b.jsonl" in label for label in table.system)
    module("evaluate", "run=run", "output_dir=again").ok()
    assert predictions("again") == predictions(run)


def test_weights_say_how_often_an_epoch_has_a_problem(mixture, monkeypatch):
    epochs = []
    monkeypatch.setattr(Classifier, "featurize", lambda self, problems: problems)
    monkeypatch.setattr(Classifier, "plan", lambda self, drawn, rng: epochs.append(drawn) or [])
    weights = "data.weights=[0.5,3]", "data.valid_fraction=0"
    module("train", *CLASSIFIER, *mixture, *weights).refused("no training problem")
    assert Counter(problem.data_set for problem in epochs[0]) == {"a.jsonl": 20, "b.jsonl": 60}


@pytest.mark.parametrize(
    ("override", "cause"),
    [
        ("data.weights=[1]", "for each of data.train"),
        ("data.train=[nope]", "no file, and no data set"),
        ("data.options={mawps:{a:1}}", "not in the mixture"),
    ],
)
def test_a_bad_mixture(mixture, override, cause):
    module("train", "model=jaccard", *mixture, override).refused(cause)


def test_starting_from_a_run_on_other_data(propose_rank_run, mixture):
    start = f"init_from={propose_rank_run}", "trainer.max_epochs=0", "output_dir=child"
    assert "100% of encoder" in module("train", *mixture, *start).ok().err
    (parent,), (child,) = load_models(propose_rank_run), load_models(Path("child"))
    assert child.solver.hparams.size == 16  # the parent's model, though none was named
    ours, theirs = (model.solver.encoder.input.embeddings for model in (child, parent))
    assert any(ours.numbers[word] != row for word, row in theirs.numbers.items())
    for word, row in theirs.numbers.items():
        assert torch.equal(ours.vectors.weight[ours.numbers[word]], theirs.vectors.weight[row])
    assert None not in map(child.solver.templates.index, parent.solver.templates.templates)
    assert set(parent.origin.twin_keys) < set(child.origin.twin_keys)
    assert [ancestor["model"] for ancestor in metrics("child")["lineage"]] == ["propose_rank"]


def test_a_continuation_is_not_another_seed(on_small):
    run_train("runs/first", *CLASSIFIER, *on_small)
    run_train("runs/more", *CLASSIFIER, *on_small, "init_from=runs/first", "seed=1")
    table = package.Report(["runs"]).accuracies().query("subset == 'full'")
    assert list(table.seeds) == [1, 1]
    assert "continued from bilstm_classifier" in table.system.iloc[1]


def test_a_parent_that_may_have_seen_the_test_problems(ranker_run, on_small):
    start = f"init_from={ranker_run}", "trainer.max_epochs=0"
    module("train", *start, *on_small, "data.test_seed=1").refused("another split")
    overlapping = write_jsonl("more.jsonl", STARTER[40:140])
    outcome = module(
        "train", *start, "data=file", f"data.path={overlapping}", "model={dropout:0.05}"
    )
    assert "have a twin in the training data" in outcome.ok().err
    assert metrics(next(Path("runs").iterdir()))["settings"]["model"]["dropout"] == 0.05


def test_a_parent_that_has_trained_on_the_validation_problems(ranker_run, on_small):
    start = f"init_from={ranker_run}", *on_small, "trainer.max_epochs=0"
    module("train", *start, "test=false").refused("would validate on", "data.valid_fraction=0")
    assert same_weights(ranker_run, run_train("continued", *start))


def test_word2vec_starts_a_fresh_ranker_and_spares_a_parents_vectors(ranker_run, on_small):
    untrained = *SMALL["nt_lstm"], *on_small, "trainer.max_epochs=0"
    warm = run_train("warm", *untrained, "model.word2vec=true")
    assert same_weights(warm, run_train("again", *untrained, "model.word2vec=true"))
    assert not same_weights(warm, run_train("cold", *untrained))
    child = run_train("child", *untrained, "model.word2vec=true", f"init_from={ranker_run}")
    assert same_weights(ranker_run, child)


def test_a_child_does_not_inherit_the_leak_of_spellings(on_small):
    parent = ROOT / "tests" / "saved_runs" / "format2" / "nt_lstm"
    child = run_train("child", f"init_from={parent}", *on_small, "trainer.max_epochs=0")
    assert metrics(child)["settings"]["model"]["one_spelling"]


def test_a_mixture_keeps_twins_of_its_validation_problems_from_training(mixture):
    write_jsonl("copy.jsonl", STARTER[100:140])
    parts = Mix(["a.jsonl", "copy.jsonl"], valid=["a.jsonl"]).split(0)
    assert (len(parts.train), len(parts.valid)) == (72, 4)


def test_a_parent_of_which_nothing_fits(jaccard_run, on_small):
    module("train", *CLASSIFIER, *on_small, f"init_from={jaccard_run}").refused("no weight")


def test_a_file_in_any_number_of_folds(on_small):
    run = run_train("run", "model=jaccard", *on_small, "data.folds=12", "data.fold=all")
    assert sorted(row["id"] for row in predictions(run)) == [row["id"] for row in STARTER[:60]]
    assert [model.origin.fold for model in load_models(run)] == list(range(12))
