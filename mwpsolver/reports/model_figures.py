"""Plots of how models learned, and of how far their scores can be trusted."""

from collections.abc import Sequence

import pandas
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from mwpsolver.errors import ConfigError
from mwpsolver.reports.drawing import WIDTH, colours_for, finished, label_of, plain
from mwpsolver.reports.report import Report
from mwpsolver.reports.run_folders import CURVES
from mwpsolver.reports.systems import RIGHT, Setup, System


def calibration_of(system: System) -> pandas.DataFrame:
    """For each tenth of the scores, over all seeds: mean `score` and `accuracy` in percent, `n`."""
    answers = pandas.DataFrame(
        [
            (score, 100 * (system.outcomes[seed][id] == RIGHT))
            for seed in system.seeds
            for id, score in system.confidences.get(seed, {}).items()
        ],
        columns=["score", "accuracy"],
        dtype=float,
    )
    tenths = answers.groupby((answers.score // 10).clip(upper=9).to_numpy())
    return tenths.mean().assign(n=tenths.size())


def plot_calibration(report: Report, data: str) -> Figure:
    """Accuracy against the answers' scores, with the expected calibration error (ECE)."""
    systems = report._systems_on(data)
    if not any(system.confidences for system in systems):
        raise ConfigError(f"the results on {data} have no scores")
    figure = Figure(figsize=(WIDTH, 3.8), layout="constrained")
    reliability, shares = figure.subplots(1, 2, sharex=True)
    reliability.plot([0, 100], [0, 100], color="#999999", linestyle="dashed", linewidth=1)
    for system, colour in zip(systems, colours_for(systems), strict=True):
        if (bins := calibration_of(system)).empty:
            continue
        weights = bins.n / bins.n.sum()
        error = ((bins.accuracy - bins.score).abs() * weights).sum()
        label = f"{label_of(system)} (ECE {error:.1f})"
        reliability.plot(bins.score, bins.accuracy, color=colour, linewidth=1, label=label)
        reliability.scatter(bins.score, bins.accuracy, 6 + 120 * weights, color=colour)
        shares.plot(bins.score, 100 * weights, ".-", color=colour, linewidth=1)
    reliability.set(xlabel="score (%)", ylabel="answer accuracy (%)")
    shares.set(xlabel="score (%)", ylabel="share of the answers (%)", ylim=(0, None))
    figure.suptitle(plain(f"{data}, calibration"))
    return finished(figure)


def plot_learning_curves(report: Report, data: str) -> Figure:
    """By epoch, of the tested and the tuning runs on one data set."""
    setups = [*report._systems, *report._trials]
    own = [setup for setup in setups if setup.benchmark.title == data]
    if not any(setup.curves for setup in own):
        raise ConfigError(f"no results on {data!r} have logs; they need run folders and logger=csv")
    return curves_of(own)


def curves_of(setups: Sequence[Setup]) -> Figure:
    """The mean over seeds and folds, in a band from the lowest to the highest."""
    figure = Figure(figsize=(WIDTH, 3.6), layout="constrained")
    for axes, (measure, meaning) in zip(figure.subplots(1, 2), CURVES.items(), strict=True):
        for setup, colour in zip(setups, colours_for(setups), strict=True):
            if not setup.curves:
                continue
            logged = pandas.concat(curve[measure] for curve in setup.curves.values()).dropna()
            by_epoch = (logged * (100 if "%" in meaning else 1)).groupby("epoch")
            if (mean := by_epoch.mean()).empty:
                continue
            epochs = mean.index + 1
            axes.plot(epochs, mean, ".-", color=colour, linewidth=1, label=label_of(setup))
            axes.fill_between(
                epochs, by_epoch.min(), by_epoch.max(), color=colour, alpha=0.15, lw=0
            )
        axes.set(xlabel="epoch", ylabel=meaning)
        axes.set_ylim(bottom=0)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        if not axes.lines:
            axes.text(0.5, 0.5, "not logged", ha="center", transform=axes.transAxes)
            axes.set(xticks=[], yticks=[])
    figure.suptitle(plain(f"{setups[0].benchmark.title}, learning curves"))
    return finished(figure)
