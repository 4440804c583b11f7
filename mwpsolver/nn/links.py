"""An encoder that works out who is who, by linking quantities through the words that they share.

In "Bo gave Ana 3 figs. How many figs has Ana?", the 3 is added because its receiver is the person
that the question asks about. That holds whatever the names are, so the network is not shown the
names. It is shown which of them are equal.
"""

import torch
from torch import Tensor, nn

from mwpsolver.nn.encoders import LstmEncoder
from mwpsolver.nn.layers import Dropout
from mwpsolver.nn.padding import NEVER, max_over_tokens
from mwpsolver.nn.text_input import IN_QUESTION, TextBatch, TextInput, at_quantities

_ROLES = 6
_KEY_SIZE = 32
_MESSAGE_SIZE = 128
_FARTHEST = 10  # in tokens; greater distances are not told apart
_ORDERS = 5  # two or more nodes before, the one before, itself, the one after, two or more after


class LinkingEncoder(LstmEncoder):
    """A BiLSTM encoder whose quantities then exchange messages with each other and the question.

    The quantities and the question are the nodes of a graph. `RoleLinks` describes each pair of
    them, and each round of `_Exchange` updates every node from all the others. What a node has
    learned is added to the states of its tokens, so any decoder can use it.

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
        self.links = RoleLinks(self.size)
        self.from_roles = nn.Linear(_ROLES * _KEY_SIZE, self.size)
        self.rounds = nn.ModuleList(_Exchange(self.size, dropout) for _ in range(rounds))

    def forward(self, text: TextBatch) -> Tensor:
        states = super().forward(text)
        in_question = text.cues >= IN_QUESTION
        question = max_over_tokens(states, in_question | ~in_question.any(dim=1, keepdim=True))
        first = torch.cat([at_quantities(states, text), question[:, None]], dim=1)
        places = torch.arange(first.shape[1], device=states.device)
        is_quantity = places < text.quantity_counts[:, None]
        exists = is_quantity | (places == places[-1])
        links, fillers = self.links(first, self.dropout(states), text)
        nodes = first + self.from_roles(fillers)
        for exchange in self.rounds:
            nodes = exchange(nodes, links, exists)
        change = nodes - first
        of_quantities = (change[:, :-1] * is_quantity[:, :-1, None]).flatten(0, 1)
        states = states + in_question[..., None] * change[:, -1:]
        flat = states.flatten(0, 1).index_add(0, text.positions.flatten(), of_quantities)
        return flat.view_as(states)

    def states_at(self, text: TextBatch, tokens: Tensor) -> Tensor:
        """Return some tokens' states, which depend on all the others."""
        return super(LstmEncoder, self).states_at(text, tokens)


class RoleLinks(nn.Module):
    """Finds the words that fill each node's roles, and tells which roles of two nodes are equal.

    A role is a head of attention from a node to the tokens. Nothing labels the roles: training
    makes them the giver, the receiver, the thing and so on. A further attention lets a token stand
    for another, as "she" does for a name.

    Args:
        size: The length of a node's vector, and of a token's state.
    """

    def __init__(self, size: int) -> None:
        super().__init__()
        self.queries = nn.Linear(size, _ROLES * _KEY_SIZE)
        self.from_tokens = nn.Linear(size, 4 * _KEY_SIZE)
        # At first a role looks at the words in its own clause and sentence.
        self.by_distance = nn.Parameter(0.5 * torch.randn(2 * _FARTHEST + 2, _ROLES))
        self.by_group = nn.Parameter(torch.full((2, _ROLES), 2.0))
        self.for_itself = nn.Parameter(torch.tensor(5.0))

    def forward(self, nodes: Tensor, states: Tensor, text: TextBatch) -> tuple[Tensor, Tensor]:
        """Link the nodes [problem, node, size], of which the question is the last.

        Returns:
            For each pair of nodes and each pair of their roles, the probability that both have the
            same word [problem, node, node, role * role]; and what each node's roles have read
            [problem, node, role * key size].
        """
        keys, values, pronouns, referents = self.from_tokens(states).chunk(4, dim=2)
        queries = self.queries(nodes).unflatten(2, (_ROLES, -1))
        scores = torch.einsum("pnrk,ptk->pnrt", queries, keys) / _KEY_SIZE**0.5
        scores = scores + self._nearness(text).mT
        roles = scores.masked_fill(~text.mask[:, None, None], NEVER).softmax(dim=3).flatten(1, 2)
        words = roles @ self._words_meant(pronouns, referents, text)
        links = (words @ words.mT).unflatten(2, (-1, _ROLES)).unflatten(1, (-1, _ROLES))
        return links.transpose(2, 3).flatten(3), (roles @ values).view(*nodes.shape[:2], -1)

    def _nearness(self, text: TextBatch) -> Tensor:
        """Score how near each token is to each node [problem, node, token, role]."""
        tokens = torch.arange(text.mask.shape[1], device=text.mask.device)
        distances = tokens - (text.positions % len(tokens))[..., None]
        rows = distances.clamp(-_FARTHEST, _FARTHEST) + _FARTHEST
        rows = nn.functional.pad(rows, (0, 0, 0, 1), value=2 * _FARTHEST + 1)  # the question's
        groups = text.groups[..., 1:]
        same = groups.flatten(0, 1)[text.positions][:, :, None] == groups[:, None]
        in_question = (text.cues >= IN_QUESTION)[:, None, :, None].expand(-1, -1, -1, 2)
        same = torch.cat([same, in_question], dim=1).to(self.by_group.dtype)
        return nn.functional.embedding(rows, self.by_distance) + same @ self.by_group

    def _words_meant(self, pronouns: Tensor, referents: Tensor, text: TextBatch) -> Tensor:
        """Give each token a distribution over the text's distinct words [problem, token, word]."""
        itself = torch.eye(text.mask.shape[1], device=pronouns.device)
        scores = pronouns @ referents.mT / _KEY_SIZE**0.5 + self.for_itself * itself
        stands_for = scores.masked_fill(~text.mask[:, None], NEVER).softmax(dim=2)
        words = nn.functional.one_hot(text.groups[..., 0])[..., 1:]
        return stands_for @ words.to(stands_for.dtype)


class _Exchange(nn.Module):
    """One round in which each node reads a message from every other, and is updated.

    A message depends on both nodes, on the links between their roles, and on their order.
    """

    def __init__(self, size: int, dropout: float) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(size)
        self.from_nodes = nn.Linear(size, 2 * _MESSAGE_SIZE)
        self.from_links = nn.Linear(_ROLES**2, 2 * _MESSAGE_SIZE)
        nn.init.normal_(self.from_links.weight, std=0.5)
        self.from_order = nn.Embedding(_ORDERS + 2, _MESSAGE_SIZE)
        nn.init.normal_(self.from_order.weight, std=0.3)
        self.update = nn.Sequential(
            nn.Linear(size + _MESSAGE_SIZE, size),
            nn.ReLU(),
            Dropout(dropout),
            nn.Linear(size, size),
        )

    def forward(self, nodes: Tensor, links: Tensor, exists: Tensor) -> Tensor:
        normed = self.norm(nodes)
        reader, sender = self.from_nodes(normed).chunk(2, dim=2)
        shift, gate = self.from_links(links).chunk(2, dim=3)
        places = torch.arange(nodes.shape[1], device=nodes.device)
        order = (places - places[:, None]).clamp(-2, 2) + 2
        order[-1], order[:, -1] = _ORDERS, _ORDERS + 1  # to and from the question
        messages = reader[:, :, None] + sender[:, None] * (1 + gate) + shift
        messages = (messages + self.from_order(order)).relu() * exists[:, None, :, None]
        received = messages.amax(dim=2)
        return nodes + self.update(torch.cat([normed, received], dim=2))
