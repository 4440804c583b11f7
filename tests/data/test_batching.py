"""One long text must not pad a whole batch to its length."""

import random
from functools import partial
from types import SimpleNamespace

import pytest

import mwpsolver
from mwpsolver.corpora.model_written import Starter
from mwpsolver.data.batching import bucketed, chunks, in_batches, inference_batches
from mwpsolver.models.identifier import NumberIdentifier
from mwpsolver.parts import labelled_problem

LONG = labelled_problem(
    "long", "Al has 3 figs. " + "It is so. " * 450 + "He gets 4. How many?", "x=3+4", 7
)


def test_inference_batches_are_by_length_and_their_results_are_in_order():
    lengths = [20] * 100 + [3000, 9000, 3000, 3000] + [20] * 12
    problems = [SimpleNamespace(tokens=range(length)) for length in lengths]
    assert list(map(len, inference_batches(problems))) == [64, 48, 2, 1, 1]
    assert in_batches(lambda batch: [len(one.tokens) for one in batch], problems) == lengths


def test_every_epoch_has_all_examples_in_as_many_batches_within_the_budget():
    lengths = [*range(1, 257)] * 3 + [*range(257, 5000, 37)]
    plans = [bucketed(lengths, 32, int, random.Random(epoch)) for epoch in range(10)]
    assert len(set(map(len, plans))) == 1
    for batches in plans:
        assert sorted(length for batch in batches for length in batch) == sorted(lengths)
        assert all(len(batch) <= 32 and len(batch) * max(batch) <= 8192 for batch in batches)
        assert any(max(batch) > 256 for batch in batches[:24])  # not all left for the end


@pytest.mark.parametrize("size", [16, 64, 200])
def test_texts_of_usual_length_are_batched_by_count_alone(size):
    lengths, rng = [*range(1, 257)] * 5, random.Random(0)
    buckets = chunks(rng.sample(lengths, len(lengths)), 16 * size)
    expected = [batch for bucket in buckets for batch in chunks(sorted(bucket), size)]
    rng.shuffle(expected)
    assert bucketed(lengths, size, int, random.Random(0)) == expected


def identifier():
    embeddings = mwpsolver.create_model("bilstm_classifier").hparams.embeddings
    return NumberIdentifier(embeddings, {"batch_size": 32}, size=4, window=2, dropout=0)


def built(make, problems):
    model = make()
    model.build_once(model.survey(problems))
    model.before_training(problems)
    return model


@pytest.mark.slow
@pytest.mark.parametrize("name", ["nt_lstm", "lstm_seq2seq", "propose_rank", "identifier"])
def test_a_long_row_trains_apart_from_the_others(name):
    problems = [*Starter().problems[:20], LONG]
    make = identifier if name == "identifier" else partial(mwpsolver.create_model, name)
    model = built(make, problems)
    batches = model.plan(model.featurize(problems), random.Random(0))
    shapes = [model.collate(batch).text.mask.shape for batch in batches]
    assert [rows for rows, tokens in shapes if tokens > 100] == [1]
    assert sum(rows for rows, _ in shapes) > 15


def test_a_long_row_pads_few_others_when_numbers_are_identified():
    problems = [LONG, *Starter().problems[:200]]
    model, sizes = built(identifier, problems), []
    model.register_forward_pre_hook(lambda _, inputs: sizes.append(inputs[0].mask.numel()))
    assert len(model.significant(problems)) == len(problems)
    assert max(sizes) <= 8192
