"""Published figures: those of the two papers that we follow, and the best on each data set.

The papers are by Zaporojets et al. and Robaidek et al. A figure is a number, and all accuracies
here are in percent. A benchmark is a data set with one way of splitting it.
"""

from collections.abc import Mapping
from typing import NamedTuple

from mwpsolver.reports.systems import Benchmark, Standing, System

# The order of the columns in the tables of Zaporojets et al., and in ours.
SUBSET_ORDER = ("full", "single", "multi", "single_sym", "multi_sym", "single_asym", "multi_asym")


def _by_subset(*figures: float) -> dict[str, float]:
    return dict(zip(SUBSET_ORDER, figures, strict=True))


def _by_data_set(*figures: float | None) -> dict[str, float | None]:
    return dict(zip(("draw (annotated)", "mawps", "math23k"), figures, strict=True))


# Zaporojets et al., on SingleEQ's original five folds, with five seeds and 100-d GloVe.

SUBSET_SIZES = _by_subset(508, 390, 118, 208, 68, 182, 50)
# Accuracies, by source of candidates and by model.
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
# Right and wrong candidates per problem, as printed.
# The columns multi_sym and single_asym look swapped.
CANDIDATES = {
    ("ilp", "right"): _by_subset(2.53, 1.44, 6.13, 1.89, 0.92, 7.72, 3.96),
    ("ilp", "wrong"): _by_subset(12.0, 2.9, 42.08, 2.48, 3.38, 28.43, 60.64),
    ("ilp+asym", "right"): _by_subset(2.41, 1.44, 5.62, 1.89, 0.92, 7.66, 2.84),
    ("ilp+asym", "wrong"): _by_subset(15.08, 4.06, 51.5, 3.57, 4.62, 35.43, 73.36),
}

# Robaidek et al., on DRAW, MAWPS and Math23K.

# The numbers of problems, templates and sentences.
DATA_SET_SIZES = {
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
# Accuracies of the BiLSTM classifier, by its embeddings.
EMBEDDINGS = {
    "learned": _by_data_set(53.0, 62.8, None),
    "glove": _by_data_set(42.0, 31.6, None),
    "elmo": _by_data_set(45.5, 57.2, None),
}

# The benchmarks on which our split is that of the papers.
_PAPERS_SPLITS = ("singleeq", "draw (annotated)", "math23k (five folds)")


class PaperFigure(NamedTuple):
    """An accuracy from a model's paper, and whether we measured ours on the same split."""

    percent: float
    is_same_split: bool


def paper_figure(system: System, subset: str) -> PaperFigure | None:
    """Look up the accuracy that a system's paper gives for the same model, data set and subset.

    The result is None if the paper gives none, or if the system is not of `Standing.STANDARD`: an
    ensemble, say, or a model with other training data.
    """
    if system.standing is not Standing.STANDARD:
        return None
    title = system.benchmark.plain_title
    if title == "singleeq":
        figure = RANKERS.get(str(system.candidates), {}).get(system.model, {}).get(subset)
    elif subset != "full":
        return None
    elif system.model == "bilstm_classifier" and system.embeddings != "learned":
        figure = figure_on(system.benchmark, EMBEDDINGS.get(str(system.embeddings), {}))
    else:
        figure = figure_on(system.benchmark, TEMPLATE_MODELS.get(system.model, {}))
    is_same_split = (
        title in _PAPERS_SPLITS and system.model != "hybrid" and not system.lacking_folds
    )
    return None if figure is None else PaperFigure(figure, is_same_split)


def figure_on(benchmark: Benchmark, row: Mapping[str, float | None]) -> float | None:
    """Pick a benchmark's figure from a row of `TEMPLATE_MODELS` or `EMBEDDINGS`."""
    return row.get(benchmark.plain_title.removesuffix(" (five folds)"))


# The best published results, of any model.

PICKED_ON_TEST = "§"
OTHER_TRAINING = "¶"
UNCHECKED = "?"
PROTOCOL_LEGEND = (
    f"{PICKED_ON_TEST} The epoch was picked on test data. "
    f"{OTHER_TRAINING} The same test problems, but other training data. "
    f"{UNCHECKED} We have not checked its split."
)


class PublishedResult(NamedTuple):
    """A published accuracy, with where it was read and how it was obtained.

    Attributes:
        system: The name of the published system.
        percent: Its accuracy.
        source: Where the figure was read.
        marks: The marks of `PROTOCOL_LEGEND` that apply to it.
        protocol: How the data was split, in words.
    """

    system: str
    percent: float
    source: str
    marks: str = ""
    protocol: str = ""

    def __str__(self) -> str:
        return f"{self.percent:.1f}{self.marks} {self.system}"


_AUTHORS, _LEADERBOARD = "the authors' repository", "a leaderboard or an abstract"
_SVAMP = "trained on MAWPS and ASDiv-A, tested on all of SVAMP"
# By the title of our benchmark and the published protocol, the best first.
_BEST_RESULTS = {
    ("singleeq", "original five folds, tuned on a shuffle of all of them"): [
        PublishedResult("LSTM ranker", 75.9, "Zaporojets et al."),
    ],
    ("mawps_single", "five folds of 1,987 problems"): [
        PublishedResult("MsAT", 94.3, _LEADERBOARD, PICKED_ON_TEST),
        PublishedResult("ATHENA", 92.2, _AUTHORS, PICKED_ON_TEST),
        PublishedResult("DeductiveReasoner", 92.0, _AUTHORS, PICKED_ON_TEST),
        PublishedResult("GTS with RoBERTa", 88.5, _LEADERBOARD, PICKED_ON_TEST),
    ],
    ("asdiv_a", "five folds"): [
        PublishedResult("MsAT", 87.5, _LEADERBOARD, PICKED_ON_TEST),
        PublishedResult("ATHENA", 86.4, _AUTHORS, PICKED_ON_TEST),
        PublishedResult("GTS with RoBERTa", 81.2, _LEADERBOARD, PICKED_ON_TEST),
    ],
    ("mawps_asdiv_to_svamp", _SVAMP): [
        PublishedResult("DeductiveReasoner", 48.9, _AUTHORS, PICKED_ON_TEST),
        PublishedResult("MsAT", 48.9, _LEADERBOARD, PICKED_ON_TEST),
        PublishedResult("ATHENA", 45.6, _AUTHORS, PICKED_ON_TEST),
        PublishedResult("GTS with RoBERTa", 41.0, _LEADERBOARD, PICKED_ON_TEST),
    ],
    ("math23k", "standard split"): [
        PublishedResult("Multi-view", 87.1, _LEADERBOARD, PICKED_ON_TEST + OTHER_TRAINING),
        PublishedResult("Exp-Tree", 86.2, _LEADERBOARD, OTHER_TRAINING),
        PublishedResult("DeductiveReasoner", 86.0, _AUTHORS, OTHER_TRAINING),
        PublishedResult("ATHENA", 84.4, _AUTHORS),
        PublishedResult("DeductiveReasoner", 84.3, _AUTHORS),
    ],
    ("draw (extracted)", "raw text; the split and the encoder's size are unchecked"): [
        PublishedResult("EPT", 63.5, _LEADERBOARD, UNCHECKED),
        PublishedResult("GEO", 62.5, _LEADERBOARD, UNCHECKED),
        PublishedResult("EPT", 59.5, _LEADERBOARD, UNCHECKED),
    ],
    ("gsm8k", "official test part, trained on 12 million generated problems"): [
        PublishedResult("TinyGSM 125M", 63.1, "its authors", OTHER_TRAINING),
    ],
}
# These have the test problems of a benchmark above, but other training data.
_SAME_TEST_PROBLEMS = {"svamp": "mawps_asdiv_to_svamp", "mawps_to_svamp": "mawps_asdiv_to_svamp"}


def results_on(benchmark: Benchmark) -> list[PublishedResult]:
    """List the published results on a benchmark's test problems, the best first."""
    title = benchmark.plain_title
    extra_mark = OTHER_TRAINING if title in _SAME_TEST_PROBLEMS else ""
    return [
        result._replace(marks=result.marks + extra_mark, protocol=protocol)
        for (data, protocol), results in _BEST_RESULTS.items()
        if data == _SAME_TEST_PROBLEMS.get(title, title)
        for result in results
    ]


def best_on(benchmark: Benchmark, may_have_marks: bool = True) -> PublishedResult | None:
    """Find the best published result, if there is any.

    Args:
        benchmark: The benchmark whose test problems the result must be on.
        may_have_marks: Whether a result counts if it has a mark of `PROTOCOL_LEGEND`.
    """
    for result in results_on(benchmark):
        if may_have_marks or not result.marks:
            return result
    return None
