import os
from unittest import mock

import pytest

from mwpsolver.corpora import problem_cache
from mwpsolver.corpora.problem_cache import cached


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("MWPSOLVER_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache" / "problems"


def test_an_entry_that_is_damaged_anywhere_is_made_again(folder):
    cached("toy", [], lambda: "the first")
    (entry,) = folder.glob("*.pickle")
    whole = entry.read_bytes()
    flipped = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in range(len(whole))]
    for damaged in (b"", whole[:-1], *flipped):
        entry.write_bytes(damaged)
        assert cached("toy", [], lambda: "anew") == "anew"


@pytest.mark.parametrize("step", ["FileLock", "replace_atomically"])
def test_a_cache_that_cannot_be_written_only_warns(step, monkeypatch, caplog):
    monkeypatch.setattr(problem_cache, step, mock.Mock(side_effect=OSError("the disk is full")))
    assert cached("toy", [], lambda: [1]) == [1]
    assert "cannot keep toy for later runs: the disk is full" in caplog.text


def test_so_does_one_that_cannot_be_created(folder, caplog):
    folder.parent.write_text("a file, where the folder would be")
    assert cached("toy", [], lambda: [1]) == [1]
    assert "MWPSOLVER_CACHE_DIR" in caplog.text


def test_the_entry_that_was_used_longest_ago_makes_way(folder, monkeypatch):
    monkeypatch.setattr(problem_cache, "_MOST_BYTES", 2500)
    for age, name in enumerate("ab"):
        cached(name, [], lambda: bytes(1000))
        os.utime(next(folder.glob(f"{name}-*.pickle")), (age, age))
    cached("a", [], lambda: None)
    cached("c", [], lambda: bytes(1000))
    assert {entry.name[0] for entry in folder.iterdir()} == {"a", "c"}
