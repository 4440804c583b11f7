"""A LightningDataModule for each data set."""

from os import PathLike, fspath
from typing import Any

from mwpsolver.data.module import ProblemDataModule
from mwpsolver.support.registry import Spec


class _NamedDataModule(ProblemDataModule):
    data: str

    def __init__(self, fold: int = 0, **options: Any) -> None:
        super().__init__(self.data, fold, **options)


class FileDataModule(_NamedDataModule):
    """A user's file, or folder of files, at `path`. The `options` are the keys of `data=file`."""

    data = "file"

    def __init__(self, path: str | PathLike[str], fold: int = 0, **options: Any) -> None:
        super().__init__(fold, path=fspath(path), **options)


class PracticeDataModule(_NamedDataModule):
    """The bundled default: everyday arithmetic, model-written and generated."""

    data = "practice"


class StarterDataModule(_NamedDataModule):
    """A few hundred bundled, model-written problems."""

    data = "starter"


class SingleEqDataModule(_NamedDataModule):
    """SingleEQ, in its five published folds."""

    data = "singleeq"


class MawpsDataModule(_NamedDataModule):
    """MAWPS, with systems of equations."""

    data = "mawps"


class MawpsSingleDataModule(_NamedDataModule):
    """The problems of MAWPS that have one unknown, in five folds."""

    data = "mawps_single"


class DrawDataModule(_NamedDataModule):
    """DRAW-1K, whose problems are mostly systems of equations."""

    data = "draw"


class Math23kDataModule(_NamedDataModule):
    """Math23K, in Chinese."""

    data = "math23k"


class SvampDataModule(_NamedDataModule):
    """SVAMP, which is only a test set."""

    data = "svamp"


class MawpsToSvampDataModule(_NamedDataModule):
    """MAWPS for training, and SVAMP for the test."""

    data = "mawps_to_svamp"


class MawpsAsdivToSvampDataModule(_NamedDataModule):
    """MAWPS and ASDiv-A for training, and SVAMP for the test."""

    data = "mawps_asdiv_to_svamp"


class AsdivDataModule(_NamedDataModule):
    """All of ASDiv."""

    data = "asdiv"


class AsdivADataModule(_NamedDataModule):
    """The arithmetic part of ASDiv, in five folds."""

    data = "asdiv_a"


class Gsm8kDataModule(_NamedDataModule):
    """GSM8K, whose problems take several steps."""

    data = "gsm8k"


class GeneratedDataModule(_NamedDataModule):
    """Problems from the bundled generator."""

    data = "generated"


class WrittenDataModule(_NamedDataModule):
    """The bundled, model-written problems."""

    data = "written"


class MixDataModule(_NamedDataModule):
    """Several data sets and files. The `options` are the keys of `data=mix`."""

    data = "mix"


def data_module(spec: Spec, shuffle_seed: int | None = None) -> ProblemDataModule:
    """Construct the data module of a `data` config. For `fold=all` it is the first fold's."""
    options: Spec = spec | {"shuffle_seed": shuffle_seed}
    kind = options.pop("kind")
    if options["fold"] == "all":
        options["fold"] = 0
    named = {module.data: module for module in _NamedDataModule.__subclasses__()}
    return named[kind](**options) if kind in named else ProblemDataModule(kind, **options)
