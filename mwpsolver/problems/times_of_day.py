"""Answers that are a time of day: writing one for people, and reading a gold one."""

import re

from mwpsolver.equations.solver import try_solve
from mwpsolver.equations.tree import Node, fill, slots
from mwpsolver.problems.answers import Answer, Label
from mwpsolver.problems.languages.english.clocks import ASKS_FOR_TIME
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.questions import question_of
from mwpsolver.problems.timeline import DAY, period_of, write_time
from mwpsolver.problems.tokens import find_numerals

_ASKS_IN_CHINESE = re.compile("几点|几时|什么时[候间刻]|何时")
_ASKS_FOR_AMOUNT = re.compile(r"\bhow (?:many|much|long|far)\b", re.IGNORECASE)
_LONGEST_TIME = 50
_AROUND_TIME = re.compile(r"(?i)(?:at |[上中下]午|[早晚]上)?\0(?: in the [a-z]+| at night)?\.?")


def time_of_day(problem: Problem, template: Node) -> str | None:
    """Write the solution of a template as a time, such as `10:00 am`, in the style of the text.

    Returns:
        None unless the problem asks for a time of day and the solution is one. It is one if it gets
        a minute later when all the text's clock times do, as a duration does not.
    """
    used = (quantity for slot, quantity in enumerate(problem.quantities) if slot in slots(template))
    times = [quantity.text for quantity in used if quantity.form == "clock"]
    if not times or not _asks_for_time(problem):
        return None
    later = [quantity.value + (quantity.form == "clock") for quantity in problem.quantities]
    answer = problem.solution_of(template)
    if len(answer) != 1 or try_solve(fill(template, later)) != (answer[0] + 1,):
        return None
    return write_time(answer[0], times)


def read_time_of_day(written: str, text: str) -> Answer | None:
    """Read a gold answer such as `10:00`, as minutes since midnight on any day.

    Args:
        written: The answer. Unless it and the text both tell morning from evening, it also stands
            for the time twelve hours later.
        text: The problem's text.

    Returns:
        None unless the answer is a clock time, and the text has one and asks for one.
    """
    if len(written) > _LONGEST_TIME or not re.search(r"[^-\d.,/ ]", written):
        return None
    answer = re.sub(r"(?i)\A(?:12 )?(noon|midday|midnight)", r"12 \1", written.strip())
    answer = f"at {answer.removeprefix('at ')}" if answer.isascii() else answer
    numerals = find_numerals(answer)
    if [numeral.form for numeral in numerals] != ["clock"]:
        return None
    [time], problem = numerals, Problem.from_text(text)
    statement = problem.statement.text
    periods = [period_of(statement, it) for it in find_numerals(statement) if it.form == "clock"]
    is_alone = _AROUND_TIME.fullmatch(f"{answer[: time.start]}\0{answer[time.end :]}")
    if not (is_alone and periods and _asks_for_time(problem)):
        return None
    period = min(period_of(answer, time), max(periods))
    return Answer((Label(time.value % DAY, period=period),))


def _asks_for_time(problem: Problem) -> bool:
    """Tell whether a text asks for a time, and its last question is not for an amount."""
    start = problem.spans()[question_of(problem.tokens).start][0]
    statement = problem.statement.text
    asks = ASKS_FOR_TIME.search(statement) or _ASKS_IN_CHINESE.search(statement)
    return bool(asks) and not _ASKS_FOR_AMOUNT.search(statement, start)
