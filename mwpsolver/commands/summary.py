"""The table that closes a training or an evaluation."""

from typing import Any

from rich.console import Console
from rich.table import Table

from mwpsolver.commands.terminal import printable
from mwpsolver.corpora.file import protocol_in_words


def print_summary(metrics: dict[str, Any]) -> None:
    """Print a run's data, validation accuracy and test accuracies from its `metrics.json`."""
    console, data = Console(markup=False, highlight=False, emoji=False), metrics["data"]
    folds = f", fold {', '.join(map(str, metrics['folds']))}" if data["folds"] > 1 else ""
    name, protocol = printable(data.get("file", data["name"])), protocol_in_words(data["protocol"])
    console.print(f"{name}: {protocol}{folds}; {data['numbers']} numbers")
    if data["skipped_rows"]:
        console.print(f"Bad rows skipped: {data['skipped_rows']}")
    if (valid := metrics.get("valid")) and valid["n"]:
        console.print(f"Validation: {_percent(valid['answer_accuracy'])} of {valid['n']}")
        for name, part in valid.get("sets", {}).items():
            console.print(f"  {name}: {_percent(part['answer_accuracy'])} of {part['n']}")
    if test := metrics.get("test"):
        for name, part in test.get("sets", {"test problems": test}).items():
            _print_test(console, name, part)


def _print_test(console: Console, title: str, test: dict[str, Any]) -> None:
    """Print a table of one test set's accuracy by subset and tag, and a line of overall figures.

    A twin of a problem differs from it only in numbers, case, spacing and punctuation. The oracle
    is the share of problems for which the model could have given a right equation.
    """
    table = Table(printable(title))
    for heading in ("n", "answer accuracy"):
        table.add_column(heading, justify="right")
    groups = {name: subset for name, subset in test["subsets"].items() if subset["n"]}
    for tag, values in test.get("tags", {}).items():
        groups |= {f"{tag} {value}": group for value, group in values.items()}
    groups["without a twin in training"] = test["without_twins"]
    groups["the more confident half"] = test["confident_half"]
    for name, group in groups.items():
        table.add_row(printable(name), str(group["n"]), _percent(group["answer_accuracy"]))
    console.print(table)
    shares = f"Oracle {_percent(test['oracle_accuracy'])}"
    if test["equation_accuracy"] is not None:
        shares += f", equation accuracy {_percent(test['equation_accuracy'])}"
    console.print(f"{shares}; {test['twins']} have a twin in training")


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"
