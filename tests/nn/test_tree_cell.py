"""A user's tree cell, run a level at a time, equals plain recursion."""

import pytest
import torch

from examples.tree_gru import TreeGru
from mwpsolver.nn.scorers.equation_encoders import equation_encoder
from mwpsolver.nn.trees.cells import TreeLstm
from mwpsolver.parts import TreeCell
from mwpsolver.support.errors import ConfigError
from tests.helpers import ROOT
from tests.reference import ROWS, SHAPES, schedule_for


class PlainTreeLstm(TreeCell):
    """The N-ary Tree-LSTM as a user would write it. Its state is (h, c)."""

    def __init__(self, input_size, size):
        super().__init__(size, state_size=2 * size)
        self.input = torch.nn.Linear(input_size, 4 * size)
        self.recurrent = torch.nn.Parameter(torch.randn(size, 10 * size))

    def node(self, inputs, left, right):
        (h_left, c_left), (h_right, c_right) = left.chunk(2, dim=1), right.chunk(2, dim=1)
        i, o, f, u = self.input(inputs).chunk(4, dim=1)
        U_left, U_right = self.recurrent.chunk(2, dim=1)
        gates = torch.cat([i, o, f, f, u], dim=1) + h_left @ U_left + h_right @ U_right
        i, o, f_left, f_right, u = gates.chunk(5, dim=1)
        c = i.sigmoid() * u.tanh() + f_left.sigmoid() * c_left + f_right.sigmoid() * c_right
        return torch.cat([o.sigmoid() * c.tanh(), c], dim=1)


def recurse(cell, table, tree):
    if not isinstance(tree, tuple):
        absent = torch.zeros(1, cell.state_size)
        return cell.node(table[[tree]], absent, absent)
    row, left, right = tree
    return cell.node(table[[row]], recurse(cell, table, left), recurse(cell, table, right))


@pytest.mark.parametrize("kind", [TreeGru, PlainTreeLstm])
@pytest.mark.parametrize("shape", SHAPES)
def test_values_and_gradients_equal_recursion(kind, shape):
    torch.manual_seed(0)
    cell, trees, table = kind(7, 5), SHAPES[shape], torch.randn(ROWS, 7, requires_grad=True)
    batched = cell(table, schedule_for(trees))
    recursive = torch.cat([recurse(cell, table, tree) for tree in trees])[:, :5]
    inputs, upstream = [table, *cell.parameters()], torch.randn(len(trees), 5)
    ours, expected = (
        [roots, *torch.autograd.grad(roots, inputs, upstream)] for roots in (batched, recursive)
    )
    torch.testing.assert_close(ours, expected, atol=1e-4, rtol=1e-4)


def test_a_users_tree_lstm_equals_ours():
    theirs, ours = PlainTreeLstm(7, 5), TreeLstm(7, 5, ordered=True)
    theirs.load_state_dict(ours.state_dict())
    table, schedule = torch.randn(ROWS, 7), schedule_for(SHAPES["random"])
    torch.testing.assert_close(theirs(table, schedule), ours(table, schedule))


def test_autocast_and_a_batch_without_trees():
    cell, table, schedule = TreeGru(7, 5), torch.randn(ROWS, 7), schedule_for(SHAPES["random"])
    with torch.autocast("cpu", torch.bfloat16):
        rounded = cell(table, schedule)
    torch.testing.assert_close(rounded, cell(table, schedule), atol=0.03, rtol=0)
    assert cell(table, schedule_for([])).shape == (0, 5)


def test_child_sum_refuses_a_cell_that_tells_left_from_right():
    with pytest.raises(ConfigError, match="ordered = False"):
        equation_encoder("child_sum", TreeGru, 7, 5)


def test_the_example_is_short():
    assert len((ROOT / "examples" / "tree_gru.py").read_text().splitlines()) < 60
