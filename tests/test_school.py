"""The bundled solver. Its encoder is downloaded on first use."""

import shutil
from pathlib import Path

import pytest
import torch

import mwpsolver as package
from tests.helpers import (
    CASES,
    ROOT,
    STARTER,
    metrics,
    module,
    mwpsolver,
    on_x86,
    read_jsonl,
    run_train,
    write_jsonl,
)

BUSES = "130 pupils go on a trip. A bus holds 40. How many buses are needed?"
CHECKPOINT = ROOT / "mwpsolver" / "bundled" / "school" / "model.ckpt"


@pytest.fixture(scope="module")
def school():
    return package.load("school")


@pytest.mark.slow
def test_the_readme_shows_what_it_prints():
    shown = mwpsolver("solve", "school", BUSES, "--top-k", "1").ok().out
    assert "rounded up to 4" in shown
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert all(line in readme for line in shown.splitlines()[1:] if "score" not in line)


@pytest.fixture(scope="module")
def solved(school):
    cases = read_jsonl(CASES / "school.jsonl")
    return cases, list(school.solve_many(case["text"] for case in cases))


@pytest.mark.slow
def test_ordinary_problems(school, solved):
    cases, solutions = solved
    right = [
        list(map(float, solution.answer)) == [pytest.approx(case["answer"])]
        for case, solution in zip(cases, solutions, strict=True)
    ]
    assert sum(right) >= 42
    assert school.solve("What is 100 minus 37?").answer == (63,)


@pytest.mark.slow
def test_it_follows_hard_stories_and_knows_when_it_cannot(school):
    cases = read_jsonl(CASES / "stories.jsonl")
    right = [
        not solution.answer or solution.score < 0.5
        if case["answer"] is None
        else list(map(float, solution.answer)) == [pytest.approx(case["answer"])]
        for case, solution in zip(cases, school.solve_many(it["text"] for it in cases), strict=True)
    ]
    assert sum(right) >= 28


@pytest.mark.slow
def test_it_gives_no_impossible_count(school):
    assert not school.solve("There are 5 birds on a tree. 9 fly away. How many are left?").answer
    assert not school.solve("17 children form 5 equal teams. How many children are in each?").answer


@pytest.mark.slow
@pytest.mark.parametrize("case", read_jsonl(CASES / "texts.jsonl"), ids=lambda case: case["text"])
def test_texts_as_users_paste_them(school, case):
    [solution] = school.solve_many([case["text"]])
    assert solution.text == case["text"]
    if case["answer"] is None:
        assert not solution.answer
        assert "language" in solution.reason
    else:
        assert solution.answer == (case["answer"],)


@pytest.mark.slow
@on_x86
def test_int8_changes_no_answer_that_is_likely_right(solved):
    cases, solutions = solved
    quick = mwpsolver("solve", "school", "--int8", "--file", CASES / "school.jsonl").ok().records
    pairs = list(zip((solution.to_json() for solution in solutions), quick, strict=True))
    changed = [exact for exact, rough in pairs if exact["answer"] != rough["answer"]]
    assert len(changed) <= len(cases) / 20
    assert all((exact["score"] or 0) < 0.6 for exact in changed)
    assert any(abs((exact["score"] or 0) - (rough["score"] or 0)) > 1e-3 for exact, rough in pairs)


def test_it_is_not_sure_of_what_has_no_answer(school):
    solution = school.solve("Tom has 5 apples and 3 pears. What colour is the sky?")
    assert school.is_calibrated
    assert not solution.answer or solution.score < 0.5


def test_it_is_small_and_holds_no_text():
    assert CHECKPOINT.stat().st_size < 25 << 20
    assert b"How many" not in CHECKPOINT.read_bytes()
    assert torch.load(CHECKPOINT, weights_only=True)["tables"].keys() == {"embeddings", "templates"}


def test_a_folder_of_that_name_wins(jaccard_run):
    shutil.copytree(jaccard_run, Path("school"))
    assert package.load("school").solve(BUSES).neighbour


@pytest.mark.slow
def test_it_adapts_to_a_file_that_has_only_answers():
    rows = [{"text": row["text"], "answer": row["answer"]} for row in STARTER[:25]]
    data = "data=file", f"data.path={write_jsonl('mine.jsonl', rows)}"
    found = metrics(run_train("run", "init_from=school", *data, "trainer.max_epochs=1"))
    trained_on = ["written", "stories", "generated", "gsm8k", "mawps"]
    assert found["lineage"][0]["data"] == [*trained_on, "written_hard"]  # which calibrated it
    assert found["test"]["answer_accuracy"] >= 0.6


@pytest.mark.slow
def test_a_test_row_too_long_for_roberta_is_named_before_training():
    data = "data=file", f"data.path={CASES / 'faults' / 'long_test_row.jsonl'}"
    refusal = module("train", "init_from=school", *data, "output_dir=run")
    refusal.refused("long_test_row.jsonl, line", "too long")
    assert not Path("run").exists()
