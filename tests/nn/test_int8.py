import pytest
import torch

from mwpsolver.nn.embeddings.int8 import Int8Linear, quantize
from mwpsolver.support.errors import ConfigError
from tests.helpers import mwpsolver, on_x86


@on_x86
@pytest.mark.parametrize("bias", [True, False])
def test_large_channels_do_not_drown_the_others(bias):
    torch.manual_seed(0)
    layer, inputs = torch.nn.Linear(256, 64, bias), torch.randn(2, 50, 256)
    inputs[..., 7] = 10 * inputs[..., 7] + 300
    rough, exact = Int8Linear(layer, inputs[0])(inputs[1]), layer(inputs[1])
    assert (rough - exact).norm() / (exact - exact.mean(dim=0)).norm() < 0.03


@on_x86
def test_the_largest_products_do_not_overflow_and_a_row_ignores_its_batch():
    layer, inputs = torch.nn.Linear(64, 4), torch.ones(3, 64)
    torch.nn.init.ones_(layer.weight)
    inputs[0, 0], inputs[1], inputs[2, :9] = 0, 0, -1000
    quick = Int8Linear(layer, torch.stack([torch.ones(64), -torch.ones(64)]))
    torch.testing.assert_close(quick(inputs), layer(inputs), atol=1e-3, rtol=1e-4)
    assert torch.equal(quick(inputs)[:1], quick(inputs[:1]))


@pytest.mark.slow
def test_it_is_refused_where_it_could_do_nothing(jaccard_run, monkeypatch):
    mwpsolver("solve", jaccard_run, "Add 1 and 2.", "--int8").refused("int8", "has none")
    monkeypatch.setattr("platform.machine", lambda: "arm64")
    with pytest.raises(ConfigError, match="x86-64 processor, and this is arm64"):
        quantize(torch.nn.Linear(2, 2), print)
