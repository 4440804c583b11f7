"""Finding a public file: in `MWPSOLVER_DATA_DIR`, else in the cache, else at its pinned URL."""

import logging
import os
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from mwpsolver.support.errors import DataError
from mwpsolver.support.storage import cache_folder, file_digest

log = logging.getLogger(__name__)

_CONNECT_AND_READ_SECONDS = (4, 15)
_RETRIES = 2


class PublishedFile(NamedTuple):
    """A public file, with the URL to download it from and the SHA-256 that it must have."""

    name: str
    """Its path within the data folder and the cache, such as `singleeq/questions.json`."""
    url: str
    sha256: str


class Repository(NamedTuple):
    """A GitHub repository (`owner/name`), pinned to one commit so that its files never change."""

    name: str
    commit: str

    def file(self, name: str, path: str, sha256: str) -> PublishedFile:
        """Describe one of the repository's files.

        Args:
            name: The path that the file has within our data folder and cache.
            path: Its path within the repository, URL-encoded.
            sha256: The checksum of its contents, in hexadecimal.
        """
        url = f"https://raw.githubusercontent.com/{self.name}/{self.commit}/{path}"
        return PublishedFile(name, url, sha256)


def locate(file: PublishedFile) -> Path:
    """Return the path of a verified local copy of `file`, and download it if there is none."""
    folder = os.environ.get("MWPSOLVER_DATA_DIR")
    if folder and (local := Path(folder, file.name)).is_file():
        if file_digest(local) != file.sha256:
            raise DataError(
                f"{local} is not the published file (its checksum differs). "
                f"Replace it with {file.url}, or read it as your own with data=file."
            )
        return local
    cached = cache_folder(f"data/{Path(file.name).parent}") / Path(file.name).name
    with FileLock(f"{cached}.lock"):
        if not cached.is_file() or file_digest(cached) != file.sha256:
            download(file.url, cached, f"sha256:{file.sha256}")
    return cached


def download(url: str, target: Path, checksum: str) -> None:
    """Download a file, with retries.

    Args:
        url: Where to get it.
        target: Where to save it. It appears only when it is whole and has the right checksum.
        checksum: The algorithm and the expected hash, such as `sha256:9f86...`.
    """
    import pooch
    import requests

    log.info("Downloading %s", url)
    pooch.get_logger().setLevel(logging.WARNING)
    downloader = pooch.HTTPDownloader(timeout=_CONNECT_AND_READ_SECONDS)
    fetcher = pooch.Pooch(
        target.parent, "", {target.name: checksum}, {target.name: url}, retry_if_failed=_RETRIES
    )
    try:
        fetcher.fetch(target.name, downloader=downloader)
    except requests.RequestException as error:
        cause = type(error).__name__ if error.response is None else error.response.status_code
        raise DataError(
            f"cannot download {target.name} ({cause}). Get {url} and save it as {target}."
        ) from error
    except ValueError as error:
        raise DataError(
            f"the download of {target.name} has the wrong checksum and was discarded. "
            f"Try again, or get {url} and save it as {target}."
        ) from error
