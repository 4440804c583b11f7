"""Stories about patterns, probability, mixed units and clock times.

Each family is a file of schemas in `wording/`, in the format that docs/generated.md gives. There
are two more forms of a quantity, which may both be 1: a `measure` has its unit right after it, and
a `label`, as in "day 6", is always in digits.
"""

import random
import re
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from mwpsolver.corpora.generated import grammar
from mwpsolver.corpora.generated.corpus import problems_of
from mwpsolver.corpora.generated.sampling import BadDraw, StableRandom
from mwpsolver.corpora.generated.schemas import Schema, read_schemas
from mwpsolver.corpora.generated.story import Story
from mwpsolver.equations.tree import Slot, Unknown, unknowns
from mwpsolver.problems.answers import Answer
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.timeline import DAY, HALF_DAY

_WORDING = Path(__file__).with_name("wording")
_TWIN_RATE, _MOST_PROBLEMS = 0.055, 3
_CLOCK_STYLES = {"9:00": 32, "9:00 am": 24, "9:00 a.m.": 20, "9:00 AM": 8, "9:00am": 4, "09:00": 12}
"""The ways to write a story's times, with their weights."""
_VAGUE = {
    "whole": "[some|several]",
    "measure": "[several|a few]",
    "money": "[some money|a few {dollars}]",
    "cents": "a few {cents}",
    "clock": "a certain time",
}
"""What stands for a withheld quantity, by its form."""
_PAST_AND_TO = {15: "quarter past", 30: "half past", 45: "quarter to"}


def patterns(rng: random.Random) -> list[Problem]:
    """Write one to three problems about a pattern that adds or multiplies, drawn with `rng`."""
    return _problems_from("patterns", rng)


def probability(rng: random.Random) -> list[Problem]:
    """Write one to three problems about one draw or one experiment, drawn with `rng`."""
    return _problems_from("probability", rng)


def mixed_units(rng: random.Random) -> list[Problem]:
    """Write one to three problems about amounts in two units or in one, drawn with `rng`."""
    return _problems_from("mixed_units", rng)


def clock_times(rng: random.Random) -> list[Problem]:
    """Write one to three problems that ask for a duration or a time of day, drawn with `rng`."""
    return _problems_from("clock_times", rng)


def _problems_from(family: str, rng: random.Random) -> list[Problem]:
    schemas, stable = read_schemas(_WORDING / f"{family}.yaml"), StableRandom(str(rng.random()))
    while True:
        schema = stable.weighted(schemas, (schema.weight for schema in schemas))
        if problems := problems_of(schema, stable, MeasureStory, _TWIN_RATE):
            return problems[:_MOST_PROBLEMS]


class MeasureStory(Story):
    """A story that may say "1 hour", and writes its clock times in one of several styles.

    Its arguments are those of `Story`.
    """

    def __init__(self, schema: Schema, rng: StableRandom) -> None:
        super().__init__(schema, rng)
        self.clock_style = rng.weighted(list(_CLOCK_STYLES), _CLOCK_STYLES.values())
        self.speaks_times = rng.chance(0.3)
        if "american_coins" in self.piece.cast:
            self.style = replace(self.style, british=False)
            self.words |= self.style.currency
        times = [name for name, form in self.quantities.forms.items() if form == "clock"]
        if self.clock_style == "9:00" and all(self.quantities[name] >= 13 * 60 for name in times):
            for name in times:  # without its "pm", 2:15 is read as 135
                self.quantities.values[Unknown(name)] -= HALF_DAY

    def unanswerable(self) -> Problem:
        """Write a problem in which a needed number is vague, or that asks about something else.

        No statement is left out, since "How far did she walk?" could be answered without it.
        """
        plan = self._plan(set())
        needed = [quantity.name for quantity in unknowns(plan.expression)]
        question = plan.question
        statements = self._choose_statements({*needed, *self.piece.always}, question)
        name = self.rng.pick(needed)
        vague = _VAGUE.get(self.quantities.forms[name])
        if vague and name not in self.piece.always and self.rng.chance(0.85):
            number = re.compile(rf"(?:another |exactly |the )?\{{{name}\}}")
            *statements, question = (
                number.sub(vague, grammar.choose_options(text, self.rng))
                for text in (*statements, question)
            )
        else:
            question = self._generic_sentence("unanswerable", statements)
        problem, slots = self._write(statements, question, may_merge=False)
        if not slots:
            raise BadDraw("no number is left")
        return replace(problem, answer=Answer(()), tags=(("kind", "no answer"), ("steps", "0")))

    def _choose_aside(self, statements: list[str]) -> str | None:
        """Choose among the story's own asides, as a generic one may take time or cost money."""
        return self.rng.pick(self.piece.aside) if self.piece.aside else None

    def _write(
        self, statements: list[str], question: str, may_merge: bool
    ) -> tuple[Problem, dict[str, Slot]]:
        *statements, question = map(self._with_singular_units, [*statements, question])
        problem, slots = super()._write(statements, question, may_merge)
        if self.clock_style == "9:00 a.m.":  # last, lest its stops be taken to end sentences
            dotted = Problem.from_text(re.sub(r"(?<=\d) ([ap])m\b\.?", r" \1.m.", problem.text))
            if dotted.values != problem.values:
                raise BadDraw(f"the times of {dotted.text!r} do not read as written")
            return dotted, slots
        return problem, slots

    def _with_singular_units(self, sentence: str) -> str:
        """Make the word after a quantity singular where that quantity is 1."""

        def agree(match: re.Match[str]) -> str:
            if self.quantities.values.get(Unknown(match["name"])) != 1:
                return match[0]
            unit = self.words[match["unit"][1:-1]] if "{" in match["unit"] else match["unit"]
            return f"{{{match['name']}}} {grammar.singular(unit)}"

        sentence = grammar.choose_options(sentence, self.rng)
        return re.sub(r"\{(?P<name>\w+)\} (?=(?P<unit>\{\w+\}|[a-z]+))(?P=unit)", agree, sentence)

    def _write_quantity(self, name: str, mark: str) -> str:
        value, form = self.quantities[name], self.quantities.forms[name]
        if form == "clock":
            return mark + self._write_time(value)
        if form == "label" or (form == "measure" and value == 1):
            return f"{mark}{value}"
        return super()._write_quantity(name, mark)

    def _write_time(self, minutes: Fraction) -> str:
        hour, minute = divmod(int(minutes) % DAY, 60)
        if self.clock_style == "09:00":
            return f"{hour:02}:{minute:02}"
        if minute == 0 and hour % 12 == 0 and self.rng.chance(0.7):
            return "noon" if hour else "midnight"
        on_dial = (hour - 1) % 12 + 1
        if self.clock_style == "9:00":
            if self.speaks_times and minute in _PAST_AND_TO:
                return f"{_PAST_AND_TO[minute]} {hour % 12 + 1 if minute == 45 else on_dial}"
            return (
                f"{on_dial} o'clock"
                if self.speaks_times and not minute
                else f"{on_dial}:{minute:02}"
            )
        half = "am" if hour < 12 else "pm"
        figure = f"{on_dial}" if self.speaks_times and not minute else f"{on_dial}:{minute:02}"
        suffixes = {"9:00 AM": f" {half.upper()}", "9:00am": half}
        return figure + suffixes.get(self.clock_style, f" {half}")
