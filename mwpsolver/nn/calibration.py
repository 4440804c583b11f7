"""Turning the evidence for each answer into the probability that it is right."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

_PULL_TO_PRIOR = 2.0
_NEVER = -1e9


class Calibration(nn.Module):
    """A softmax over a problem's answers and "none of them", linear in the evidence.

    The last of the `prior` weights is the logit of "none". The fit is pulled towards the prior,
    so that a few dozen validation problems cannot carry it far.
    """

    def __init__(self, prior: Sequence[float]) -> None:
        super().__init__()
        self.prior = torch.tensor(prior, dtype=torch.float64)
        self.weights = self.prior.clone()
        self.is_fitted = False

    def forward(self, evidence: Tensor) -> Tensor:
        """[answer, kind of evidence] -> probabilities [answer]"""
        return _logits(evidence, self.weights).softmax(dim=0)[:-1]

    def fit(self, evidence: Sequence[Tensor], right: Sequence[Tensor]) -> None:
        """From each problem's [answer, kind of evidence], and which of its answers are right."""
        padded = pad_sequence(list(evidence), batch_first=True)
        is_right = pad_sequence(list(right), batch_first=True)
        exists = torch.arange(padded.shape[1]) < torch.tensor(list(map(len, right)))[:, None]
        exists = nn.functional.pad(exists, (0, 1), value=True)
        is_right = torch.cat([is_right, ~is_right.any(dim=1, keepdim=True)], dim=1)
        weights = self.prior.clone().requires_grad_()
        optimizer = torch.optim.LBFGS([weights], max_iter=100, line_search_fn="strong_wolfe")

        def loss() -> Tensor:
            optimizer.zero_grad()
            chances = _logits(padded, weights).masked_fill(~exists, _NEVER).log_softmax(dim=1)
            total = -chances.masked_fill(~is_right, _NEVER).logsumexp(dim=1).sum()
            total = total + _PULL_TO_PRIOR * (weights - self.prior)[:-1].square().sum()
            total = total + _PULL_TO_PRIOR / 20 * (weights - self.prior)[-1].square()
            total.backward()
            return total

        optimizer.step(loss)
        self.weights, self.is_fitted = weights.detach(), True

    def get_extra_state(self) -> dict[str, Tensor | bool]:
        return {"weights": self.weights, "is_fitted": self.is_fitted}

    def set_extra_state(self, state: dict[str, Tensor | bool]) -> None:
        self.weights, self.is_fitted = torch.as_tensor(state["weights"]), bool(state["is_fitted"])


def _logits(evidence: Tensor, weights: Tensor) -> Tensor:
    """[..., answer, kind of evidence] -> [..., answer + 1]"""
    answers = evidence @ weights[:-1]
    return torch.cat([answers, weights[-1].expand(*answers.shape[:-1], 1)], dim=-1)
