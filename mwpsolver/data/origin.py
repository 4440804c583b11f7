"""The record, in each checkpoint, of what its model was trained on."""

import json
from dataclasses import dataclass, field, replace
from typing import Any

from mwpsolver.corpora.overlap import twin_key
from mwpsolver.corpora.splits import Split
from mwpsolver.problems.languages.detection import languages_of
from mwpsolver.support import registry
from mwpsolver.support.storage import digest


def digest_of_training(split: Split) -> str:
    """Return a checksum of the training texts of `split`."""
    return digest([problem.text for problem in split.train])


def held_out_ids(split: Split) -> dict[str, list[str]]:
    """List the ids in the parts `valid` and `test` of `split`."""
    parts = {"valid": split.valid, "test": split.test}
    return {name: [problem.id for problem in part] for name, part in parts.items()}


@dataclass(frozen=True)
class Origin:
    """How a model was trained, and on what.

    Testing uses this record to avoid the training problems and to count their twins. A twin of a
    problem differs from it only in numbers, case, spacing and punctuation. A model's ancestors are
    the runs whose weights it started from, directly or not.
    """

    settings: dict[str, Any]
    """The part of the run's config that decides its result."""
    data: dict[str, Any]
    """The description of the data set: its name, checksum, protocol and sizes."""
    fold: int
    languages: list[str]
    """The languages of the training texts. See `readable_languages`."""
    training_digest: str
    """A checksum of the training texts."""
    twin_keys: list[int]
    """Hashes of every wording that it or its ancestors saw, to count twins in any test data."""
    lineage: list[dict[str, Any]] = field(default_factory=list)
    """The runs that it started from, earliest first."""
    has_checked_english: bool = False
    """False in older checkpoints, where "English" stands for any text that is not Chinese."""
    held_out: dict[str, list[str]] | None = None
    """For data with a user's file, the ids in the parts `valid` and `test`. Older runs lack it."""
    files: list[dict[str, Any]] | None = None
    """The users' files that it or its ancestors learned from. See `learned_files`."""

    @classmethod
    def of(
        cls, split: Split, settings: dict[str, Any], data: dict[str, Any], fold: int
    ) -> "Origin":
        """Record training on `split`. The other arguments become the fields of those names."""
        return cls(
            settings,
            data,
            fold,
            languages=[*languages_of([problem.statement.text for problem in split.train])],
            training_digest=digest_of_training(split),
            twin_keys=sorted({twin_key(problem) for problem in (*split.train, *split.valid)}),
            has_checked_english=True,
            files=[],
        )

    @property
    def data_names(self) -> list[str]:
        """The names of all data sets that the model or its ancestors have learned from."""
        inherited = [name for ancestor in self.lineage for name in ancestor["data"]]
        return list(dict.fromkeys([*inherited, *self.data.get("trained_on", [self.data["name"]])]))

    @property
    def learned_files(self) -> list[dict[str, Any]]:
        """A record of each time that the model or an ancestor learned from a user's file.

        It has the file's `checksum`, its `keep_twins`, and the `ids` that were trained or validated
        on. Older runs have no ids. They have the `draw` of the test part: its protocol, the number
        of skipped rows and the fold. Of their ancestors they know only the `names` of the data.
        """
        if self.files is not None:
            return self.files
        tests, trained_on = self.data.get("tests", {}), self.data.get("trained_on", [])
        has_test = self.settings["data"].get("reshuffle") != "whole"
        own = [
            {
                "checksum": data["checksum"],
                "keep_twins": self.settings["data"].get("keep_twins", False),
                "draw": [data["protocol"], data.get("skipped_rows", 0), self.fold]
                if has_test
                else [],
            }
            for data in (self.data, *(tests[name] for name in trained_on if name in tests))
            if data["name"] == "file"
        ]
        return own + [
            {"checksum": ancestor["checksum"], "keep_twins": False, "names": ancestor["data"]}
            for ancestor in self.lineage
        ]

    @property
    def readable_languages(self) -> list[str]:
        """The languages that the model may have learned, as `language_of` names them."""
        is_known = self.has_checked_english or all(map(registry.is_our_data, self.data_names))
        if is_known or "English" not in self.languages:
            return self.languages
        return [*self.languages, "another language", "no language"]

    def after(self, parent: "Origin") -> "Origin":
        """Return this record for a model that starts from the weights that `parent` describes."""
        # Parents that differ only in these are seeds and folds of one system.
        recipe = parent.settings | {"seed": None, "init_from": None, "test": None}
        recipe |= {"data": parent.settings["data"] | {"fold": None}}
        ancestor = {
            "model": parent.settings["names"]["model"],
            "data": parent.data.get("trained_on", [parent.data["name"]]),
            "checksum": parent.data["checksum"],
            "settings": digest(json.dumps(recipe, sort_keys=True))[:8],
        }
        if "bundled" in parent.settings:
            ancestor["bundled"] = parent.settings["bundled"]
        own_files = self.learned_files
        return replace(
            self,
            languages=sorted({*self.languages, *parent.readable_languages}),
            twin_keys=sorted({*self.twin_keys, *parent.twin_keys}),
            lineage=[*parent.lineage, ancestor],
            files=own_files + [file for file in parent.learned_files if file not in own_files],
        )
