"""What `solve` does with a text before, or without, any model."""

from dataclasses import replace
from pathlib import Path

import pytest

import mwpsolver as package
from mwpsolver.data.origin import Origin
from tests.helpers import (
    CASES,
    checkpoint,
    mwpsolver,
    predictions,
    run_evaluate,
    run_train,
    write_jsonl,
)

FAULTS = CASES / "faults"


@pytest.fixture(scope="module")
def retriever(jaccard_run):
    return package.load(jaccard_run)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("What is 7 - 2?", (5,)),
        ("<p>3. What is 2<sup>5</sup>? A) 10 B) 32</p> Show your work.", (32,)),
        ("Solve:\nx + y = 10\nx - y = 2", (6, 4)),
        ("10 - sqrt(4)", (8,)),
    ],
)
def test_any_model_works_written_maths_exactly(retriever, text, answer):
    solution = retriever.solve(text)
    assert (solution.text, solution.answer, solution.score) == (text, answer, 1)
    assert solution.steps
    assert list(retriever.solve_many([text])) == [solution]


@pytest.mark.slow
def test_a_benchmark_scores_the_model_alone(jaccard_run):
    write_jsonl(Path("sums.jsonl"), [{"text": "What is 2^10?", "answer": 1024}])
    run_evaluate(jaccard_run, "out", "data=file", "data.path=sums.jsonl")
    assert not predictions("out")[0]["correct"]


def test_a_decimal_comma_gets_a_note_and_no_answer(jaccard_run):
    file = FAULTS / "decimal_comma_text.csv"
    assert 'line 2: note: "1,50" is ambiguous' in mwpsolver("data", "check", file).ok().out
    first, second = mwpsolver("solve", jaccard_run, "--file", file).ok().records
    assert not first["answer"]
    assert '"1,50"' in first["reason"]
    assert second["answer"]
    told = mwpsolver("solve", jaccard_run, "--file", file, "--decimal", "comma").ok().records
    assert "1.50 euros" in told[0]["text"]


def test_grouped_thousands_in_a_file_with_semicolons_need_the_decimal_mark():
    file = FAULTS / "semicolon_thousands.csv"
    assert "'1.200' in the text is ambiguous" in mwpsolver("data", "check", file).out
    mwpsolver("data", "export", file, "--decimal", "comma", "--output", "out.jsonl").ok()
    assert "1200 kg" in Path("out.jsonl").read_text()


def test_a_file_keeps_its_markup_and_lists_and_only_visible_numbers_count(jaccard_run):
    write_jsonl(Path("list.jsonl"), [{"text": "Mina packs:\n-6 shirts\n-2 hats\nHow many in all?"}])
    rows = [
        row
        for file in (FAULTS / "html_numbers.csv", "list.jsonl")
        for row in mwpsolver("solve", jaccard_run, "--file", file).ok().records
    ]
    assert rows[0]["text"].startswith('<p style="font-size:12px">')
    found = [[it.value for it in package.find_quantities(row["text"])] for row in rows]
    assert found == [[9, 2], [5, 4], [6, 2]]


@pytest.mark.slow
def test_a_model_that_was_trained_on_another_language_reads_it():
    texts = [f"Marie a {n} billes. Elle en gagne 5. Combien de billes a-t-elle ?" for n in (8, 9)]
    rows = [
        {"text": text, "equation": f"{n}+5", "split": part}
        for text, n, part in zip(texts, (8, 9), ("train", "test"), strict=True)
    ]
    write_jsonl(Path("french.jsonl"), rows)
    run_train("run", "model=jaccard", "data=file", "data.path=french.jsonl")
    assert package.load("run").solve(texts[1]).answer == (14,)


def test_an_older_run_on_a_users_file_may_know_any_language(jaccard_run):
    stored = checkpoint(jaccard_run)["origin"]
    del stored["has_checked_english"]
    older = Origin(**stored)
    assert replace(older, data={"name": "mawps"}).readable_languages == ["English"]
    assert "another language" in replace(older, data={"name": "file"}).readable_languages


def test_a_text_that_asks_nothing_is_declined(retriever):
    story = "Vic has 14 plums. He eats 3."
    declined, solved = retriever.solve_many([story, f"{story} Work out the rest."])
    assert (declined.answer, declined.reason) == ((), "the text asks no question")
    assert solved.answer
