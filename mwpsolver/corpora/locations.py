"""Finding a run's data files again when it is used from another working directory."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from mwpsolver.corpora.file import FileCorpus
from mwpsolver.corpora.folds import Folds
from mwpsolver.corpora.mix import Mix
from mwpsolver.support.errors import MwpError
from mwpsolver.support.registry import Spec


def description_with_locations(folds: Folds) -> dict[str, Any]:
    """Return `folds.description`, with the absolute paths of files that were named relatively.

    They stand under `locations`, by the name of the data set or of the mixture's member.
    """
    corpus = folds.corpus
    members = corpus.members if isinstance(corpus, Mix) else {corpus.name: corpus}
    locations = {
        name: str(member.path.resolve())
        for name, member in members.items()
        if isinstance(member, FileCorpus) and not member.path.is_absolute()
    }
    return folds.description | ({"locations": locations} if locations else {})


def relocated(data: Spec, description: dict[str, Any]) -> Spec:
    """Point a run's `data` settings at the files that it was trained on.

    Args:
        data: The settings that the run stored, whose paths may be relative.
        description: What `description_with_locations` returned when the run was trained.

    Returns:
        The settings with the recorded absolute paths. They are unchanged if they lead to the same
        data from the current directory, or if none of the recorded files exists.
    """
    recorded = description.get("locations", {})
    found = {name: path for name, path in recorded.items() if Path(path).exists()}
    if not found:
        return data
    with suppress(MwpError):
        if Folds.from_spec(data).corpus.checksum == description["checksum"]:
            return data
    if "path" in data:
        return data | {"path": found[description["name"]]}
    options = data.get("options") or {}
    moved = {name: options.get(name, {}) | {"path": path} for name, path in found.items()}
    return data | {"options": options | moved}
