"""Finding the split that a saved run had of a user's file.

Drawing it again usually gives it. But a draw depends on which rows can be read and on which are
twins, and those change with the reading options and from one version to the next. So a draw is
checked against what the run stored, and the stored ids decide where the two differ.
"""

from pathlib import Path

from mwpsolver.corpora.corpus import Corpus
from mwpsolver.corpora.folds import files_in
from mwpsolver.corpora.mix import Mix
from mwpsolver.corpora.splits import Split, split_by_ids
from mwpsolver.data.module import ProblemDataModule
from mwpsolver.data.origin import Origin, digest_of_training, held_out_ids
from mwpsolver.runs.formats import CHECKPOINT, METRICS, read_predictions
from mwpsolver.support.errors import RunError


def draws_test_part(corpus: Corpus) -> bool:
    """Tell whether any of a data set's test problems are drawn at random from a user's file."""
    drawn = [name for name, file in files_in(corpus).items() if not file.is_split]
    if isinstance(corpus, Mix):
        return any(name in corpus.test and not corpus.takes_whole(name) for name in drawn)
    return bool(drawn)


def is_drawn_as_before(data: ProblemDataModule, origin: Origin) -> bool:
    """Tell whether `data` has the split of the training on it that `origin` records."""
    corpus, known = data.folds.corpus, origin.data
    if not files_in(corpus):
        return True
    if origin.held_out is None:  # such a run parted twins, so only the number of rows mattered
        return (corpus.protocol, corpus.skipped_rows) == (known["protocol"], known["skipped_rows"])
    # The id of a row that repeats another's has the file's name, which may have changed.
    has_same_texts = digest_of_training(data.split) == origin.training_digest
    return held_out_ids(data.split) == origin.held_out or (
        has_same_texts and corpus.skipped_rows == known["skipped_rows"]
    )


def stored_split(data: ProblemDataModule, origin: Origin, run: Path) -> Split:
    """Return the split that a model had when it was trained on this fold of this data.

    Args:
        data: The fold, with the settings of that training.
        origin: The model's record of its training.
        run: Its run folder or checkpoint. If the record has no ids, the predictions there name the
            test problems. The validation part is then unknown, and is left empty.

    Raises:
        RunError: The test problems cannot be found again.
    """
    corpus, is_alike = data.folds.corpus, is_drawn_as_before(data, origin)
    if is_alike and (origin.held_out or not corpus.skipped_rows):
        return data.split
    ids = origin.held_out or _tested_ids(run, origin.fold)
    # As many rows as before may be skipped, and yet not the same ones.
    if is_alike and (not ids or ids["test"] == held_out_ids(data.split)["test"]):
        return data.split
    if ids:
        split = split_by_ids(corpus.problems, ids["test"], ids["valid"])
        if len(ids["test"]) - len(split.test) <= corpus.skipped_rows:
            return split
    if not draws_test_part(corpus):
        return Split(data.split.train, [], data.split.test)
    raise RunError(
        f"the test problems of {run} cannot be found again, because other rows of its data can be "
        "read now than when it was trained. Test it on another file, or train it again."
    )


def _tested_ids(run: Path, fold: int) -> dict[str, list[str]] | None:
    """Read the ids of a fold's test problems from the predictions of a run, if it has any."""
    folder = run.parent if run.name == CHECKPOINT else run
    if not (folder / METRICS).is_file():
        return None
    tested = [row["id"] for row in read_predictions(folder) if row["fold"] == fold]
    return {"valid": [], "test": tested} if tested else None
