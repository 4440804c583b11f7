"""Outside systems, which join a report from a file of ids and answers."""

from pathlib import Path

import pytest

from mwpsolver import Report
from mwpsolver.corpora.singleeq import SingleEq
from tests.helpers import ROOT, metrics, mwpsolver, real_data, write_jsonl
from tests.reports.saved import TO_OUTCOMES, full, save, table_of


def write(path, *lines):
    Path(path).write_text("".join(f"{line}\n" for line in lines))


@pytest.mark.slow
def test_it_gets_subsets_twins_tags_and_significance():
    save("a", "rrrr", folds=1, tags={"grade": ["1", "1", "2", "2"]})
    write("llm.csv", "id,answer", "0.0,1", "0.1,So 1 + 1 = 2. #### 2", "0.2,$3.00", "0.3,5")
    report = Report(["runs", "llm.csv"])
    found = report.accuracies().query("system == 'llm'").set_index("subset")
    subsets = ["full", "single_sym", "without twins", "grade=2"]
    assert found.accuracy[subsets].tolist() == pytest.approx([3 / 4, 3 / 4, 2 / 3, 1 / 2])
    assert found.oracle.isna().all()
    assert report.errors("toy", "llm") == {"no answer": [], "wrong answer": ["0.3"]}
    assert report.failures("toy", "llm")[["answer", "gold_answer"]].values.tolist() == [["5", "4"]]
    _, _, _, accuracy, _, p, twins, *_ = table_of("toy: two folds", "runs", "llm.csv")["rows"][1]
    assert (accuracy, float(p), twins) == ("75.0", pytest.approx(2 / 4**4, abs=0.004), "1")
    page = mwpsolver("report", "runs", "llm.csv", "--format", "html").out
    assert "Outside systems: 75.0 by llm" in page
    mwpsolver("report", "runs", "llm.csv", *TO_OUTCOMES).ok()
    assert Report(["outcomes.json"]).accuracies().equals(report.accuracies())


def test_what_is_missing_unknown_or_unreadable_is_said():
    save("a", "rrrr")
    write("llm.csv", "id,answer,prediction", "0.0,1,1", "0.1,2,no idea", "0.2,3,", "other,4,4")
    mwpsolver("report", "runs", "llm.csv").refused("fit no data set", "--data")
    report = Report(["runs", "llm.csv"], data="toy")
    assert report.errors("toy", "llm")["no answer"] == ["0.1", "0.2", "0.3"]
    assert [note.rpartition("toy: ")[2] for note in report.notes] == [
        "llm.csv: the answers are in prediction; not used: answer.",
        "ids of no test problem here, left out: 1, such as id other.",
        "test problems without a line, counted wrong: 1, such as id 0.3.",
        "answers that are not a number, counted wrong: 1, such as id 0.1.",
    ]


def test_answers_are_marked_by_our_own_rule():
    save("a", "rrrrr", gold=[[0.33], [1 / 3], [78, 62], [], [0.25]])
    answers = [1 / 3, "1/3", [62, 78], None, 0.254]
    lines = [{"id": f"0.{at}", "answer": answer} for at, answer in enumerate(answers)]
    write_jsonl("llm.jsonl", lines)
    assert Report(["runs", "llm.jsonl"]).failures("toy", "llm").id.tolist() == ["0.4"]


def test_a_runs_own_predictions_get_its_accuracy():
    run = ROOT / "tests" / "saved_runs" / "format1" / "propose_rank"
    accuracy = metrics(run)["test"]["answer_accuracy"]
    assert full(run, run / "predictions.jsonl").accuracy.tolist() == [accuracy, accuracy]


def test_columns_name_systems_data_sets_and_seeds():
    save("a", "r")
    save("b", "r", name="other")
    write("same.csv", "id,answer", "0.0,1")
    mwpsolver("report", "runs", "same.csv").refused("fit each of toy, other")
    lines = "0.0,1,x,toy,0", "0.0,2,x,toy,1", "0.0,1,y,other,0"
    write("all.csv", "ID,Answer,system,data,seed", *lines)
    found = full("runs", "all.csv").query("standing == 'outside'")
    rows = found[["data", "system", "seeds", "accuracy"]].values.tolist()
    assert rows == [["other", "y", 1, 1], ["toy", "x", 2, 0.5]]


@pytest.mark.parametrize(
    ("name", "lines", "message"),
    [
        ("a.csv", ["id,result", "0.0,1"], "needs a column answer or equation"),
        ("a.csv", ["id,answer"], "has no answers"),
        ("a.csv", ["id,answer", "0.0,1,200"], "line 2: more cells than headings"),
        ("a.csv", ["id,answer", "0.0,1", "0.0,2"], "line 3: a second answer"),
        ("a.csv", ["id,answer", ",1"], "the id is missing"),
        ("a.csv", ["id,answer,score", "0.0,1,80"], "not a number from 0 to 1"),
        ("a.csv", ["id,answer,data", "0.0,1,absent"], "no data set 'absent'"),
        ("a.csv", ["id,answer,data", "7,1,toy"], "no id is that of a test problem"),
        ("a.jsonl", ["[1]"], "line 1: not a JSON object"),
        ("a.json", ['[{"id": 1}]'], "a .csv or .jsonl file of answers"),
    ],
)
def test_bad_files_are_refused(name, lines, message):
    save("a", "+r")
    write(name, *lines)
    mwpsolver("report", "runs", name).refused(message)


def test_flags_that_would_do_nothing_or_harm_are_refused():
    save("a", "+")
    write("llm.csv", "id,answer", "0.0,1")
    mwpsolver("report", "runs", "--data", "toy").refused("none was given")
    mwpsolver("report", "runs", "llm.csv", "--output", "llm.csv").refused("one of the sources")


@real_data
@pytest.mark.slow
def test_a_published_data_set_supplies_the_gold_answers():
    problems = SingleEq().problems
    answers = [{"id": problem.id, "answer": str(problem.answer.values[0])} for problem in problems]
    write_jsonl("llm.jsonl", answers[8:])
    alone = Report(["llm.jsonl"], "singleeq").accuracies()
    beside = Report(["llm.jsonl", ROOT / "notebooks" / "outcomes.json"], "singleeq").accuracies()
    columns = ["subset", "n", "accuracy"]
    assert alone.accuracy[0] == 500 / 508
    beside = beside.query("system == 'llm'")
    assert alone[columns].values.tolist() == beside[columns].values.tolist()
