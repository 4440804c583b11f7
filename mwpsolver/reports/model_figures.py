"""Plots of how models learned, and of how far their scores can be trusted."""

import math
from collections.abc import Sequence

import pandas
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from mwpsolver.reports.drawing import (
    COLOURS,
    WIDTH,
    add_footnote,
    colours_for,
    finished,
    label_of,
    plain,
)
from mwpsolver.reports.report import NothingToShow, Report
from mwpsolver.reports.run_folders import CURVES
from mwpsolver.reports.systems import RIGHT, Setup, System

_PANELS_ACROSS = 4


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
    """Plot accuracy against the answers' scores, with the expected calibration error (ECE).

    Args:
        report: The results to draw from.
        data: A data set of the report. Each of its systems that has scores gets a panel.
    """
    systems = report._systems_on(data)
    tenths = {system: calibration_of(system) for system in systems}
    scored = [system for system in systems if not tenths[system].empty]
    if not scored:
        raise NothingToShow(f"the results on {data} have no scores")
    across = min(len(scored), _PANELS_ACROSS)
    down = math.ceil(len(scored) / across)
    size = max(6, WIDTH * across / _PANELS_ACROSS), 1 + 2.6 * down
    figure = Figure(figsize=size, layout="constrained")
    for place, system in enumerate(scored, 1):
        axes, bins = figure.add_subplot(down, across, place), tenths[system]
        weights = bins.n / bins.n.sum()
        error = ((bins.accuracy - bins.score).abs() * weights).sum()
        axes.bar(10 * bins.index + 5, 100 * weights, 9, color="#d9d9d9")
        axes.plot([0, 100], [0, 100], color="#999999", linestyle="dashed", linewidth=1)
        axes.plot(bins.score, bins.accuracy, "o-", color=COLOURS[0], markersize=4, clip_on=False)
        summary = f"ECE {error:.1f}, {bins.n.sum():,} answers"
        axes.set_title(f"{label_of(system, 32)}\n{summary}", fontsize=8.5, pad=8)
        axes.set(xlim=(0, 100), ylim=(0, 100), xlabel="score (%)")
        if (place - 1) % across == 0:
            axes.set_ylabel("answer accuracy (%)")
        axes.spines[["top", "right"]].set_visible(False)
    figure.suptitle(plain(f"{data}: calibration"))
    note = "Grey bars are the share of the answers (%) in each tenth of the scores."
    if len(scored) < len(systems):
        note += f" {len(systems) - len(scored)} of the {len(systems)} systems have no scores."
    add_footnote(figure, note)
    return figure


def plot_learning_curves(report: Report, data: str) -> Figure:
    """Plot training loss and validation accuracy by epoch, from the logs in the run folders.

    Args:
        report: The results to draw from, both tested runs and tuning runs.
        data: A data set of the report.
    """
    setups = report._setups_on(data)
    logged = [setup for setup in setups if setup.curves]
    if not logged:
        raise NothingToShow(f"no results on {data} have logs; they need run folders and logger=csv")
    return curves_of(logged)


def curves_of(setups: Sequence[Setup]) -> Figure:
    """Draw the mean over seeds and folds, in a band from the lowest to the highest."""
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
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        if not axes.lines:
            reason = "not logged"
            if measure.startswith("valid"):
                reason += "\n(see data.valid_fraction and trainer.check_val_every_n_epoch)"
            axes.text(0.5, 0.5, reason, ha="center", fontsize=9, transform=axes.transAxes)
            axes.set(xticks=[], yticks=[])
    figure.suptitle(plain(f"{setups[0].benchmark.title}: learning curves"))
    return finished(figure)
