import csv
import pkgutil
import subprocess
import sys
from pathlib import Path

import pytest

import mwpsolver as package
from tests.helpers import CASES, ROOT, in_new_process, module, mwpsolver, read_jsonl

RANKER = ROOT / "tests" / "saved_runs" / "format1" / "nt_lstm"
RETRIEVER = RANKER.with_name("cosine")
PROBLEM = "Ana has 9 figs and eats 2. How many remain?"


def test_solve_shows_equation_answer_alternatives_and_neighbour():
    shown = mwpsolver("solve", RANKER, PROBLEM).ok().out
    assert [shown.count(it) for it in ("equation: x=", "answer: ", "or: ")] == [1, 1, 2]
    assert "as in: " in mwpsolver("solve", RETRIEVER, PROBLEM).ok().out


def test_solve_as_json():
    (record,) = mwpsolver("solve", RANKER, PROBLEM, "--json", "--top-k", 4).ok().records
    assert record["text"] == PROBLEM
    assert record["answer"] == list(map(float, package.solve_equations(record["equation"])))
    scores = [it["score"] for it in (record, *record["alternatives"])]
    assert len(scores) == 4
    assert scores == sorted(scores, reverse=True)
    refused = mwpsolver("solve", RANKER, "No numbers.", "--json")
    assert (refused.code, refused.records[0]["answer"]) == (1, [])


def test_solve_from_stdin():
    records = mwpsolver("solve", RANKER, "--json", stdin=f"{PROBLEM}\n\nNone.\n").ok().records
    assert [(it["line"], bool(it["answer"])) for it in records] == [(1, True), (3, False)]


def test_solve_gives_a_row_for_every_input_in_order():
    texts = [f"Add {it}, and 2." for it in range(150)]
    texts[3:6] = "No numbers.", "小红有8支笔，送出3支", "a" * 6000
    Path("many.txt").write_text("\n".join(texts), encoding="utf-16")
    mwpsolver("solve", RANKER, "--file", "many.txt", "--output", "out.jsonl").ok()
    records = read_jsonl("out.jsonl")
    assert [it["text"] for it in records] == texts
    assert [it["line"] for it in records if not it["answer"]] == [4, 5, 6]
    for record, cause in zip(records[3:6], ("no numbers", "Chinese", "too long"), strict=True):
        assert cause in record["reason"]
    mwpsolver("solve", RANKER, "--file", "many.txt", "--output", "out.jsonl").refused("exists")


def test_solve_reads_tables_and_keeps_their_bad_rows():
    from_excel = mwpsolver("solve", RANKER, "--file", CASES / "files" / "excel_windows.csv").ok()
    assert [it["text"] for it in from_excel.records] == [
        it["text"] for it in read_jsonl(CASES / "files" / "clean.jsonl")
    ]
    Path("a.csv").write_text("id,text\na,Add 1, and 2\nb,\nc,Add 1 and 2\n")
    reasons = [it["reason"] for it in mwpsolver("solve", RANKER, "--file", "a.csv").ok().records]
    assert "3 cells" in reasons[0]
    assert reasons[1:] == ["the text is missing", None]


def test_solving_streams():
    endless = (f"Add {it} and 2." for it in range(10**12))
    assert next(package.load(RANKER).solve_many(endless)).answer


def test_text_stays_text():
    texts = ["=1+2 and 3", "\x1b[2J[bold]Add[/bold] ${oc.env:HOME} 1 and 2?\x9b"]
    Path("a.txt").write_text("\n".join(texts), encoding="utf-8")
    mwpsolver("solve", RANKER, "--file", "a.txt", "--output", "out.csv").ok()
    with Path("out.csv").open(encoding="utf-8-sig") as file:
        assert next(csv.DictReader(file))["text"] == "'=1+2 and 3"
    shown = mwpsolver("solve", RANKER, texts[1]).ok().out
    assert shown.startswith(r"\x1b[2J[bold]Add[/bold] ${oc.env:HOME} 1 and 2?\x9b")
    as_json = mwpsolver("solve", RANKER, texts[1], "--json").ok()
    assert as_json.out.strip().isprintable()
    assert as_json.records[0]["text"] == texts[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["Nobody came."], "no numbers"),
        ([""], "empty"),
        (["小红有8支笔，送出3支"], "trained on English"),
        (["Add 1 \udcff 2"], "Unicode"),
        ([PROBLEM, "--top-k", "0"], "at least 1"),
        ([PROBLEM, "--top-k", "few"], "--top-k"),
        (["--file", "absent.csv"], "no such file"),
    ],
)
def test_mistakes_in_solving(arguments, cause):
    mwpsolver("solve", RANKER, *arguments).refused(cause)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("train model=bert", "unknown model 'bert'; choose from "),
        ("train modle=lstm", "modle"),
        ("train model.size=3", "model.size"),
        ("train +model.size=3", "size"),
        ("train data=singleeq data.fold=7", "no fold 7"),
        ("train data=file", "data.path must be given"),
        ("train data=file data.path=absent.csv", "no such file"),
        ("train candidates=ilp", "SingleEQ alone"),
        ("train embeddings=elmo", "embeddings.options must be given"),
        ("train embeddings=glove embeddings.path=absent.txt", "absent.txt"),
        ("train model.loss=hinge", "listwise"),
        ("train model.kernels=triton trainer.accelerator=cpu", "CUDA"),
        ("train model.text_size=big", "model.text_size"),
        ("train model.text_size=0", "text_size"),
        ("train model.dropout=2", "dropout"),
        ("train seed=abc", "seed"),
        ("train seed=0,1", "sweep"),
        ("train trainer.max_epochs=-3", "max_epochs"),
        ("train trainer.accelerator=abacus", "abacus"),
        ("train data.valid_fraction=2", "fraction"),
        ("train model=hybrid data.valid_fraction=0", "validation part"),
        ("train resume=true", "output_dir"),
        ("train a(b", "a(b"),
        ("evaluate", "run must be given"),
        ("evaluate run=absent", "no such run"),
        ("evaluate run=.", "not a run"),
        ("search model=bert", "unknown model"),
        ("search search.repeats=0", "at least one repeat"),
    ],
)
def test_mistakes_in_configs(command, cause):
    name, *overrides = command.split()
    small_data = ["data=starter"] if name != "evaluate" and "data=" not in command else []
    module(name, *small_data, *overrides).refused(cause)
    assert not list(Path("runs").glob("*/config.yaml"))


@pytest.mark.parametrize(
    "command",
    [
        "data stats nothing",
        "data stats starter --numbers annotated",
        "report absent",
        "report .",
        "frobnicate",
    ],
)
def test_mistakes_in_commands(command):
    mwpsolver(*command.split()).refused()


@pytest.mark.slow
def test_a_mistake_in_a_real_process():
    outcome = in_new_process("train", "model=bert")
    outcome.refused("unknown model")
    assert len(outcome.err.splitlines()) == 1


def test_import_and_help_load_nothing_heavy():
    code = (
        "import sys, mwpsolver, mwpsolver.cli as cli; cli._parser().format_help();"
        "print(sorted({'torch', 'numpy', 'hydra', 'pandas', 'rjieba'} & sys.modules.keys()))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_every_public_name_exists():
    assert [name for name in package.__all__ if not callable(getattr(package, name))] == []


@pytest.mark.parametrize(
    "name",
    [
        "corpora.corpus.Corpus",
        "corpora.corpus.published_problem",
        "corpora.downloads.PublishedFile",
        "corpora.downloads.locate",
        "corpora.generated.corpus.Generated",
    ],
)
def test_the_inner_names_that_released_docs_show_stay(name):
    assert callable(pkgutil.resolve_name(f"mwpsolver.{name}"))
