"""`python -m mwpsolver.evaluate`: test a saved run, on its own test part or on other data."""

from hydra.core.hydra_config import HydraConfig
from omegaconf import DictConfig

from mwpsolver.commands.hydra_app import launch
from mwpsolver.commands.summary import print_summary
from mwpsolver.formats import read_metrics
from mwpsolver.runs.config import plain


def run(config: DictConfig) -> None:
    values = plain(config)
    keys = [it.lstrip("+").partition("=")[0] for it in HydraConfig.get().overrides.task]
    given = [key.partition(".")[2] or "_target_" for key in keys if key.startswith("candidates")]
    values["candidates"] = {key: values["candidates"][key] for key in given} or None
    from mwpsolver.runs.testing import evaluate

    folder = evaluate(values)
    print_summary(read_metrics(folder))
    print(f"Saved in {folder}")


if __name__ == "__main__":
    launch("evaluate", run)
