"""Turning the evidence for each answer into the probability that it is right."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from mwpsolver.nn.padding import NEVER

_PULL_TO_PRIOR = 2.0


class Calibration(nn.Module):
    """A logistic regression that gives each candidate answer its probability of being right.

    It is a softmax over a problem's answers and "none of them". An answer's logit is linear in its
    evidence: a vector of features, such as each decoder's log-probability. The weights stay on the
    CPU in float64, wherever the model is.

    Args:
        prior: The weights before fitting: one for each feature, and last the logit of "none".
    """

    def __init__(self, prior: Sequence[float]) -> None:
        super().__init__()
        self.prior = torch.tensor(prior, dtype=torch.float64)
        self.weights = self.prior.clone()
        self.is_fitted = False

    def forward(self, evidence: Tensor) -> Tensor:
        """Turn one problem's evidence [answer, feature] into probabilities [answer]."""
        return _logits(evidence, self.weights).softmax(dim=0)[:-1]

    def fit(self, evidence: Sequence[Tensor], right: Sequence[Tensor]) -> None:
        """Fit the weights by maximum likelihood, with an L2 penalty on their distance to the prior.

        The penalty keeps a few dozen validation problems from moving them far.

        Args:
            evidence: For each problem, the features of its answers [answer, feature].
            right: For each problem, which of its answers are right [answer].
        """
        padded = pad_sequence(list(evidence), batch_first=True)
        is_right = pad_sequence(list(right), batch_first=True)
        exists = torch.arange(padded.shape[1]) < torch.tensor(list(map(len, right)))[:, None]
        # "None" is a last answer of every problem, and is right when no other is.
        exists = nn.functional.pad(exists, (0, 1), value=True)
        is_right = torch.cat([is_right, ~is_right.any(dim=1, keepdim=True)], dim=1)
        weights = self.prior.clone().requires_grad_()
        optimizer = torch.optim.LBFGS([weights], max_iter=100, line_search_fn="strong_wolfe")

        def loss() -> Tensor:
            optimizer.zero_grad()
            log_probs = _logits(padded, weights).masked_fill(~exists, NEVER).log_softmax(dim=1)
            total = -log_probs.masked_fill(~is_right, NEVER).logsumexp(dim=1).sum()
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
    """Turn evidence [..., answer, feature] into logits [..., answer + 1], with "none" last."""
    answers = evidence @ weights[:-1]
    return torch.cat([answers, weights[-1].expand(*answers.shape[:-1], 1)], dim=-1)
