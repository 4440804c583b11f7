"""Checkpoint files: written whole or not at all, and read without running any code."""

import io
import zipfile
from pathlib import Path
from typing import Any

import torch
from pytorch_lightning.plugins import TorchCheckpointIO

from mwpsolver.runs.formats import check_version
from mwpsolver.runs.migrations import upgrade_checkpoint
from mwpsolver.support.errors import RunError
from mwpsolver.support.storage import replace_atomically


class SafeCheckpointIO(TorchCheckpointIO):
    """The plugin through which a Trainer uses `write_tensors` and `read_tensors`."""

    def save_checkpoint(self, checkpoint: dict[str, Any], path: Any, *_: Any, **__: Any) -> None:
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        write_tensors(checkpoint, Path(path))

    def load_checkpoint(self, path: Any, *_: Any, **__: Any) -> dict[str, Any]:
        return read_tensors(Path(path))


def read_checkpoint(path: Path) -> dict[str, Any]:
    """Read a run's `model.ckpt`, or a Trainer's checkpoint of our model, in the present format."""
    content = read_tensors(path)
    if "pytorch-lightning_version" in content and "format_version" not in content:
        raise RunError(f"{path} holds no model of mwpsolver. If it is a run's, use resume=true.")
    check_version(content, path)
    try:
        return upgrade_checkpoint(content)
    except (KeyError, TypeError, AttributeError) as error:
        raise RunError(f"{path} is damaged: its parts do not fit together") from error


def write_tensors(content: dict[str, Any], path: Path) -> None:
    """Save plain values and tensors. The file at `path` is replaced whole, or not at all."""
    # Through memory: torch's own writer turns a full disk or Ctrl-C into an obscure RuntimeError.
    buffer = io.BytesIO()
    torch.save(content, buffer)
    try:
        with replace_atomically(path) as file:
            file.write(buffer.getbuffer())
    except OSError as error:
        raise RunError(f"cannot write {path}: {error.strerror}") from error


def read_tensors(path: Path) -> dict[str, Any]:
    """Read plain values and tensors. No code in the file is run."""
    try:
        with zipfile.ZipFile(path) as archive:  # torch.load does not verify the checksums
            intact = archive.testzip() is None
        content = torch.load(path, map_location="cpu", weights_only=True) if intact else None
    except PermissionError as error:
        raise RunError(f"cannot read {path}: {error.strerror}") from error
    except Exception as error:  # the unpickler has no single class for bad input
        raise RunError(f"{path} is damaged, or is not a checkpoint of mwpsolver") from error
    if not isinstance(content, dict):
        raise RunError(f"{path} is damaged, or is not a checkpoint of mwpsolver")
    return content
