"""Folds, tags and refused rows of a user's file, and exporting a data set as one."""

from pathlib import Path

import pytest
from hydra import compose, initialize_config_dir
from omegaconf import OmegaConf

from mwpsolver.config import CONFIG_DIR
from mwpsolver.corpora.file import FileCorpus
from mwpsolver.support.errors import ConfigError, DataError, ProblemError
from mwpsolver.support.storage import digest, file_digest
from tests.helpers import mwpsolver, write_jsonl


def file(**columns):
    """Twelve problems, with a column for each function of the row's number."""
    rows = [
        {"text": f"Add {number} and {number % 3} {unit}.", "answer": number + number % 3}
        | {name: cell(number) for name, cell in columns.items()}
        for number, unit in enumerate("abcdefghijkl")
    ]
    return write_jsonl(Path("mine.jsonl"), rows)


def ids(problems):
    return [problem.id for problem in problems]


def test_each_problem_is_tested_in_one_fold():
    corpus = FileCorpus(file(), folds=5)
    splits = list(map(corpus.split, range(corpus.folds)))
    assert sorted(id for parts in splits for id in ids(parts.test)) == sorted(ids(corpus.problems))
    for parts in splits:
        assert sorted(ids([*parts.train, *parts.test])) == sorted(ids(corpus.problems))
    assert corpus.protocol == "5 folds, drawn with seed 0"
    assert FileCorpus(file(), folds=5, test_seed=1).split(0) != splits[0]


def test_saved_runs_still_know_their_file():
    corpus = FileCorpus(file())
    assert corpus.protocol == "0.2 of the problems, drawn with seed 0"
    assert corpus.checksum == digest([(None, file_digest(corpus.path))], None)
    assert FileCorpus(file(), columns={"id": None}).checksum != corpus.checksum


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"folds": 0}, "whole number"),
        ({"folds": "3"}, "whole number"),
        ({"folds": 3, "test_fraction": 0.5}, "contradicts data.test_fraction"),
        ({"folds": 3}, "contradicts the own split"),
        ({"folds": 13, "columns": {"split": None}}, "has 12 problems"),
    ],
)
def test_folds_that_cannot_be(options, cause):
    with pytest.raises(ConfigError, match=cause):
        FileCorpus(file(split=lambda number: "train"), **options).split(0)


def test_only_columns_with_few_values_are_tags():
    path = file(
        Grade=lambda number: number % 2 + 2,
        serial=lambda number: number,
        same=lambda number: "yes",
        note=lambda number: "long " * 20 * (number % 2 + 1),
        solution=lambda number: number % 2,
        target=lambda number: number % 2,
    )
    tags = [problem.tags for problem in FileCorpus(path).problems]
    assert tags == [(("grade", "2"),), (("grade", "3"),)] * 6
    copied = file(answer=lambda number: number % 2, Wert=lambda number: number % 2)
    assert not any(problem.tags for problem in FileCorpus(copied).problems)


def test_a_rejected_row_is_a_bad_row_that_moves_no_other():
    def check(problem):
        if problem.id == "3":
            raise ProblemError("too long for the encoder")

    strict, lenient = FileCorpus(file()), FileCorpus(file(), skip_bad_rows=True)
    before = lenient.split(0)
    strict.reject(check)
    lenient.reject(check)
    with pytest.raises(DataError, match=r"mine\.jsonl, line 3: too long for the encoder"):
        strict.read()
    assert (lenient.skipped_rows, len(lenient.problems)) == (1, 11)
    after = lenient.split(0)
    assert ids([*after.train, *after.test]) == [
        id for id in ids([*before.train, *before.test]) if id != "3"
    ]


@pytest.mark.parametrize(
    "overrides",
    [
        ['data.columns={text:Die Frage,answer:"Lösung"}'],
        ["+data.columns.text=Die Frage", '+data.columns.answer="Lösung"'],
    ],
)
def test_columns_from_hydra(overrides):
    Path("mine.csv").write_text("Die Frage,Lösung\nAdd 1 and 2,3\n", encoding="utf-8")
    with initialize_config_dir(str(CONFIG_DIR), version_base="1.3"):
        columns = OmegaConf.to_container(compose("train", ["data=file", *overrides]).data.columns)
    assert FileCorpus("mine.csv", columns=columns).problems[0].answer.values == (3,)


def test_columns_from_the_command_line():
    Path("mine.csv").write_text("Frage,Lösung\nAdd 1 and 2,3\n", encoding="utf-8")
    mwpsolver("data", "check", "mine.csv").refused("'Frage', 'Lösung'", "--column")
    named = "--column", "text=Frage", "--column", "answer=Lösung"
    assert "1 usable" in mwpsolver("data", "check", "mine.csv", *named).ok().out
    mwpsolver("data", "check", "mine.csv", "--column", "Frage").refused("FIELD=NAME")
    mwpsolver("data", "check", "starter", *named).refused("--column has no meaning")


@pytest.mark.parametrize("output", ["out.csv", "out.jsonl"])
def test_an_export_reads_back(output):
    rows = [
        {"text": "-3 plus 1, over 6?", "equation": "(-3+1)/6", "tags": {"type": "=sum"}},
        {"text": "小明有10元，分给3人", "answer": "3.30"},
        {"text": "Sum 140, difference 16.", "equation": "m+n=140; m-n=16"},
        {"text": "Round 1.2004.", "answer": "1.200"},
    ]
    source = FileCorpus(write_jsonl(Path("mine.jsonl"), rows))
    assert "4 problems" in mwpsolver("data", "export", source.path, "--output", output).ok().out
    assert FileCorpus(output).split(0) == source.split(0)
    mwpsolver("data", "export", source.path, "--output", output).refused("exists")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--output out.xlsx", ".jsonl or .csv"),
        ("--output out.csv --seed 0", "--seed has no meaning"),
        ("--output out.csv --fold 1", "no fold 1"),
    ],
)
def test_mistakes_in_exporting(arguments, cause):
    mwpsolver("data", "export", "starter", *arguments.split()).refused(cause)
    assert not list(Path().iterdir())
