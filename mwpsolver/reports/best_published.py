"""The best published accuracies on each data set, and how they were obtained."""

from typing import NamedTuple

from mwpsolver.reports.systems import Benchmark

PICKED_ON_TEST = "§"
OTHER_TRAINING = "¶"
MARKS = (
    f"{PICKED_ON_TEST} The epoch was picked on test data. "
    f"{OTHER_TRAINING} The same test problems, but other training data."
)


class PublishedResult(NamedTuple):
    system: str
    percent: float
    source: str
    marks: str = ""
    protocol: str = ""

    def __str__(self) -> str:
        return f"{self.percent:.1f}{self.marks} {self.system}"


_AUTHORS, _LEADERBOARD = "the authors' repository", "a leaderboard"
_SVAMP = "trained on MAWPS and ASDiv-A, tested on all of SVAMP"
# By the title of our benchmark with that protocol.
_RESULTS = {
    ("singleeq", "original five folds, tuned on a shuffle of all of them"): [
        PublishedResult("LSTM ranker", 75.9, "Zaporojets et al."),
    ],
    ("mawps_single", "five folds of 1,987 problems"): [
        PublishedResult("MsAT", 94.3, _LEADERBOARD, PICKED_ON_TEST),
        PublishedResult("ATHENA", 92.2, _AUTHORS),
        PublishedResult("DeductiveReasoner", 92.0, _AUTHORS, PICKED_ON_TEST),
        PublishedResult("GTS with RoBERTa", 88.5, _LEADERBOARD),
    ],
    ("asdiv_a", "five folds"): [
        PublishedResult("MsAT", 87.5, _LEADERBOARD, PICKED_ON_TEST),
        PublishedResult("ATHENA", 86.4, _AUTHORS),
        PublishedResult("GTS with RoBERTa", 81.2, _LEADERBOARD),
    ],
    ("mawps_asdiv_to_svamp", _SVAMP): [
        PublishedResult("DeductiveReasoner", 48.9, _AUTHORS, PICKED_ON_TEST),
        PublishedResult("MsAT", 48.9, _LEADERBOARD, PICKED_ON_TEST),
        PublishedResult("ATHENA", 45.6, _AUTHORS, PICKED_ON_TEST),
        PublishedResult("GTS with RoBERTa", 41.0, _LEADERBOARD),
    ],
    ("math23k", "standard split"): [
        PublishedResult("Multi-view", 87.1, _LEADERBOARD, PICKED_ON_TEST),
        PublishedResult("ATHENA", 84.4, _AUTHORS),
        PublishedResult("DeductiveReasoner", 84.3, _AUTHORS),
    ],
    ("draw (extracted)", "official split, raw text"): [
        PublishedResult("EPT", 59.5, _LEADERBOARD),
    ],
    ("gsm8k", "official test part, trained on 12 million generated problems"): [
        PublishedResult("TinyGSM 125M", 63.1, "its authors", OTHER_TRAINING),
    ],
}
_SAME_TEST_PROBLEMS = {"svamp": "mawps_asdiv_to_svamp", "mawps_to_svamp": "mawps_asdiv_to_svamp"}


def results_on(benchmark: Benchmark) -> list[PublishedResult]:
    """Those on the same test problems, the best first."""
    title = benchmark.plain_title
    mark = OTHER_TRAINING * (title in _SAME_TEST_PROBLEMS)
    return [
        result._replace(marks=result.marks + mark, protocol=protocol)
        for (data, protocol), results in _RESULTS.items()
        if data == _SAME_TEST_PROBLEMS.get(title, title)
        for result in results
    ]


def best_on(benchmark: Benchmark, may_pick_on_test: bool = True) -> PublishedResult | None:
    results = results_on(benchmark)
    allowed = (
        result for result in results if may_pick_on_test or PICKED_ON_TEST not in result.marks
    )
    return next(allowed, None)
