"""Finding a Hugging Face model's files. One that is in the cache never touches the network."""

import json
import logging
from pathlib import Path
from typing import Any

from mwpsolver.support.errors import DataError
from mwpsolver.support.storage import digest, file_digest

log = logging.getLogger(__name__)

_VOCABULARIES = "tokenizer.json", "vocab.txt", "vocab.json", "*.model"


def pin(name: str, revision: str) -> str:
    """A hub model's commit, or a checksum of a local folder."""
    if Path(name).is_dir():
        return digest(
            *(file_digest(file) for file in sorted(Path(name).iterdir()) if file.is_file())
        )
    try:
        if snapshot := _complete_snapshot(name, revision):
            return snapshot.name
        config = _transformers().utils.cached_file(name, "config.json", revision=revision)
    except (OSError, ValueError) as error:
        raise _unavailable(name) from error
    return Path(config).parent.name


def load(loader: str, name: str, revision: str, **options: Any) -> Any:
    """Neither the repository's code nor its pickles are ever run."""
    transformers = _transformers()
    try:
        folder = Path(name) if Path(name).is_dir() else _complete_snapshot(name, revision)
        if folder is None:
            options["revision"] = revision
            if loader == "AutoModel":
                log.info("Downloading %s, once", name)
                transformers.logging.enable_progress_bar()
        return getattr(transformers, loader).from_pretrained(
            str(folder or name), trust_remote_code=False, **options
        )
    except (OSError, ValueError) as error:
        raise _unavailable(name) from error


def _complete_snapshot(name: str, revision: str) -> Path | None:
    """The cache's folder for this revision, if it has the vocabulary and all the weights."""
    from huggingface_hub import try_to_load_from_cache

    config = try_to_load_from_cache(name, "config.json", revision=revision)
    if not isinstance(config, str):
        return None
    folder = Path(config).parent
    weights = ["model.safetensors"]
    if (index := folder / "model.safetensors.index.json").exists():
        weights = json.loads(index.read_bytes())["weight_map"].values()
    has_vocabulary = any(any(folder.glob(pattern)) for pattern in _VOCABULARIES)
    return folder if has_vocabulary and all((folder / file).exists() for file in weights) else None


def _transformers() -> Any:
    import transformers  # takes seconds, which only these embeddings should cost

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return transformers


def _unavailable(name: str) -> DataError:
    return DataError(
        f"cannot load the encoder {name}. embeddings.name must be a Hugging Face model with "
        "safetensors weights that can be reached, or a local folder."
    )
