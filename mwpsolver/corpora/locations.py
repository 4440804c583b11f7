"""Finding a run's files again, from another folder than the one that it was trained in."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from mwpsolver.corpora.file import FileCorpus
from mwpsolver.corpora.folds import Folds
from mwpsolver.corpora.mix import Mix
from mwpsolver.support.errors import MwpError
from mwpsolver.support.registry import Spec


def description_with_locations(folds: Folds) -> dict[str, Any]:
    """With the absolute place of each file that was named by a relative path."""
    corpus = folds.corpus
    members = corpus.members if isinstance(corpus, Mix) else {corpus.name: corpus}
    locations = {
        name: str(member.path.resolve())
        for name, member in members.items()
        if isinstance(member, FileCorpus) and not member.path.is_absolute()
    }
    return folds.description | ({"locations": locations} if locations else {})


def relocated(data: Spec, description: dict[str, Any]) -> Spec:
    """A run's `data` settings. Paths that lead to its data from here stay as they are."""
    recorded = description.get("locations", {})
    if not (found := {name: path for name, path in recorded.items() if Path(path).exists()}):
        return data
    with suppress(MwpError):
        if Folds.from_spec(data).corpus.checksum == description["checksum"]:
            return data
    if "path" in data:
        return data | {"path": found[description["name"]]}
    options = data.get("options") or {}
    moved = {name: options.get(name, {}) | {"path": path} for name, path in found.items()}
    return data | {"options": options | moved}
