"""What holds for every model's config."""

import random
from pathlib import Path

import pytest
import torch

import mwpsolver as package
from mwpsolver.inference.loading import load_model
from mwpsolver.parts import labelled_problem
from tests.devices import WithoutFloat64
from tests.helpers import (
    ROOT,
    SMALL,
    STARTER,
    checkpoint,
    metrics,
    predictions,
    run_train,
    same_weights,
    write_jsonl,
)

pytestmark = pytest.mark.slow

MODELS = sorted(path.stem for path in (ROOT / "conf" / "model").glob("*.yaml"))
MODELS.remove("language_model")  # it cannot be fitted to its problems; see tests/prompting
FEW = [
    ("Ana has 9 figs and eats 2. How many remain?", "x=9-2", 7),
    ("Bo finds 5 shells, then 8 more. How many in all?", "x=5+8", 13),
    ("Each of 6 vans carries 7 people. How many ride?", "x=6*7", 42),
    ("Share 20 pens among 4 desks. How many per desk?", "x=20/4", 5),
    ("小红有8支笔，又买了3支，一共有几支？", "x=8+3", 11),
]


def small(model):
    if model in ("lstm", "t_lstm", "nt_lstm"):
        return (
            "model.text_size=32",
            "model.encoder_size=32",
            "model.optimization.learning_rate=0.02",
        )
    prefix = "model.generator" if model == "hybrid" else "model"
    trained = not model.startswith(("jaccard", "cosine"))
    return (
        f"{prefix}.size=32",
        f"{prefix}.optimization.learning_rate=0.02",
        f"{prefix}.dropout=0",
    ) * trained


@pytest.mark.parametrize("model", MODELS)
def test_build_overfit_save_load_solve(model):
    rows = [{"text": text, "equation": equation} for text, equation, _ in FEW]
    write_jsonl(
        "few.jsonl", [{**it, "split": part} for part in ("train", "valid", "test") for it in rows]
    )
    overrides = (
        "data=file",
        "data.path=few.jsonl",
        "embeddings.min_count=1",
        "trainer.check_val_every_n_epoch=20",
    )
    run = run_train(
        "run",
        f"model={model}",
        *small(model),
        *overrides,
        "trainer.max_epochs=80",
        "embeddings.word_dropout=0",
    )
    test = metrics(run)["test"]
    assert (
        test["n"],
        test["answer_accuracy"],
        test["equation_accuracy"],
        test["oracle_accuracy"],
    ) == (5, 1, 1, 1)
    assert checkpoint(run)["format_version"] == metrics(run)["format_version"] == 2
    Path("few.jsonl").unlink()
    solver = package.load((run / "model.ckpt").rename("alone.ckpt"))
    for text, _, answer in FEW:
        solution = solver.solve(text)
        assert solution.answer == package.solve_equations(solution.equation) == (answer,)
        assert 0 < solution.score <= 1
    odd = ["7", "Take 1, " + "2, " * 29 + "please.", "Divide 0 by 0."]
    assert all(it.answer or it.reason for it in solver.solve_many(odd))
    check_no_float64_on_the_device(load_model(Path("alone.ckpt")))


def check_no_float64_on_the_device(model):
    problems = [labelled_problem(number, *row) for number, row in enumerate(FEW[:2])]
    with WithoutFloat64(model):
        assert all(model.guess(problems))
        model.loss(model.collate(model.featurize(problems)))
        model.after_training(problems)


def test_the_stand_in_for_mps_refuses_float64():
    layer = torch.nn.Linear(1, 1)
    with WithoutFloat64(layer):
        layer(torch.ones(1)).cpu().double()
        with pytest.raises(AssertionError, match="double"):
            layer(torch.ones(1)).exp().double()


@pytest.mark.parametrize(
    "overrides",
    [
        SMALL["nt_lstm"],
        SMALL["bilstm_classifier"],
        SMALL["propose_rank"],
        (*SMALL["hybrid"], "identifier=lstm"),
        ("model=cosine",),
    ],
    ids=lambda it: it[0],
)
def test_scrambling_the_test_labels_changes_no_weight_and_no_prediction(overrides):
    train, test = [{**it, "split": "train"} for it in STARTER[:50]], STARTER[50:70]
    shuffled = random.Random(0).sample(test, len(test))
    for name, labels in (("true", test), ("scrambled", shuffled)):
        tested = [
            {**label, "id": it["id"], "text": it["text"], "split": "test"}
            for it, label in zip(test, labels, strict=True)
        ]
        run_train(
            name,
            *overrides,
            "data=file",
            f"data.path={write_jsonl(f'{name}.jsonl', train + tested)}",
        )
    true, scrambled = predictions("true"), predictions("scrambled")
    assert same_weights("true", "scrambled")
    for field in ("equation", "score", "alternatives"):
        assert [it[field] for it in true] == [it[field] for it in scrambled]
    assert [it["gold_answer"] for it in true] != [it["gold_answer"] for it in scrambled]


def test_vocabulary_and_templates_come_from_the_training_part():
    rows = [{"text": "Add 1 and 2.", "equation": "x=1+2", "split": "train"}]
    rows += [
        {"text": "Zebras 6 over 3.", "equation": "x=6/3", "split": it} for it in ("valid", "test")
    ]
    rows += [{"text": "No numbers here.", "answer": 4, "split": "test"}]
    write_jsonl("rows.jsonl", rows)
    run = run_train(
        "run",
        *SMALL["bilstm_classifier"],
        "data=file",
        "data.path=rows.jsonl",
        "embeddings.min_count=1",
    )
    tables = checkpoint(run)["tables"]
    assert tables["templates"] == ["x=#0+#1"]
    assert set(tables["embeddings"]["words"]) == {"add", "<number>", "and", "."}
    assert [metrics(run)["test"][it] for it in ("n", "answer_accuracy", "oracle_accuracy")] == [
        2,
        0,
        0,
    ]
