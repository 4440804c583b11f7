"""The base class for a tree cell of your own. See docs/extending.md."""

from abc import ABC, abstractmethod

from torch import Tensor, nn

from mwpsolver.nn.trees.forest import Schedule


class TreeCell(nn.Module, ABC):
    """A recursive network over binary trees. A subclass writes the maths of one node, in `node`.

    This class calls `node` once for each level of a batch of trees, from the leaves up. Gradients
    come from ordinary autograd. A subtree that occurs several times is computed once.

    Args:
        size: The width of a tree's encoding, which is the first `size` units of its root's state.
        state_size: The width of a state, by default `size`. An LSTM would ask for `2 * size`, and
            keep `h` in the first half and `c` in the second.
    """

    ordered = True
    """Whether `node` tells left from right. If not, `a-b` and `b-a` are computed as one tree."""

    def __init__(self, size: int, state_size: int | None = None) -> None:
        super().__init__()
        self.size, self.state_size = size, state_size or size

    @abstractmethod
    def node(self, inputs: Tensor, left: Tensor, right: Tensor) -> Tensor:
        """Compute the states of a batch of nodes.

        Args:
            inputs: [node, input_size]. An operator's embedding or, at a leaf, a number's vector.
            left: [node, state_size]. The left child's state, or zeros where there is none.
            right: [node, state_size]. The same for the right child.

        Returns:
            [node, state_size]
        """

    def forward(self, table: Tensor, schedule: Schedule) -> Tensor:
        """Encode each tree of a forest.

        Args:
            table: [input row, input_size]. The vectors that the nodes read.
            schedule: The forest, from `make_schedule`.

        Returns:
            [tree, size]
        """
        inputs = table.index_select(0, schedule.inputs[schedule.input_of])
        states = inputs.new_zeros(len(inputs) + 1, self.state_size)  # the last row is ABSENT's
        for level in schedule.levels:
            children = schedule.child_nodes[:, level.nodes]
            left, right = states.index_select(0, children[0]), states.index_select(0, children[1])
            states[level.nodes] = self.node(inputs[level.nodes], left, right)
        return states.index_select(0, schedule.roots)[:, : self.size]
