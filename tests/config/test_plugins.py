"""A user's subclass has the keys, defaults and recipes of the model that it extends."""

import typing

import pytest

import mwpsolver as package
from mwpsolver.config.composing import compose_training
from mwpsolver.parts import Classifier, Generator, LstmEncoder, Ranker
from tests.helpers import metrics, module, run_train

TINY = "embeddings.size=8", "trainer.max_epochs=1"


class BareGenerator(Generator):
    def build_layers(self, input):
        self.encoder = LstmEncoder(input, self.hparams.size)
        self.decoder = self.build_decoder("gts", self.templates.templates, self.encoder.size)


class RankerWithKeys(Ranker):
    def __init__(self, dropout=0.25, limit: int = None, words: typing.List = ("a",), **kwargs):  # noqa: RUF013, UP006
        super().__init__(dropout=dropout, **kwargs)


class ExplicitClassifier(Classifier):
    def __init__(self, embeddings, canonical, size, dropout, optimization=None):
        super().__init__(optimization)


class WithoutEmbeddings(Generator):
    def __init__(self, optimization, size, beam):
        super().__init__(optimization, size, beam)


@pytest.mark.slow
@pytest.mark.parametrize(
    "overrides", ["data=practice", "data=singleeq embeddings=glove", "experiment=nt_lstm"]
)
def test_a_subclass_differs_from_its_parent_by_its_own_defaults_alone(overrides):
    parent, child = (
        compose_training([f"model={model}", *overrides.split()]).settings
        for model in ("nt_lstm", "RankerWithKeys")
    )
    own = {"kind": "RankerWithKeys", "dropout": 0.25, "limit": None, "words": ["a"]}
    if overrides.startswith("experiment"):  # where this follows `dropout`
        own["input_dropout"] = 0.25
    assert child["model"] == parent["model"] | own
    for key in ("trainer", "keep", "embeddings", "candidates"):
        assert child[key] == parent[key]


def test_a_constructor_gets_the_parents_values_for_the_keys_that_it_has():
    config = compose_training(["model=ExplicitClassifier", "data=math23k"])
    assert config.model == {
        "kind": "ExplicitClassifier",
        "size": 256,
        "dropout": 0.2,
        "optimization": None,
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    "overrides",
    [
        ("model=BareGenerator", "model.size=8"),
        ("model=RankerWithKeys", "model.text_size=8", "model.encoder_size=8", "model.limit=3"),
    ],
)
def test_a_subclass_trains_loads_and_is_continued(on_small, overrides):
    run = run_train("run", *overrides, *TINY, *on_small)
    assert package.load(run).solve("Ana has 9 figs and eats 2. How many remain?").answer
    child = run_train("child", "init_from=run", *on_small, "trainer.max_epochs=0")
    assert metrics(child)["settings"]["model"] == metrics(run)["settings"]["model"]


@pytest.mark.slow
def test_a_constructor_that_cannot_be_given_embeddings_is_told_so(on_small):
    module("train", "model=WithoutEmbeddings", *on_small).refused("must take embeddings")
