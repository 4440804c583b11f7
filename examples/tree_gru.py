"""A tree cell of your own: a Tree-GRU in place of the Tree-LSTM. See docs/extending.md."""

import torch
from torch import nn

from mwpsolver.parts import ProposeRank, Ranker, TreeCell


class TreeGru(TreeCell):
    """A binary Tree-GRU. Each child has its own reset gate `r` and update gate `z`."""

    def __init__(self, input_size, size):
        super().__init__(size)
        self.gates = nn.Linear(input_size + 2 * size, 4 * size)
        self.proposal = nn.Linear(input_size + 2 * size, size)

    def node(self, inputs, left, right):
        gates = self.gates(torch.cat([inputs, left, right], dim=1)).sigmoid()
        r_left, r_right, z_left, z_right = gates.chunk(4, dim=1)
        new = self.proposal(torch.cat([inputs, r_left * left, r_right * right], dim=1)).tanh()
        return (z_left * left + z_right * right + (2 - z_left - z_right) * new) / 2


class TreeGruRanker(Ranker):
    """`nt_lstm` with a Tree-GRU."""

    name = "tree_gru"

    def build_tree_cell(self, input_size, size):
        return TreeGru(input_size, size)


class TreeGruProposeRank(ProposeRank):
    """`propose_rank` with a Tree-GRU."""

    name = "propose_rank_gru"

    def build_tree_cell(self, input_size, size):
        return TreeGru(input_size, size)
