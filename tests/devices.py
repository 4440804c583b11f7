"""A stand-in for Apple's MPS, which has no float64."""

import torch
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_leaves
from torch.utils.weak import WeakIdKeyDictionary


class WithoutFloat64(TorchFunctionMode):
    """The model's weights are "on the device", and so is what comes of them, until `.cpu()`."""

    def __init__(self, model):
        super().__init__()
        self.on_device = WeakIdKeyDictionary()
        self.on_device.update(dict.fromkeys([*model.parameters(), *model.buffers()]))

    def __torch_function__(self, function, types, arguments=(), options=None):
        result = function(*arguments, **options or {})
        if function is torch.Tensor.cpu:
            return result.clone()
        inputs, outputs = tensors_in([arguments, options]), tensors_in(result)
        if any(tensor in self.on_device for tensor in inputs):
            assert all(tensor.dtype != torch.float64 for tensor in inputs + outputs), function
            self.on_device.update(dict.fromkeys(outputs))
        return result


def tensors_in(nested):
    return list(filter(torch.is_tensor, tree_leaves(nested)))
