"""Finding and reading a pretrained model's files: in a folder, in the cache, or else on the Hub.

Throughout, `name` is a model of the Hugging Face Hub or a local folder, and `revision` is a branch,
tag or commit. A model in the cache never touches the network.
"""

import logging
import re
import textwrap
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from mwpsolver.support.errors import DataError
from mwpsolver.support.storage import digest, file_digest

log = logging.getLogger(__name__)

_PARTS = {
    "AutoConfig": "config.json",
    "AutoTokenizer": "tokenizer files",
    "AutoModel": "safetensors weights",
    "AutoModelForCausalLM": "safetensors weights",
}
_DOWNLOAD_SIZES = {"FacebookAI/roberta-base": "about 500 MB"}
"""The size of the default encoder, which cannot be asked of the Hub without a connection."""


def pin(name: str, revision: str) -> str:
    """Identify a model's files exactly, so that a checkpoint always finds the same weights.

    Args:
        name: A model of the Hub, or a local folder.
        revision: A branch, tag or commit, or what this function returned earlier. A branch that is
            in the cache stays at the cached commit.

    Returns:
        The hash of the commit, or for a local folder a checksum of its files.

    Raises:
        DataError: The model cannot be found, or the folder no longer has the checksum `revision`.
    """
    if not Path(name).is_dir():
        load("AutoConfig", name, revision)  # downloads config.json, unless it is in the cache
        return Path(_cached_folder(name, revision)).name
    checksum = digest(*folder_checksums(name).values())
    if _is_folder_checksum(revision) and revision != checksum:
        raise DataError(
            f"the pretrained model in {name} has changed since this run was made. Put its files "
            "back as they were, or train a new run on the present ones: an encoder then needs "
            "embeddings.revision=main."
        )
    return checksum


def _is_folder_checksum(revision: str) -> bool:
    return re.fullmatch("[0-9a-f]{64}", revision) is not None


def folder_checksums(name: str) -> dict[str, str]:
    """Return the checksum of each file of a local folder by its name. A Hub model has none."""
    checksums = {}
    for file in sorted(Path(name).iterdir()) if Path(name).is_dir() else ():
        if file.is_file():
            stat = file.stat()
            state = stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
            checksums[file.name] = _checksum(file.resolve(), state)
    return checksums


@cache
def _checksum(file: Path, state: tuple[int, ...]) -> str:
    """Read a file once for each `state` of it, since weights take a second or more to read."""
    return file_digest(file)


def _cached_folder(name: str, revision: str) -> str:
    """Find a revision's folder in the cache. It is named after the commit, and may lack files."""
    from huggingface_hub import snapshot_download

    return snapshot_download(name, revision=revision, allow_patterns=[], local_files_only=True)


def load(auto_class: str, name: str, revision: str, **options: Any) -> Any:
    """Call `from_pretrained` on a folder or on the cache, and else on the Hub.

    The repository's own code is never run.

    Args:
        auto_class: `AutoConfig`, `AutoTokenizer`, `AutoModel` or `AutoModelForCausalLM`.
        name: A model of the Hub, or a local folder.
        revision: A branch, tag or commit of that model.
        options: Further arguments of `from_pretrained`.

    Raises:
        DataError: The files are missing or damaged, or cannot be downloaded.
    """
    import huggingface_hub
    import transformers  # takes seconds, which only these embeddings should cost

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    options |= {"revision": revision, "trust_remote_code": False}

    # The libraries have no common class for a missing or damaged file, so any error is caught.
    if Path(name).is_dir():
        try:
            return _from_pretrained(auto_class, name, **options)
        except Exception as error:
            fault = f"its {_PARTS[auto_class]} cannot be read: {_first_line(error)}"
            if auto_class == "AutoConfig" and not Path(name, "config.json").is_file():
                fault = "the folder has no config.json"
            raise cannot_load(name, fault) from error
    _check_is_model_name(name, revision)
    with suppress(Exception):
        # Given the model's name in place of the folder, huggingface_hub would still send a
        # request for its telemetry.
        folder = _cached_folder(name, revision)
        return _from_pretrained(auto_class, folder, local_files_only=True, **options)
    if not huggingface_hub.constants.HF_HUB_OFFLINE:
        _announce_download(name)
        huggingface_hub.logging.set_verbosity_error()  # it would warn twice of each new attempt
        if auto_class.startswith("AutoModel"):
            transformers.logging.enable_progress_bar()
    try:
        return _from_pretrained(auto_class, name, **options)
    except Exception as error:
        raise cannot_load(name, _why_not_downloaded(name, revision, error)) from error


def cannot_load(name: str, fault: str) -> DataError:
    """Make the error for the model `name`, with a clause that says what its `fault` is."""
    return DataError(f"cannot load the pretrained model {name}: {fault}")


def _from_pretrained(auto_class: str, source: str, **options: Any) -> Any:
    import transformers

    loaded = getattr(transformers, auto_class).from_pretrained(source, **options)
    if auto_class == "AutoTokenizer":
        # Lacking a vocabulary file, transformers silently makes a tokenizer of special tokens.
        if len(loaded) - len(loaded.get_added_vocab()) < 10:
            files = ", ".join(sorted(loaded.vocab_files_names.values()))
            raise FileNotFoundError(f"there is no vocabulary (looked in {files})")
        loaded("Is it 1?")  # a vocabulary of another kind of tokenizer fails only when it is used
    return loaded


def _check_is_model_name(name: str, revision: str) -> None:
    """Refuse a name that was meant as a folder, so that the Hub is not asked for it."""
    from huggingface_hub.errors import HFValidationError
    from huggingface_hub.utils import validate_repo_id

    if Path(name).is_file():
        raise cannot_load(name, "name its folder, and not a file in it")
    if _is_folder_checksum(revision):
        raise cannot_load(name, "this model was trained with that folder, which is not found")
    try:
        validate_repo_id(name)
    except HFValidationError as error:
        raise cannot_load(name, "there is no such folder") from error


@cache
def _announce_download(name: str) -> None:
    log.info("Downloading %s%s, once", name, _size_in_brackets(name))


def _size_in_brackets(name: str) -> str:
    return f" ({_DOWNLOAD_SIZES[name]})" if name in _DOWNLOAD_SIZES else ""


def _why_not_downloaded(name: str, revision: str, error: BaseException) -> str:
    """Say why a model could not be fetched from the Hub, and how to go on."""
    from huggingface_hub import constants, errors

    if isinstance(error.__cause__, errors.RevisionNotFoundError):
        return f"it has no revision {revision} on {constants.ENDPOINT}"
    if isinstance(error.__cause__, errors.RepositoryNotFoundError):
        return f"it is no local folder, and no model that you can access on {constants.ENDPOINT}"
    while error.__cause__:
        error = error.__cause__
    if constants.HF_HUB_OFFLINE:
        obstacle, remedy = "but offline mode is on", "Run this once without HF_HUB_OFFLINE"
    else:
        obstacle = f"which failed: {_first_line(error)}"
        remedy = f"Check the connection to {constants.ENDPOINT} and try again"
    return (
        f"it needs one download from Hugging Face{_size_in_brackets(name)}, {obstacle}.\n"
        f"{remedy}, or run it on a machine that is online and copy "
        f"models--{name.replace('/', '--')} from its cache into {constants.HF_HUB_CACHE}."
    )


def _first_line(error: BaseException) -> str:
    """Shorten a library's message to one line, without a closing full stop."""
    line = str(error).strip().partition("\n")[0] or type(error).__name__
    return textwrap.shorten(line, 200).removesuffix(".")
