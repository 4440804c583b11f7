"""Architectures other than BERT's, and the hub's cache, on small models with random weights."""

import http.server
import shutil
import threading

import pytest
import torch

import mwpsolver
from mwpsolver.nn.embeddings.fine_tuned import FineTunedEmbeddings
from mwpsolver.nn.embeddings.hub import overlaps
from mwpsolver.nn.embeddings.transformer import TransformerEmbeddings
from mwpsolver.nn.padding import pad
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import ConfigError, DataError
from tests import helpers
from tests.helpers import SMALL, on_x86, run_train
from tests.nn.tiny_encoders import forget_loaded_encoders, save_encoder, tokenizer_and_config

transformers = pytest.importorskip("transformers")
pytestmark = pytest.mark.slow

PROBLEMS = [Problem.from_text(text) for text in ("Al has 25 figs", "Take 3 and 400 more of them")]


@pytest.fixture(scope="module", params=["bert", "modernbert", "gpt2", "t5"])
def encoder(request, tmp_path_factory):
    return save_encoder(request.param, tmp_path_factory.mktemp(request.param))


def from_whole_encoder(encoder, problem, layer):
    _, tokenizer, model = encoder
    pieces = tokenizer(problem.text, return_offsets_mapping=True, return_tensors="pt")
    states = model(input_ids=pieces["input_ids"], output_hidden_states=True).hidden_states[layer]
    inside = overlaps(problem, pieces["offset_mapping"][0]).float()
    return inside @ states[0] / inside.sum(dim=1, keepdim=True)


@pytest.mark.parametrize("layer", [2, 3])
def test_a_layer_is_what_the_whole_encoder_gives_there(encoder, layer):
    frozen = TransformerEmbeddings(encoder[0], "main", [layer], 8)
    tuned = FineTunedEmbeddings(encoder[0], "main", layer, 8, 0.1)
    for embeddings in (frozen, tuned):
        embeddings.check(PROBLEMS[0])
        embeddings.build(embeddings.survey(PROBLEMS))
    tuned.project = torch.nn.Identity()
    vectors = tuned.eval()(torch.from_numpy(pad(tuned.featurize(PROBLEMS))))
    for problem, ours, layers in zip(PROBLEMS, vectors, frozen.layers_of(PROBLEMS), strict=True):
        expected = from_whole_encoder(encoder, problem, layer)
        torch.testing.assert_close(layers[:, 0], expected, atol=1e-4, rtol=1e-4)
        torch.testing.assert_close(ours[: len(expected)], expected, atol=1e-4, rtol=1e-4)
    vectors.sum().backward()  # DDP refuses a weight without a gradient
    assert all(weight.grad is not None for weight in tuned.parameters() if weight.requires_grad)


@on_x86
def test_int8_stays_near_or_is_refused(encoder):
    frozen = TransformerEmbeddings(encoder[0], "main", [2], 8)
    tuned = FineTunedEmbeddings(encoder[0], "main", 2, 8, 0.1)
    for embeddings in (frozen, tuned):
        embeddings.build(embeddings.survey(PROBLEMS))
        tokens = torch.from_numpy(pad(embeddings.featurize(PROBLEMS)))
        with torch.inference_mode():
            exact = embeddings.eval()(tokens)
        if encoder[2].config.model_type == "gpt2":
            with pytest.raises(ConfigError, match="cannot speed up GPT2Model"):
                embeddings.use_int8()
            continue
        assert embeddings.use_int8()
        with torch.inference_mode():
            rough = embeddings(torch.from_numpy(pad(embeddings.featurize(PROBLEMS))))
        assert 0 < (rough - exact).norm() / exact.norm() < 0.1


def test_only_an_encoder_with_a_final_norm_has_it_in_the_key_of_its_features(encoder):
    tables = TransformerEmbeddings(encoder[0], "main", [2], 8).survey(PROBLEMS)
    added = tables.keys() - {"source", "revision", "layers", "width"}
    assert added == (set() if encoder[2].config.model_type == "bert" else {"skipped_norm"})


@pytest.mark.parametrize("encoder", ["t5"], indirect=True)
def test_a_fine_tuned_half_of_t5_is_saved_and_loaded(encoder, on_small):
    tuning = "embeddings=fine_tuned", f"embeddings.name={encoder[0]}", "embeddings.depth=1"
    run = run_train("run", *SMALL["bilstm_classifier"], *on_small, *tuning, "trainer.max_epochs=1")
    assert mwpsolver.load(run).solve("Al has 3 figs and 4 figs. How many?").answer


@pytest.fixture
def hub_requests(monkeypatch, tmp_path):
    """An empty cache, and the paths that were asked of a hub that has no models."""
    from huggingface_hub import constants

    paths = []

    class Hub(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            paths.append(self.path)
            self.send_error(404)

        do_HEAD = do_GET

        def log_message(self, *_):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Hub) as server:
        address = f"http://127.0.0.1:{server.server_port}"
        template = address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        if shared_client := getattr(transformers.utils.hub, "hf_api", None):  # keeps its address
            monkeypatch.setattr(shared_client(), "endpoint", address)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield paths
        server.shutdown()


def test_a_cached_encoder_asks_nothing_of_the_hub(hub_requests, tmp_path):
    repository, commit = tmp_path / "hub" / "models--someone--small", "a1" * 20
    snapshot = repository / "snapshots" / commit
    save_encoder("bert", snapshot)
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text(commit)
    embeddings = TransformerEmbeddings("someone/small", "main", [1], 8)
    embeddings.check(PROBLEMS[0])
    tables = embeddings.survey(PROBLEMS)
    assert tables["revision"] == commit

    shutil.rmtree(repository / "refs")  # a saved run downloads its commit, and no branch
    loaded = TransformerEmbeddings("someone/small", "v1", [1], 8)
    loaded.build(tables)
    loaded.check(PROBLEMS[0])
    assert len(loaded.featurize(PROBLEMS)) == len(PROBLEMS)
    assert not hub_requests

    (snapshot / "model.safetensors").unlink()  # as after an interrupted download
    with pytest.raises(DataError, match="cannot load the pretrained model"):
        TransformerEmbeddings("someone/small", commit, [2], 8).survey(PROBLEMS)
    assert any("model.safetensors" in path for path in hub_requests)


@pytest.mark.parametrize("kind", ["bert", "t5"])
def test_a_cache_without_the_vocabulary_is_not_taken_for_a_tokenizer(kind, hub_requests, tmp_path):
    commit = "b2" * 20
    snapshot = tmp_path / "hub" / f"models--someone--{kind}" / "snapshots" / commit
    tokenizer_and_config(kind)[1].save_pretrained(snapshot)  # as pinning the revision leaves it
    with pytest.raises(DataError, match="cannot load the pretrained model"):
        TransformerEmbeddings(f"someone/{kind}", commit, [1], 8).check(PROBLEMS[0])
    assert any("tokenizer.json" in path for path in hub_requests)


@pytest.mark.parametrize("name", ["someone/missing", "bert/config.json", "./no/such/folder"])
def test_a_name_that_is_no_model_and_no_folder_is_explained(name, hub_requests):
    transformers.BertConfig().save_pretrained("bert")
    with pytest.raises(DataError, match=f"cannot load the pretrained model {name}"):
        TransformerEmbeddings(name, "main", [1], 8).survey(PROBLEMS)


def test_school_says_which_download_it_needs(hub_requests, monkeypatch, tmp_path):
    from huggingface_hub import constants

    forget_loaded_encoders()
    needs = "FacebookAI/roberta-base", "one download", "about 500 MB", str(tmp_path / "hub")
    solve = "solve", "school", "Al has 3 figs and buys 4 more. How many figs has he now?"
    helpers.mwpsolver(*solve).refused(*needs, "404", "Check the connection")
    hub_requests.clear()
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    helpers.mwpsolver(*solve).refused(*needs, "without HF_HUB_OFFLINE")
    assert not hub_requests
