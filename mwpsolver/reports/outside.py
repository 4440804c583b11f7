"""Outside systems, such as language models, marked by the same rule as our own."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mwpsolver.files.answer_cells import final_answer
from mwpsolver.problems.answers import Answer, parse_answer
from mwpsolver.reports.answer_files import Reply, read_replies
from mwpsolver.reports.answer_keys import (
    AnswerKey,
    key_of_data_set,
    key_of_systems,
    published_data_sets,
    unrounded,
)
from mwpsolver.reports.cells import listing
from mwpsolver.reports.pooling import Pool
from mwpsolver.reports.systems import RIGHT, Mistake, System, by_benchmark
from mwpsolver.support.errors import DataError, ProblemError

_NAME_THE_DATA = "name its data set with --data, or in a column data"
_SHOWN_CHARACTERS = 200


def read_outside(paths: Sequence[Path], data: str | None, pool: Pool) -> None:
    """Add the systems in files of answers. `data` is for the lines that name no data set."""
    tested = {benchmark.title: group for benchmark, group in by_benchmark(pool.systems).items()}
    stems = Counter(path.stem for path in paths)
    keys: dict[str, AnswerKey] = {}
    for path in paths:
        groups = defaultdict(list)
        for reply in read_replies(path, pool.notes):
            name = reply.system or (path.stem if stems[path.stem] == 1 else str(path))
            groups[name, reply.data or data].append(reply)
        systems = []
        for (name, title), replies in groups.items():
            title = title or _data_with_ids({reply.id for reply in replies}, tested, path)
            if title not in keys:
                keys[title] = _key_named(title, tested, path)
            systems.append(_marked(name, replies, keys[title], path, pool.notes))
        pool.add_systems(systems, path)


def _data_with_ids(ids: set[str], tested: dict[str, list[System]], path: Path) -> str:
    """Data sets number their problems alike, so only a fit without a rival is taken."""
    known = {
        title: {id for system in systems for id in system.cases}
        for title, systems in tested.items()
    }
    equal = [title for title, own in known.items() if own == ids]
    nested = [title for title, own in known.items() if own <= ids or ids <= own]
    if len(fitting := equal or nested) == 1:
        return fitting[0]
    found = f"fit each of {listing(fitting)}" if fitting else "fit no data set of this report"
    raise DataError(f"the ids of {path} {found}; {_NAME_THE_DATA}")


def _key_named(title: str, tested: dict[str, list[System]], path: Path) -> AnswerKey:
    plain = "draw (extracted)" if title == "draw" else title  # an outside system reads raw text
    if plain in tested:
        return key_of_systems(tested[plain])
    if title in published_data_sets():
        return key_of_data_set(title)
    choices = listing(dict.fromkeys([*tested, *published_data_sets()]))
    raise DataError(f"{path}: there is no data set {title!r}; choose one of {choices}")


def _marked(
    name: str, replies: Sequence[Reply], key: AnswerKey, path: Path, notes: list[str]
) -> System:
    settings = {"names.model": name, "outside": True}
    system = replace(key.blank, settings=settings, outcomes={}, confidences={}, mistakes={})
    by_seed: dict[int, dict[str, Reply]] = defaultdict(dict)
    for reply in replies:
        if by_seed[reply.seed].setdefault(reply.id, reply) is not reply:
            raise DataError(
                f"{path}, line {reply.line}: a second answer for the id {reply.id!r}; tell "
                "them apart in a column system, data or seed"
            )
    for seed, by_id in by_seed.items():
        where = f"{path}, {name} on {system.benchmark.title}" + f", seed {seed}" * (
            len(by_seed) > 1
        )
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


def _mark_seed(system: System, seed: int, replies: dict[str, Reply], key: AnswerKey) -> set[str]:
    """Returns the ids whose answer could not be read."""
    outcomes = system.outcomes[seed] = dict.fromkeys(system.cases, "n")
    mistakes = system.mistakes[seed] = {}
    unreadable = set()
    for id in system.cases.keys() & replies.keys():
        reply, gold = replies[id], key.answers[id]
        if reply.score is not None:
            system.confidences.setdefault(seed, {})[id] = round(100 * reply.score)
        try:
            given = parse_answer(final_answer(reply.answer)) if reply.answer else Answer(())
        except ProblemError:
            unreadable.add(id)
        else:
            if gold is not None and gold.matches(list(map(unrounded, given.values))):
                outcomes[id] = RIGHT
                continue
            outcomes[id] = "w" if given.values else "n"
        shown = " ".join(reply.answer.split())  # a worked answer ends with its result
        cut = "…" * (len(shown) > _SHOWN_CHARACTERS) + shown[-_SHOWN_CHARACTERS:]
        mistakes[id] = Mistake(reply.equation, cut)
    return unreadable
