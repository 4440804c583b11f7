import gzip
import json
import os
import pickle
import shutil
from pathlib import Path

import h5py
import numpy as np
import pytest
import torch
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_leaves, tree_map_only

import mwpsolver as package
from mwpsolver.nn.embeddings.elmo import BiLm, ElmoEmbeddings
from mwpsolver.nn.embeddings.fine_tuned import FineTunedEmbeddings
from mwpsolver.nn.embeddings.transformer import TransformerEmbeddings
from mwpsolver.nn.embeddings.words import StaticEmbeddings, read_vectors
from mwpsolver.nn.padding import pad
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import ConfigError, DataError
from tests.devices import tensors_in
from tests.helpers import (
    SMALL,
    STARTER,
    checkpoint,
    metrics,
    module,
    on_x86,
    predictions,
    real_data,
    run_evaluate,
    run_train,
    write_jsonl,
)

VECTORS = "the 1 0 0\nfigs 0 1 0\nhas 0 0 1\n"
CLASSIFIER = [it for it in SMALL["bilstm_classifier"] if not it.startswith("embeddings")]
CHINESE = [
    {"text": f"小红有{it}支铅笔，送出3支，还剩几支？", "equation": f"x={it}-3"}
    for it in range(5, 15)
]


def on_chinese():
    return (
        "data=file",
        f"data.path={write_jsonl('chinese.jsonl', CHINESE)}",
        "data.keep_twins=false",
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("glove.txt", VECTORS.encode()),
        ("blank.txt", VECTORS.replace("\n", "\r\n").encode() + b"\r\n"),
        ("notepad.txt", "figs 0 1 0\r\nthe 1 0 0".encode("utf-8-sig")),
        ("notepad.vec", f"3 3\n{VECTORS}\n\n".encode("utf-8-sig")),
        ("repeated.txt", f"{VECTORS}figs 1 1 1\n".encode()),
        ("fasttext.vec", b"3 3\n" + VECTORS.replace("\n", " \n").encode()),
        ("glove.txt.gz", gzip.compress(VECTORS.encode())),
        ("word2vec.bin", b"1 3\nfigs " + np.array([0, 1, 0], np.float32).tobytes()),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_formats_of_vectors(name, content):
    Path(name).write_bytes(content)
    assert read_vectors(Path(name))["figs"].tolist() == [0, 1, 0]


@pytest.mark.parametrize(
    "content",
    ["", "a 1 2\nb 1 2 3 4\n", "a b c\n", "a\t1\t2\n", "a,1,2\n", "a 1 2\n\nb 3 4\n", " a 1 2\n"],
)
def test_a_bad_file_of_vectors(content):
    Path("bad.txt").write_text(content)
    with pytest.raises(DataError, match=r"bad\.txt"):
        read_vectors(Path("bad.txt"))


def test_gensims_word2vec_download_is_binary_whatever_its_name():
    path = Path("word2vec-google-news-300.gz")
    path.write_bytes(gzip.compress(b"1 2\nthe " + np.array([1, -2], np.float32).tobytes()))
    assert read_vectors(path)["the"].tolist() == [1, -2]


@pytest.mark.slow
def test_static_vectors_are_frozen_and_live_in_the_checkpoint(on_small):
    Path("v.txt").write_text(VECTORS)
    run = run_train("run", *CLASSIFIER, *on_small, "embeddings=glove", "embeddings.path=v.txt")
    Path("v.txt").unlink()
    assert torch.equal(checkpoint(run)["tables"]["embeddings"]["vectors"], torch.eye(3))
    assert package.load(run).solve("Al has 3 figs and 4 figs. How many?").answer
    assert metrics(run)["pretrained"] == "v.txt"


def test_whitened_vectors_are_uncorrelated_over_the_training_text():
    Path("v.txt").write_text("a 5 5.1\nb 6 6.3\nc 7 6.8\nunseen 0 0\n")
    problems, embeddings = [Problem.from_text("a b c a")], StaticEmbeddings("", "v.txt", 9, 0, True)
    embeddings.build(embeddings.survey(problems))
    vectors = embeddings(torch.from_numpy(embeddings.featurize(problems)[0]))
    torch.testing.assert_close(vectors.T @ vectors / 4, torch.eye(2), atol=1e-3, rtol=0)


def test_numbers_and_unknown_words_can_have_vectors_of_their_own():
    Path("v.txt").write_text("a 1 0\n7 0 1\n")
    problems = [Problem.from_text("7 figs 9 figs")]
    embeddings = StaticEmbeddings("", "v.txt", 1, 0, mask_numbers=False, random_unknowns=True)
    embeddings.build(embeddings.survey(problems))
    seven, figs, nine, again = embeddings(
        torch.from_numpy(embeddings.featurize(problems)[0])
    ).tolist()
    assert seven == [0, 1]
    assert [0, 0] != figs == again != nine


@pytest.mark.slow
def test_vectors_for_another_language_give_a_warning():
    Path("v.txt").write_text(VECTORS)
    outcome = module(
        "train", "model=cosine", *on_chinese(), "embeddings=glove", "embeddings.path=v.txt"
    )
    assert "covers only 0% of the words" in outcome.ok().err


@pytest.mark.slow
def test_gensims_copy_is_used_without_the_network_and_its_absence_is_explained(monkeypatch):
    from gensim import downloader

    def no_network(*_, **__):
        raise ValueError("unable to read local cache")

    monkeypatch.delenv("MWPSOLVER_DATA_DIR", raising=False)
    monkeypatch.setattr(downloader, "BASE_DIR", "gensim-data")
    monkeypatch.setattr(downloader, "load", no_network)
    copy = Path("gensim-data/glove-wiki-gigaword-100/glove-wiki-gigaword-100.gz")
    cosine = "model=cosine", "embeddings=glove", "data=starter"
    module("train", *cosine).refused(str(copy), "embeddings.path")
    copy.parent.mkdir(parents=True)
    copy.write_bytes(gzip.compress(VECTORS.encode()))
    assert metrics(run_train("run", *cosine))["pretrained"] == copy.name


@pytest.fixture
def elmo():
    folder = Path(os.environ["MWPSOLVER_DATA_DIR"], "elmo_fixture")
    if not folder.is_dir():
        pytest.skip("the data folder has no copy of AllenNLP's ELMo test files")
    return folder


@real_data
@pytest.mark.slow
def test_elmo_matches_its_reference_outputs(elmo):
    sentences = [batch[0].split() for batch in json.loads((elmo / "sentences.json").read_bytes())]
    outputs = BiLm(elmo / "options.json", elmo / "lm_weights.hdf5")(sentences)
    assert len(outputs) == 3
    for at, layers in enumerate(outputs):
        with h5py.File(elmo / f"lm_embeddings_{at}.hdf5") as file:
            expected = np.concatenate(file["0"][...], axis=1)
        np.testing.assert_allclose(layers[:, -1], expected, atol=1e-5)


@real_data
@pytest.mark.parametrize("model", ["nt_lstm", "lstm_seq2seq"])
@pytest.mark.slow
def test_elmo_trains_its_layer_weights(elmo, on_small, model):
    files = f"embeddings.options={elmo}/options.json", f"embeddings.weights={elmo}/lm_weights.hdf5"
    run = run_train("run", *SMALL[model], *on_small, "embeddings=elmo", *files)
    assert checkpoint(run)["state_dict"]["encoder.input.embeddings.mix"].abs().min() > 0
    assert package.load(run).solve("Al has 3 figs and 4 figs. How many?").text


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    """A small BERT with random weights, whose word pieces are letters."""
    transformers = pytest.importorskip("transformers")
    folder, letters = tmp_path_factory.mktemp("bert"), "abcdefghijklmnopqrstuvwxyz0123456789"
    pieces = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        *letters,
        *(f"##{it}" for it in letters),
    ]
    (folder / "vocab.txt").write_text("\n".join(pieces))
    sizes = {
        "hidden_size": 8,
        "intermediate_size": 8,
        "num_hidden_layers": 2,
        "num_attention_heads": 1,
    }
    transformers.BertModel(
        transformers.BertConfig(vocab_size=len(pieces), **sizes)
    ).save_pretrained(folder)
    return folder


def on(encoder):
    return "embeddings=transformer", f"embeddings.name={encoder}", "embeddings.layers=[0,2]"


@pytest.mark.slow
def test_transformer_features_are_computed_once_for_each_setting(encoder, monkeypatch):
    problems, seen = [Problem.from_text(it["text"] + " Once.") for it in STARTER[:3]], []
    compute = TransformerEmbeddings.layers_of
    monkeypatch.setattr(
        TransformerEmbeddings, "layers_of", lambda self, it: seen.extend(it) or compute(self, it)
    )

    def features(layers):
        embeddings = TransformerEmbeddings(str(encoder), "main", layers, 4)
        embeddings.build(embeddings.survey(problems))
        return embeddings.featurize(problems)[0]

    first = features([0, 1])
    assert first.shape == (len(problems[0].tokens), 2, 8)
    assert np.array_equal(first, features([0, 1]))
    assert len(seen) == 3
    assert not np.array_equal(first, features([0, 2]))
    assert len(seen) == 6


@pytest.mark.slow
def test_a_transformer_run_names_its_encoder_and_notices_a_change(encoder, on_small):
    own = Path(shutil.copytree(encoder, "bert")).resolve()
    run = run_train("run", *CLASSIFIER, *on_small, *on(own))
    assert not any("embeddings.encoder" in name for name in checkpoint(run)["state_dict"])
    assert package.load(run).solve("Al has 3 figs and 4 figs. How many?").answer
    (own / "config.json").write_text((own / "config.json").read_text() + " ")
    from mwpsolver.nn.embeddings import transformer

    transformer._shared_encoder.cache_clear()  # as in a new process
    with pytest.raises(DataError, match="has changed"):
        package.load(run).solve("Al has 5 figs and 4 figs. How many?")


@pytest.mark.slow
def test_solving_and_evaluating_store_no_features_and_share_them(encoder, on_small, monkeypatch):
    run, seen = run_train("run", "model=cosine", *on_small, *on(encoder)), []
    compute = TransformerEmbeddings.layers_of
    monkeypatch.setattr(
        TransformerEmbeddings,
        "layers_of",
        lambda self, problems: seen.extend(problems) or compute(self, problems),
    )
    assert predictions(run_evaluate(run, "warm")) == predictions(run)
    assert not seen  # training has cached them
    monkeypatch.setenv("MWPSOLVER_CACHE_DIR", str(Path("cache").resolve()))
    other = "data=file", f"data.path={write_jsonl('other.jsonl', STARTER[100:170])}"
    run_evaluate(f"[{run},{run}]", "away", *other)
    assert len(seen) == 70
    run_evaluate(
        f"[{run},{run}]", "cold", f"data.path={on_small[1].partition('=')[2]}", "data=file"
    )
    texts = [row["text"] for row in STARTER[200:270]]
    texts[66] = "Add 2 and 3. " + "Please do. " * 80
    solutions = list(package.load(run, run).solve_many(texts))
    assert [solution.text for solution in solutions] == texts
    assert [at for at, one in enumerate(solutions) if "too long" in (one.reason or "")] == [66]
    assert not list(Path("cache").rglob("*.db"))


@pytest.mark.slow
def test_a_row_too_long_for_the_encoder_is_named_before_training(encoder):
    rows = [*STARTER[:20], STARTER[20] | {"text": "Add 2 and 3. " + "Please do. " * 80}]
    data = "data=file", f"data.path={write_jsonl('long.jsonl', rows)}"
    arguments = *CLASSIFIER, *data, *on(encoder), "output_dir=run"
    module("train", *arguments).refused("long.jsonl, line 21", "too long")
    assert not Path("run").exists()
    module("train", *arguments, "data.skip_bad_rows=true").ok()
    assert metrics("run")["data"]["skipped_rows"] == 1


@pytest.mark.slow
def test_a_label_does_not_reach_the_encoder(encoder):
    problems = [Problem.from_text(label + "Al has 25 figs.") for label in ("", "3. ")]
    embeddings = TransformerEmbeddings(str(encoder), "main", [2], 4)
    embeddings.build(embeddings.survey(problems))
    torch.testing.assert_close(*embeddings.layers_of(problems))


@pytest.mark.slow
def test_averaged_layers_take_the_room_of_one(encoder):
    problems, found = [Problem.from_text("Al has 25 figs")], []
    for average in (False, True):
        embeddings = TransformerEmbeddings(str(encoder), "main", [1, 2], 4, average)
        embeddings.build(embeddings.survey(problems))
        found += embeddings.featurize(problems)
    assert found[1].shape == (4, 1, 8)
    np.testing.assert_allclose(found[1][:, 0], found[0].mean(axis=1), atol=0.02)


@pytest.mark.slow
def test_an_encoder_for_another_language_gives_a_warning(encoder):
    assert "covers only 0%" in module("train", "model=cosine", *on_chinese(), *on(encoder)).ok().err


@pytest.mark.slow
def test_fine_tuning_starts_from_the_frozen_features(encoder):
    problems = [Problem.from_text(it) for it in ("Al has 25 figs", "Take 3 and 400 more of them")]
    frozen = TransformerEmbeddings(str(encoder), "main", [2], 8)
    tuned = FineTunedEmbeddings(str(encoder), "main", 2, 8, 0.1)
    for embeddings in (frozen, tuned):
        embeddings.build(embeddings.survey(problems))
    tuned.project = torch.nn.Identity()
    vectors = tuned.eval()(torch.from_numpy(pad(tuned.featurize(problems))))
    for ours, layers in zip(vectors, frozen.layers_of(problems), strict=True):
        torch.testing.assert_close(ours[: len(layers)], layers[:, 0])


@pytest.mark.slow
def test_fine_tuning_moves_the_encoder_at_its_own_rate(encoder, on_small):
    def weights(scale):
        tuning = "embeddings=fine_tuned", f"embeddings.name={encoder}", "embeddings.depth=1"
        run = run_train(
            str(scale), *CLASSIFIER, *on_small, *tuning, f"embeddings.rate_scale={scale}"
        )
        assert package.load(run).solve("Al has 3 figs and 4 figs. How many?").answer
        return checkpoint(run)["state_dict"][f"encoder.input.embeddings.encoder.{name}"]

    name = "encoder.layer.0.output.dense.weight"
    pretrained = pytest.importorskip("transformers").AutoModel.from_pretrained(encoder)
    assert torch.equal(weights(0), pretrained.get_parameter(name))
    assert not torch.equal(weights(0.5), pretrained.get_parameter(name))


PROBLEMS = [Problem.from_text(text) for text in ("Al has 25 figs", "Take 3 and 400 more of them")]


def built(embeddings):
    embeddings.build(embeddings.survey(PROBLEMS))
    return embeddings


@pytest.mark.slow
def test_a_fine_tuned_encoder_has_dropout_in_training_alone(encoder):
    tuned = built(FineTunedEmbeddings(str(encoder), "main", 2, 8, 0.1))
    tokens = torch.from_numpy(pad(tuned.featurize(PROBLEMS)))
    assert all(part.training for part in tuned.modules())
    assert not torch.equal(tuned(tokens), tuned(tokens))
    assert torch.equal(tuned.eval()(tokens), tuned(tokens))
    assert not built(FineTunedEmbeddings(str(encoder), "main", 2, 8, 0.1).eval()).encoder.training


@pytest.mark.slow
def test_a_plain_trainer_fine_tunes_in_training_mode_and_a_loaded_model_evaluates(
    encoder, small_file
):
    from pytorch_lightning import Trainer
    from pytorch_lightning.callbacks import LambdaCallback

    from mwpsolver.data import FileDataModule

    modes = set()
    note = LambdaCallback(
        on_before_backward=lambda _, model, __: modes.update(it.training for it in model.modules())
    )
    tuning = {"use": "fine_tuned", "name": str(encoder), "depth": 1}
    model = package.create_model("bilstm_classifier", embeddings=tuning, size=8)
    trainer = Trainer(accelerator="cpu", max_steps=1, logger=False, callbacks=[note])
    trainer.fit(model, datamodule=FileDataModule(str(small_file)))
    assert modes == {True}
    trainer.save_checkpoint("model.ckpt")
    run = package.load("model.ckpt")
    first, second = (run.solve("Al has 3 figs and 4 figs. How many?").score for _ in range(2))
    assert first == second


@pytest.fixture(params=["transformer", pytest.param("elmo", marks=real_data)])
def make_frozen(request):
    if request.param == "elmo":
        folder = request.getfixturevalue("elmo")
        return lambda: built(ElmoEmbeddings(folder / "options.json", folder / "lm_weights.hdf5", 4))
    name = str(request.getfixturevalue("encoder"))
    return lambda: built(TransformerEmbeddings(name, "main", [0, 2], 4))


CPU, GPU = torch.device("cpu"), torch.device("cuda")


def is_on_gpu(tensor):
    return not tensor.is_mkldnn and hasattr(tensor.untyped_storage(), "is_on_gpu")


class PretendGpu(TorchFunctionMode):
    """Computes on the CPU, but tracks what is "on the GPU", and refuses what a GPU would."""

    def __torch_function__(self, function, types, arguments=(), options=None):
        call, name = (arguments, options or {}), function.__name__
        any_on_gpu = any(map(is_on_gpu, tensors_in(call)))
        if function == torch.Tensor.device.__get__ and any_on_gpu:
            return GPU
        if name in ("_parse_to", "__get__", "__set__", "_has_compatible_shallow_copy_type"):
            return function(*arguments, **call[1])
        if any_on_gpu:
            assert name not in ("numpy", "to_mkldnn"), name
            assert all(is_on_gpu(tensor) for tensor in tensors_in(call) if tensor.ndim), name
        targets = [it for it in tree_leaves(call) if isinstance(it, torch.device)]
        if name == "cpu":
            targets = [CPU]
        arguments, options = tree_map_only(torch.device, lambda it: CPU if it == GPU else it, call)
        result = function(*arguments, **options)
        if targets and name in ("to", "cpu"):
            result = result.clone()
        if GPU in targets or (any_on_gpu and not targets):
            for tensor in tensors_in(result):
                tensor.untyped_storage().is_on_gpu = True
        return result


@pytest.fixture
def gpu():
    with PretendGpu():
        yield GPU


@pytest.mark.slow
def test_a_shared_frozen_encoder_computes_on_the_device_of_each_model(make_frozen, gpu):
    stays, moves = make_frozen(), make_frozen().to(gpu)
    stays.is_for_new_text = moves.is_for_new_text = True
    for embeddings, device in [(stays, CPU), (moves, gpu), (stays, CPU)]:
        assert embeddings.layers_of(PROBLEMS)[0].device == device
    for here, there in zip(stays.featurize(PROBLEMS), moves.featurize(PROBLEMS), strict=True):
        assert there is not here
        np.testing.assert_allclose(there, here, atol=0.01)
    assert moves.cpu().layers_of(PROBLEMS)[0].device == CPU


@pytest.mark.slow
def test_a_frozen_encoder_stays_out_of_the_state_dict_and_of_pickles(make_frozen):
    embeddings = make_frozen()
    size_before_use = len(pickle.dumps(embeddings))
    embeddings.layers_of(PROBLEMS)
    features = embeddings.featurize(PROBLEMS)
    assert set(embeddings.state_dict()) == {"mix", "scale", "project.weight", "project.bias"}
    assert len(pickle.dumps(embeddings)) == size_before_use < 6000
    assert np.array_equal(
        pickle.loads(pickle.dumps(embeddings)).featurize(PROBLEMS)[0], features[0]
    )


@pytest.mark.slow
@on_x86
def test_int8_is_refused_off_the_cpu_before_or_after_a_move(encoder, gpu):
    frozen = built(TransformerEmbeddings(str(encoder), "main", [2], 8))
    tuned = built(FineTunedEmbeddings(str(encoder), "main", 2, 8, 0.1))
    tokens = torch.from_numpy(pad(tuned.featurize(PROBLEMS))).to(gpu)
    for embeddings, use in [
        (frozen, lambda: frozen.featurize(PROBLEMS)),
        (tuned, lambda: tuned(tokens)),
    ]:
        with pytest.raises(ConfigError, match="only on the CPU, and the model is on cuda"):
            embeddings.to(gpu).use_int8()
        assert embeddings.cpu().use_int8()
        embeddings.to(gpu)
        with pytest.raises(ConfigError, match="only on the CPU"):
            use()
