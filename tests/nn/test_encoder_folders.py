"""A broken encoder's folder is refused with its cause, and an unusual but sound one loads."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
import torch
from safetensors.torch import load_file, save_file

from mwpsolver.nn.embeddings import hub_files
from mwpsolver.nn.embeddings.fine_tuned import FineTunedEmbeddings
from mwpsolver.nn.embeddings.transformer import TransformerEmbeddings
from mwpsolver.problems.problem import Problem
from mwpsolver.support.errors import DataError
from mwpsolver.support.storage import cache_folder
from tests.nn.tiny_encoders import forget_loaded_encoders, save_encoder, transformers

pytestmark = pytest.mark.slow

PROBLEMS = [Problem.from_text(text) for text in ("Al has 25 figs", "Take 3 and 400 more of them")]
FOLDER = Path("encoder")
WEIGHTS = FOLDER / "model.safetensors"
ONE_KIND = pytest.mark.parametrize("sound", ["bert"], indirect=True)


@pytest.fixture(scope="module", params=["bert", "roberta", "gpt2"])
def sound(request, tmp_path_factory):
    return save_encoder(request.param, tmp_path_factory.mktemp(request.param))[0]


@pytest.fixture(autouse=True)
def _copy(sound, _own_folder):
    shutil.copytree(sound, FOLDER)
    forget_loaded_encoders()


def built(folder=FOLDER):
    embeddings = TransformerEmbeddings(str(folder), "main", [1, 2], 8)
    embeddings.check(PROBLEMS[0])
    embeddings.build(embeddings.survey(PROBLEMS))
    return embeddings


def features(folder=FOLDER):
    return np.concatenate(built(folder).featurize(PROBLEMS))


def remove(pattern):
    for file in FOLDER.glob(pattern):
        file.unlink()


def change_weights(change):
    changed = (change(key, weight.clone()) for key, weight in load_file(WEIGHTS).items())
    save_file(dict(filter(None, changed)), WEIGHTS, {"format": "pt"})


def drop_weights(*parts):
    change_weights(lambda key, it: None if any(part in key for part in parts) else (key, it))


def add_prefix():
    change_weights(lambda key, weight: (f"module.{key}", weight))


def configure(**values):
    config = FOLDER / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | values))


def add_head():
    transformers.AutoModelForTokenClassification.from_pretrained(FOLDER).save_pretrained("head")
    shutil.copytree("head", FOLDER, dirs_exist_ok=True)


def add_padding_piece():
    tokenizer = transformers.AutoTokenizer.from_pretrained(FOLDER)
    pieces = [f"<unused{number}>" for number in range(20)]
    tokenizer.add_special_tokens({"extra_special_tokens": pieces})
    tokenizer.add_special_tokens({"pad_token": "<padding>"})
    assert tokenizer.pad_token_id >= 200
    tokenizer.save_pretrained(FOLDER)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda: remove("tokenizer*"), "tokenizer files .* no vocabulary"),
        (add_prefix, "lacks weights, which would be random: .* prefix 'module.'"),
        (lambda: drop_weights(".1."), r"lacks weights, which would be random: \S+\.1\."),
        (lambda: configure(vocab_size=210), "another shape than config.json says"),
    ],
)
def test_a_broken_folder_of_any_kind_is_refused(damage, cause):
    damage()
    with pytest.raises(DataError, match=cause):
        built()
    with pytest.raises(DataError, match=cause):
        FineTunedEmbeddings(str(FOLDER), "main", 2, 8, 0.1).survey(PROBLEMS)


@ONE_KIND
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda: remove("tokenizer.json"), "no vocabulary"),
        (lambda: (FOLDER / "tokenizer.json").write_text("{}"), "tokenizer files cannot be read"),
        (lambda: configure(vocab_size=50), "193 word pieces, but its embedding table has 50 rows"),
        (lambda: configure(vocab_size=5000), "193 word pieces, but .* 5,000 rows"),
        (lambda: remove("config.json"), "has no config.json"),
        (lambda: configure(model_type="unheard"), "config.json cannot be read: .*unheard"),
        (lambda: remove("model.safetensors"), "weights cannot be read: .*model.safetensors"),
        (lambda: WEIGHTS.write_text("version 1 of a pointer"), "weights cannot be read"),
        (
            lambda: drop_weights("0.output.dense.bias"),
            r"random: encoder.layer.0.output.dense.bias$",
        ),
        (lambda: change_weights(lambda key, it: (key, it * torch.nan)), "NaN"),
    ],
)
def test_each_fault_is_named(damage, cause):
    damage()
    with pytest.raises(DataError, match=cause):
        built()


@pytest.mark.parametrize(
    "change", [add_head, add_padding_piece, lambda: drop_weights("pooler", ".2.", "ln_f")]
)
def test_what_is_not_used_may_be_added_or_missing(sound, change):
    change()
    np.testing.assert_allclose(features(), features(sound), atol=2e-3)


@pytest.mark.parametrize("sound", ["t5"], indirect=True)
def test_an_encoder_needs_no_decoder(sound):
    drop_weights("decoder")
    np.testing.assert_array_equal(features(), features(sound))


@ONE_KIND
def test_a_stored_run_opens_on_unusable_weights_only_if_it_brings_its_own():
    frozen = built()
    add_prefix()
    tables = frozen.tables | {"revision": hub_files.pin(str(FOLDER), "main")}
    FineTunedEmbeddings(str(FOLDER), "main", 2, 8, 0.1).build(tables)
    frozen.build(tables)
    with pytest.raises(DataError, match="lacks weights"):
        frozen.featurize(PROBLEMS)


@ONE_KIND
def test_features_are_not_served_after_files_were_renamed(sound):
    change_weights(lambda key, weight: (key, weight.flip(0)))
    shutil.copy(Path(sound, WEIGHTS.name), FOLDER / "model2.safetensors")
    before, checksum = features(), hub_files.pin(str(FOLDER), "main")
    WEIGHTS.rename(FOLDER / "model.old")
    (FOLDER / "model2.safetensors").rename(WEIGHTS)
    assert hub_files.pin(str(FOLDER), "main") == checksum
    forget_loaded_encoders()
    np.testing.assert_array_equal(features(), features(sound))
    assert not np.array_equal(features(), before)


@ONE_KIND
def test_features_are_not_served_after_the_weights_were_replaced(sound):
    change_weights(lambda key, weight: (key, weight.flip(0)))
    stored = built()
    stored.featurize(PROBLEMS)
    shutil.copy(Path(sound, WEIGHTS.name), WEIGHTS)
    np.testing.assert_array_equal(features(), features(sound))
    forget_loaded_encoders()
    with pytest.raises(DataError, match="has changed since this run was made"):
        stored.featurize(PROBLEMS)


@ONE_KIND
def test_the_features_of_many_problems_are_mapped_from_disk(monkeypatch):
    in_memory = built().featurize(PROBLEMS)
    monkeypatch.setattr("mwpsolver.nn.embeddings.contextual._MOST_IN_MEMORY", 1)
    for mapped, expected in zip(built().featurize(PROBLEMS), in_memory, strict=True):
        np.testing.assert_array_equal(mapped, expected)
        while isinstance(mapped.base, np.ndarray):
            mapped = mapped.base
        assert isinstance(mapped, np.memmap)
    assert {path.suffix for path in cache_folder("features").iterdir()} == {".db"}


def test_cached_features_of_zeros_are_computed_again():
    embeddings = built()
    right = np.concatenate(embeddings.featurize(PROBLEMS))
    file = cache_folder("features") / f"{embeddings.cache_key()[:24]}.db"
    with closing(sqlite3.connect(file)) as db:
        with db:
            db.execute("UPDATE features SET value = zeroblob(length(value))")
        np.testing.assert_array_equal(features(), right)
        assert all(any(value) for (value,) in db.execute("SELECT value FROM features"))
