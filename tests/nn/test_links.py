import pytest
import torch

from mwpsolver.nn.embeddings.words import LearnedEmbeddings
from mwpsolver.nn.links import LinkingEncoder, links_between
from mwpsolver.nn.novelty import Novelty
from mwpsolver.nn.text_input import TextInput, collate_texts
from mwpsolver.problems.problem import Problem

TEXTS = [
    "Mr. Bo has 3 figs, and Ana has 1 fig. How many figs has Bo?",
    "Cy has 4 pens, 5 caps and 6 mugs. Di has 7 of them. How many things has Cy in all?",
    "No numbers.",
]


def text_input():
    embeddings = LearnedEmbeddings(8, 1, 0.0)
    embeddings.build(embeddings.survey(list(map(Problem.from_text, TEXTS))))
    return TextInput(embeddings, 0.0)


def batch_of(reader, texts):
    return collate_texts(reader.featurize(list(map(Problem.from_text, texts))))


def test_the_rest_of_a_batch_changes_no_state():
    encoder = LinkingEncoder(text_input(), 8, 1, 0.0, attend_to_question=True, rounds=2)
    together = encoder(batch_of(encoder.input, TEXTS))
    for row, text in enumerate(TEXTS):
        [alone] = encoder(batch_of(encoder.input, [text]))
        torch.testing.assert_close(together[row, : len(alone)], alone)


def test_two_roles_are_linked_when_they_point_at_the_same_word():
    links = links_between(torch.tensor([1, 0, 2]), torch.tensor([2, 0]))
    assert links.view(3, 2).tolist() == [[False, False], [False, False], [True, False]]


def test_novelty_counts_a_distance_by_the_spread_in_its_direction():
    torch.manual_seed(0)
    novelty, spread = Novelty(2), torch.tensor([3.0, 1.0])
    for _ in range(1500):
        novelty.observe(5 + spread * torch.randn(16, 2))
    typical, far = novelty(5 + torch.tensor([[3.0, 1.0], [1.0, 10.0]])).exp().tolist()
    assert typical == pytest.approx(1, rel=0.1)
    assert far == pytest.approx(50, rel=0.1)
