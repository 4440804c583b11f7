"""Plots of how well a model's scores are calibrated, and of its learning curves.

An answer's score is the confidence that the model gave it. A setup is a model with one choice of
settings, pooled over its seeds and folds, and a system is a setup that was tested.
"""

import math
from collections.abc import Sequence

import pandas
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from mwpsolver.reports.loading.run_folders import CURVES
from mwpsolver.reports.plots import drawing
from mwpsolver.reports.plots.drawing import COLOURS, WIDTH, label_of, plain_text
from mwpsolver.reports.report import NothingToShow, Report
from mwpsolver.reports.systems import RIGHT, Setup, System

_PANELS_ACROSS = 4


def _calibration_bins(system: System) -> pandas.DataFrame:
    """Sort a system's answers, of all seeds, into ten equally wide bins by their score.

    Returns:
        A row for each bin that is not empty: its mean `score` and `accuracy` in percent, and `n`.
    """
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
    tenths = {system: _calibration_bins(system) for system in systems}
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
    figure.suptitle(plain_text(f"{data}: calibration"))
    note = "Grey bars are the share of the answers (%) in each tenth of the scores."
    if len(scored) < len(systems):
        note += f" {len(systems) - len(scored)} of the {len(systems)} systems have no scores."
    drawing.add_footnote(figure, note)
    return figure


def plot_learning_curves(report: Report, data: str) -> Figure:
    """Plot training loss and validation accuracy by epoch, from the logs in the run folders.

    Args:
        report: The results to draw from, both tested runs and tuning runs.
        data: A data set of the report.
    """
    logged = [setup for setup in report._setups_on(data) if setup.curves]
    if not logged:
        raise NothingToShow(f"no results on {data} have logs; they need run folders and logger=csv")
    return draw_learning_curves(logged)


def draw_learning_curves(setups: Sequence[Setup]) -> Figure:
    """Draw the learning curves of the setups of one benchmark.

    A line is the mean over seeds and folds, and its band spans the lowest to the highest.
    """
    figure = Figure(figsize=(WIDTH, 3.6), layout="constrained")
    for axes, (measure, axis_label) in zip(figure.subplots(1, 2), CURVES.items(), strict=True):
        for setup, colour in zip(setups, drawing.colours_for(setups), strict=True):
            if not setup.curves:
                continue
            logged = pandas.concat(curve[measure] for curve in setup.curves.values()).dropna()
            if logged.empty:
                continue
            by_epoch = (100 * logged if "%" in axis_label else logged).groupby("epoch")
            mean = by_epoch.mean()
            epochs = mean.index + 1
            axes.plot(epochs, mean, ".-", color=colour, linewidth=1, label=label_of(setup))
            axes.fill_between(
                epochs, by_epoch.min(), by_epoch.max(), color=colour, alpha=0.15, lw=0
            )
        axes.set(xlabel="epoch", ylabel=axis_label)
        axes.set_ylim(bottom=0)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        if not axes.lines:
            reason = "not logged"
            if measure.startswith("valid"):
                reason += "\n(see data.valid_fraction and trainer.check_val_every_n_epoch)"
            axes.text(0.5, 0.5, reason, ha="center", fontsize=9, transform=axes.transAxes)
            axes.set(xticks=[], yticks=[])
    figure.suptitle(plain_text(f"{setups[0].benchmark.title}: learning curves"))
    return drawing.add_legend(figure)
