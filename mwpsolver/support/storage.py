"""Writing files atomically, finding the cache folder, and making checksums."""

import hashlib
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs

from mwpsolver.support.errors import DataError


@contextmanager
def replace_atomically(path: Path, overwrite: bool = True) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` only once it is written whole.

    Args:
        path: The file to write. If it is replaced, it keeps its permissions.
        overwrite: If false, a file that is there by the end stays, and `FileExistsError` is raised.
    """
    # The name is cut, so that the draft's is not too long for the file system.
    draft = path.with_name(f".{path.name[:50]}.{uuid.uuid4().hex[:8]}.part")
    try:
        with draft.open("wb") as file:
            with suppress(OSError):  # there is no earlier file, or the disk has no permissions
                shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        if not overwrite:
            path.touch(exist_ok=False)  # claims the name, also on a disk without hard links
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    """Write a UTF-8 file so that a crash or a parallel job never sees half of it."""
    with replace_atomically(path) as file:
        file.write(text.encode())


def cache_root() -> Path:
    """Return the package's cache folder: `MWPSOLVER_CACHE_DIR`, or the platform's usual one."""
    return Path(os.environ.get("MWPSOLVER_CACHE_DIR") or platformdirs.user_cache_dir("mwpsolver"))


def cache_folder(name: str) -> Path:
    """Return the cache's subfolder of this name, and create it if it is missing."""
    folder = cache_root() / name
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise DataError(
            f"cannot write the cache {folder}: {error.strerror}. "
            "Set MWPSOLVER_CACHE_DIR to a writable folder."
        ) from error
    return folder


def file_digest(path: Path) -> str:
    """Return the SHA-256 checksum of a file's content."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digest(*parts: object) -> str:
    """Return the SHA-256 checksum of the `repr` of `parts`, in hexadecimal.

    It is the same in every process only if that `repr` is. So pass no sets, and no objects whose
    `repr` has an address. The order of a dictionary's keys matters too.
    """
    return hashlib.sha256(repr(parts).encode()).hexdigest()
