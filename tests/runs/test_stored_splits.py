"""A saved run keeps its split of a user's file.

The runs in `saved_runs/parted_twins` are from release 22b5a4a, which drew problems one by one.
"""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from mwpsolver.config.composing import compose_training
from mwpsolver.corpora import file
from mwpsolver.data import FileDataModule
from mwpsolver.data.stored_split import stored_split
from mwpsolver.inference.loading import load_models
from mwpsolver.support.errors import ConfigError, RunError
from mwpsolver.training import earlier_splits
from mwpsolver.training.building import build_data
from mwpsolver.training.earlier_splits import FoldData, check_unchanged
from tests.helpers import ROOT, metrics, predictions, run_evaluate, run_train

SETTINGS = "model=cosine_plain", "data=file", "data.valid_fraction=0.2"


@pytest.fixture(autouse=True)
def _saved_runs():
    shutil.copytree(ROOT / "tests" / "saved_runs" / "parted_twins", ".", dirs_exist_ok=True)


def ids_in(run):
    return [row["id"] for row in predictions(run)]


def ids(problems):
    return [problem.id for problem in problems]


def first_fold(*overrides):
    return FoldData(*build_data(compose_training([*SETTINGS, *overrides]))).of(0)


@pytest.mark.slow
def test_evaluate_and_calibrate_use_the_old_test_part():
    again = run_evaluate("whole/model.ckpt", "again", "calibrate=true")
    assert ids_in(again) == ids_in("whole")
    assert metrics(again)["data"]["protocol"] == metrics("whole")["data"]["protocol"]


@pytest.mark.slow
def test_evaluate_reads_a_file_as_it_is_told_and_keeps_the_test_part():
    again = run_evaluate(
        "skipping", "again", "data=file", "data.path=commas.csv", "data.decimal=comma"
    )
    assert ids_in(again) == ids_in("skipping")
    assert (metrics("skipping")["data"]["problems"], metrics(again)["data"]["problems"]) == (30, 35)


@pytest.mark.slow
def test_resuming_uses_the_old_test_part():
    before = ids_in("whole")
    for name in ("metrics.json", "predictions.jsonl"):
        Path("whole", name).unlink()
    assert ids_in(run_train("whole", *SETTINGS, "data.path=twins.jsonl", "resume=true")) == before


@pytest.mark.parametrize(
    ("parent", "data"),
    [("whole", "data.path=twins.jsonl"), ("skipping", "data.path=commas.csv data.decimal=comma")],
)
def test_a_run_that_starts_from_an_old_one_has_its_test_part(parent, data):
    child = first_fold(f"init_from={parent}", *data.split())
    assert ids(child.split.test) == ids_in(parent)
    assert len([*child.split.train, *child.split.valid]) == len(child.folds.corpus.problems) - 6


MIX = "data=mix", "data.train=[twins.jsonl]", "data.test=[twins.jsonl]"


def test_a_mixture_has_the_test_part_of_a_parent_on_its_member():
    config = compose_training([SETTINGS[0], "init_from=whole", *MIX])
    assert ids(build_data(config)[1].split.test) == [f"twins.jsonl/{it}" for it in ids_in("whole")]


@pytest.mark.parametrize(
    "change",
    ["data.keep_twins=true", "data.train=[starter]", "++data.options={twins.jsonl:{folds:3}}"],
)
def test_a_mixture_that_would_test_on_its_parents_training_rows_is_refused(change):
    with pytest.raises(ConfigError, match=r"learned from twins\.jsonl with another split"):
        build_data(compose_training([SETTINGS[0], "init_from=whole", *MIX, change]))


@pytest.mark.slow
@pytest.mark.parametrize("age", ["old", "old grandparent", "new"])
def test_a_run_has_the_test_part_of_its_grandparent(age, monkeypatch):
    first = FileDataModule("twins.jsonl", keep_twins=False).origin
    (old,) = load_models(Path("whole"))
    first = replace(first, settings=old.origin.settings) if age == "new" else old.origin
    second = FileDataModule("commas.csv", decimal="comma").origin.after(first)
    second = replace(second, files=None) if age == "old" else second
    monkeypatch.setattr(earlier_splits, "_parents", lambda *_: [second])
    assert ids(first_fold("data.path=twins.jsonl").split.test) == ids_in("whole")
    change = "data.keep_twins=true" if age == "old" else "data.test_seed=1"
    with pytest.raises(ConfigError, match="another split"):
        first_fold("data.path=twins.jsonl", change)


def test_a_resumed_run_keeps_its_validation_share():
    command = "model=jaccard data=file data.path=twins.jsonl output_dir=whole resume=true"
    config, data = build_data(compose_training(command.split()))
    assert config.data["valid_fraction"] == data.folds.valid_fraction == 0.2


def test_on_another_file_it_keeps_twins_together():
    child = first_fold("init_from=skipping", "data.path=twins.jsonl")
    assert child.origin.data["protocol"].endswith("with twins together")


def test_a_split_that_cannot_be_found_again_is_refused():
    (model,) = load_models(Path("skipping"))
    data = FileDataModule("commas.csv", decimal="comma", keep_twins=False)
    with pytest.raises(RunError, match="cannot be found again"):
        stored_split(data, model.origin, Path("copied.ckpt"))
    with pytest.raises(RunError, match="cannot resume"):
        check_unchanged([(data, Path("skipping"))])


def test_a_new_run_keeps_its_parts_when_twins_are_judged_anew(monkeypatch):
    trained = FileDataModule("twins.jsonl")
    origin = trained.origin
    assert origin.settings["data"]["keep_twins"] is True
    monkeypatch.setattr(file, "twin_key", lambda problem: problem.text)
    data = FileDataModule("twins.jsonl")
    assert data.split != trained.split
    assert stored_split(data, origin, Path("copied.ckpt")) == trained.split
    with pytest.raises(RunError, match="cannot be found again"):
        stored_split(data, replace(origin, held_out={"valid": [], "test": ["x"]}), Path("run"))
