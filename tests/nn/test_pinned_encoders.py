"""A stored run opens the commit of its encoder that it was trained with, wherever `main` is."""

import shutil

import pytest
from huggingface_hub import constants

import mwpsolver as package
from mwpsolver.config.composing import compose_training, implied_choices
from mwpsolver.models.vocab import survey_embeddings
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import ConfigError
from mwpsolver.training import folds
from tests.helpers import (
    SMALL,
    STARTER,
    checkpoint,
    metrics,
    module,
    predictions,
    run_evaluate,
    run_train,
    write_jsonl,
)
from tests.nn.tiny_encoders import forget_loaded_encoders, save_encoder

pytestmark = pytest.mark.slow

NAME, PINNED, NEWER = "someone/tiny", "a1" * 20, "b2" * 20
CLASSIFIER = *SMALL["bilstm_classifier"], "trainer.max_epochs=1", "data.valid_fraction=0.2"
KINDS = {
    "frozen": ("embeddings=transformer", "embeddings.layers=[1]"),
    "tuned": ("embeddings=fine_tuned", "embeddings.depth=1"),
}
FROZEN = pytest.mark.parametrize("run", ["frozen"], indirect=True)


@pytest.fixture(scope="module")
def branch(tmp_path_factory):
    """The file `refs/main` of an offline cache that has two commits of an encoder."""
    cache = tmp_path_factory.mktemp("hub")
    repository = cache / "models--someone--tiny"
    save_encoder("bert", repository / "snapshots" / PINNED)
    save_encoder("gpt2", repository / "snapshots" / NEWER)
    (repository / "refs").mkdir()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HF_HUB_OFFLINE", "1")
        patch.setattr(constants, "HF_HUB_OFFLINE", True)
        patch.setattr(constants, "HF_HUB_CACHE", str(cache))
        yield repository / "refs" / "main"


def move(branch, commit):
    branch.write_text(commit) if commit else branch.unlink(missing_ok=True)
    forget_loaded_encoders()


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    file = write_jsonl(tmp_path_factory.mktemp("data") / "few.jsonl", STARTER[:15])
    return "data=file", f"data.path={file}"


@pytest.fixture(scope="module", params=KINDS)
def run(request, branch, data, tmp_path_factory):
    move(branch, PINNED)
    encoder = *KINDS[request.param], f"embeddings.name={NAME}"
    return run_train(tmp_path_factory.mktemp("runs") / "run", *CLASSIFIER, *encoder, *data)


def revision_of(run):
    return checkpoint(run)["tables"]["embeddings"]["revision"]


def test_a_run_is_tested_calibrated_and_solved_without_the_branch(run, branch, data):
    move(branch, None)
    tested = run_evaluate(f"[{run},{run}]", "ensemble", *data, "calibrate=true")
    answers = [[row["answer"] for row in predictions(it)] for it in (tested, run)]
    assert answers[0] == answers[1]
    assert package.load(tested).solve("Al has 3 figs and 4 figs. How many?").answer


@FROZEN
def test_rows_are_checked_with_the_runs_own_tokenizer(run, branch):
    move(branch, NEWER)  # which takes 1,024 word pieces, and not 512
    rows = [*STARTER[20:23], STARTER[23] | {"text": "Add 2 and 3. " + "Please do. " * 80}]
    long = "data=file", f"data.path={write_jsonl('long.jsonl', rows)}"
    module("evaluate", f"run={run}", *long).refused("long.jsonl, line 4", "over 512")


@pytest.mark.parametrize("main", [None, NEWER])
def test_a_child_has_its_parents_commit(run, branch, data, main):
    move(branch, main)
    child = run_train("child", f"init_from={run}", *data, "trainer.max_epochs=0")
    assert revision_of(child) == PINNED
    assert metrics(child)["settings"]["embeddings"]["revision"] == "main"


@FROZEN
@pytest.mark.parametrize(
    ("overrides", "revision"),
    [
        (f"embeddings.name={NAME}", PINNED),
        (f"embeddings=fine_tuned embeddings.name={NAME}", PINNED),
        (f"experiment=school embeddings.name={NAME}", PINNED),
        ("embeddings.revision=main", "main"),
        ("embeddings={revision:v2}", "v2"),
        ("embeddings.name=someone/else", "main"),
        ("embeddings=learned", None),
    ],
)
def test_a_child_has_another_encoder_only_if_it_names_one(run, overrides, revision):
    words = [f"init_from={run}", *overrides.split()]
    config = compose_training([*implied_choices(words), *words])
    assert config.shared["embeddings"].get("revision") == revision


def test_a_child_of_school_has_its_commit():
    config = compose_training([*implied_choices(["init_from=school"]), "init_from=school"])
    assert config.shared["embeddings"]["revision"] == "e2da8e2f811d1448a5b465c236feacd80ffbac7b"


def test_a_child_refuses_a_folder_that_has_changed(branch, data):
    shutil.copytree(branch.parents[1] / "snapshots" / PINNED, "bert")
    encoder = *KINDS["frozen"], "embeddings.name=bert"
    run_train("run", "model=cosine", *encoder, *data)
    save_encoder("bert", "bert")
    forget_loaded_encoders()
    module("train", "init_from=run", *data).refused("has changed", "embeddings.revision=main")


@FROZEN
def test_a_checkpoint_is_not_loaded_into_a_model_on_another_commit(run, branch):
    move(branch, NEWER)
    problems = [Problem.from_text("Al has 3 figs")]
    saved = checkpoint(run)
    model = package.create_model(
        "bilstm_classifier", embeddings={"use": "transformer", "name": NAME, "layers": [1]}
    )
    newer = survey_embeddings(model.hparams.embeddings, problems)
    model.build_once(saved["tables"] | {"embeddings": newer})
    with pytest.raises(ConfigError, match=f"trained with revision {PINNED}"):
        model.on_load_checkpoint(saved)


@pytest.mark.parametrize(("main", "stop_at"), [(None, 0), (NEWER, 0), (NEWER, 1)])
def test_a_resumed_run_keeps_its_commit(branch, data, monkeypatch, main, stop_at):
    move(branch, PINNED)
    encoder = *KINDS["frozen"], f"embeddings.name={NAME}"
    arguments = *CLASSIFIER, *encoder, *data, "data.folds=2", "data.fold=all", "output_dir=run"
    arguments += ("trainer.max_epochs=2",)  # progress is saved after the first
    save_model = folds.save_model

    def stop_in_one_fold(model, folder):
        if model.origin.fold == stop_at:
            raise KeyboardInterrupt
        save_model(model, folder)

    with monkeypatch.context() as patch:
        patch.setattr(folds, "save_model", stop_in_one_fold)
        assert "resume=true" in module("train", *arguments).err
    move(branch, main)
    module("train", *arguments, "resume=true").ok()
    assert revision_of("run/fold0") == revision_of("run/fold1") == PINNED
