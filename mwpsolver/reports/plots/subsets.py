"""Plots of where systems win and lose: by subset, by tag, and against each other.

A system is a model with one choice of settings, pooled over its seeds and folds. The seven subsets
are `full` and six that go by the gold equation: `single` or `multi` by its number of operators, and
each of those split by whether they all commute (`multi_sym`, `multi_asym`). A tag is a data set's
own label on its problems, such as `grade`.
"""

import statistics
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure

from mwpsolver.reports import comparisons
from mwpsolver.reports.naming import differing_keys, value_text
from mwpsolver.reports.plots import drawing
from mwpsolver.reports.plots.drawing import label_of, mean_and_sd, most_lines, plain_text, wrapped
from mwpsolver.reports.published import SUBSET_ORDER, paper_figure
from mwpsolver.reports.report import NothingToShow, Report
from mwpsolver.reports.systems import System
from mwpsolver.reports.tables.cells import accuracy_text, comma_list
from mwpsolver.reports.tables.data_sets import has_subsets
from mwpsolver.support.errors import ConfigError

_MOST_BARS = 3
"""More systems than this get a heat map in place of groups of bars."""
_MOST_TAG_VALUES = 30
_COLUMN_CHARACTERS = 14
"""How much of a label fits on one line above a column of a heat map."""


def plot_subsets(report: Report, data: str) -> Figure:
    """Plot each system's accuracy on the seven subsets, as bars or, for many systems, a heat map.

    Args:
        report: The results to draw from.
        data: A data set of the report. Without gold equations it has only the subset `full`.
    """
    systems = report._systems_on(data)
    figure = _draw_accuracies(systems, _filled_subsets(systems), f"{data}: accuracy by subset")
    if not has_subsets(systems):
        figure.axes[0].set_xlabel("answer accuracy (%); the other subsets need gold equations")
    return figure


def plot_tag(report: Report, data: str, tag: str) -> Figure:
    """Plot each system's accuracy on each value of a tag, or on its 30 most frequent values.

    Args:
        report: The results to draw from.
        data: A data set of the report.
        tag: One of the tags that its problems carry, such as `grade`.
    """
    systems = report._systems_on(data)
    tags = comparisons.reference_of(systems).tags
    if tag not in tags:
        raise ConfigError(f"{data} has no tag {tag!r}; it has: {comma_list(tags) or 'none'}")
    ids = tags[tag]
    frequent = sorted(ids, key=lambda value: -len(ids[value]))[:_MOST_TAG_VALUES]
    title = f"{data}: accuracy by {tag}"
    if len(frequent) < len(ids):
        title += f" (the {len(frequent)} most frequent of {len(ids)} values)"
    subsets = {f"{tag}={value}": value for value in ids if value in frequent}
    return _draw_accuracies(systems, subsets, title)


def plot_differences(report: Report, data: str, baseline: str | None = None) -> Figure:
    """Plot how far each system is ahead of a baseline on each subset, with significance marks.

    Args:
        report: The results to draw from.
        data: A data set of the report.
        baseline: The label of a system; by default the report's `baseline`, or its first system.
    """
    systems = report._systems_on(data)
    chosen = next((system for system in systems if system.is_baseline), systems[0])
    base = chosen if baseline is None else report._find_system(data, baseline)
    if len(systems) == 1:
        raise NothingToShow(f"{data} has only one system, so there is nothing to compare")
    pairs = {label_of(system): (base, system) for system in systems if system is not base}
    return _draw_changes(pairs, f"{data}: points ahead of {base.label}")


def plot_effect(report: Report, data: str, setting: str) -> Figure:
    """Plot what changing one setting does to the accuracy on each subset.

    Each row compares two systems that differ in that setting and in no other. Where it has three
    values or more, each is compared only with the one that the report lists first.

    Args:
        report: The results to draw from.
        data: A data set of the report.
        setting: A config key, such as `candidates.asymmetric` or `model.dropout`.
    """
    systems = report._systems_on(data)
    pairs = {}
    for index, changed in enumerate(systems):
        for original in systems[:index]:
            if differing_keys([original, changed]) == [setting]:
                change = f"{value_text(original, setting)} → {value_text(changed, setting)}"
                pairs[f"{label_of(original)}\n{plain_text(change)}"] = original, changed
                break  # With three values or more, each is set against the first.
    if not pairs:
        raise NothingToShow(f"no two systems on {data} differ in {setting} alone")
    return _draw_changes(pairs, f"{data}: points gained by changing {setting}")


def _filled_subsets(systems: Sequence[System]) -> dict[str, str]:
    """Map each of the seven subsets that has problems to its label, which is its name."""
    return {name: name for name in SUBSET_ORDER if any(system.ids(name) for system in systems)}


def _subset_labels(
    systems: Sequence[System], subsets: Mapping[str, str], for_columns: bool = False
) -> list[str]:
    """Label each subset with its text and its size, to go beside a row or above a column."""
    labels = []
    for name, text in subsets.items():
        size = max(len(system.ids(name)) for system in systems)
        if for_columns:
            labels.append(f"{wrapped(plain_text(text), _COLUMN_CHARACTERS)}\nn={size:,}")
        else:
            labels.append(f"{wrapped(plain_text(text))} (n={size:,})")
    return labels


def _draw_accuracies(systems: Sequence[System], subsets: Mapping[str, str], title: str) -> Figure:
    """Draw bars or a heat map. `subsets` maps each subset's name to the text that labels it."""
    if len(systems) <= _MOST_BARS:
        return _draw_bars(systems, subsets, title)
    return _draw_heat_map(systems, subsets, title)


def _draw_bars(systems: Sequence[System], subsets: Mapping[str, str], title: str) -> Figure:
    labels = _subset_labels(systems, subsets)
    group_height = 0.08 + 0.17 * max(len(systems), most_lines(labels))
    figure = Figure(figsize=(drawing.WIDTH, 1 + group_height * len(subsets)), layout="constrained")
    axes, thickness = figure.subplots(), 0.8 / len(systems)
    for index, system in enumerate(systems):
        places = np.arange(len(subsets)) + (index - (len(systems) - 1) / 2) * thickness
        means, sds = np.transpose([mean_and_sd(system.accuracy(name)) for name in subsets])
        colour, label = drawing.COLOURS[index], label_of(system)
        axes.barh(places, means, thickness, xerr=sds, color=colour, label=label)
        for place, mean, sd, name in zip(places, means, sds, subsets, strict=True):
            end = mean + np.nan_to_num(sd)
            if paper := paper_figure(system, name):
                drawing.mark_paper(axes, paper, place)
                end = max(end, paper.percent)
            if not np.isnan(mean):
                axes.text(end + 1, place, f"{mean:.1f}", va="center", fontsize=8)
    axes.set(xlabel="answer accuracy (%)", xlim=(0, 107), ylim=(len(subsets) - 0.5, -0.5))
    axes.set_yticks(range(len(subsets)), labels, fontsize=9)
    figure.suptitle(plain_text(title))
    return drawing.add_legend(figure)


def _draw_heat_map(systems: Sequence[System], subsets: Mapping[str, str], title: str) -> Figure:
    accuracies = [[system.accuracy(name) for name in subsets] for system in systems]
    means = np.array([[mean_and_sd(accuracy)[0] for accuracy in row] for row in accuracies])
    texts = np.array([[_accuracy_cell(system, name) for name in subsets] for system in systems])
    if len(subsets) > max(len(systems), len(SUBSET_ORDER)):  # the longer list goes down the page
        means, texts = means.T, texts.T
        rows = _subset_labels(systems, subsets)
        columns = [label_of(system, _COLUMN_CHARACTERS) for system in systems]
    else:
        rows = list(map(label_of, systems))
        columns = _subset_labels(systems, subsets, for_columns=True)
    figure = _heat_map_figure(means, texts, rows, columns, title, "Blues", (0, 100))
    meanings = {
        "±": "± is the standard deviation over seeds.",
        "(": "( ) is the figure in the model's paper, on the same split.",
        "[": "[ ] is the figure in the model's paper, on another split.",
    }
    used = [meaning for sign, meaning in meanings.items() if sign in "".join(texts.flat)]
    drawing.add_footnote(figure, " ".join(["Answer accuracy in percent.", *used]))
    return figure


def _accuracy_cell(system: System, subset: str) -> str:
    accuracy = system.accuracy(subset)
    text = accuracy_text(accuracy)
    paper = paper_figure(system, subset)
    if accuracy and paper:
        text += f"\n({paper.percent:.1f})" if paper.is_same_split else f"\n[{paper.percent:.1f}]"
    return text


def _draw_changes(pairs: Mapping[str, tuple[System, System]], title: str) -> Figure:
    """Draw a labelled row for each pair: the second system's accuracy minus the first's."""
    systems = [system for pair in pairs.values() for system in pair]
    subsets = _filled_subsets(systems)
    cells = [[_measure_change(*pair, name) for name in subsets] for pair in pairs.values()]
    points = np.array([[change for change, _ in row] for row in cells])
    texts = np.array([[text for _, text in row] for row in cells])
    # The floor keeps small differences pale, even where there is no larger one.
    limit = max(10.0, np.abs(np.nan_to_num(points)).max())
    columns = _subset_labels(systems, subsets, for_columns=True)
    figure = _heat_map_figure(points, texts, list(pairs), columns, title, "RdBu", (-limit, limit))
    drawing.add_footnote(figure, f"{comparisons.SIGNIFICANCE_LEGEND}.")
    return figure


def _measure_change(first: System, second: System, subset: str) -> tuple[float, str]:
    """Measure the difference on the problems that both were tested on, as points and as text."""
    before, after = first.right_shares(subset), second.right_shares(subset)
    shared = before.keys() & after.keys()
    if not shared:
        return np.nan, "-"
    points = 100 * statistics.fmean(after[id] - before[id] for id in shared)
    mark = comparisons.significance_mark(comparisons.bootstrap_p_value(before, after))
    return points, f"{points:+z.1f}{mark}"


def _heat_map_figure(
    values: np.ndarray,
    texts: np.ndarray,
    rows: Sequence[str],
    columns: Sequence[str],
    title: str,
    colour_map: str,
    limits: tuple[float, float],
) -> Figure:
    row_height = 0.12 + 0.14 * most_lines([*rows, *texts.flat])
    width = max(drawing.WIDTH, 3.4 + 0.94 * len(columns))
    height = 0.6 + 0.15 * most_lines(columns) + row_height * len(rows)
    figure = Figure(figsize=(width, height), layout="constrained")
    axes = figure.subplots()
    drawing.draw_heat_map(axes, values, texts, rows, columns, colour_map, limits)
    axes.tick_params(labeltop=True, labelbottom=False)
    figure.suptitle(wrapped(plain_text(title), 100))
    return figure
