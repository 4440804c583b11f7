"""Clock times on one line, answers that are times, and the sizes of groups and steps."""

import datetime
from fractions import Fraction

import pytest

from mwpsolver.candidates.facts import Facts
from mwpsolver.corpora.file import FileCorpus
from mwpsolver.equations.parser import parse
from mwpsolver.equations.printer import to_text
from mwpsolver.evaluation.solutions import Guess, ranking_of
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.times_of_day import read_time_of_day
from mwpsolver.problems.tokens import find_quantities
from tests.helpers import write_jsonl

LESSON = "A lesson starts at 9:15 and lasts 45 minutes. At what time does it end?"


def solution_by(text, template):
    guess = Guess(parse(template, template=True), 1.0)
    return ranking_of(Problem.from_text(text), [guess], Facts())[0].solution()


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("from 9:00 to 5:00", [540, 1020]),
        ("It leaves at 10:30 pm and arrives at 1:15 am.", [1350, 1515]),
        ("It ended at 1:15, having begun at 11:30.", [795, 690]),
        ("It starts at 9:15, and she arrived at 8:56.", [555, 536]),
        ("It starts at 1:05. Nia arrived at 12:50.", [785, 770]),
        ("He wakes at 6:30 and leaves at 7:15.", [390, 435]),
        ("He woke at 5 am and went to bed at 11:30 pm.", [300, 1410]),
        ("He came at 9:00 and left at 5:00.", [540, 1020]),
        ("Mia came at 5 pm and Tom at 8 am.", [1020, 480]),
        ("A ferry leaves at 6 pm and arrives at 8 am.", [1080, 1920]),
        ("It opens at 8:00 and closes at 7:00.", [480, 1140]),
        ("School is from 8:00 to 3:00. Recess is at 10:00.", [480, 900, 600]),
        ("It left at 22:40 and got in at 06:15.", [1360, 1815]),
        ("It starts at 7:30 pm and ends at 9:15.", [1170, 1275]),
        ("The flight leaves at 10:00 am. Ann arrives at 7:30 am.", [600, 450]),
        ("It leaves at 10:00 am and arrives at 7:30 am the next day.", [600, 1890]),
        ("School starts at 8:30. Tom wakes up at 6:15.", [510, 375]),
        ("Tom goes to bed at 8:30 and wakes up at 6:15.", [510, 1095]),
        ("The shop closes at 9 pm and opens at 8 am. How long is it open?", [1260, 480]),
        ("School ends at 3:00 and starts at 8:30.", [900, 510]),
        ("It is 11:30 now. Tom woke up at 7:00.", [690, 420]),
        ("The meeting was moved from 3:00 pm to 1:30 pm.", [900, 810]),
        ("It is 9 pm. How many minutes have passed since midnight?", [1260, 0]),
        ("How many hours are there from noon to midnight?", [720, 1440]),
        ("By noon 5 were sold. How many are left?", [5]),
        ("从晚上9:30到早上6:30", [1290, 1830]),
        ("They line up in threes, count by fives and sit in sixes.", [3, 5, 6]),
        ("every 15th customer, every third day, every other day", [15, 3, 2]),
        ("A sequence runs 3, 7 and so on. Find the 20th term and the ninth.", [3, 7, 20, 9]),
        ("The pattern has 2 dots in the third row. The fifth graders draw it.", [2]),
        ("This term the 5th and 6th grades have 30 pupils.", [30]),
        ("He read 5 pages on the 20th day.", [5]),
        ("in tens of thousands, in her twenties, sales in hundreds", []),
        ("Every second it plays every other team, and every fifth grader.", []),
    ],
)
def test_values(text, values):
    assert [quantity.value for quantity in find_quantities(text)] == values


@pytest.mark.parametrize(
    ("text", "equation", "template"),
    [
        ("from 9:00 to 5:00", "5:00-9:00", "x=#1-#0"),
        ("from 9:00 to 5:00", "(300+720-540)/60", "x=(#1-#0)/60"),
        ("from 9 pm to 7 am", "(420-1260)/60+24", "x=(#1-#0)/60"),
        ("from 9 pm to 7 am", "1440-1260+420", "x=#1-#0"),
        ("At 1 pm it had run for 3 hours.", "3*60", "x=#1*60"),
    ],
)
def test_an_equation_may_have_the_times_as_written(text, equation, template):
    assert to_text(Problem.from_text(text, equation=parse(equation)).template) == template


@pytest.mark.parametrize(
    ("text", "template", "time"),
    [
        (LESSON, "#0+#1", "10:00"),
        (LESSON, "#0*#1", None),
        ("It starts at 11:30 and lasts 105 minutes. When does it end?", "#0+#1", "1:15"),
        ("It ended at 1:15 after 105 minutes. Find the starting time.", "#0-#1", "11:30"),
        ("It left at 11 p.m. and took 2 hours. When did it arrive?", "#0+#1*60", "1:00 am"),
        ("It left at 22:40 and took 95 minutes. What time was it then?", "#0+#1", "00:15"),
        ("A bus leaves at noon and takes 45 minutes. When is it there?", "#0+#1", "12:45 pm"),
        ("Judo is at 3:00 and takes 45 minutes. Tea is at 6 pm. When is it over?", "#0+#1", "3:45"),
        ("It runs from 9:15 to 10:00. What time does it take?", "#1-#0", None),
        ("It is 9:15. How many minutes after midnight is it in 5 minutes?", "#0+#2", None),
        ("电影8:30开始，放映90分钟，几点结束？", "#0+#1", "10:00"),
    ],
)
def test_a_time_of_day_is_shown_only_where_one_is_asked_for_and_found(text, template, time):
    assert solution_by(text, template).clock_time == time


def test_the_answer_stays_in_minutes_and_the_steps_show_times():
    solution = solution_by(LESSON.replace("9:15", "2:15 pm"), "#0+#1")
    assert solution.answer == (900,)
    assert solution.steps == ("2:15 pm + 45 = 3:00 pm", "x = 3:00 pm")
    assert solution.to_json()["clock_time"] == "3:00 pm"
    duration = solution_by("How long is it from 9:00 to 5:00?", "#1-#0")
    assert duration.steps[0] == "5:00 - 9:00 = 480 minutes"


@pytest.mark.parametrize(
    ("start", "written", "right", "wrong"),
    [
        ("9:15", "10:00", 600, 10),
        ("12:30", "1:15", 795, 115),
        ("11:30 pm", "12:15 a.m.", 1455, 735),
        ("11:15 am", "noon", 720, 0),
        ("9:15", str(datetime.time(10)), 600, 10),
    ],
)
def test_a_gold_time_accepts_its_minutes(start, written, right, wrong):
    answer = read_time_of_day(written, LESSON.replace("9:15", start))
    assert answer.matches([Fraction(right)])
    assert not answer.matches([Fraction(wrong)])


def test_a_file_may_give_a_time_only_where_one_is_asked_for(tmp_path):
    duration = "It runs from 9:15 to 10:45. How long is it?"
    rows = [{"text": LESSON, "answer": "10:00"}, {"text": duration, "answer": "1:30"}]
    write_jsonl(tmp_path / "times.jsonl", rows)
    asked, refused = FileCorpus(tmp_path / "times.jsonl").rows()
    assert asked.problem.answer.values == (600,)
    assert refused.problem is None


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Ana has 10 figs. She eats a fig. How many are left?", "a fig"),
        ("Tom has 12 figs. A fig is small. How many are left?", None),
        ("Ana walks 10 miles a day for 3 days. How many are left?", None),
    ],
)
def test_an_implied_one_quotes_its_words(text, words):
    assert solution_by(text, "#0-1").sources[1].words == words
