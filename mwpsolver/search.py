"""The staged search of hyperparameters.

usage: python -m mwpsolver.search model=NAME data=NAME [OVERRIDE ...]

  search=NAME              the grids in conf/search: rankers, or classifiers for a classifier
  search.repeats=N         fresh shuffles, whose winners are averaged
  search.epochs=N          epochs of each job
  search.reshuffle=fold    stay within one fold's training part; whole is the paper's way
  dry_run=true             list the jobs, and run none
  output_dir=DIR           the same command goes on where a search in DIR has stopped

Every other override, such as embeddings=glove or hydra/launcher=joblib, goes to each sweep.
"""

import logging
import shlex
import sys
from pathlib import Path

from omegaconf import OmegaConf

from mwpsolver.commands.hydra_app import hydra_errors, import_named_plugins, quote_path
from mwpsolver.commands.staged_search import StagedSearch
from mwpsolver.config.composing import compose
from mwpsolver.config.resolving import plain
from mwpsolver.errors import ConfigError
from mwpsolver.settings import flatten

log = logging.getLogger("mwpsolver.search")

_OWN_KEYS = ("search=", "search.", "dry_run=", "output_dir=")


def run(arguments: list[str]) -> None:
    own = [argument for argument in arguments if argument.lstrip("+").startswith(_OWN_KEYS)]
    passed_on = [argument for argument in arguments if argument not in own]
    import_named_plugins(passed_on)
    training = compose("train", passed_on)
    model, data = (training.hydra.runtime.choices[group] for group in ("model", "data"))
    grids = OmegaConf.select(training, "model.suggests.search")
    if grids and not any(word.startswith("search=") for word in own):
        own.insert(0, f"search={grids}")
    config = plain(
        OmegaConf.masked_copy(compose("search", own), ["search", "output_dir", "dry_run"])
    )
    search = StagedSearch(passed_on, **config["search"])
    settings = dict(flatten({"model": OmegaConf.to_container(training.model)}))
    if absent := [
        key
        for grid in search.grids
        for key in grid
        if key.startswith("model.") and key not in settings
    ]:
        raise ConfigError(f"these grids are not for model={model}: it has no {absent[0]}")
    if search.reshuffle == "whole":
        log.warning(
            "As in the paper, the shuffles cover the whole data set, test folds included, so test "
            "results with these values are optimistic. search.reshuffle=fold avoids that."
        )
    if config["dry_run"]:
        print(*search.jobs(), sep="\n")
        return
    folder = Path(config["output_dir"] or f"runs/search-{model}-{data}").expanduser()
    tuned = search.run(folder)
    print(*(f"{key}={value}" for key, value in tuned.items()), sep="\n")
    options = f"--config-dir {shlex.quote(str(folder))} experiment=tuned"
    print(f"Train with them:  python -m mwpsolver.train {options}")


if __name__ == "__main__":
    if {"-h", "--help"} & set(sys.argv):
        print(__doc__)
    else:
        with hydra_errors():
            run(list(map(quote_path, sys.argv[1:])))
