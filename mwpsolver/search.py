"""The staged search of hyperparameters.

usage: python -m mwpsolver.search [OVERRIDE ...]

  experiment=nt_lstm       the recipe and grids of Zaporojets et al. (their Appendix A)
  model=NAME data=NAME     our defaults, on grids that suit them
  search=NAME              other grids of conf/search
  search=FILE.yaml         your own grids
  search.repeats=N         fresh shuffles, whose winners are averaged
  search.epochs=N          epochs of each job
  search.reshuffle=fold    stay within one fold's training part; whole is the paper's way
  dry_run=true             list the jobs, and run none
  output_dir=DIR           the same command goes on where a search in DIR has stopped

Every other override, such as embeddings=glove or hydra/launcher=joblib, goes to each sweep.
"""

import shlex
import sys
from pathlib import Path

import yaml
from omegaconf import DictConfig, OmegaConf

from mwpsolver.commands.hydra_app import hydra_errors, import_named_plugins
from mwpsolver.config.composing import compose, implied_choices, to_plain
from mwpsolver.config.overrides import key_of, quote_path
from mwpsolver.config.schema import Config, check_types
from mwpsolver.support.errors import ConfigError

_OWN_KEYS = ("search=", "search.", "dry_run=", "output_dir=")
_FILE_SUFFIXES = (".yaml", ".yml")


def run(arguments: list[str]) -> None:
    """Carry out the search that a command line describes, and print its winners."""
    from mwpsolver.training.staged_search import StagedSearch  # after `--help`, as it loads torch

    own = [argument for argument in arguments if argument.lstrip("+").startswith(_OWN_KEYS)]
    passed_on = [argument for argument in arguments if argument not in own]
    import_named_plugins(passed_on)
    passed_on = [*implied_choices(passed_on), *passed_on]
    training = compose("train", passed_on)
    choices = training.hydra.runtime.choices
    if training.hydra.sweeper.get("params"):
        raise ConfigError(f"experiment={choices.experiment} is a sweep; a search tunes one run")
    config = _search_config(own, training)
    search = StagedSearch(passed_on, **check_types(config["search"], StagedSearch, "search."))
    search.check()
    if not isinstance(config["dry_run"], bool):
        raise ConfigError(f"dry_run must be true or false, not {config['dry_run']!r}")
    if config["dry_run"]:
        print(*search.jobs(), sep="\n")
        return
    default_folder = f"runs/search-{choices.model}-{choices.data}"
    if choices.experiment:
        default_folder += f"-{choices.experiment}"
    folder = Path(config["output_dir"] or default_folder).expanduser()
    tuned = search.run(folder)
    print(*(f"{key}={value}" for key, value in tuned.items()), sep="\n")
    # A user's classes must be imported before Hydra reads an experiment that names them.
    imports = [argument for argument in passed_on if key_of(argument) == "imports"]
    options = shlex.join(["--config-dir", str(folder), "experiment=tuned", *imports])
    print(f"Train with them:  python -m mwpsolver.train {options}")


def _search_config(own: list[str], training: DictConfig) -> Config:
    """Compose a search's config: its grids, then a user's file, then the command line's values.

    `own` has the arguments that set the search's own keys, and `training` is the composed config of
    the run that is to be tuned.
    """
    chosen = [word.partition("=")[2] for word in own if key_of(word) == "search"]
    choice = chosen[-1] if chosen else ""
    values = [word for word in own if key_of(word) != "search"]
    is_file = choice.endswith(_FILE_SUFFIXES)
    name = training.search_grids if is_file or not choice else choice
    composed = compose("search", [f"search={name or 'custom'}", *values])
    if is_file:
        given = {key_of(word) for word in values}
        for key, value in to_plain(_read_grids(Path(choice))).items():
            if key not in composed.search:
                known = ", ".join(composed.search)
                raise ConfigError(f"{choice} has the key {key}; a search takes {known}")
            if f"search.{key}" not in given:
                composed.search[key] = value
    if not composed.search.stages:
        model = training.hydra.runtime.choices.model
        raise ConfigError(f"there are no grids for model={model}; give yours as search=FILE.yaml")
    return to_plain(OmegaConf.masked_copy(composed, ["search", "output_dir", "dry_run"]))


def _read_grids(path: Path) -> DictConfig:
    """Read a user's YAML file of grids."""
    try:
        grids = OmegaConf.load(path.expanduser())
    except (yaml.YAMLError, UnicodeError) as error:
        raise ConfigError(f"{path} is no YAML file in UTF-8: {error}") from error
    if not isinstance(grids, DictConfig) or "stages" not in grids:
        raise ConfigError(f"{path} must have the key stages, with a list of grids")
    return grids


if __name__ == "__main__":
    if {"-h", "--help"} & set(sys.argv):
        print(__doc__)
    else:
        with hydra_errors():
            run(list(map(quote_path, sys.argv[1:])))
