"""A LightningDataModule for each data set. See docs/extending.md."""

from os import PathLike, fspath
from typing import Any

from mwpsolver.data.module import ProblemDataModule
from mwpsolver.support.registry import Spec


class _NamedDataModule(ProblemDataModule):
    """The data module of the data set that a subclass names in its class statement."""

    data: str

    def __init_subclass__(cls, data: str = "") -> None:
        cls.data = data or cls.data

    def __init__(self, fold: int = 0, **options: Any) -> None:
        super().__init__(self.data, fold, **options)


class FileDataModule(_NamedDataModule, data="file"):
    """A user's file, or folder of files, at `path`. The `options` are the keys of `data=file`."""

    def __init__(self, path: str | PathLike[str], fold: int = 0, **options: Any) -> None:
        super().__init__(fold, path=fspath(path), **options)


class PracticeDataModule(_NamedDataModule, data="practice"):
    """The bundled default: everyday arithmetic, model-written and generated."""


class StarterDataModule(_NamedDataModule, data="starter"):
    """A few hundred bundled, model-written problems."""


class SingleEqDataModule(_NamedDataModule, data="singleeq"):
    """SingleEQ, in its five published folds."""


class MawpsDataModule(_NamedDataModule, data="mawps"):
    """MAWPS, with systems of equations."""


class MawpsSingleDataModule(_NamedDataModule, data="mawps_single"):
    """The problems of MAWPS that have one unknown, in five folds."""


class DrawDataModule(_NamedDataModule, data="draw"):
    """DRAW-1K, whose problems are mostly systems of equations."""


class Math23kDataModule(_NamedDataModule, data="math23k"):
    """Math23K, in Chinese."""


class SvampDataModule(_NamedDataModule, data="svamp"):
    """SVAMP, which is only a test set."""


class MawpsToSvampDataModule(_NamedDataModule, data="mawps_to_svamp"):
    """MAWPS for training, and SVAMP for the test."""


class MawpsAsdivToSvampDataModule(_NamedDataModule, data="mawps_asdiv_to_svamp"):
    """MAWPS and ASDiv-A for training, and SVAMP for the test."""


class AsdivDataModule(_NamedDataModule, data="asdiv"):
    """All of ASDiv."""


class AsdivADataModule(_NamedDataModule, data="asdiv_a"):
    """The arithmetic part of ASDiv, in five folds."""


class Gsm8kDataModule(_NamedDataModule, data="gsm8k"):
    """GSM8K, whose problems take several steps."""


class GeneratedDataModule(_NamedDataModule, data="generated"):
    """Problems from the bundled generator."""


class StoriesDataModule(_NamedDataModule, data="stories"):
    """Stories that the bundled generator composes from events and relations."""


class WrittenDataModule(_NamedDataModule, data="written"):
    """The bundled, model-written problems."""


class WrittenHardDataModule(_NamedDataModule, data="written_hard"):
    """The second validation set of model-written problems."""


class MixDataModule(_NamedDataModule, data="mix"):
    """Several data sets and files. The `options` are the keys of `data=mix`."""


def data_module(spec: Spec, shuffle_seed: int | None = None) -> ProblemDataModule:
    """Construct the data module of a `data` config. For `fold=all` it is the first fold's."""
    options: Spec = spec | {"shuffle_seed": shuffle_seed}
    kind = options.pop("kind")
    if options["fold"] == "all":
        options["fold"] = 0
    named = {module.data: module for module in _NamedDataModule.__subclasses__()}
    return named[kind](**options) if kind in named else ProblemDataModule(kind, **options)


__all__ = [name for name in dir() if name.endswith("DataModule") and not name.startswith("_")]
