"""An encoder that works out who is who, by linking quantities through the words that they share.

In "Bo gave Ana 3 figs. How many figs has Ana?", the 3 is added because the owner before it is the
one that the question asks about. That holds whatever the names are, so a link tells the network
only which roles have equal words. `Roles` lists the roles.
"""

import torch
from torch import Tensor, nn

from mwpsolver.nn.encoders import LstmEncoder
from mwpsolver.nn.layers import Dropout
from mwpsolver.nn.padding import at_tokens, max_over_tokens
from mwpsolver.nn.text_input import IN_QUESTION, ROLES, TextBatch, TextInput, at_quantities

_MESSAGE_SIZE = 128
_FARTHEST = 2  # quantities that are further apart in the text's order count as this far
_TO_QUESTION, _FROM_QUESTION = 2 * _FARTHEST + 1, 2 * _FARTHEST + 2


def links_between(first: Tensor, second: Tensor) -> Tensor:
    """Tell, for roles [..., m] and [..., n], which pairs have the same word [..., m * n]."""
    return ((first[..., None] == second[..., None, :]) & (first[..., None] > 0)).flatten(-2)


class LinkingEncoder(LstmEncoder):
    """A BiLSTM encoder whose quantities then exchange messages with each other and the question.

    The question and the quantities are the nodes of a graph, and each round of `_Exchange` updates
    every node from all the others. What a node has learned is added to the states of its tokens, so
    any decoder can use it.

    It takes the arguments of `LstmEncoder`, and one more.

    Args:
        rounds: How many times the nodes exchange messages.
    """

    def __init__(
        self,
        input: TextInput,
        size: int,
        layers: int,
        dropout: float,
        attend_to_question: bool,
        rounds: int,
    ) -> None:
        super().__init__(input, size, layers, dropout, 1.0, attend_to_question)
        self.from_filled_roles = nn.Linear(ROLES, self.size)
        self.from_question_links = nn.Linear(ROLES**2, self.size)
        nn.init.normal_(self.from_question_links.weight, std=0.2)
        self.rounds = nn.ModuleList(_Exchange(self.size, dropout) for _ in range(rounds))

    def forward(self, text: TextBatch) -> Tensor:
        states = super().forward(text)
        in_question = text.cues >= IN_QUESTION
        question = max_over_tokens(states, in_question)
        first = torch.cat([question[:, None], at_quantities(states, text)], dim=1)
        exists = torch.arange(first.shape[1], device=states.device) <= text.quantity_counts[:, None]
        roles = torch.cat([text.question_roles[:, None], text.roles], dim=1)
        links = links_between(roles[:, :, None], roles[:, None]).to(first.dtype)
        nodes = first + self.from_filled_roles((roles > 0).to(first.dtype))
        nodes = nodes + self.from_question_links(links[:, :, 0])
        for exchange in self.rounds:
            nodes = exchange(nodes, links, exists)
        change = ((nodes - first) * exists[..., None]).to(states.dtype)
        states = states + in_question[..., None] * change[:, :1]
        positions, of_quantities = text.positions.flatten(), change[:, 1:].flatten(0, 1)
        return states.flatten(0, 1).index_add(0, positions, of_quantities).view_as(states)

    def states_at(self, text: TextBatch, tokens: Tensor) -> Tensor:
        """Return some tokens' states. No step can be skipped, as they depend on the whole text."""
        return at_tokens(self(text), tokens)


class _Exchange(nn.Module):
    """One round, in which each node is updated by the strongest messages from all nodes.

    A message depends on both nodes, on the links between their roles, and on their order.
    """

    def __init__(self, size: int, dropout: float) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(size)
        self.from_nodes = nn.Linear(size, 2 * _MESSAGE_SIZE)
        self.from_links = nn.Linear(ROLES**2, 3 * _MESSAGE_SIZE)
        nn.init.normal_(self.from_links.weight, std=0.5)
        self.from_order = nn.Embedding(_FROM_QUESTION + 1, _MESSAGE_SIZE)
        nn.init.normal_(self.from_order.weight, std=0.3)
        self.update = nn.Sequential(
            nn.Linear(size + _MESSAGE_SIZE, size),
            nn.ReLU(),
            Dropout(dropout),
            nn.Linear(size, size),
        )

    def forward(self, nodes: Tensor, links: Tensor, exists: Tensor) -> Tensor:
        """Update nodes [problem, node, size] by their links [problem, reader, sender, link]."""
        normed = self.norm(nodes)
        reader, sender = self.from_nodes(normed).chunk(2, dim=2)
        shift, reader_gate, sender_gate = self.from_links(links).chunk(3, dim=3)
        places = torch.arange(nodes.shape[1], device=nodes.device)
        order = (places - places[:, None]).clamp(-_FARTHEST, _FARTHEST) + _FARTHEST
        order[0], order[:, 0] = _TO_QUESTION, _FROM_QUESTION
        messages = reader[:, :, None] * (1 + reader_gate) + sender[:, None] * (1 + sender_gate)
        messages = (messages + shift + self.from_order(order)).relu() * exists[:, None, :, None]
        return nodes + self.update(torch.cat([normed, messages.amax(dim=2)], dim=2))
