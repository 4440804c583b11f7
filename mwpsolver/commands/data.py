"""The command `mwpsolver data fetch|stats|check|overlap|export`."""

import json
import logging
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from mwpsolver.candidates.ilp import PublishedIlp
from mwpsolver.candidates.search import Search
from mwpsolver.candidates.source import CandidateSource, coverage
from mwpsolver.commands.data_sources import spec_of, write_problems
from mwpsolver.commands.output_files import check_is_new
from mwpsolver.commands.terminal import printable
from mwpsolver.corpora import audit
from mwpsolver.corpora.corpus import Corpus
from mwpsolver.corpora.duplicates import KINDS, Duplicate, find_duplicates
from mwpsolver.corpora.file import FileCorpus
from mwpsolver.problems.problem import Problem
from mwpsolver.support import registry
from mwpsolver.support.errors import ConfigError, DataError

log = logging.getLogger(__name__)

_FINDINGS = (
    "bad_rows",
    "unparsed_equations",
    "equations_missing_answer",
    "numbers_not_in_text",
    "ambiguous_numbers",
)
_EXAMPLES_SHOWN = 3

Result = dict[str, Any]
"""What an action found. `--json` prints it, and otherwise its `_*_lines` function words it."""


def run(arguments: Namespace) -> None:
    """Carry out an action of `mwpsolver data`, and print its results as text or as JSON lines.

    It exits with status 1 if `check` finds a row that cannot be read.

    Args:
        arguments: The parsed command line: the `action`, its `sources` (names of data sets, or
            paths) and its flags.
    """
    is_alone = len(arguments.sources) == 1
    specs = [spec_of(source, arguments, is_alone) for source in arguments.sources]
    corpora = [registry.build_part("data", spec) for spec in specs]
    results: Iterable[Result]
    if arguments.action == "overlap":
        results, describe = [_overlap(corpora)], _overlap_lines
    elif arguments.action == "stats":
        results = (_stats(corpus, arguments.candidates) for corpus in corpora)
        describe = _stats_lines
    elif arguments.action == "export":
        results, describe = [_export(corpora[0], arguments)], _export_lines
    elif arguments.action == "check":
        results, describe = map(_check, corpora), _check_lines
    else:
        results, describe = map(_fetch, corpora), _fetch_lines
    failed = False
    for result in results:
        for line in [json.dumps(result)] if arguments.json else describe(result):
            print(printable(line))
        failed |= bool(result.get("bad_rows"))
    if failed:
        sys.exit(1)


def _title(corpus: Corpus) -> str:
    return str(corpus.path) if isinstance(corpus, FileCorpus) else corpus.name


def _has_split(corpus: Corpus) -> bool:
    """Tell whether a data set can be cut into parts, and warn if it cannot."""
    if isinstance(corpus, FileCorpus) and corpus.is_undivided:
        log.warning("%s has no split: its problems are all twins, which stay together", corpus.path)
        return False
    return True


def _fetch(corpus: Corpus) -> Result:
    """Download a data set if need be, and return its files and its number of problems."""
    files = list(map(str, corpus.paths()))
    return {"name": _title(corpus), "problems": len(corpus.problems), "files": files}


def _fetch_lines(result: Result) -> Iterator[str]:
    yield f"{result['name']}: {result['problems']} problems, from"
    yield from (f"  {file}" for file in result["files"])


def _export(corpus: Corpus, arguments: Namespace) -> Result:
    check_is_new(arguments.output, arguments.overwrite, corpus.paths())
    count = export(corpus, arguments.fold, arguments.output, arguments.overwrite)
    return {"name": _title(corpus), "problems": count, "file": str(arguments.output)}


def _export_lines(result: Result) -> Iterator[str]:
    yield f"{result['name']}: {result['problems']} problems written to {result['file']}"


def _stats(corpus: Corpus, with_search: bool) -> Result:
    """Gather a data set's statistics, with how often its candidate equations include a right one.

    Candidates are measured only for SingleEQ, or if `with_search` is set.
    """
    sources: dict[str, CandidateSource] = {}
    if corpus.name == "singleeq":
        sources = {"ilp": PublishedIlp(), "ilp+asym": PublishedIlp(asymmetric=True)}
    if sources or with_search:
        sources["search"] = Search()
    candidates = {name: coverage(source, corpus.problems) for name, source in sources.items()}
    return audit.statistics(corpus) | {"name": _title(corpus), "candidates": candidates}


def _stats_lines(result: Result) -> Iterator[str]:
    def listed(values: dict[str, Any], style: str = "") -> str:
        return ", ".join(f"{name} {value:{style}}" for name, value in values.items())

    yield f"{result['name']}: {result['protocol']}; {result['numbers']} numbers"
    yield f"  problems         {result['problems']}"
    yield f"  sentences        {result['sentences']}"
    yield f"  subsets          {listed(result['subsets'])}"
    yield f"  templates        {listed(result['templates'])}"
    if None not in result["oracle_accuracy"].values():
        yield f"  oracle accuracy  {listed(result['oracle_accuracy'], '.1%')}"
    yield (
        f"  gold equations   {result['unparsed_equations']} do not parse, "
        f"{result['equations_missing_answer']} miss their answer"
    )
    usable, training = result["usable_equations"], result["training"]
    yield (
        f"  usable equations {usable}; {training['usable_equations']} of the "
        f"{training['problems']} training problems have one"
    )
    for name, found in result["candidates"].items():
        yield f"  {name} candidates per problem (median {found['median_ms']:.2f} ms)"
        yield f"    {'':12}{'right':>7}{'wrong':>7}  with a right one"
        for subset, mean in found["subsets"].items():
            yield f"    {subset:12}{mean['right']:7.2f}{mean['wrong']:7.2f}  {mean['covered']:.1%}"


def _rows_with_places(corpus: Corpus) -> Iterator[tuple[Result, Problem | None, str | None]]:
    """Yield each row's place, and its problem or error. A file's rows are not kept in memory."""
    if not isinstance(corpus, FileCorpus):
        return (({"id": problem.id}, problem, None) for problem in corpus.problems)
    rows = corpus.rows()
    return (({"file": str(row.file), "line": row.line}, row.problem, row.error) for row in rows)


def _check(corpus: Corpus) -> Result:
    """List the rows that cannot be read, and the likely mistakes in the others."""
    findings: dict[str, list[Result]] = {kind: [] for kind in _FINDINGS}
    usable = 0
    for place, problem, error in _rows_with_places(corpus):
        usable += problem is not None
        for kind, cause in audit.doubts(problem) if problem else [("bad_rows", str(error))]:
            findings[kind].append(place | {"cause": cause})
    if not usable and not findings["bad_rows"]:
        raise DataError(f"{_title(corpus)} has no problems")
    return {"name": _title(corpus), "problems": usable, **findings}


def _check_lines(result: Result) -> Iterator[str]:
    for kind in _FINDINGS:
        for finding in result[kind]:
            place = "{file}, line {line}" if "file" in finding else "problem {id}"
            severity = "error" if kind == "bad_rows" else "note"
            yield f"{place.format_map(finding)}: {severity}: {finding['cause']}"
    counts = ", ".join(f"{len(result[kind])} {kind.replace('_', ' ')}" for kind in _FINDINGS)
    yield f"{result['name']}: {result['problems']} usable problems; {counts}"


def _overlap(corpora: list[Corpus]) -> Result:
    """Find the duplicates between two data sets, or within one and across its splits."""
    if len(corpora) > 2:
        raise ConfigError("overlap takes one data set, or two")
    first, last = corpora[0], corpora[-1]
    if len(corpora) == 2:
        title = f"{_title(first)} in {_title(last)}"
        found = find_duplicates(first.problems, last.problems)
        return {"comparisons": [_comparison(title, len(first.problems), found)]}
    repeats = find_duplicates(first.problems)
    comparisons = [_comparison(f"{_title(first)} in itself", len(first.problems), repeats)]
    splits = [parts for parts in map(first.split, range(first.folds)) if parts.train and parts.test]
    if _has_split(first) and splits:
        leaks = chain.from_iterable(
            find_duplicates(parts.test, [*parts.train, *parts.valid]) for parts in splits
        )
        tested = sum(len(parts.test) for parts in splits)
        comparisons.append(_comparison("test in training and validation", tested, leaks))
    return {"comparisons": comparisons}


def _comparison(title: str, problems: int, found: Iterable[Duplicate]) -> Result:
    """Count and list the duplicates that were `found`. `problems` is the number compared."""
    pairs = [
        {
            "kind": kind,
            "id": problem.id,
            "text": problem.text,
            "other_id": other.id,
            "other_text": other.text,
        }
        for problem, other, kind in found
    ]
    counts = Counter(pair["kind"] for pair in pairs)
    return {
        "title": title,
        "problems": problems,
        **{kind: counts[kind] for kind in KINDS},
        "pairs": pairs,
    }


def _overlap_lines(result: Result) -> Iterator[str]:
    for comparison in result["comparisons"]:
        yield (
            "{title}: of {problems} problems, {exact} are exact duplicates, "
            "{masked} differ only in numbers, and {near} are near duplicates"
        ).format_map(comparison)
        for pair in comparison["pairs"][:_EXAMPLES_SHOWN]:
            yield f"  {pair['kind']:7}{pair['id']}: {pair['text']}"
            yield f"  {'':7}{pair['other_id']}: {pair['other_text']}"


def export(corpus: Corpus, fold: int, output: Path, overwrite: bool = False) -> int:
    """Write every problem of a data set, with its part, if it has one: train, valid or test.

    Args:
        corpus: The data set to write.
        fold: The fold whose split is written, counting from 0.
        output: A `.jsonl` or `.csv` file.
        overwrite: Whether to replace a file of that name.

    Returns:
        The number of problems written.
    """
    if not 0 <= fold < corpus.folds:
        raise ConfigError(f"{corpus.name} has no fold {fold}; the last is {corpus.folds - 1}")
    parts = corpus.split(fold)
    named = {"train": parts.train, "valid": parts.valid, "test": parts.test}
    if not _has_split(corpus):
        named = {"": corpus.problems}
    write_problems(named, output, overwrite)
    return sum(map(len, named.values()))
