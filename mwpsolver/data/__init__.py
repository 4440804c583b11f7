"""A LightningDataModule for each data set. See docs/extending.md."""

from mwpsolver.data.data_sets import (
    AsdivADataModule,
    AsdivDataModule,
    DrawDataModule,
    FileDataModule,
    GeneratedDataModule,
    Gsm8kDataModule,
    Math23kDataModule,
    MawpsAsdivToSvampDataModule,
    MawpsDataModule,
    MawpsSingleDataModule,
    MawpsToSvampDataModule,
    MixDataModule,
    PracticeDataModule,
    SingleEqDataModule,
    StarterDataModule,
    SvampDataModule,
    WrittenDataModule,
)
from mwpsolver.data.module import ProblemDataModule

__all__ = [
    "AsdivADataModule",
    "AsdivDataModule",
    "DrawDataModule",
    "FileDataModule",
    "GeneratedDataModule",
    "Gsm8kDataModule",
    "Math23kDataModule",
    "MawpsAsdivToSvampDataModule",
    "MawpsDataModule",
    "MawpsSingleDataModule",
    "MawpsToSvampDataModule",
    "MixDataModule",
    "PracticeDataModule",
    "ProblemDataModule",
    "SingleEqDataModule",
    "StarterDataModule",
    "SvampDataModule",
    "WrittenDataModule",
]
