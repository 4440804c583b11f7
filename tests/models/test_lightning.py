"""The models and data modules under a plain Trainer."""

import csv
import warnings
from pathlib import Path

import pytest
import pytorch_lightning as pl
import torch
from pytorch_lightning.callbacks import ModelCheckpoint

import mwpsolver
from mwpsolver import data as data_modules
from mwpsolver.data import FileDataModule, SingleEqDataModule
from mwpsolver.inference.loading import load_model
from mwpsolver.metrics import AnswerAccuracy, EquationAccuracy
from mwpsolver.models.optimization import Optimization, RateSchedule
from mwpsolver.parts import labelled_problem
from mwpsolver.support import registry
from tests.helpers import metrics, module, predictions, real_data

TEXT = "Ana has 9 figs and eats 2. How many remain?"
TINY = {
    "nt_lstm": {"text_size": 8, "encoder_size": 8},
    "propose_rank": {"size": 8, "encoder_size": 8, "candidates": {"limit": 10}},
    "bilstm_classifier": {"size": 8},
    "attention_classifier": {"size": 8},
    "lstm_seq2seq": {"size": 8},
    "cnn_seq2seq": {"size": 8},
    "hybrid": {"generator": {"size": 8}},
    "jaccard": {},
    "cosine": {},
}


def quiet_trainer(**options):
    quiet = {"enable_progress_bar": False, "enable_model_summary": False, "log_every_n_steps": 1}
    return pl.Trainer(accelerator="cpu", **{"max_epochs": 2} | quiet | options)


@pytest.mark.slow
@pytest.mark.parametrize("name", TINY)
def test_fit_test_predict_and_load(name, small_file):
    data, model = FileDataModule(small_file), mwpsolver.create_model(name, **TINY[name])
    best = ModelCheckpoint(monitor="valid/answer_accuracy", mode="max")
    trainer = quiet_trainer(callbacks=[best], logger=pl.loggers.CSVLogger("."))
    with warnings.catch_warnings(record=True) as caught:
        trainer.fit(model, datamodule=data)
        (logged,) = trainer.test(model, datamodule=data, ckpt_path="best", verbose=False)
        solutions = [one for batch in trainer.predict(model, datamodule=data) for one in batch]
    assert [str(one.message) for one in caught if "LeafSpec" not in str(one.message)] == []
    assert [solution.text for solution in solutions] == [one.text for one in data.split.test]
    right = [one.answer.matches(found.answer) for one, found in zip(data.split.test, solutions)]  # noqa: B905
    assert logged["test/answer_accuracy"] == pytest.approx(sum(right) / 12)
    assert {"test/single/answer_accuracy", "test/equation_accuracy"} <= logged.keys()
    with Path(trainer.log_dir, "metrics.csv").open() as log:
        assert any(row["train/loss"] for row in csv.DictReader(log))
    again = type(model).load_from_checkpoint(best.best_model_path)
    assert model.is_finished
    assert again.is_finished == (name not in ("propose_rank", "hybrid"))
    solution = mwpsolver.load(best.best_model_path).solve(solutions[0].text)
    (ranking,) = again.rank_answers(data.split.test[:1])
    assert solution.answer == (ranking[0].answer if ranking else ())
    again.after_training(data.split.valid)
    assert again.guess(data.split.test) == model.guess(data.split.test)


def test_the_command_and_a_plain_trainer_test_alike(ranker_run, small_file):
    model = load_model(ranker_run / "model.ckpt")
    trainer = quiet_trainer(logger=False, enable_checkpointing=False)
    (logged,) = trainer.test(model, datamodule=FileDataModule(small_file), verbose=False)
    saved = metrics(ranker_run)["test"]
    for name in ("answer_accuracy", "equation_accuracy"):
        assert logged[f"test/{name}"] == pytest.approx(saved[name])
    assert [(row["id"], row["equation"], row["score"]) for row in model.test_predictions] == [
        (row["id"], row["equation"], row["score"]) for row in predictions(ranker_run)
    ]


@pytest.mark.slow
def test_max_steps_alone_and_going_on_from_that_checkpoint(small_file, on_small):
    model = mwpsolver.create_model("nt_lstm", **TINY["nt_lstm"])
    trainer = quiet_trainer(max_epochs=None, max_steps=3, logger=False, enable_checkpointing=False)
    trainer.fit(model, datamodule=FileDataModule(small_file))
    trainer.save_checkpoint("plain.ckpt")
    same_split = *on_small, "data.valid_fraction=0.1"
    more = module("train", "init_from=plain.ckpt", *same_split, "trainer.max_epochs=0").ok()
    assert "100% of embeddings, 100% of encoder" in more.err


@pytest.mark.slow
@real_data
def test_singleeq_with_its_own_candidates():
    model = mwpsolver.create_model("nt_lstm", data="singleeq", **TINY["nt_lstm"])
    assert model.hparams.candidates["kind"] == "ilp"
    data, model = SingleEqDataModule(fold=1), mwpsolver.create_model("jaccard")
    trainer = quiet_trainer(logger=False, enable_checkpointing=False)
    trainer.fit(model, datamodule=data)
    assert sum(map(len, trainer.predict(model, datamodule=data))) == 101


def test_every_data_set_has_a_data_module():
    served = {getattr(module, "data", None) for module in vars(data_modules).values()}
    assert {
        name for name in registry.names("data") if name not in registry.plugins("data")
    } <= served


@pytest.mark.slow
def test_epochs_differ_and_ranking_sees_no_labels(small_file, monkeypatch):
    model, orders, ranked = mwpsolver.create_model("propose_rank", **TINY["propose_rank"]), [], []
    step, rank = model.training_step, model.rank

    def training_step(batch):
        orders.append([example.pool.problem.id for example in batch.examples])
        return step(batch)

    def spy(batch):
        ranked.extend(example.pool.problem for example in batch.examples)
        return rank(batch)

    monkeypatch.setattr(model, "training_step", training_step)
    monkeypatch.setattr(model, "rank", spy)
    trainer = quiet_trainer(logger=False, enable_checkpointing=False)
    trainer.fit(model, datamodule=FileDataModule(small_file))
    first, second = orders[: len(orders) // 2], orders[len(orders) // 2 :]
    assert first != second
    assert {id for batch in first for id in batch} == {id for batch in second for id in batch}
    assert ranked
    assert all(problem == problem.without_labels() for problem in ranked)
    assert model.is_calibrated


@pytest.mark.parametrize(
    ("name", "settings", "cause"),
    [
        ("nt_lstm", {"sise": 3}, "sise"),
        ("nt_lstm", {"dropout": 2}, "below 1"),
        ("jaccard", {"embeddings": "glove"}, "takes no embeddings"),
        ("nope", {}, "choose from"),
    ],
)
def test_create_model_ignores_nothing(name, settings, cause):
    with pytest.raises(mwpsolver.MwpError, match=cause):
        mwpsolver.create_model(name, **settings)


def test_the_metrics(jaccard_run):
    solution = mwpsolver.load(jaccard_run).solve(TEXT)
    value = solution.answer[0]
    labels = [(solution.equation, value), (f"x={value}", value), ("x=9+2+1", value + 1)]
    problems = [labelled_problem(0, TEXT, equation, str(answer)) for equation, answer in labels]
    assert AnswerAccuracy()([solution] * 3, problems) == pytest.approx(2 / 3)
    assert EquationAccuracy()([solution] * 3, problems) == pytest.approx(1 / 3)


def rates(settings, losses=()):
    optimizer = settings.optimizer(torch.nn.Linear(1, 1))
    schedule, seen = RateSchedule(optimizer, settings, steps=8, epochs=4), []
    for step in range(8):
        seen.append(optimizer.param_groups[0]["lr"])
        optimizer.step()
        schedule.step()
        if step < len(losses):
            schedule.observe(losses[step])
    return seen


def test_the_rate_warms_up_and_falls():
    assert rates(Optimization(1.0, warmup=0.25)) == [0.5, 1, 0.75, 0.75, 0.5, 0.5, 0.25, 0.25]


def test_the_rate_halves_when_validation_stalls():
    found = rates(Optimization(1.0, schedule="plateau"), losses=(3, 2, 2.5, 2.4, 2.4))
    assert found[:6] == [1, 1, 1, 0.5, 0.5, 0.25]
