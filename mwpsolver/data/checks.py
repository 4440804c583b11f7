"""Finding the faults of a data set that would spoil a run, before it starts."""

from collections.abc import Sequence

from mwpsolver.corpora.corpus import Corpus
from mwpsolver.corpora.file import FileCorpus
from mwpsolver.corpora.folds import files_in
from mwpsolver.equations.printer import to_text
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import ConfigError, DataError
from mwpsolver.support.registry import Spec, build_part, defaults


def reject_unreadable_rows(corpus: Corpus, embeddings: Spec | None) -> None:
    """Mark the texts of a user's file that these embeddings cannot take as bad rows.

    They are then treated like rows that cannot be read. `embeddings` has the `kind` and the
    arguments of the embeddings, and is None for a model that has none.
    """
    if embeddings:
        for file in files_in(corpus).values():
            file.reject(build_part("embeddings", embeddings).check)


def refuse_unused_split_settings(corpus: Corpus, given: Sequence[str] = ()) -> None:
    """Refuse `test_fraction` and `test_seed` for a file that has its own split.

    Args:
        corpus: A user's file, or a mixture with some. Any other data set passes.
        given: The keys that the user is known to have set. Others count if they are not default.
    """
    usual = defaults(FileCorpus)
    for file in files_in(corpus).values():
        for key, value in (("test_fraction", file.test_fraction), ("test_seed", file.seed)):
            if (key in given or value != usual[key]) and file.is_split:
                raise ConfigError(f"{file.path} has its own split, so leave data.{key} out")


def check_equations(train: Sequence[Problem]) -> None:
    """Refuse training data if most equations miss their answer, or most use no number."""
    labelled = [(it, it.equation, it.template) for it in train if it.equation and it.template]
    wrong = [(problem, gold) for problem, gold, tree in labelled if not problem.is_solved_by(tree)]
    unbound = [(problem, gold) for problem, gold, _ in labelled if not problem.significant]
    for fault, faulty in (("miss their answer", wrong), ("use no number of their text", unbound)):
        if 2 * len(faulty) > len(labelled):
            problem, gold = faulty[0]
            raise DataError(
                f"{len(faulty)} of the {len(labelled)} training equations {fault}, such as "
                f"{to_text(gold)} of problem {problem.id}. `mwpsolver data check` lists them."
            )
