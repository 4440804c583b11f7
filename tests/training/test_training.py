import errno
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
import torch
from filelock import FileLock

from mwpsolver.config.composing import compose_training
from mwpsolver.corpora.model_written import Starter
from mwpsolver.corpora.splits import seeded_fold
from mwpsolver.runs import checkpoint
from mwpsolver.support.errors import RunError
from mwpsolver.training import callbacks
from tests.helpers import (
    ROOT,
    SMALL,
    STARTER,
    in_new_process,
    metrics,
    module,
    mwpsolver,
    predictions,
    real_data,
    run_evaluate,
    run_train,
    same_weights,
    write_jsonl,
)

pytestmark = pytest.mark.slow


class ThreeFolds(Starter):
    name, folds = "three", 3

    def read(self):
        return super().read()[:45]

    def split(self, fold):
        return seeded_fold(self.problems, fold, self.folds)


FOLDS = "data=starter", f"data._target_={__name__}.ThreeFolds", "data.fold=all"


def interrupt(monkeypatch, after_epochs):
    epochs, start = iter(range(after_epochs)), callbacks.SeedEachEpoch.on_train_epoch_start

    def counted(*arguments):
        if next(epochs, None) is None:
            raise KeyboardInterrupt
        start(*arguments)

    monkeypatch.setattr(callbacks.SeedEachEpoch, "on_train_epoch_start", counted)


def test_the_run_folder(ranker_run):
    assert {it.name for it in ranker_run.glob("[a-z]*")} == {
        "config.yaml",
        "model.ckpt",
        "predictions.jsonl",
        "metrics.json",
        "logs",
    }
    rows, test = predictions(ranker_run), metrics(ranker_run)["test"]
    assert {"id", "fold", "equation", "answer", "correct", "format_version"} <= rows[0].keys()
    assert test["n"] == len(rows) == 12
    assert test["answer_accuracy"] == sum(it["correct"] for it in rows) / 12
    assert test["equation_accuracy"] <= test["answer_accuracy"] <= test["oracle_accuracy"]
    assert len(test["subsets"]) == 7


def test_the_opening_and_closing_lines_and_the_default_folder():
    first, second = (module("train", "model=jaccard", "data.generated=0").ok() for _ in range(2))
    opening = first.err.splitlines()
    assert "Training jaccard on practice: bundled problems" in opening[0]
    assert opening[1].endswith("python -m mwpsolver.train model=jaccard_plain data=draw_annotated")
    assert "343 for the test" in opening[2]
    assert "multi_asym" in first.out
    assert "solve school" in second.out.splitlines()[-1]
    assert len(list(Path("runs").glob("jaccard-practice-*/metrics.json"))) == 2


@pytest.mark.parametrize("model", sorted(it.stem for it in (ROOT / "conf" / "model").iterdir()))
def test_every_model_names_an_experiment_with_it_on_published_data(model):
    experiment = compose_training([f"model={model}"]).benchmark_command
    names = compose_training(experiment.split()).names
    assert names["model"].removesuffix("_plain") == model.removesuffix("_plain")
    assert names["data"] not in ("practice", "starter")


def test_the_seed_decides_the_result(ranker_run, on_small):
    again = run_train("again", *SMALL["nt_lstm"], *on_small)
    assert predictions(again) == predictions(ranker_run)
    assert not same_weights(again, run_train("other", *SMALL["nt_lstm"], *on_small, "seed=1"))


@pytest.mark.parametrize(
    "overrides",
    [
        SMALL["nt_lstm"],
        (*SMALL["propose_rank"], "candidates.limit=10"),
        (
            *SMALL["lstm_seq2seq"],
            "model.optimization.schedule=plateau",
            "model.optimization.learning_rate=0.3",
            "trainer.check_val_every_n_epoch=1",
        ),
    ],
    ids=["ranker", "propose_rank", "plateau and best weights"],
)
def test_resuming_gives_the_result_of_an_unbroken_run(overrides, monkeypatch):
    arguments = *overrides, *FOLDS, "trainer.max_epochs=6", "save_every=0"
    whole = run_train("whole", *arguments)
    with monkeypatch.context() as patch:
        interrupt(patch, after_epochs=6 + 3)
        stopped = module("train", *arguments, "output_dir=broken")
    assert stopped.code == 130
    assert "resume=true" in stopped.err
    mwpsolver("solve", "broken", "Add 1 and 2").refused("has not finished")
    with monkeypatch.context() as patch:
        interrupt(patch, after_epochs=3 + 6)  # exactly the epochs that are left
        run_train("broken", *arguments, "resume=true")
    assert predictions("broken") == predictions(whole)
    assert all(same_weights(f"broken/fold{it}", f"whole/fold{it}") for it in range(3))
    assert metrics("broken")["test"]["n"] == 45


@pytest.mark.parametrize(
    "how", [signal.SIGKILL, signal.SIGINT, signal.SIGTERM], ids=lambda it: it.name
)
def test_a_real_signal_leaves_a_run_that_resumes(on_small, how):
    arguments = *SMALL["nt_lstm"], *on_small, "trainer.max_epochs=25", "save_every=0", "threads=1"
    command = [sys.executable, "-m", "mwpsolver.train", *arguments, "output_dir=stopped"]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        # A shell's background job ignores SIGINT, and would pass that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not Path("stopped/last.ckpt").exists() and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(how)
        assert "Traceback" not in process.communicate()[1]
    assert process.returncode != 0
    assert not Path("stopped/metrics.json").exists()
    run_train("stopped", *arguments, "resume=true")
    assert same_weights("stopped", run_train("whole", *arguments))


@pytest.mark.parametrize(
    ("failure", "shown", "cause"),
    [
        (KeyboardInterrupt(), KeyboardInterrupt, None),
        (OSError(errno.ENOSPC, "No space left"), RunError, "last.ckpt: No space left"),
    ],
)
def test_a_write_that_fails_leaves_the_last_checkpoint_whole(monkeypatch, failure, shown, cause):
    checkpoint.write_tensors({"epoch": 1}, Path("last.ckpt"))

    def fail(descriptor):
        raise failure

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(shown, match=cause):
        checkpoint.write_tensors({"epoch": 2}, Path("last.ckpt"))
    assert checkpoint.read_tensors(Path("last.ckpt")) == {"epoch": 1}
    assert len(list(Path().iterdir())) == 1


def test_no_folder_is_overwritten_unasked():
    data = "model=jaccard", "data=file", f"data.path={write_jsonl('mine.jsonl', STARTER[:20])}"
    before = predictions(run_train("run", *data))
    again = *data, "output_dir=run"
    module("train", *again).refused("already holds a run")
    module("train", *again, "resume=true", "seed=1").refused("seed was 0 and is 1")
    module("train", *again, "resume=true", "model.bigrams=false").refused("bigrams")
    with FileLock("run/.lock"):
        module("train", *again, "overwrite=true").refused("another run")
    write_jsonl("mine.jsonl", STARTER[20:40])
    module("train", *again, "resume=true").refused("data has changed")
    module("evaluate", "run=run").refused("data has changed")
    module("evaluate", "run=run", "data=starter", "output_dir=run", "overwrite=true").refused(
        "the run itself"
    )
    module("train", *again, "overwrite=true", "model.neighbours=0").refused("from 1")
    assert predictions("run") == before
    Path("run/notes.txt").write_text("mine")
    assert predictions(run_train("run", *data, "overwrite=true")) != before
    assert Path("run/notes.txt").read_text() == "mine"
    module("train", *data, "output_dir=.", "overwrite=true").refused("not a run")


def test_an_old_run_outlasts_failed_attempts_to_replace_it(on_small, monkeypatch):
    before = predictions(run_train("run", "model=jaccard", *on_small))
    again = *SMALL["nt_lstm"], *on_small, "output_dir=run", "overwrite=true"
    interrupt(monkeypatch, after_epochs=1)
    stopped = module("train", *again)
    assert stopped.code == 130
    assert f"is kept in {Path('run/.replaced')}" in stopped.err
    module("train", *again, "model.loss=hinge").refused("listwise")
    assert predictions("run") == before


def test_changed_vectors_are_not_resumed():
    arguments = "model=cosine", "data=starter", "embeddings=glove", "embeddings.path=v.txt"
    Path("v.txt").write_text("the 1 0\n")
    run_train("run", *arguments)
    Path("v.txt").write_text("the 0 1\n")
    module("train", *arguments, "output_dir=run", "resume=true").refused("has changed")


def test_the_best_weights_are_kept():
    keep, layer = callbacks.KeepBest(), torch.nn.Linear(1, 1)
    trainer = SimpleNamespace(sanity_checking=False, global_step=0)
    for epoch, accuracy in enumerate((0.2, 0.7, 0.4)):
        torch.nn.init.constant_(layer.bias, epoch)
        keep.on_validation_epoch_start(trainer, layer)
        torch.nn.init.constant_(layer.bias, -1)  # as when averaged weights are swapped out
        trainer.callback_metrics = {"valid/answer_accuracy": accuracy}
        keep.on_validation_end(trainer, layer)
    keep.on_train_end(trainer, layer)
    assert layer.bias.item() == 1


@pytest.mark.parametrize(
    "length", [("trainer.max_epochs=3",), ("trainer.max_epochs=-1", "+trainer.max_steps=5")]
)
@pytest.mark.parametrize(("final_accuracy", "are_kept"), [(1.0, True), (-1.0, False)])
def test_the_weights_after_the_last_validation_compete(
    on_small, monkeypatch, length, final_accuracy, are_kept
):
    """It validates after two epochs of two steps. The final weights get a made-up accuracy."""
    monkeypatch.setattr(callbacks, "AnswerAccuracy", lambda **_: lambda *_: final_accuracy)
    arguments = *SMALL["bilstm_classifier"], *on_small, "data.valid_fraction=0.1", *length
    best, last = (run_train(keep, *arguments, f"keep={keep}") for keep in ("best", "last"))
    assert same_weights(best, last) == are_kept


def test_the_best_weights_are_the_averaged_ones_that_were_validated(on_small):
    arguments = *SMALL["bilstm_classifier"], *on_small, "data.valid_fraction=0.1"
    averaged = *arguments, "callbacks=[weight_averaging]"
    best = run_train("best", *averaged, "keep=best")  # it validates once, after the last epoch
    assert same_weights(best, run_train("last", *averaged, "keep=last"))
    assert not same_weights(best, run_train("plain", *arguments, "keep=best"))


def test_a_column_named_source_is_a_tag_like_any_other():
    rows = [row | {"source": "ab"[number % 2]} for number, row in enumerate(STARTER[:40])]
    data = "data=file", f"data.path={write_jsonl('mine.jsonl', rows)}"
    shown = module("train", "model=jaccard", *data, "output_dir=run").ok().out
    test = metrics("run")["test"]
    assert "sets" not in test
    assert test["tags"]["source"].keys() == {"a", "b"}
    assert all(words in shown for words in ("test problems", "full", "source a"))


@pytest.mark.parametrize("setting", ["test_fraction=0.2", "test_fraction=0.5", "test_seed=3"])
def test_a_file_with_its_own_split_refuses_another(jaccard_run, setting):
    rows = [row | {"split": ("train", "test")[at % 2]} for at, row in enumerate(STARTER[:20])]
    data = "data=file", f"data.path={write_jsonl('parts.jsonl', rows)}", f"data.{setting}"
    cause = f"has its own split, so leave data.{setting.partition('=')[0]} out"
    module("train", "model=jaccard", *data).refused(cause)
    module("evaluate", f"run={jaccard_run}", *data).refused(cause)


def test_the_progress_bar_counts_epochs_from_one(on_small):
    arguments = *SMALL["bilstm_classifier"], *on_small
    assert "Epoch 2/2" in module("train", *arguments).ok().err
    endless = "trainer.max_epochs=-1", "+trainer.max_steps=5"
    assert "Epoch 3 " in module("train", *arguments, *endless).ok().err


def test_a_sweep_under_the_home_folder(on_small, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    module("train", "-m", "model=jaccard", *on_small, "output_dir=~/sweep").ok()
    assert [path.name for path in Path().iterdir()] == ["home"]
    assert len(list(Path("home/sweep").glob("*/metrics.json"))) == 1


@pytest.mark.parametrize("model", ["nt_lstm", "propose_rank"])
def test_two_processes_count_each_test_problem_once(model):
    write_jsonl("odd.jsonl", STARTER[:55])
    arguments = *SMALL[model], "data=file", "data.path=odd.jsonl", "keep=best"
    in_new_process("train", *arguments, "trainer=ddp", "output_dir=two").ok()
    assert metrics("two")["test"]["n"] == 11
    assert predictions(run_evaluate("two", "one")) == predictions("two")
    assert not same_weights("two", run_train("untrained", *arguments, "trainer.max_epochs=0"))


@pytest.mark.parametrize("precision", ["bf16-mixed", "64-true"])
@pytest.mark.parametrize("model", ["nt_lstm", "lstm_seq2seq", "propose_rank"])
def test_other_precisions_with_clipping(on_small, model, precision):
    options = f"trainer.precision={precision}", "trainer.gradient_clip_val=5"
    assert metrics(run_train("run", *SMALL[model], *on_small, *options))["test"]["n"] == 12


def test_resuming_does_not_pass_over_a_damaged_checkpoint(on_small):
    run = run_train("run", "model=jaccard", *on_small)
    (run / "model.ckpt").write_bytes(b"PK")
    module("train", "model=jaccard", *on_small, "output_dir=run", "resume=true").refused("damaged")


def test_tensorboard(on_small):
    run = run_train("run", *SMALL["bilstm_classifier"], *on_small, "logger=tensorboard")
    assert list(run.glob("logs/*/events.out.tfevents*"))


def test_evaluating_folds_on_their_own_data_and_on_other_data(on_small):
    run = run_train("run", "model=jaccard", *FOLDS)
    assert predictions(run_evaluate(run, "own")) == predictions(run)
    assert metrics(run_evaluate(run / "fold1" / "model.ckpt", "one"))["folds"] == [1]
    module("evaluate", "run=run/fold1", "data.fold=2").refused("no model of fold 2")
    other = metrics(run_evaluate(run, "other", *on_small))["test"]
    assert (other["n"], other["twins"]) == (60, 45)


def test_a_run_is_not_tested_on_its_own_training_problems(ranker_run, on_small):
    assert predictions(run_evaluate(ranker_run, "named", *on_small)) == predictions(ranker_run)


@pytest.mark.parametrize(
    "experiment", sorted(it.stem for it in (ROOT / "conf" / "experiment").iterdir())
)
def test_every_experiment_composes(experiment):
    shown = module("train", f"experiment={experiment}", "--cfg", "job").ok().out
    assert "_target_" in shown
    assert "${" not in shown


@real_data
def test_singleeq_from_training_to_other_candidates_and_other_data():
    run = run_train("run", *SMALL["nt_lstm"], "data=singleeq", "data.fold=4", "model.augment=0")
    assert (metrics(run)["test"]["n"], metrics(run)["settings"]["names"]["candidates"]) == (
        104,
        "ilp",
    )
    assert (
        mwpsolver("solve", run, "Ana has 9 figs and eats 2. How many remain?", "--json")
        .ok()
        .records[0]["answer"]
    )
    searched = metrics(run_evaluate(run, "searched", "candidates=search"))["test"]
    assert searched["oracle_accuracy"] > metrics(run)["test"]["oracle_accuracy"]
    assert metrics(run_evaluate(run, "svamp", "data=svamp"))["test"]["n"] == 1000


@real_data
def test_what_has_no_meaning_is_refused_before_training():
    module("train", "data=svamp").refused("no training part")
    module("train", "data=draw").refused("systems")
    run = run_train("run", "model=jaccard", "data=draw", "data.numbers=annotated")
    assert metrics(run)["data"]["numbers"] == "annotated"
    mwpsolver("solve", run, "Add 1 and 2").refused("annotated")


def test_a_mixture_of_one_named_data_set_trains():
    data = "data=mix", "data.train=[starter]", "data.test=[starter]"
    assert metrics(run_train("run", "model=jaccard", *data))["test"]["answer_accuracy"] > 0
