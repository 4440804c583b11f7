"""Threads, folders and files, as they are on other machines."""

import os
import shutil
from pathlib import Path
from unittest import mock

import pytest
import torch
from filelock import FileLock

from mwpsolver.runs.folder import claim
from mwpsolver.support.errors import ConfigError
from mwpsolver.training import callbacks
from tests.helpers import (
    SMALL,
    STARTER,
    module,
    mwpsolver,
    predictions,
    run_evaluate,
    run_train,
    write_jsonl,
)

pytestmark = pytest.mark.slow


@pytest.fixture
def threads(monkeypatch):
    """Four cores. Torch itself keeps the threads that it has."""
    counts = [4]
    monkeypatch.setattr(torch, "set_num_threads", counts.append)
    monkeypatch.setattr(torch, "get_num_threads", lambda: counts[-1])
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    return counts


@pytest.mark.parametrize(("given", "in_steps", "after"), [("null", 3, 4), (2, 2, 2)])
def test_training_leaves_a_core_free_unless_told(threads, on_small, given, in_steps, after):
    seen = []
    with mock.patch.object(callbacks.SeedEachEpoch, "on_train_epoch_start") as start:
        start.side_effect = lambda *_: seen.append(threads[-1])
        run_train("run", *SMALL["bilstm_classifier"], *on_small, f"threads={given}")
    assert (set(seen), threads[-1]) == ({in_steps}, after)


def test_evaluate_takes_threads(threads, jaccard_run):
    run_evaluate(jaccard_run, "tested", "threads=3")
    assert threads == [4, 3]


@pytest.mark.parametrize(("theirs", "policy"), [({}, "PASSIVE"), ({"GOMP_SPINCOUNT": "9"}, None)])
def test_commands_let_idle_threads_sleep_unless_the_user_has_chosen(theirs, policy):
    for command in (lambda: mwpsolver("solve", "absent", "1"), lambda: module("evaluate")):
        with mock.patch.dict(os.environ):
            for name in ("OMP_WAIT_POLICY", "GOMP_SPINCOUNT"):
                os.environ.pop(name, None)
            os.environ.update(theirs)
            command()
            assert os.environ.get("OMP_WAIT_POLICY") == policy


def test_a_folder_is_not_deleted_while_its_lock_is_open(monkeypatch):
    remove = shutil.rmtree

    def as_on_windows(path, **options):
        if (lock := Path(path, ".lock")).exists():
            FileLock(lock).acquire(timeout=0).lock.release()  # raises if it is held
        remove(path, **options)

    monkeypatch.setattr(shutil, "rmtree", as_on_windows)
    with pytest.raises(ConfigError), claim(Path("run"), {}, "checksum"):
        raise ConfigError("a mistake before training")
    assert not Path("run").exists()


def test_ctrl_c_while_the_model_is_saved_leaves_a_run_that_resumes(on_small):
    arguments, replace = ("model=jaccard", *on_small), Path.replace

    def interrupted(draft, target):
        if target.name == "model.ckpt":
            raise KeyboardInterrupt
        replace(draft, target)

    with mock.patch.object(Path, "replace", interrupted):
        stopped = module("train", *arguments, "output_dir=run")
    assert stopped.code == 130
    assert "resume=true" in stopped.err
    assert not list(Path("run").glob("*.ckpt*"))
    assert len(predictions(run_train("run", *arguments, "resume=true"))) == 12


@pytest.mark.parametrize(
    "data",
    [
        ("data=file", "data.path=mine.jsonl"),
        ("data=mix", "data.train=[mine.jsonl]", "data.test=[mine.jsonl]"),
    ],
    ids=["file", "mix"],
)
def test_a_relative_path_is_found_from_another_folder(data, tmp_path, monkeypatch):
    write_jsonl("mine.jsonl", STARTER[:20])
    run = run_train(tmp_path / "run", "model=jaccard", *data)
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    assert predictions(run_evaluate(run, "absent")) == predictions(run)
    write_jsonl("mine.jsonl", STARTER[20:40])
    assert predictions(run_evaluate(run, "namesake")) == predictions(run)
    write_jsonl("mine.jsonl", STARTER[:20])
    write_jsonl(tmp_path / "mine.jsonl", STARTER[20:40])
    assert predictions(run_evaluate(run, "copied")) == predictions(run)


def test_file_settings_without_effect_are_named(on_small, small_file):
    arguments = "model=jaccard", *on_small, "data.test_fraction=0.2"
    assert "test_fraction=0.2 has no effect" in module("train", *arguments, "data.folds=3").ok().err
    assert "no effect" not in module("train", *arguments, "data.folds=5").ok().err
    assert "is no workbook" in mwpsolver("data", "stats", small_file, "--sheet", "Term").ok().err


@pytest.mark.parametrize("setting", ["data.valid_fraction=0.4", "data.split_seed=3"])
def test_cutting_settings_are_named_if_the_data_has_a_validation_part(setting):
    parts = ["train"] * 14 + ["valid"] * 3 + ["test"] * 3
    rows = [row | {"split": part} for row, part in zip(STARTER, parts, strict=False)]
    arguments = "model=jaccard", "data=file", f"data.path={write_jsonl('parts.jsonl', rows)}"
    warning = f"{setting.partition('=')[0]} has no effect"
    assert warning in module("train", *arguments, setting).ok().err
    assert "no effect" not in module("train", *arguments).ok().err
    assert "no effect" not in module("train", *arguments, setting, "data.reshuffle=fold").ok().err
