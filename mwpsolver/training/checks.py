"""Checks before training: refusing what cannot work, and naming settings that have no effect."""

import logging
from collections.abc import Sequence

from mwpsolver.config import CONFIG_DIR
from mwpsolver.config.overrides import key_of
from mwpsolver.config.schema import FOR_STEPS, SHARED, Config, TrainConfig
from mwpsolver.corpora.folds import Folds
from mwpsolver.corpora.mix import Mix
from mwpsolver.data import checks
from mwpsolver.data.module import ProblemDataModule
from mwpsolver.support.errors import ConfigError
from mwpsolver.support.registry import build_part

log = logging.getLogger(__name__)


def check_settings(config: TrainConfig, overrides: Sequence[str]) -> None:
    """Refuse settings that contradict each other, and warn of `overrides` that have no effect.

    Such overrides are not refused, because one command line may serve a sweep over several models.
    """
    if config.resume and not config.output_dir:
        raise ConfigError("resume=true needs the output_dir of the run")
    if config.resume and config.overwrite:
        raise ConfigError("resume=true and overwrite=true contradict each other")
    source = config.candidates["kind"]
    if config.model.get("search") is False and source in ("file", "language_model"):
        raise ConfigError(f"candidates={source} needs model.search=true, which lets it propose")
    idle = _idle_settings(config)
    for override in overrides:
        key = key_of(override)
        if reason := idle.get(key) or idle.get(key.partition(".")[0]):
            log.warning("warning: %s has no effect, because %s", override, reason)
        elif key in config.extra:
            log.warning("warning: mwpsolver does not read %s", key)
    if config.data["kind"] == "mix" and "recipe" not in map(key_of, overrides):
        _name_unused_recipes(config)


def check_data(config: TrainConfig, data: ProblemDataModule, overrides: Sequence[str]) -> None:
    """Refuse data that this model cannot learn from, or that contradicts the `overrides`."""
    corpus = data.folds.corpus
    checks.reject_unreadable_rows(corpus, config.shared.get("embeddings"))
    checks.refuse_unused_split_settings(
        corpus, [key_of(word).removeprefix("data.") for word in overrides]
    )
    parts = corpus.split(data.fold)
    if not parts.train and config.model_class.needs_training_part:
        raise ConfigError(
            f"{corpus.name} has no training part. Train on other data, then test with "
            f"python -m mwpsolver.evaluate run=RUN data={corpus.name}"
        )
    if config.shared.get("candidates", {}).get("kind") == "ilp" and corpus.name != "singleeq":
        raise ConfigError("candidates=ilp exists for SingleEQ alone; use candidates=search")
    systems = sum(len(problem.answer.labels) > 1 for problem in parts.train if problem.answer)
    if 2 * systems > len(parts.train) and not config.model_class.ranks_systems:
        raise ConfigError(
            f"most problems of {corpus.name} are systems, and a ranker's candidates have one "
            "unknown. Use model=propose_rank, or a template model such as model=bilstm_classifier."
        )
    if config.identifier and corpus.numbers == "annotated":
        raise ConfigError("annotated numbers are all significant; use identifier=none")
    if config.model_class.needs_training_part:
        checks.check_equations(parts.train)
    if "candidates" in config.shared and config.model.get("search") is not False:
        source = build_part("candidates", config.candidates)
        source.check([*parts.train, *parts.valid], "training")
        source.check(parts.test if config.test else [], "test")
    if parts.valid and data.folds.reshuffle == "no" and not isinstance(corpus, Mix):
        for key in ("valid_fraction", "split_seed"):
            if getattr(data.folds, key) != getattr(Folds, key):
                log.warning(
                    "warning: data.%s has no effect, because %s has its own validation part; "
                    "data.reshuffle=fold cuts a new one",
                    key,
                    corpus.name,
                )


def _idle_settings(config: TrainConfig) -> dict[str, str]:
    """Return each key, or whole group of keys, that has no effect on this run, with the reason."""
    name, model, data = config.names["model"], config.model, config.data
    idle = {key: f"model={name} has none" for key in SHARED if key not in config.shared}
    for key in ("trainer.limit_test_batches", "trainer.limit_predict_batches"):
        idle[key] = "every test problem is scored"
    if not config.model_class.takes_steps():
        idle |= dict.fromkeys((*FOR_STEPS, "save_every"), f"model={name} takes no training steps")
    elif config.keep == "best" and data["valid_fraction"] == 0:
        idle["keep"] = "data.valid_fraction is 0, unless the data has its own validation part"
    if model.get("search") is False:
        keys = ("limit", "asymmetric", "chain_products", "functions")
        idle |= {f"candidates.{key}": "model.search is false" for key in keys}
    if model.get("neighbours") == 0:
        idle["model.assignments"] = "model.neighbours is 0"
    if model.keys() >= {"decoders", "beam", "training_beam"}:
        idle |= _idle_decoder_settings(model)
    if data["kind"] == "file" and data["folds"] not in (1, 1 / (data["test_fraction"] or 1)):
        idle["data.test_fraction"] = f"data.folds={data['folds']} decides the test parts"
    return idle


def _idle_decoder_settings(model: Config) -> dict[str, str]:
    """Return the model's decoder and beam keys that have no effect, each with the reason."""
    if not model["decoders"]:
        return dict.fromkeys(("model.beam", "model.training_beam"), "model.decoders is empty")
    if not model["beam"]:
        return dict.fromkeys(("model.decoders", "model.training_beam"), "model.beam is 0")
    is_cut = model["training_beam"] > model["beam"]
    return {"model.training_beam": "model.beam is narrower"} if is_cut else {}


def _name_unused_recipes(config: TrainConfig) -> None:
    """Tell the user of the recipes that a run on a mixture of data sets could take.

    A recipe is a file in `conf/recipe` with a model's settings for one data set.
    """
    members = config.data["train"] if isinstance(config.data["train"], list) else []
    recipes = (f"{config.names['model']}_{member}" for member in members)
    unused = [name for name in recipes if (CONFIG_DIR / "recipe" / f"{name}.yaml").is_file()]
    if unused:
        log.info(
            "A mixture has the model's general defaults. For a member's, add recipe=%s",
            " or recipe=".join(unused),
        )
