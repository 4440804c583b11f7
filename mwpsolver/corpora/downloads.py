"""Finding a public file: in `MWPSOLVER_DATA_DIR`, else in the cache, else at its pinned URL."""

import json
import logging
import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from mwpsolver.errors import DataError
from mwpsolver.storage import cache_folder, file_digest

log = logging.getLogger(__name__)

_CONNECT_AND_READ_SECONDS = (4, 15)


class Source(NamedTuple):
    url: str
    sha256: str


@cache
def sources() -> dict[str, Source]:
    table = json.loads(Path(__file__).with_name("sources.json").read_text())
    return {name: Source(**source) for name, source in table.items()}


def locate(name: str) -> Path:
    """The verified copy of a file such as `singleeq/questions.json`."""
    source = sources()[name]
    if (folder := os.environ.get("MWPSOLVER_DATA_DIR")) and (given := Path(folder, name)).is_file():
        if file_digest(given) != source.sha256:
            raise DataError(
                f"{given} is not the published file (its checksum differs). "
                f"Replace it with {source.url}, or read it as your own with data=file."
            )
        return given
    cached = cache_folder(f"data/{Path(name).parent}") / Path(name).name
    with FileLock(f"{cached}.lock"):
        if not cached.is_file() or file_digest(cached) != source.sha256:
            download(source.url, cached, f"sha256:{source.sha256}")
    return cached


def download(url: str, target: Path, checksum: str | None) -> None:
    """Fetch a file; `target` appears only when it is whole and has the right checksum."""
    import pooch
    import requests

    log.info("Downloading %s", url)
    pooch.get_logger().setLevel(logging.WARNING)
    downloader = pooch.HTTPDownloader(timeout=_CONNECT_AND_READ_SECONDS)
    try:
        pooch.retrieve(url, checksum, target.name, target.parent, downloader=downloader)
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
