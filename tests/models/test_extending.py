"""Users' cells, encoders and decoders train, save, load and solve."""

import re

import pytest
import pytorch_lightning as pl
import torch

import mwpsolver
from examples.tree_gru import TreeGru, TreeGruProposeRank, TreeGruRanker
from mwpsolver.data import FileDataModule
from mwpsolver.parts import Classifier, Decoder, Encoder, Generator, ProposeRank, Ranker
from tests.helpers import ROOT

pytestmark = pytest.mark.slow

TEXT = "Ana has 9 figs and eats 2. How many remain?"


class OddEncoder(Encoder):
    """Its size is not the configured one."""

    def __init__(self, input):
        super().__init__(input)
        self.size = 7
        self.layer = torch.nn.Linear(input.size, self.size)

    def forward(self, text):
        return self.layer(self.input(text)).tanh()


class ChoosingDecoder(Decoder):
    """Picks one of the training templates."""

    def __init__(self, templates, size):
        super().__init__()
        self.templates, self.layer = list(templates), torch.nn.Linear(size, len(templates))

    def target(self, template):
        return [self.templates.index(template)] if template in self.templates else None

    def loss(self, states, text, targets):
        logits = self.layer(states[:, 0])
        return torch.nn.functional.cross_entropy(logits, targets[:, 0], ignore_index=-1)

    def beams(self, states, text, width):
        rows = self.layer(states[:, 0]).softmax(dim=1).tolist()
        pairs = (zip(self.templates, row, strict=True) for row in rows)
        return [sorted(row, key=lambda pair: -pair[1])[:width] for row in pairs]


class OwnParts:
    """The methods have the same names in every family."""

    def build_encoder(self, input):
        return OddEncoder(input)

    def build_tree_cell(self, input_size, size):
        return TreeGru(input_size, size + 1)

    def build_decoder(self, kind, templates, size):
        if kind == "gts":
            return super().build_decoder(kind, templates, size)
        return ChoosingDecoder(templates, size)


class OwnRanker(OwnParts, Ranker):
    pass


class OwnProposeRank(OwnParts, ProposeRank):
    decoder_kinds = (*ProposeRank.decoder_kinds, "choosing")


class OwnGenerator(OwnParts, Generator):
    pass


class OwnClassifier(OwnParts, Classifier):
    pass


class OnlyPool(Classifier):
    def pool(self, states, text):
        return states[:, 0], 0.0


class GeneratorWithConstructor(Generator):
    def __init__(self, embeddings, canonical, optimization, size, dropout, beam):
        super().__init__(optimization, size, beam)


class ClassifierWithConstructor(OnlyPool):
    def __init__(self, embeddings, canonical, optimization, size, dropout):
        super().__init__(optimization)


def settings_of(parent):
    name, changes = {
        Ranker: ("nt_lstm", {"text_size": 8, "encoder_size": 8, "candidates": {"limit": 10}}),
        ProposeRank: ("propose_rank", {"size": 8, "encoder_size": 8, "candidates": {"limit": 10}}),
        Generator: ("lstm_seq2seq", {"size": 8}),
        Classifier: ("bilstm_classifier", {"size": 8}),
    }[parent]
    hparams = mwpsolver.create_model(name, dropout=0.05, **changes).hparams
    return {key: hparams[key] for key in hparams.keys() - {"point_at_numbers", "pooling"}}


def check_trains_saves_loads_and_solves(kind, settings, file):
    torch.manual_seed(0)
    model, data = kind(**settings), FileDataModule(file)
    assert dict(model.hparams) == settings
    quiet = {"enable_progress_bar": False, "enable_model_summary": False, "logger": False}
    trainer = pl.Trainer(accelerator="cpu", max_epochs=1, enable_checkpointing=False, **quiet)
    with_gradient = set()

    def note_gradients(optimizer):
        with_gradient.update(name for name, it in model.named_parameters() if it.grad is not None)

    model.on_before_optimizer_step = note_gradients
    trainer.fit(model, datamodule=data)
    trainer.save_checkpoint("model.ckpt")
    assert with_gradient == dict(model.named_parameters()).keys()
    loaded = kind.load_from_checkpoint("model.ckpt")
    assert loaded.guess(data.split.test) == model.guess(data.split.test)
    assert mwpsolver.load("model.ckpt").solve(TEXT).answer
    return loaded


@pytest.mark.parametrize(
    ("kind", "parent", "changes", "parts"),
    [
        (TreeGruRanker, Ranker, {}, {TreeGru}),
        (TreeGruProposeRank, ProposeRank, {}, {TreeGru}),
        (OwnRanker, Ranker, {"encoder": "sequence", "context": False}, {TreeGru, OddEncoder}),
        (
            OwnProposeRank,
            ProposeRank,
            {"decoders": ["gts", "choosing"], "abstain": True},
            {TreeGru, OddEncoder, ChoosingDecoder},
        ),
        (OwnGenerator, Generator, {}, {OddEncoder, ChoosingDecoder}),
        (OwnClassifier, Classifier, {}, {OddEncoder}),
        (OnlyPool, Classifier, {}, set()),
    ],
    ids=lambda it: getattr(it, "__name__", ""),
)
def test_a_subclass_without_a_constructor(kind, parent, changes, parts, small_file):
    model = check_trains_saves_loads_and_solves(kind, settings_of(parent) | changes, small_file)
    assert parts <= set(map(type, model.modules()))


def test_the_generator_that_the_page_shows(small_file):
    page = (ROOT / "docs" / "extending.md").read_text(encoding="utf-8")
    (code,) = (
        it for it in re.findall(r"```python\n(.*?)```", page, re.DOTALL) if "GruToTree" in it
    )
    names = {"__name__": __name__}
    exec(code, names)
    model = check_trains_saves_loads_and_solves(
        names["GruToTree"], settings_of(Generator), small_file
    )
    assert isinstance(model.encoder, names["GruEncoder"])


@pytest.mark.parametrize(
    ("kind", "parent"),
    [(GeneratorWithConstructor, Generator), (ClassifierWithConstructor, Classifier)],
)
def test_a_subclasss_own_arguments_override_its_parents_defaults(kind, parent):
    settings = settings_of(parent) | {"canonical": False}
    assert dict(kind(**settings).hparams) == settings
