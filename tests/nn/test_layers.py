import itertools
import math

import pytest
import torch

from mwpsolver.equations.parser import parse
from mwpsolver.equations.printer import to_text
from mwpsolver.nn.decoders.grammar import END, PrefixGrammar, beam_search
from mwpsolver.nn.decoders.sequence import ConvCell, LstmCell
from mwpsolver.nn.embeddings.words import LearnedEmbeddings
from mwpsolver.nn.encoders import BiLstm
from mwpsolver.nn.layers import StructuredSelfAttention
from mwpsolver.nn.text_input import TextInput, at_quantities, collate_texts
from mwpsolver.problems.problem import Problem


def test_the_bilstm_ignores_padding_and_may_stop_early():
    problems = [
        Problem.from_text(it) for it in ("So Al has 3 figs and 4 more figs now.", "Add 5 to it")
    ]
    embeddings = LearnedEmbeddings(4, 1, 0)
    embeddings.build(embeddings.survey(problems))
    reader = TextInput(embeddings, 0)
    lstm, batch = BiLstm(reader.size, 6), collate_texts(reader.featurize(problems))
    inputs = reader(batch)
    states = lstm(inputs, batch)
    short = inputs[1, :4]
    alone = torch.cat([lstm.forwards(short)[0], lstm.backwards(short.flip(0))[0].flip(0)], dim=1)
    torch.testing.assert_close(states[1, :4], alone)
    real = torch.tensor([[True, True], [True, False]])
    torch.testing.assert_close(
        lstm.states_at(inputs, batch, torch.tensor([[3, 6], [1, 1]]))[real],
        at_quantities(states, batch)[real],
    )


def test_the_redundancy_penalty():
    attention = StructuredSelfAttention(4, 3, hops=2)
    only_first = torch.tensor([[True, False, False]])
    hops, penalty = attention(states := torch.randn(1, 3, 4), only_first)
    torch.testing.assert_close(hops, states[:, :1].expand(1, 2, 4))
    assert penalty.item() == pytest.approx(2)  # both hops on one token: two ones off the diagonal


@pytest.mark.parametrize("decoder", [LstmCell(6), ConvCell(6, 2, 3, 0)], ids=["lstm", "cnn"])
def test_decoding_step_by_step_equals_teacher_forcing(decoder):
    inputs, state = torch.randn(2, 5, 6), decoder.start(torch.randn(2, 6))
    whole, _ = decoder(inputs, state, 0)
    for step in range(5):
        output, state = decoder(inputs[:, step : step + 1], state, step)
        torch.testing.assert_close(output[:, 0], whole[:, step])


def search(templates, width):
    """With a random model whose next symbol depends on the last."""
    grammar = PrefixGrammar([parse(it, template=True) for it in templates])
    torch.manual_seed(0)
    table = torch.randn(len(grammar.symbols), len(grammar.symbols)).log_softmax(dim=1)
    (beam,) = beam_search(
        lambda last, state, _: (table[last], state), torch.zeros(1, 1), grammar, width
    )
    return grammar, table, beam


def test_a_wide_beam_equals_brute_force():
    grammar, table, beam = search(["x=#0-#1"], width=99)
    leaves = ["x", "#0", "#1"]
    sides = leaves + [f"{a}-{b}" for a in leaves for b in leaves]
    written = {
        it: grammar.write(parse(it, template=True))
        for it in map("=".join, itertools.product(sides, sides))
    }
    expected = {
        text: math.exp(sum(table[pair] for pair in itertools.pairwise([END, *symbols])))
        for text, symbols in written.items()
        if symbols
    }
    assert {to_text(tree): chance for tree, chance in beam} == pytest.approx(expected, rel=1e-4)


@pytest.mark.slow
def test_an_untrained_model_writes_well_formed_systems():
    _, _, beam = search(["x=#0; y=ceil(x/2)"], width=3000)
    assert any(tree.operator == ";" for tree, _ in beam)
    for tree, _ in beam:
        assert parse(to_text(tree), template=True).operator in "=;"
