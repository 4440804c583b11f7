import os

import pytest
from hypothesis import settings

from tests.helpers import SMALL, STARTER, run_train, write_jsonl

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.getbasetemp()
        if "PYTEST_XDIST_WORKER" in os.environ:  # the workers share it, to read the data once
            folder = folder.parent
        patch.setenv("MWPSOLVER_CACHE_DIR", str(folder / "cache"))
        if folder := os.environ.get("MWPSOLVER_DATA_DIR"):
            patch.setenv("MWPSOLVER_DATA_DIR", os.path.realpath(folder))
        yield


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def small_file(tmp_path_factory):
    """Sixty starter problems; 48 for training and validation, and 12 for testing."""
    return write_jsonl(tmp_path_factory.mktemp("data") / "small.jsonl", STARTER[:60])


@pytest.fixture(scope="session")
def on_small(small_file):
    return "data=file", f"data.path={small_file}"


@pytest.fixture(scope="session")
def ranker_run(tmp_path_factory, on_small):
    return run_train(tmp_path_factory.mktemp("runs") / "ranker", *SMALL["nt_lstm"], *on_small)


@pytest.fixture(scope="session")
def propose_rank_run(tmp_path_factory, on_small):
    return run_train(tmp_path_factory.mktemp("runs") / "best", *SMALL["propose_rank"], *on_small)


@pytest.fixture(scope="session")
def jaccard_run(tmp_path_factory):
    return run_train(tmp_path_factory.mktemp("runs") / "jaccard", "model=jaccard", "data=starter")
