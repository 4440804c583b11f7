"""Upgrading saved settings, metrics and checkpoints from earlier formats to the present one.

All of them are plain dictionaries. Format 1 named a class by its module path, under `_target_`. The
present format has a registered name, the `kind`.
"""

import re
from typing import Any

from mwpsolver.support.dotted_keys import flatten, nest
from mwpsolver.support.registry import Spec

# Format 1 named its parts by module path.
_KINDS = {
    "models.ranker.Ranker": "ranker",
    "models.propose_rank.model.ProposeRank": "propose_rank",
    "models.retrievers.Jaccard": "jaccard",
    "models.retrievers.Cosine": "cosine",
    "models.classifiers.BiLstmClassifier": "bilstm_classifier",
    "models.classifiers.AttentionClassifier": "attention_classifier",
    "models.generators.LstmSeq2Seq": "lstm_seq2seq",
    "models.generators.CnnSeq2Seq": "cnn_seq2seq",
    "models.hybrid.Hybrid": "hybrid",
    "models.identifier.NumberIdentifier": "identifier",
    "nn.embeddings.words.LearnedEmbeddings": "learned",
    "nn.embeddings.static.StaticEmbeddings": "static",
    "nn.embeddings.elmo.ElmoEmbeddings": "elmo",
    "nn.embeddings.transformer.TransformerEmbeddings": "transformer",
    "nn.embeddings.fine_tuned.FineTunedEmbeddings": "fine_tuned",
    "candidates.search.Search": "search",
    "candidates.ilp.PublishedIlp": "ilp",
    "corpora.starter.Starter": "starter",
    "corpora.singleeq.SingleEq": "singleeq",
    "corpora.mawps.Mawps": "mawps",
    "corpora.mawps.MawpsSingle": "mawps_single",
    "corpora.draw.Draw": "draw",
    "corpora.math23k.Math23K": "math23k",
    "corpora.svamp.Svamp": "svamp",
    "corpora.svamp.MawpsToSvamp": "mawps_to_svamp",
    "corpora.files.corpus.FileCorpus": "file",
}
_OPTIMIZATION = "mwpsolver.models.learner.Optimization"
# The values of later arguments under which a part behaves as it did in format 1.
_FORMAT_1_BEHAVIOUR: dict[str, Spec] = {
    "ranker": {
        "group_size": None,
        "marks": True,
        "constants": "symbols",
        "attend_to_question": False,
        "context": False,
        "train_on_gold": False,
        "train_on_search": False,
    },
    "propose_rank": {"abstain": False, "rarest_constant": 1},
    "static": {"mask_numbers": True, "random_unknowns": False},
    "transformer": {"average": False},
    "search": {"functions": False},
    "ilp": {"lines": "isolated", "chain_products": False, "facts": [], "functions": False},
    "file": {"columns": None, "folds": 1},
}
# The same for arguments that came within a format, and so may be missing from any run.
_WHEN_ABSENT: dict[str, Spec] = {
    "propose_rank": {
        "decoders": ["sequence"],
        "training_beam": 4,
        "near_misses": 0,
        "augment": 0.0,
        "scorer_share": 0.6,
        "one_spelling": False,
        "link_rounds": 0,
        "scorer_batches": 1.0,
        "rarest_template": 1,
        "doubts": False,
    },
    "ranker": {"one_spelling": False, "roles": False, "augment": 0.0, "word2vec": False},
    "file": {"keep_twins": False},
    "mix": {"keep_twins": False},
}
_RANKER_SYMBOLS = (
    "<other> + - * / ^ = ; ( ) x y z 12 2 7 24 60 3 16 100 1000 5 10 25 0.05 0.1 0.25 1"
)
# The start of a weight's name in format 1, and in format 2.
_WEIGHT_NAMES = [
    (r"input\.", "encoder.input."),
    (r"(?:reader|encoder)\.(?=forwards|backwards)", "encoder.first."),
    (r"reader\.", "encoder."),
    (r"judge\.|(?=symbols$|score\.|encoder\.cells\.)", "scorer."),
    (r"writer\.decoder\.", "decoder.cell."),
    (r"writer\.", "decoder."),
]


def upgrade_settings(settings: dict[str, Any]) -> dict[str, Any]:
    """Upgrade the settings, or the whole config, that an older format stored.

    Settings that are up to date come back unchanged.
    """
    upgraded = {
        key: value if key in ("trainer", "callbacks", "logger") else _with_kinds(value)
        for key, value in settings.items()
        if key not in ("sizing", "tuned")
    }
    return upgraded if "trainer" not in settings else {"callbacks": {}} | upgraded


def upgrade_flat_settings(settings: dict[str, Any]) -> dict[str, Any]:
    """Upgrade settings that have dotted keys, as `report --format outcomes` stores them."""
    return dict(flatten(upgrade_settings(nest(settings))))


def upgrade_metrics(metrics: dict[str, Any]) -> dict[str, Any]:
    """Upgrade the content of a `metrics.json`."""
    if "settings" not in metrics:
        return metrics
    upgraded = metrics | {"settings": upgrade_settings(metrics["settings"])}
    return upgraded if metrics["format_version"] > 1 else upgraded | {"lineage": _lineage(metrics)}


def upgrade_checkpoint(content: dict[str, Any]) -> dict[str, Any]:
    """Upgrade the content of a checkpoint.

    That covers its model, its `origin` (the record of its training) and any `identifier` (a second
    model, which judges which numbers matter).
    """
    if content["format_version"] > 1:
        if not (origin := content.get("origin")):  # it was saved before it was trained
            return content
        settings = origin["settings"] | {"data": _with_kinds(origin["settings"]["data"])}
        return content | {"origin": origin | {"settings": settings}}
    origin = content["origin"]
    upgraded = _upgrade_model(content) | {
        "origin": origin
        | {"settings": upgrade_settings(origin["settings"]), "lineage": _lineage(origin)}
    }
    if "identifier" in content:
        upgraded["identifier"] = _upgrade_model(content["identifier"])
    return upgraded


def _lineage(record: dict[str, Any]) -> list[dict[str, Any]]:
    """List the run that a format 1 run started from, if any. It always had the same data."""
    if not record["settings"].get("init_from"):
        return []
    data = record["data"]
    return [{"model": "another run", "data": [data["name"]], "checksum": data["checksum"]}]


def _upgrade_model(content: dict[str, Any]) -> dict[str, Any]:
    """Turn format 1's `blueprint` into a kind, hyperparameters and tables, and rename weights.

    The tables are what the layers are built from, such as the vocabulary and the templates.
    """
    blueprint, weights = content["blueprint"], content["state_dict"]
    arguments = _with_kinds(blueprint["model"])
    kind = arguments.pop("kind")
    tables = {"embeddings": blueprint["tables"], "templates": blueprint["templates"]}
    for part in ("embeddings", "candidates"):
        if blueprint[part]:
            arguments[part] = _with_kinds(blueprint[part])
    if kind == "ranker":
        tables["symbols"] = _RANKER_SYMBOLS.split()
        if "symbols" in weights:  # its further rows were spare
            weights = weights | {"symbols": weights["symbols"][: len(tables["symbols"])]}
    if kind in _KINDS.values() and kind != "identifier":
        weights = {_present_weight_name(name): weight for name, weight in weights.items()}
    if blueprint["templates"] or kind == "propose_rank":
        arguments["canonical"] = blueprint["canonical"]
    return {"kind": kind, "hyper_parameters": arguments, "tables": tables, "state_dict": weights}


def _present_weight_name(name: str) -> str:
    if name.startswith("generator."):
        return "generator." + _present_weight_name(name.removeprefix("generator."))
    for old, new in _WEIGHT_NAMES:
        if found := re.match(old, name):
            return new + name[found.end() :]
    return name


def _with_kinds(value: Any) -> Any:
    """Replace each `_target_` in nested settings by its kind, and add the arguments it lacks."""
    if not isinstance(value, dict):
        return value
    spec = {key: _with_kinds(inner) for key, inner in value.items() if key != "_target_"}
    if (target := value.get("_target_")) is None:
        return _WHEN_ABSENT.get(str(spec.get("kind")), {}) | spec
    if target == _OPTIMIZATION:
        return {
            "algorithm": "adam",
            "schedule": "linear",
            "weight_decay": 0.0,
            "warmup": 0.0,
        } | spec
    # A user's class is now known by its bare name.
    kind = _KINDS.get(target.removeprefix("mwpsolver."), target.rpartition(".")[2])
    return {"kind": kind} | _FORMAT_1_BEHAVIOUR.get(kind, {}) | _WHEN_ABSENT.get(kind, {}) | spec
