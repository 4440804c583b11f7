import json
import shutil
from pathlib import Path
from unittest import mock

import pytest
import torch

import mwpsolver as package
from mwpsolver.corpora.folds import Folds
from mwpsolver.inference.loading import load_models
from mwpsolver.runs.formats import FORMAT_VERSION
from mwpsolver.support.dotted_keys import flatten
from tests.helpers import (
    ROOT,
    checkpoint,
    metrics,
    module,
    mwpsolver,
    predictions,
    run_evaluate,
    run_train,
)

pytestmark = pytest.mark.slow

SAVED = ROOT / "tests" / "saved_runs"
PROBLEM = "Ana has 9 figs and eats 2. How many remain?"


@pytest.mark.parametrize(
    "run", sorted(SAVED.glob("format*/*/")), ids=lambda it: f"{it.parent.name}-{it.name}"
)
def test_runs_saved_by_earlier_versions_open_whole(run):
    """These folders are never made again: a change that breaks this test needs a migration."""
    saved = predictions(run)
    solved = package.load(run).solve_many(it["text"] for it in saved)
    for before, now in zip(saved, solved, strict=True):
        assert (now.equation, now.score) == (
            before["equation"],
            pytest.approx(before["score"], abs=1e-4),
        )
    tested = run_evaluate(run, "again", "data=file", f"data.path={SAVED / 'problems.jsonl'}")
    for key in ("n", "answer_accuracy", "equation_accuracy", "oracle_accuracy", "subsets"):
        assert metrics(tested)["test"][key] == metrics(run)["test"][key]
    assert package.Report([run]).accuracies().accuracy[0] == metrics(run)["test"]["answer_accuracy"]


@pytest.mark.parametrize(
    "saved",
    ["format1/propose_rank", "format1/hybrid", "format1/bilstm_classifier", "format2/propose_rank"],
)
def test_a_saved_run_counts_as_finished_and_can_be_continued(saved, on_small):
    name, run = Path(saved).name, Path(shutil.copytree(SAVED / saved, "old"))
    shutil.copy(SAVED / "problems.jsonl", ".")
    settings = json.loads((run / "metrics.json").read_bytes())["settings"]
    if name == "propose_rank":  # the default has changed since
        settings["model"]["one_spelling"] = False
    names = settings.pop("names")
    same = [f"{group}={choice}" for group, choice in names.items()]
    same += [
        f"{key}={json.dumps(value)}"
        for key, value in flatten(settings)
        if not key.endswith(("_target_", ".kind"))
    ]
    assert "skipping it" in module("train", *same, f"output_dir={run}", "resume=true").ok().err
    start = f"init_from={run}", *on_small, "trainer.max_epochs=1"
    more = module("train", *start, "output_dir=more").ok()
    assert "Weights kept" in more.err


def test_there_are_saved_runs():
    for version in range(1, FORMAT_VERSION + 1):
        assert len(list(SAVED.glob(f"format{version}/*/model.ckpt"))) >= 6


@pytest.mark.parametrize("damage", ["cut off", "flipped", "empty", "text"])
def test_a_damaged_checkpoint(ranker_run, damage):
    whole = (ranker_run / "model.ckpt").read_bytes()
    weights = whole.index(checkpoint(ranker_run)["state_dict"]["scorer.symbols"].numpy().tobytes())
    flipped = whole[:weights] + bytes([whole[weights] ^ 1]) + whole[weights + 1 :]
    contents = {"cut off": whole[:-500], "flipped": flipped, "empty": b"", "text": b"hello"}
    Path("bad.ckpt").write_bytes(contents[damage])
    mwpsolver("solve", "bad.ckpt", PROBLEM).refused("bad.ckpt is damaged")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format_version": 99}, "newer format 99"),
        ({"format_version": None}, "not written by"),
        ({"state_dict": {}}, "damaged"),
    ],
)
def test_a_checkpoint_that_is_not_of_this_format(ranker_run, change, cause):
    torch.save(checkpoint(ranker_run) | change, "other.ckpt")
    mwpsolver("solve", "other.ckpt", PROBLEM).refused(cause)


def test_results_that_are_newer_or_cut_off(ranker_run):
    run = Path(shutil.copytree(ranker_run, "run"))
    lines = (run / "predictions.jsonl").read_bytes().splitlines(keepends=True)
    (run / "predictions.jsonl").write_bytes(b"".join(lines[:-1]))
    mwpsolver("report", run).refused("11 of the run's 12")
    (run / "metrics.json").write_text(json.dumps(metrics(run) | {"format_version": 99}))
    mwpsolver("report", run).refused("newer format")


class LeavesAMark:
    def __reduce__(self):
        return Path.touch, (Path("mark"),)


def test_a_pickle_in_a_checkpoint_is_not_run(ranker_run):
    torch.save(checkpoint(ranker_run) | {"extra": LeavesAMark()}, "theirs.ckpt")
    mwpsolver("solve", "theirs.ckpt", PROBLEM).refused("theirs.ckpt")
    assert not Path("mark").exists()


@pytest.mark.parametrize("place", ["model", "embeddings", "candidates", "data"])
@pytest.mark.parametrize(
    "target", ["os.mkdir", "their_module.Model", "mwpsolver.models.ranker.torch.save"]
)
def test_a_target_in_a_run_is_neither_called_nor_imported(ranker_run, place, target, monkeypatch):
    Path("their_module.py").write_text("open('mark', 'w').close()")
    monkeypatch.syspath_prepend(Path.cwd())
    run, content = Path(shutil.copytree(ranker_run, "run")), checkpoint(ranker_run)
    holder = content["origin"]["settings"] if place == "data" else content["hyper_parameters"]
    (content if place == "model" else holder[place]).update(kind=target, path="mark")
    torch.save(content, run / "model.ckpt")
    module("evaluate", "run=run").refused("refusing to build")
    assert not Path("mark").exists()


def test_the_config_of_a_run_is_never_acted_on(ranker_run):
    run = Path(shutil.copytree(ranker_run, "run"))
    (run / "config.yaml").write_text(
        "data: {_target_: os.mkdir, path: mark}\nx: !!python/object/apply:os.mkdir [mark]"
    )
    assert predictions(run_evaluate(run, "tested")) == predictions(ranker_run)
    assert not Path("mark").exists()


def test_evaluate_reads_a_file_once_for_all_models_and_folds(on_small):
    run = run_train("run", "model=jaccard", *on_small, "data.folds=3", "data.fold=all")
    with mock.patch.object(Folds, "from_spec", wraps=Folds.from_spec) as read:
        module("evaluate", f"run=[{run},{run}]", "output_dir=again").ok()
    assert read.call_count == 1


def test_solve_many_refuses_a_bare_string_and_explains_a_missing_text(jaccard_run):
    solver = package.load(jaccard_run)
    with pytest.raises(package.MwpError, match="use solve"):
        solver.solve_many(PROBLEM)
    none, nan, fine = solver.solve_many([None, float("nan"), PROBLEM])
    assert "missing" in none.reason
    assert "missing" in nan.reason
    assert fine.answer


def test_loading_leaves_the_callers_random_state_alone(ranker_run):
    before = torch.get_rng_state()
    load_models(ranker_run)
    assert torch.equal(before, torch.get_rng_state())
