"""The test problems and gold answers against which an outside system is marked."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from mwpsolver.corpora.corpus import Corpus
from mwpsolver.corpora.folds import Folds
from mwpsolver.corpora.overlap import twin_key
from mwpsolver.equations.printer import to_text
from mwpsolver.equations.tree import decimal_places
from mwpsolver.evaluation.solutions import json_numbers
from mwpsolver.problems.answers import Answer, Label
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.subsets import subset_of
from mwpsolver.reports.systems import Benchmark, Case, Reference, Standing, System, sizes_of
from mwpsolver.support import registry
from mwpsolver.support.errors import DataError


class AnswerKey(NamedTuple):
    blank: System
    """The benchmark with its test problems, and no outcomes."""
    answers: dict[str, Answer | None]


def published_data_sets() -> list[str]:
    return [name for name in registry.names("data") if registry.find("data", name).files]


def key_of_systems(systems: Sequence[System]) -> AnswerKey:
    """Of the problems that the systems of one benchmark were tested on."""
    benchmark = systems[0].benchmark
    blank = System(benchmark._replace(tag=""), {}, systems[0].sizes)
    # Twins depend on what was trained on. Those of the standard protocol come last, and so count.
    for system in sorted(systems, key=lambda system: system.standing is Standing.STANDARD):
        blank.cases |= {id: case._replace(candidates=None) for id, case in system.cases.items()}
        blank.references |= system.references
    if benchmark.name in published_data_sets():
        corpus = registry.build_part("data", {"kind": benchmark.name})
        problems = {problem.id: problem for problem in corpus.problems}
        if corpus.checksum != benchmark.checksum or not blank.cases.keys() <= problems.keys():
            raise DataError(f"the results on {benchmark.title} are from another version of it")
        return _key(blank, [problems[id] for id in blank.cases])
    if not blank.cases.keys() <= blank.references.keys():
        raise DataError(
            f"a file of outcomes has no gold answers; add the run folders of {benchmark.title}"
        )
    answers: dict[str, Answer | None] = {
        id: Answer(tuple(map(_label, reference.answer)))
        for id, reference in blank.references.items()
    }
    return AnswerKey(blank, answers)


def key_of_data_set(name: str) -> AnswerKey:
    """Of all test problems of a published data set, on which the report has no other system."""
    corpus: Corpus = registry.build_part("data", {"kind": name})
    data = Folds(corpus).description
    blank = System(Benchmark.described(data), {}, sizes_of(data))
    tested: list[Problem] = []
    for fold in range(corpus.folds):
        split = corpus.split(fold)
        known = set(map(twin_key, [*split.train, *split.valid]))
        for problem in split.test:
            subset, twin = subset_of(problem.equation), twin_key(problem) in known
            blank.cases[problem.id] = Case(fold, subset, twin, None)
        tested += split.test
    return _key(blank, tested)


def _key(blank: System, problems: Sequence[Problem]) -> AnswerKey:
    for problem in problems:
        equation = None if problem.equation is None else to_text(problem.equation)
        answer = json_numbers(problem.answer.values if problem.answer else ())
        blank.references[problem.id] = Reference(problem.text, equation, answer)
        blank.cases[problem.id] = blank.cases[problem.id]._replace(tags=dict(problem.tags))
    return AnswerKey(blank, {problem.id: problem.answer for problem in problems})


def _label(saved: float) -> Label:
    value = unrounded(Fraction(str(saved)))
    return Label(value, decimal_places(value) or 0)


def unrounded(value: Fraction) -> Fraction:
    """0.3333333333333333 is how a program writes 1/3."""
    near = value.limit_denominator(10**6)
    return near if abs(near - value) <= abs(value) / 10**15 else value
