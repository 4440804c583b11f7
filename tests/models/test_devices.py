"""Every model works on another device than the CPU. A stand-in plays the GPU."""

import pytest
import torch
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_leaves, tree_map_only
from torch.utils.weak import WeakIdKeyDictionary

import mwpsolver
from mwpsolver.corpora.model_written import Starter

pytestmark = pytest.mark.slow

CPU, GPU = torch.device("cpu"), torch.device("cuda:0")
MAY_MIX_DEVICES = ("copy_", "__getitem__", "__setitem__", "_has_compatible_shallow_copy_type")


class PretendGpu(TorchFunctionMode):
    """Computes on the CPU, but tracks which tensors are on the GPU, and fails where a GPU would."""

    def __init__(self):
        super().__init__()
        self.on_gpu = WeakIdKeyDictionary()

    def __torch_function__(self, function, types, arguments=(), options=None):
        name, given = function.__name__, (arguments, options or {})
        leaves = tree_leaves(given)
        tensors = list(filter(torch.is_tensor, leaves))
        places = {GPU if tensor in self.on_gpu else CPU for tensor in tensors if tensor.dim()}
        target = GPU if any(tensor in self.on_gpu for tensor in tensors) else CPU
        if function == torch.Tensor.device.__get__:
            return target
        if name in ("__get__", "__set__", "_parse_to"):  # `weight.data = moved` moves a weight
            if name == "__set__" and target == GPU:
                self.on_gpu[tensors[0]] = True
            result = function(*arguments, **given[1])
        else:
            assert not (name == "numpy" and target == GPU), "NumPy cannot read a GPU's tensor"
            assert len(places) < 2 or name in MAY_MIX_DEVICES, f"{name} mixes devices"
            asked = [CPU] if name == "cpu" else [it for it in leaves if type(it) is torch.device]
            if asked:
                given = tree_map_only(torch.device, lambda _: CPU, given)
            result = function(*given[0], **given[1])
            if asked and asked[0] != target:
                result, target = result.clone(), asked[0]
        if target == GPU:
            self.on_gpu.update(dict.fromkeys(filter(torch.is_tensor, tree_leaves(result))))
        return result


TINY = {
    "jaccard": {},
    "cosine": {},
    "hybrid": {"generator": {"size": 8}, "threshold": 0.1},
    "propose_rank": {"size": 8, "encoder_size": 8, "candidates": {"limit": 10}},
    "nt_lstm": {"text_size": 8, "encoder_size": 8, "kernels": "torch", "roles": True},
    "bilstm_classifier": {"size": 8, "pooling": "last"},
}
TINY["propose_rank"] |= {"kernels": "torch", "decoders": ["sequence", "gts", "deductive"]}


@pytest.mark.parametrize("name", TINY)
def test_a_model_ranks_alike_when_it_is_loaded_or_moved_onto_a_gpu(name, monkeypatch):
    train, test = Starter().problems[:12], Starter().problems[12:14]
    model = mwpsolver.create_model(name, **TINY[name])
    model.build_once(model.survey(train))
    model.before_training(train)
    model.eval().after_training(test)
    expected = model.guess(test)
    torch.save(model.to_checkpoint(), "model.ckpt")

    def load(path, map_location, **_):
        return tree_map_only(torch.Tensor, lambda it: it.to(map_location), torch.load(path))

    monkeypatch.setattr("pytorch_lightning.core.saving.pl_load", load)
    with PretendGpu():
        loaded = type(model).load_from_checkpoint("model.ckpt", map_location=GPU)
        for on_gpu in (loaded, model.to(GPU)):
            assert all(weight.device == GPU for weight in on_gpu.parameters())
            assert on_gpu.guess(test) == expected
            on_gpu.loss(on_gpu.infer_batch(test))
            on_gpu.after_training(test)


def test_the_stand_in_refuses_what_a_gpu_would():
    with PretendGpu():
        moved = torch.ones(2).to(GPU)
        assert (moved * 2).cpu().numpy().tolist() == [2, 2]
        with pytest.raises(AssertionError, match="NumPy"):
            (moved * 2).numpy()
        with pytest.raises(AssertionError, match="mixes devices"):
            torch.cat([moved, torch.ones(2)])
