"""Stable names for parts: models, embeddings, candidate sources and data sets.

A part's group is `model`, `embeddings`, `candidates` or `data`. Saved files hold a part's name, its
`kind`, and never a module path. So code can move, and loading a file imports no foreign code: a
name is ours, or that of a subclass which the user has imported or installed.
"""

import importlib
import inspect
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from mwpsolver.support.errors import ConfigError

Spec = dict[str, Any]
"""A part as plain values: its `kind`, and its constructor's arguments."""

_BASES = {
    "model": "models.learner.Learner",
    "embeddings": "nn.embeddings.base.Embeddings",
    "candidates": "candidates.source.CandidateSource",
    "data": "corpora.corpus.Corpus",
}
_BUILT_IN = {
    "model": {
        "ranker": "models.ranker.Ranker",
        "propose_rank": "models.propose_rank.ProposeRank",
        "jaccard": "models.retrievers.Jaccard",
        "cosine": "models.retrievers.Cosine",
        "bilstm_classifier": "models.classifiers.BiLstmClassifier",
        "attention_classifier": "models.classifiers.AttentionClassifier",
        "lstm_seq2seq": "models.generators.LstmSeq2Seq",
        "cnn_seq2seq": "models.generators.CnnSeq2Seq",
        "gts": "models.generators.Gts",
        "deductive": "models.generators.Deductive",
        "language_model": "models.language_model.LanguageModel",
        "hybrid": "models.hybrid.Hybrid",
        "identifier": "models.identifier.NumberIdentifier",
    },
    "embeddings": {
        "learned": "nn.embeddings.words.LearnedEmbeddings",
        "static": "nn.embeddings.words.StaticEmbeddings",
        "elmo": "nn.embeddings.elmo.ElmoEmbeddings",
        "transformer": "nn.embeddings.transformer.TransformerEmbeddings",
        "fine_tuned": "nn.embeddings.fine_tuned.FineTunedEmbeddings",
    },
    "candidates": {
        "search": "candidates.search.Search",
        "ilp": "candidates.ilp.PublishedIlp",
        "file": "candidates.outside.CandidateFile",
        "language_model": "prompting.proposer.LanguageModelCandidates",
    },
    "data": {
        "practice": "corpora.practice.Practice",
        "starter": "corpora.model_written.Starter",
        "singleeq": "corpora.singleeq.SingleEq",
        "mawps": "corpora.mawps.Mawps",
        "mawps_single": "corpora.mawps.MawpsSingle",
        "draw": "corpora.draw.Draw",
        "math23k": "corpora.math23k.Math23K",
        "svamp": "corpora.svamp.Svamp",
        "mawps_to_svamp": "corpora.svamp.MawpsToSvamp",
        "mawps_asdiv_to_svamp": "corpora.svamp.MawpsAsdivToSvamp",
        "asdiv": "corpora.asdiv.Asdiv",
        "asdiv_a": "corpora.asdiv.AsdivA",
        "gsm8k": "corpora.gsm8k.Gsm8k",
        "generated": "corpora.generated.corpus.Generated",
        "stories": "corpora.stories.corpus.Stories",
        "written": "corpora.model_written.Written",
        "written_hard": "corpora.model_written.WrittenHard",
        "file": "corpora.file.FileCorpus",
        "mix": "corpora.mix.Mix",
    },
}
GROUPS = tuple(_BASES)
_NEED_ARGUMENTS = ("file", "mix")


def names(group: str) -> list[str]:
    """List the parts of a group that can be built from their name alone: ours, then the users'."""
    return [name for name in _BUILT_IN[group] if name not in _NEED_ARGUMENTS] + [*plugins(group)]


def is_our_data(name: str) -> bool:
    """Tell whether a name is that of a published or bundled data set, and not of a user's own."""
    return name in _BUILT_IN["data"] and name not in _NEED_ARGUMENTS


def find(group: str, name: object) -> Any:
    """Return the class that has this name in a group, such as `Ranker` for the model `ranker`."""
    if path := _BUILT_IN[group].get(str(name)):
        module, _, attribute = path.rpartition(".")
        return getattr(importlib.import_module(f"mwpsolver.{module}"), attribute)
    if found := plugins(group).get(str(name)):
        return found
    raise ConfigError(
        f"refusing to build the {group} {name!r}: it is not a part of mwpsolver. If it is your "
        "own, import it: --import FILE for a command, imports=[FILE] for train and evaluate."
    )


def name_of(group: str, part: type) -> str:
    """Return the name under which a class of this group is saved.

    A user's class is saved under its attribute `name` or, without one, under the class's own.
    """
    path = f"{part.__module__}.{part.__qualname__}"
    for name, known in _BUILT_IN[group].items():
        if f"mwpsolver.{known}" == path:
            return name
    name = vars(part).get("name", part.__name__)
    if name in _BUILT_IN[group]:
        raise ConfigError(f"{path} is named {name!r}, as a built-in {group} is; rename it")
    return name


def is_built_in(part: type) -> bool:
    """Tell whether a class belongs to this package."""
    return part.__module__.startswith("mwpsolver.")


def plugins(group: str) -> dict[str, type]:
    """Return, by name, the users' classes of a group that are imported or have an entry point."""
    _load_entry_points()
    module, _, attribute = f"mwpsolver.{_BASES[group]}".rpartition(".")
    if module not in sys.modules:  # then nothing has subclassed it, and torch can stay unloaded
        return {}
    return {
        name_of(group, part): part
        for part in _subclasses(getattr(sys.modules[module], attribute))
        if not is_built_in(part) and not inspect.isabstract(part)
    }


def import_plugins(modules: Sequence[str]) -> None:
    """Import the modules or `.py` files that a user names, so that their classes can be found.

    Never call this with names from a saved run: importing a module runs its code.
    """
    for module in map(str, [modules] if isinstance(modules, str) else modules):
        if (file := Path(module).expanduser()).suffix == ".py":
            if not file.is_file():
                raise ConfigError(f"cannot import {module}: no such file")
            if (folder := str(file.resolve().parent)) not in sys.path:
                sys.path.append(folder)  # where worker processes look for it too
        try:
            imported = importlib.import_module(file.stem if file.suffix == ".py" else module)
        except ImportError as error:
            raise ConfigError(f"cannot import {module}: {error}") from error
        if file.suffix == ".py" and Path(imported.__file__ or "").resolve() != file.resolve():
            raise ConfigError(f"cannot import {module}: another module has its name; rename it")


def parameters(part: type, inherited: bool = True) -> dict[str, inspect.Parameter]:
    """Return the named parameters of a class's constructor, following `**kwargs` to its parents.

    Args:
        part: The class.
        inherited: False leaves out the parameters that a class of this package declares.
    """
    found: dict[str, inspect.Parameter] = {}
    for ancestor in part.__mro__:
        if is_built_in(ancestor) and not inherited:
            break
        if constructor := vars(ancestor).get("__init__"):
            _, *declared = inspect.signature(constructor).parameters.values()
            named = [
                one for one in declared if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD)
            ]
            found = {parameter.name: parameter for parameter in named} | found
            if not any(parameter.kind is parameter.VAR_KEYWORD for parameter in declared):
                break
    return found


def defaults(part: type, inherited: bool = True) -> Spec:
    """Return the defaults of a class's `parameters`, where they are plain values."""
    found = {name: parameter.default for name, parameter in parameters(part, inherited).items()}
    return {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in found.items()
        if isinstance(value, str | int | float | list | tuple | dict | None)
    }


def build_part(group: str, spec: Spec, **shared: Any) -> Any:
    """Construct the part that a spec describes.

    Args:
        group: `model`, `embeddings`, `candidates` or `data`.
        spec: The part's `kind`, and arguments that its constructor must accept.
        shared: Further arguments, of which the constructor gets only those that it has.
    """
    part = find(group, spec["kind"])
    accepted, takes_any = parameters(part), inspect.getfullargspec(part).varkw is not None
    arguments = {name: value for name, value in shared.items() if name in accepted or takes_any}
    arguments |= {name: value for name, value in spec.items() if name != "kind"}
    try:
        inspect.signature(part).bind(**arguments)
    except TypeError as error:
        raise ConfigError(f"the {group} {spec['kind']}: {error}") from error
    return part(**arguments)


def installed_plugins() -> list[str]:
    """List the modules that installed packages name as entry points."""
    return [entry.module for entry in entry_points(group="mwpsolver.plugins")]


@cache
def _load_entry_points() -> None:
    import_plugins(installed_plugins())


def _subclasses(base: type) -> Iterator[type]:
    direct: list[type] = base.__subclasses__()
    for subclass in direct:
        yield subclass
        yield from _subclasses(subclass)
