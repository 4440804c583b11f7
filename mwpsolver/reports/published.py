"""The figures that the two papers print, in percent."""

from typing import NamedTuple

from mwpsolver.reports.systems import Standing, System

ORDER = ("full", "single", "multi", "single_sym", "multi_sym", "single_asym", "multi_asym")


def _by_subset(*figures: float) -> dict[str, float]:
    return dict(zip(ORDER, figures, strict=True))


# Zaporojets et al.: SingleEQ's original five folds, five seeds, 100-d GloVe

SUBSET_SIZES = _by_subset(508, 390, 118, 208, 68, 182, 50)
RANKERS = {
    "ilp": {
        "ALGES": _by_subset(72.39, 77.69, 54.70, 89.90, 72.06, 63.74, 30.64),
        "lstm": _by_subset(75.90, 80.72, 60.34, 82.21, 69.71, 79.01, 47.60),
        "t_lstm": _by_subset(74.84, 79.08, 60.85, 80.19, 69.71, 77.80, 48.80),
        "nt_lstm": _by_subset(75.47, 79.33, 62.71, 80.00, 73.24, 78.57, 48.40),
    },
    "ilp+asym": {
        "ALGES": _by_subset(68.44, 75.90, 43.59, 85.58, 61.76, 64.83, 18.36),
        "lstm": _by_subset(72.60, 77.23, 57.29, 82.12, 72.06, 71.65, 37.20),
        "t_lstm": _by_subset(58.35, 61.74, 47.12, 80.00, 75.29, 40.88, 8.80),
        "nt_lstm": _by_subset(73.54, 77.54, 60.34, 82.12, 74.41, 72.31, 41.20),
    },
}
# As printed. The columns multi_sym and single_asym look swapped.
CANDIDATES = {
    ("ilp", "right"): _by_subset(2.53, 1.44, 6.13, 1.89, 0.92, 7.72, 3.96),
    ("ilp", "wrong"): _by_subset(12.0, 2.9, 42.08, 2.48, 3.38, 28.43, 60.64),
    ("ilp+asym", "right"): _by_subset(2.41, 1.44, 5.62, 1.89, 0.92, 7.66, 2.84),
    ("ilp+asym", "wrong"): _by_subset(15.08, 4.06, 51.5, 3.57, 4.62, 35.43, 73.36),
}

# Robaidek et al.

DATA_SETS = ("draw (annotated)", "mawps", "math23k")


def _by_data_set(*figures: float | None) -> dict[str, float | None]:
    return dict(zip(DATA_SETS, figures, strict=True))


SIZES = {
    "draw": (1000, 232, "2.3k"),
    "mawps": (2373, 317, "6.3k"),
    "math23k": (23164, 3296, "70.1k"),
}
TEMPLATE_MODELS = {
    "oracle": _by_data_set(79.0, 84.8, 87.0),
    "jaccard_plain": _by_data_set(43.5, 45.6, 47.2),
    "jaccard": _by_data_set(43.5, 45.6, 47.2),
    "cosine_plain": _by_data_set(29.5, 38.8, 23.8),
    "cosine": _by_data_set(29.5, 38.8, 23.8),
    "lstm_seq2seq": _by_data_set(15.0, 25.6, 51.96),
    "cnn_seq2seq": _by_data_set(29.5, 44.0, 42.31),
    "bilstm_classifier": _by_data_set(53.0, 62.8, 57.9),
    "attention_classifier": _by_data_set(53.5, 60.4, 56.8),
    "hybrid": _by_data_set(None, None, 64.7),  # quoted from Wang et al. (2017)
}
EMBEDDINGS = {
    "learned": _by_data_set(53.0, 62.8, None),
    "glove": _by_data_set(42.0, 31.6, None),
    "elmo": _by_data_set(45.5, 57.2, None),
}

_PAPERS_SPLITS = ("singleeq", "draw (annotated)", "math23k (five folds)")


class PaperFigure(NamedTuple):
    percent: float
    is_same_split: bool


def figure_for(system: System, subset: str) -> PaperFigure | None:
    """What this system's paper gives for the same model and data set."""
    if system.standing is not Standing.STANDARD:
        return None
    title = system.benchmark.plain_title
    data = title.removesuffix(" (five folds)")
    figure = None
    if data == "singleeq":
        figure = RANKERS.get(str(system.candidates), {}).get(system.model, {}).get(subset)
    elif (
        subset == "full" and system.model == "bilstm_classifier" and system.embeddings != "learned"
    ):
        figure = EMBEDDINGS.get(str(system.embeddings), {}).get(data)
    elif subset == "full":
        figure = TEMPLATE_MODELS.get(system.model, {}).get(data)
    is_same_split = (
        title in _PAPERS_SPLITS and system.model != "hybrid" and not system.lacking_folds
    )
    return None if figure is None else PaperFigure(figure, is_same_split)
