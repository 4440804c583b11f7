"""The table that closes a training or an evaluation."""

from typing import Any

from rich.console import Console
from rich.table import Table


def print_summary(metrics: dict[str, Any]) -> None:
    console, data = Console(markup=False, highlight=False, emoji=False), metrics["data"]
    folds = f", fold {', '.join(map(str, metrics['folds']))}" if data["folds"] > 1 else ""
    console.print(f"{data['name']}: {data['protocol']}{folds}; {data['numbers']} numbers")
    if data["skipped_rows"]:
        console.print(f"Bad rows skipped: {data['skipped_rows']}")
    if (valid := metrics.get("valid")) and valid["n"]:
        console.print(f"Validation: {_percent(valid['answer_accuracy'])} of {valid['n']}")
    if not (test := metrics.get("test")):
        return
    table = Table("test problems")
    for heading in ("n", "answer accuracy"):
        table.add_column(heading, justify="right")
    groups = test["subsets"] | {"without a twin in training": test["without_twins"]}
    groups["the more confident half"] = test["confident_half"]
    for name, group in groups.items():
        table.add_row(name, str(group["n"]), _percent(group["answer_accuracy"]))
    console.print(table)
    console.print(
        f"Equation accuracy {_percent(test['equation_accuracy'])}, "
        f"oracle {_percent(test['oracle_accuracy'])}; {test['twins']} have a twin in training"
    )


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"
