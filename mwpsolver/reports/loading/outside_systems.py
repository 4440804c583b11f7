"""Reading the answers of outside systems, such as language models, and grading them.

To mark an answer is to grade it against the gold answer, by the same rule as for our own models. A
key holds the test problems of a data set with their gold answers.
"""

import csv
import io
import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from mwpsolver.corpora.corpus import Corpus
from mwpsolver.corpora.folds import Folds
from mwpsolver.corpora.overlap import twin_key
from mwpsolver.equations.printer import to_text
from mwpsolver.equations.tree import decimal_places
from mwpsolver.evaluation.solutions import json_numbers
from mwpsolver.problems.answers import Answer, Label, parse_answer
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
from mwpsolver.support import limits, registry
from mwpsolver.support.errors import DataError, ProblemError

_SHOWN_CHARACTERS = 200

ANSWER_SUFFIXES = (".csv", ".tsv", ".jsonl")

_ANSWER_COLUMNS = ("prediction", "answer")  # if a file has both, `answer` is the gold answer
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
    blank = System(benchmark._replace(tag=""), {}, systems[0].sizes)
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
        for ids, remark in (
            (by_id.keys() - system.cases.keys(), "ids of no test problem here, left out"),
            (system.cases.keys() - by_id.keys(), "test problems without a line, counted wrong"),
            (unreadable, "answers that are not a number, counted wrong"),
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
            unknowns = len(gold.labels) if gold else 1
            given = read_reply(reply.answer, system.references[id].text, unknowns)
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
    try:
        content = path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise DataError(f"{path} is not in UTF-8; save it in that encoding") from None
    read_records = _json_records if path.suffix.lower() == ".jsonl" else _csv_records
    records = [
        (line, {heading.strip().lower(): cell for heading, cell in record.items()})
        for line, record in read_records(path, content)
    ]
    if not records:
        raise DataError(f"{path} has no answers")
    headings = list(dict.fromkeys(heading for _, record in records for heading in record))
    column = next((name for name in _ANSWER_COLUMNS if name in headings), None)
    if "id" not in headings or column is None:
        raise DataError(f"{path} needs the columns id and answer, and has {comma_list(headings)}")
    if unused := [name for name in headings if name and name not in (column, *_OTHER_COLUMNS)]:
        notes.append(f"{path}: the answers are in {column}; not used: {comma_list(unused)}.")
    return [_parse_reply(record, column, path, line) for line, record in records]


def _csv_records(path: Path, content: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield the line number and the cells of each row that is not blank."""
    delimiter = "\t" if path.suffix.lower() == ".tsv" else ","
    csv.field_size_limit(max(limits.FILE_BYTES, csv.field_size_limit()))  # thinking can be long
    reader = csv.DictReader(io.StringIO(content, newline=""), delimiter=delimiter, strict=True)
    try:
        headings = [name.strip().lower() for name in reader.fieldnames or () if name]
        if len(set(headings)) < len(headings):
            raise csv.Error("two columns have the same name")
        for record in reader:
            if None in record:  # where the reader puts surplus cells
                raise csv.Error("more cells than headings; put 1,200 in quotation marks")
            if any(record.values()):
                yield reader.line_num, record
    except csv.Error as error:
        raise DataError(f"{path}, line {reader.reader.line_num}: {error}") from error


def _json_records(path: Path, content: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield the line number and the object of each line. Numbers stay text, as in a CSV file."""
    for line, text in enumerate(content.split("\n"), start=1):
        if not text.strip():
            continue
        try:
            record = json.loads(text, parse_float=str, parse_int=str)
        except ValueError:
            record = None
        if not isinstance(record, dict):
            raise DataError(f"{path}, line {line}: not a JSON object")
        yield line, record


def _parse_reply(record: dict[str, Any], answer_column: str, path: Path, line: int) -> Reply:
    id, answer, system, data, equation, seed, score = (
        _cell_text(record.get(name))
        for name in ("id", answer_column, "system", "data", "equation", "seed", "score")
    )
    if not id:
        raise DataError(f"{path}, line {line}: the id is missing")
    if seed and not seed.isdecimal():
        raise DataError(f"{path}, line {line}: the seed {seed!r} is not a whole number")
    if score and not _is_from_0_to_1(score):
        raise DataError(f"{path}, line {line}: the score {score!r} is not a number from 0 to 1")
    confidence = float(score) if score else None
    return Reply(id, answer, system, data, equation, int(seed or 0), confidence, line)


def _cell_text(cell: Any) -> str:
    """Write a cell as text that UTF-8 can encode. The list [78, 62] gives "78; 62"."""
    if isinstance(cell, list):
        return "; ".join(map(_cell_text, cell))
    return "" if cell is None else str(cell).strip().encode(errors="replace").decode()


def _is_from_0_to_1(text: str) -> bool:
    try:
        return 0 <= float(text) <= 1
    except ValueError:
        return False
