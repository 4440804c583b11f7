"""A LightningDataModule for each data set."""

from functools import cached_property
from os import PathLike, fspath
from typing import Any

from mwpsolver.corpora.corpus import Corpus
from mwpsolver.corpora.folds import Folds
from mwpsolver.corpora.locations import description_with_locations
from mwpsolver.data.module import SplitDataModule
from mwpsolver.data.origin import Origin
from mwpsolver.support import registry
from mwpsolver.support.errors import ConfigError


class ProblemDataModule(SplitDataModule):
    """One fold of a data set, given by its name or as a subclass of `Corpus`.

    The `options` are the data set's config keys: its own, and `valid_fraction`, `split_seed`,
    `deduplicate` and `reshuffle`.
    """

    def __init__(
        self,
        data: str | type[Corpus],
        fold: int = 0,
        shuffle_seed: int | None = None,
        **options: Any,
    ) -> None:
        super().__init__(shuffle_seed)
        if not isinstance(fold, int):
            raise ConfigError(f"a data module serves one fold, so fold cannot be {fold!r}")
        kind = data if isinstance(data, str) else registry.name_of("data", data)
        self.fold, self.spec = fold, {"kind": kind, "fold": fold, **options}
        self.folds = Folds.from_spec(self.spec)

    def prepare_data(self) -> None:
        """Download the files."""
        self.folds.corpus.paths()

    def setup(self, stage: str) -> None:
        self.split, self.weights = self.folds.split(self.fold), self.folds.weights
        super().setup(stage)

    @cached_property
    def origin(self) -> Origin:  # type: ignore[override]
        return Origin.of(
            self.split, {"data": self.spec}, description_with_locations(self.folds), self.fold
        )


class _NamedDataModule(ProblemDataModule):
    data: str

    def __init__(self, fold: int = 0, **options: Any) -> None:
        super().__init__(self.data, fold, **options)


class FileDataModule(ProblemDataModule):
    def __init__(self, path: str | PathLike[str], fold: int = 0, **options: Any) -> None:
        super().__init__("file", fold, path=fspath(path), **options)


class PracticeDataModule(_NamedDataModule):
    data = "practice"


class StarterDataModule(_NamedDataModule):
    data = "starter"


class SingleEqDataModule(_NamedDataModule):
    data = "singleeq"


class MawpsDataModule(_NamedDataModule):
    data = "mawps"


class MawpsSingleDataModule(_NamedDataModule):
    data = "mawps_single"


class DrawDataModule(_NamedDataModule):
    data = "draw"


class Math23kDataModule(_NamedDataModule):
    data = "math23k"


class SvampDataModule(_NamedDataModule):
    data = "svamp"


class MawpsToSvampDataModule(_NamedDataModule):
    data = "mawps_to_svamp"


class MawpsAsdivToSvampDataModule(_NamedDataModule):
    data = "mawps_asdiv_to_svamp"


class AsdivDataModule(_NamedDataModule):
    data = "asdiv"


class AsdivADataModule(_NamedDataModule):
    data = "asdiv_a"


class Gsm8kDataModule(_NamedDataModule):
    data = "gsm8k"


class GeneratedDataModule(_NamedDataModule):
    data = "generated"


class WrittenDataModule(_NamedDataModule):
    data = "written"


class MixDataModule(_NamedDataModule):
    data = "mix"
