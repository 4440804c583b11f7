"""`--output` writes what its suffix says, whole or not at all, and harms no other file."""

import csv
import errno
import json
import os
import signal
from pathlib import Path

import openpyxl
import pytest

from mwpsolver.commands import solve
from mwpsolver.commands.output_files import new_file
from mwpsolver.evaluation.solutions import Solution
from mwpsolver.runs.folder import claim
from mwpsolver.support.errors import DataError
from tests.helpers import mwpsolver, read_jsonl
from tests.reports.saved import save

PROBLEM = "Add 1 and 2."
SOLVE = "solve", "runs/a", "--file", "in.csv"
REPORT = "report", "runs", "in.csv"
both_commands = pytest.mark.parametrize("command", [SOLVE, REPORT], ids=["solve", "report"])
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes or signals")


class AlwaysThree:
    is_calibrated = False

    def solve_many(self, texts, *_):
        for text in texts:
            yield Solution(text, "x=3", (3,), 0.5) if text else Solution(text, reason="empty")


@pytest.fixture(autouse=True)
def _inputs(monkeypatch, _own_folder):
    monkeypatch.setattr(solve, "_open", lambda _: AlwaysThree())
    save("a", "+r")
    Path("in.csv").write_text(f"id,text,answer\n0.0,{PROBLEM},1\n0.1,{PROBLEM},2\n")


def all_files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def assert_refused_without_harm(arguments, *phrases):
    before = all_files()
    mwpsolver(*arguments).refused(*phrases)
    assert all_files() == before


@both_commands
def test_a_file_is_replaced_only_on_request(command):
    Path("mine.csv").write_text("mine")
    assert_refused_without_harm([*command, "--output", "mine.csv"], "exists", "--overwrite")
    mwpsolver(*command, "--output", "mine.csv", "--overwrite").ok()
    assert Path("mine.csv").read_text("utf-8-sig").startswith(("id,line,", "data,protocol,"))


@on_posix
@both_commands
@pytest.mark.parametrize("link", [None, os.symlink, os.link])
@pytest.mark.parametrize(
    "name", ["in.csv", "runs/a/metrics.json", "runs/a/logs/version_0/metrics.csv"]
)
def test_an_input_is_never_replaced(command, link, name):
    Path("runs/a/logs/version_0").mkdir(parents=True)
    Path("runs/a/logs/version_0/metrics.csv").write_text("epoch\n")
    if link:
        link(name, "other")
    output = "other" if link else f"runs/../{name}"
    assert_refused_without_harm([*command, "--output", output, "--overwrite"], "of the sources")


@pytest.mark.parametrize("source", ["model.ckpt", "best.ckpt", "fold0/model.ckpt", "fold0"])
def test_the_run_around_a_source_is_kept(source):
    with claim(Path("run"), {}, ""):
        Path("run/fold0").mkdir()
        for name in ("model.ckpt", "best.ckpt", "fold0/model.ckpt", "metrics.json"):
            Path("run", name).touch()
    command = "solve", f"run/{source}", "--file", "in.csv", "--overwrite", "--output"
    assert_refused_without_harm([*command, "run/metrics.json"], "record")
    mwpsolver(*command, "run/answers.csv").ok()


def test_an_export_replaces_a_file_on_request_but_never_its_source():
    Path("mine.csv").write_text("mine")
    export = "data", "export", "in.csv", "--output"
    assert_refused_without_harm([*export, "mine.csv"], "exists", "--overwrite")
    assert_refused_without_harm([*export, "in.csv", "--overwrite"], "of the sources")
    mwpsolver(*export, "mine.csv", "--overwrite").ok()
    assert Path("mine.csv").read_text("utf-8").count(PROBLEM) == 2


def test_a_report_does_not_mark_a_run_as_finished():
    Path("runs/stopped").mkdir()
    Path("runs/stopped/config.yaml").touch()
    assert_refused_without_harm([*REPORT, "--output", "runs/stopped/metrics.json"], "record")


def test_an_earlier_report_in_a_run_folder_may_be_replaced():
    Path("runs/a/report.md").touch()
    mwpsolver(*REPORT, "--output", "runs/a/report.md", "--overwrite").ok()
    assert Path("runs/a/report.md").read_text("utf-8").startswith("### ")


def test_a_file_of_outcomes_is_updated_only_with_outcomes():
    mwpsolver("report", "runs", "--format", "outcomes", "--output", "o.json").ok()
    update = "report", "o.json", "runs", "in.csv", "--output", "o.json"
    assert_refused_without_harm([*update, "--format", "outcomes"], "--overwrite")
    assert_refused_without_harm([*update, "--overwrite"], "of the sources")
    mwpsolver(*update, "--format", "outcomes", "--overwrite").ok()
    assert len(json.loads(Path("o.json").read_bytes())["systems"]) == 2


def test_solve_writes_what_the_suffix_says():
    for name in ("a.jsonl", "a.JSON", "a.csv", "a.Tsv", "a.txt", "a.XLSX", "new/b/a", "rate0.1"):
        mwpsolver(*SOLVE, "--output", name).ok()
    records = read_jsonl("a.jsonl")
    assert [(it["id"], it["answer"]) for it in records] == [("0.0", [3]), ("0.1", [3])]
    assert json.loads(Path("a.JSON").read_bytes()) == records
    assert read_jsonl("new/b/a") == read_jsonl("rate0.1") == records
    for name, delimiter in {"a.csv": ",", "a.Tsv": "\t"}.items():
        rows = list(csv.reader(Path(name).read_text("utf-8").splitlines(), delimiter=delimiter))
        assert rows[0][0] == "\ufeffid"
        assert rows[1] == ["0.0", "2", PROBLEM, "x=3", "3", "0.5", "", "1", ""]
    assert Path("a.txt").read_text().startswith(f"{PROBLEM}\n  equation: x=3\n")
    rows = list(openpyxl.load_workbook("a.XLSX").active.values)
    assert rows[2] == ("0.1", 3, PROBLEM, "x=3", 3, 0.5, None, 2, None)


@pytest.mark.parametrize(
    ("command", "flags", "start"),
    [
        (SOLVE, "--json --output a.json", "[\n{"),
        (SOLVE, "--json --output a.txt", '{"id"'),
        (SOLVE, "--format text --output a.log", PROBLEM),
        (REPORT, "--output a.TSV", "data\tprotocol\t"),
        (REPORT, "--output a.markdown", "### "),
        (REPORT, "--format latex --output new/a", "% Needs"),
    ],
)
def test_formats_that_go_with_the_name(command, flags, start):
    mwpsolver(*command, *flags.split()).ok()
    assert Path(flags.split()[-1]).read_text("utf-8").startswith(start)


@both_commands
@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--output a.parquet", ".csv, .tsv"),
        ("--output a.csv.gz", "cannot write a .gz"),
        ("--format csv --output a.xls", "cannot write a .xls"),
        ("--format csv --output a.json", "end --output in .csv, or give --format json"),
        ("--json --output a.csv", "does not go with"),
        ("--output runs --overwrite", "is a folder"),
        ("--output new/", "name of a file"),
        ("--output in.csv/a.csv", "is not a folder"),
    ],
)
def test_a_bad_output_is_refused_before_anything_is_read(command, flags, cause):
    Path("in.csv").write_text("")
    assert_refused_without_harm([*command, *flags.split()], cause)


def test_where_there_is_no_workbook():
    assert_refused_without_harm([*REPORT, "--output", "a.xlsx"], ".html")
    assert_refused_without_harm([*SOLVE, "--format", "xlsx"], "needs a file")


def test_an_array_on_stdout_is_whole():
    assert json.loads(mwpsolver("solve", "runs/a", "--format", "json").ok().out) == []
    failed = mwpsolver("solve", "runs/a", "", "--format", "json")
    assert (failed.code, json.loads(failed.out)[0]["reason"]) == (1, "empty")


@pytest.mark.parametrize("name", ["new.csv", "old.jsonl"])
def test_a_fault_late_in_the_input_leaves_no_part_of_a_file(name):
    Path("old.jsonl").write_text("earlier answers")
    Path("in.csv").write_text("id,text\n" + "a,Add 1\n" * 1001 + 'b,"never closed\nc,1\n')
    assert_refused_without_harm([*SOLVE, "--output", name, "--overwrite"], "line 1003")


@on_posix
@pytest.mark.parametrize(
    ("stop", "raised"), [("SIGINT", KeyboardInterrupt), ("SIGTERM", SystemExit)]
)
def test_a_signal_leaves_the_earlier_file(stop, raised):
    before, number = all_files(), signal.Signals[stop]
    usual = signal.default_int_handler if stop == "SIGINT" else signal.SIG_DFL
    of_the_tests = signal.signal(number, usual)
    try:
        with pytest.raises(raised), new_file(Path("in.csv"), True, overwrite=True) as file:
            file.write("half")
            signal.raise_signal(number)
        assert signal.getsignal(number) == usual
    finally:
        signal.signal(number, of_the_tests)
    assert all_files() == before


@both_commands
def test_a_full_disk_leaves_the_earlier_file(command, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(os, "fsync", fail)
    Path("old.csv").write_text("earlier")
    arguments = [*command, "--output", "old.csv", "--overwrite"]
    assert_refused_without_harm(arguments, "old.csv was not written: No space left")


def test_a_file_that_appears_meanwhile_stays():
    with pytest.raises(DataError, match="meanwhile"), new_file(Path("a"), False) as file:
        file.write("ours")
        Path("a").write_text("theirs")
    assert (Path("a").read_text(), list(Path().glob(".*"))) == ("theirs", [])


@on_posix
def test_permissions_and_links_are_kept():
    Path("private.csv").touch(0o600)
    Path("link.csv").symlink_to("private.csv")
    for name in ("link.csv", "n" * 250):
        mwpsolver(*SOLVE, "--output", name, "--overwrite").ok()
    assert Path("link.csv").is_symlink()
    assert PROBLEM in Path("private.csv").read_text("utf-8")
    assert Path("private.csv").stat().st_mode & 0o777 == 0o600
    assert Path("n" * 250).stat().st_mode == Path("in.csv").stat().st_mode


@on_posix
@both_commands
def test_stdout_and_a_pipe_get_what_is_printed(command):
    command = *command, "--format", "csv"
    printed = mwpsolver(*command).ok().out
    assert mwpsolver(*command, "--output", "-").ok().out == printed
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        mwpsolver(*command, "--output", "pipe").ok()
        assert pipe.read().decode() == printed
    assert Path("pipe").is_fifo()
