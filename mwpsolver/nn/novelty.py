"""Measuring how unlike the training texts a text is."""

import torch
from torch import Tensor, nn

_MOMENTUM = 0.005
_RIDGE = 0.01  # as a share of the mean variance; it keeps the covariance invertible


class Novelty(nn.Module):
    """The Mahalanobis distance of a text's vector from those of the last training batches.

    It keeps their running mean and covariance, as batch normalisation does, and so no text.

    Args:
        size: The length of a text's vector.
    """

    mean: Tensor
    covariance: Tensor

    def __init__(self, size: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(size))
        self.register_buffer("covariance", torch.eye(size))

    @torch.no_grad()
    def observe(self, vectors: Tensor) -> None:
        """Move the mean and the covariance towards those of a training batch [problem, size]."""
        vectors = vectors.to(self.mean.dtype)
        self.mean.lerp_(vectors.mean(dim=0), _MOMENTUM)
        centred = vectors - self.mean
        self.covariance.lerp_((centred.T @ centred / len(vectors)).to(self.mean.dtype), _MOMENTUM)

    def forward(self, vectors: Tensor) -> Tensor:
        """Return the logarithm of each squared distance [problem]; about 0 for a typical text."""
        centred, covariance = (vectors - self.mean).cpu().double(), self.covariance.cpu().double()
        ridge = _RIDGE * covariance.diagonal().mean() * torch.eye(len(covariance))
        whitened = torch.cholesky_solve(centred.T, torch.linalg.cholesky(covariance + ridge))
        return (centred.T * whitened).mean(dim=0).log()
