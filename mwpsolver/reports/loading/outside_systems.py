"""Reading the answers of outside systems, such as language models, and grading them.

To mark an answer is to grade it against the gold answer, by the same rule as for our own models. A
key holds the test problems of a data set with their gold answers.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from mwpsolver.candidates.outside import template_of
from mwpsolver.corpora.corpus import Corpus
from mwpsolver.corpora.folds import Folds
from mwpsolver.corpora.overlap import twin_key
from mwpsolver.equations.printer import to_text
from mwpsolver.equations.tree import decimal_places
from mwpsolver.evaluation.solutions import json_numbers
from mwpsolver.files import keyed_records
from mwpsolver.files.keyed_records import cell_text, read_keyed_records
from mwpsolver.problems.answers import NO_ANSWER_WORDS, Answer, Label, parse_answer
from mwpsolver.problems.problem import Problem
from mwpsolver.problems.subsets import subset_of
from mwpsolver.reports.loading.pooling import Pool
from mwpsolver.reports.loading.replies import is_right, read_reply, unrounded
from mwpsolver.reports.systems import (
    NO_ANSWER,
    RIGHT,
    WRONG_ANSWER,
    Case,
    Mistake,
    Reference,
    Standing,
    System,
    by_benchmark,
)
from mwpsolver.reports.tables.cells import comma_list
from mwpsolver.support import registry
from mwpsolver.support.errors import DataError, ProblemError

_SHOWN_CHARACTERS = 200
_DECLINES = re.compile(NO_ANSWER_WORDS, re.IGNORECASE)

ANSWER_SUFFIXES = keyed_records.SUFFIXES

# The first that a file has is read. Beside `prediction`, `answer` is the gold answer.
_ANSWER_COLUMNS = ("prediction", "answer", "equation")
_OTHER_COLUMNS = ("id", "system", "data", "seed", "score", "equation")


class Reply(NamedTuple):
    """An outside system's answer to one problem, as the line numbered `line` of a file gives it.

    A cell that is absent is "", except that `seed` is then 0 and `score` None.
    """

    id: str
    answer: str
    system: str
    data: str
    equation: str
    seed: int
    score: float | None
    line: int
    is_equation: bool
    """Whether the file has no answers, so that `answer` is the equation."""

    def read(self, question: str, gold: Answer | None) -> Answer:
        """Return the answer that it gives, or raise `ProblemError` if it commits to no number.

        Of the `gold` answer only the number of unknowns is looked at.
        """
        if not self.is_equation or not self.answer or _DECLINES.search(self.answer):
            return read_reply(self.answer, question, len(gold.labels) if gold else 1)
        problem = Problem.from_text(question)
        if not (template := template_of(self.answer, problem)):
            raise ProblemError("the equation cannot be solved")
        return Answer.exactly(problem.solution_of(template))


class _AnswerKey(NamedTuple):
    """The gold answers by id, and a `blank` system that has the test problems but no outcomes."""

    blank: System
    answers: dict[str, Answer | None]


def read_outside_systems(paths: Sequence[Path], data: str | None, pool: Pool) -> None:
    """Mark the answers in some files, and add the systems that gave them to a pool.

    A test problem without an answer, or with one that is not a number, counts as wrong.

    Args:
        paths: The files of answers.
        data: The data set of the lines that name none. If None, their ids decide.
        pool: The results so far, which also supply test problems and gold answers.
    """
    tested = {benchmark.title: group for benchmark, group in by_benchmark(pool.systems).items()}
    stems = Counter(path.stem for path in paths)
    keys: dict[str, _AnswerKey] = {}
    for path in paths:
        default_name = path.stem if stems[path.stem] == 1 else str(path)
        groups = defaultdict(list)
        for reply in read_replies(path, pool.notes):
            groups[reply.system or default_name, reply.data or data].append(reply)
        systems = []
        for (name, title), replies in groups.items():
            title = title or _guess_data_set({reply.id for reply in replies}, tested, path)
            if title not in keys:
                keys[title] = _find_answer_key(title, tested, path, pool)
            systems.append(_mark_system(name, replies, keys[title], path, pool.notes))
        pool.add_systems(systems, path)


def _guess_data_set(ids: set[str], tested: dict[str, list[System]], path: Path) -> str:
    """Find the data set whose test ids equal `ids`, or else contain them or are among them.

    Many data sets number their problems alike, so it is a `DataError` unless exactly one fits.
    """
    test_ids = {title: {id for system in tested[title] for id in system.cases} for title in tested}
    equal = [title for title, known in test_ids.items() if known == ids]
    nested = [title for title, known in test_ids.items() if known <= ids or ids <= known]
    fitting = equal or nested
    if len(fitting) == 1:
        return fitting[0]
    fault = f"fit each of {comma_list(fitting)}" if fitting else "fit no data set of this report"
    advice = "name its data set with --data, or in a column data"
    raise DataError(f"the ids of {path} {fault}; {advice}")


def _find_answer_key(
    title: str, tested: dict[str, list[System]], path: Path, pool: Pool
) -> _AnswerKey:
    """Make the key for a title from the systems tested on it, or else from the data set itself."""
    full_title = "draw (extracted)" if title == "draw" else title  # outside systems read raw text
    files = [name for name, group in tested.items() if group[0].benchmark.name == "file"]
    if title == "file" and len(files) == 1:
        full_title = files[0]
    if full_title in tested:
        return _key_from_systems(tested[full_title], pool)
    if title in _published_data_sets():
        return _key_from_data_set(title)
    choices = comma_list(dict.fromkeys([*tested, *_published_data_sets()]))
    raise DataError(f"{path}: there is no data set {title!r}; choose one of {choices}")


def _published_data_sets() -> list[str]:
    return [name for name in registry.names("data") if registry.find("data", name).files]


def _key_from_systems(systems: Sequence[System], pool: Pool) -> _AnswerKey:
    """Make the key for the problems that the systems of one benchmark were tested on."""
    benchmark = systems[0].benchmark
    blank = System(benchmark.plain, {}, systems[0].sizes)
    # Whether a test problem has a twin (a near duplicate) depends on the training data. The
    # standard protocol comes last, so its flags are kept.
    for system in sorted(systems, key=lambda system: system.standing is Standing.STANDARD):
        blank.cases |= {id: case._replace(candidates=None) for id, case in system.cases.items()}
        blank.references |= system.references
    if benchmark.name in _published_data_sets():
        corpus = registry.build_part("data", {"kind": benchmark.name})
        problems = {problem.id: problem for problem in corpus.problems}
        if corpus.checksum != benchmark.checksum or not blank.cases.keys() <= problems.keys():
            raise DataError(f"the results on {benchmark.title} are from another version of it")
        return _key_from_problems(blank, [problems[id] for id in blank.cases])
    if not blank.cases.keys() <= blank.references.keys():
        raise DataError(
            f"a file of outcomes has no gold answers; add the run folders of {benchmark.title}"
        )
    answers: dict[str, Answer | None] = {}
    for id, reference in blank.references.items():
        label = pool.percent_labels.get((blank.benchmark, id))
        answers[id] = (
            parse_answer(label) if label else Answer(tuple(map(_gold_label, reference.answer)))
        )
    return _AnswerKey(blank, answers)


def _key_from_data_set(name: str) -> _AnswerKey:
    """Make the key for all test problems of a published data set, without the help of a run."""
    corpus: Corpus = registry.build_part("data", {"kind": name})
    blank = System.without_results(Folds(corpus).description, settings={})
    test_problems: list[Problem] = []
    for fold in range(corpus.folds):
        split = corpus.split(fold)
        seen = set(map(twin_key, [*split.train, *split.valid]))
        for problem in split.test:
            subset, is_twin = subset_of(problem.equation), twin_key(problem) in seen
            blank.cases[problem.id] = Case(fold, subset, is_twin, candidates=None)
        test_problems += split.test
    return _key_from_problems(blank, test_problems)


def _key_from_problems(blank: System, problems: Sequence[Problem]) -> _AnswerKey:
    """Fill in a blank system's texts, gold labels and tags, and pair it with the gold answers."""
    for problem in problems:
        equation = None if problem.equation is None else to_text(problem.equation)
        answer = json_numbers(problem.answer.values if problem.answer else ())
        blank.references[problem.id] = Reference(problem.text, equation, answer)
        blank.cases[problem.id] = blank.cases[problem.id]._replace(tags=dict(problem.tags))
    return _AnswerKey(blank, {problem.id: problem.answer for problem in problems})


def _gold_label(saved: float) -> Label:
    """Rebuild a gold value from the float that a run saved for it."""
    value = unrounded(Fraction(str(saved)))
    return Label(value, decimal_places(value) or 0)


def _mark_system(
    name: str, replies: Sequence[Reply], key: _AnswerKey, path: Path, notes: list[str]
) -> System:
    """Make a system from its replies, and note the ids that are unknown, missing or unreadable."""
    settings = {"names.model": name, "outside": True}
    system = replace(key.blank, settings=settings, outcomes={}, confidences={}, mistakes={})
    by_seed: dict[int, dict[str, Reply]] = defaultdict(dict)
    for reply in replies:
        if reply.id in by_seed[reply.seed]:
            raise DataError(
                f"{path}, line {reply.line}: a second answer for the id {reply.id!r}; tell "
                "them apart in a column system, data or seed"
            )
        by_seed[reply.seed][reply.id] = reply
    for seed, by_id in by_seed.items():
        where = f"{path}, {name} on {system.benchmark.title}"
        if len(by_seed) > 1:
            where += f", seed {seed}"
        if not by_id.keys() & system.cases.keys():
            example = next(iter(system.cases))
            raise DataError(f"{where}: no id is that of a test problem, such as {example!r}")
        unreadable = _mark_seed(system, seed, by_id, key)
        is_equation = replies[0].is_equation
        fault = (
            "equations that cannot be solved" if is_equation else "answers that are not a number"
        )
        for ids, remark in (
            (by_id.keys() - system.cases.keys(), "ids of no test problem here, left out"),
            (system.cases.keys() - by_id.keys(), "test problems without a line, counted wrong"),
            (unreadable, f"{fault}, counted wrong"),
        ):
            if ids:
                notes.append(f"{where}: {remark}: {len(ids)}, such as id {min(ids)}.")
    return system


def _mark_seed(system: System, seed: int, replies: dict[str, Reply], key: _AnswerKey) -> set[str]:
    """Record one seed's outcomes in the system, and return the ids of the unreadable answers."""
    outcomes = system.outcomes[seed] = dict.fromkeys(system.cases, NO_ANSWER)
    mistakes = system.mistakes[seed] = {}
    unreadable = set()
    for id in system.cases.keys() & replies.keys():
        reply, gold = replies[id], key.answers[id]
        if reply.score is not None:
            system.confidences.setdefault(seed, {})[id] = round(100 * reply.score)
        try:
            given = reply.read(system.references[id].text, gold)
        except ProblemError:
            unreadable.add(id)
        else:
            if gold is not None and is_right(given, gold):
                outcomes[id] = RIGHT
                continue
            outcomes[id] = WRONG_ANSWER if given.values else NO_ANSWER
        shown = " ".join(reply.answer.split())
        if len(shown) > _SHOWN_CHARACTERS:  # keep the end, where a worked answer has its result
            shown = "…" + shown[-_SHOWN_CHARACTERS:]
        mistakes[id] = Mistake(reply.equation, shown)
    return unreadable


def read_replies(path: Path, notes: list[str]) -> list[Reply]:
    """Read a file of answers, and refuse it with a `DataError` if it is malformed.

    Args:
        path: A `.csv`, `.tsv` or `.jsonl` file.
        notes: The report's notes, which gain one if the file has columns that are not used.
    """
    records = read_keyed_records(path)
    if not records:
        raise DataError(f"{path} has no answers")
    headings = list(dict.fromkeys(heading for _, record in records for heading in record))
    column = next((name for name in _ANSWER_COLUMNS if name in headings), None)
    if column is None:
        raise DataError(f"{path} needs a column answer or equation, and has {comma_list(headings)}")
    if unused := [name for name in headings if name and name not in (column, *_OTHER_COLUMNS)]:
        notes.append(f"{path}: the answers are in {column}; not used: {comma_list(unused)}.")
    return [_parse_reply(record, column, path, line) for line, record in records]


def _parse_reply(record: dict[str, Any], answer_column: str, path: Path, line: int) -> Reply:
    id, answer, system, data, equation, seed, score = (
        cell_text(record.get(name))
        for name in ("id", answer_column, "system", "data", "equation", "seed", "score")
    )
    if seed and not seed.isdecimal():
        raise DataError(f"{path}, line {line}: the seed {seed!r} is not a whole number")
    if score and not _is_from_0_to_1(score):
        raise DataError(f"{path}, line {line}: the score {score!r} is not a number from 0 to 1")
    confidence = float(score) if score else None
    is_equation = answer_column == "equation"
    if is_equation and isinstance(listed := record.get("equation"), list) and len(listed) > 1:
        raise DataError(
            f"{path}, line {line}: several equations; give the system's one choice, and join the "
            "equations of a system with ;"
        )
    return Reply(id, answer, system, data, equation, int(seed or 0), confidence, line, is_equation)


def _is_from_0_to_1(text: str) -> bool:
    try:
        return 0 <= float(text) <= 1
    except ValueError:
        return False
