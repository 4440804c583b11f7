import pytest
import torch

from mwpsolver.models.muon import Muon


def stepped(optimizer_class, gradients):
    weights = [torch.nn.Parameter(torch.zeros_like(gradient)) for gradient in gradients]
    optimizer = optimizer_class(weights, lr=0.1, weight_decay=0)
    for weight, gradient in zip(weights, gradients, strict=True):
        weight.grad = gradient.clone()
    optimizer.step()
    return weights, optimizer


def test_a_matrix_moves_about_as_far_in_a_weak_direction_as_in_a_strong_one():
    gradient = torch.eye(100, 96) * torch.linspace(1, 10, 96)
    [weight], _ = stepped(Muon, [gradient])
    assert (-weight.diagonal()).tolist() == pytest.approx([0.1 * 0.2 * 10] * 96, rel=0.35)


def test_other_weights_move_as_with_adam():
    gradients = [torch.randn(96), torch.randn(4, 96)]
    ours, adams = (stepped(kind, gradients)[0] for kind in (Muon, torch.optim.AdamW))
    torch.testing.assert_close(ours, adams)


def test_its_state_can_be_loaded():
    weights, optimizer = stepped(Muon, [torch.randn(96, 96), torch.randn(3)])
    resumed = Muon(weights)
    resumed.load_state_dict(optimizer.state_dict())
    assert torch.equal(*(one.state[weights[0]]["momentum"] for one in (optimizer, resumed)))
