"""Training on a pool of drawn scenes that is renewed as it goes."""

from collections.abc import Iterator

import cv2
import numpy as np
import torch
from torch.nn import functional

from renderer.tracking.network import JOINTS, MIRRORED_JOINTS, STRIDE
from renderer.tracking.training.exposure import expose
from renderer.tracking.training.model import Model
from renderer.tracking.training.scenes import CELLS, SCENE, SEEN, draw_scenes
from renderer.tracking.training.solids import PARTS, UPPER_ARM

_BATCH = 32
_POOL = 100_000
ROUND = 100  # steps between two additions to the pool
_FRESH_SCENES = 550  # a round
_KERNEL_RATE, _OTHER_RATE = 0.012, 0.004
_WARM_UP_STEPS = 100
_DECAY = 0.03
_SPREAD_CELLS = 0.7
_JOINT_WEIGHTS = (0.6, 1.5, 0.8) * 2 + (0.6, 0.6, 0.3)
_MIRRORED_PARTS = np.array([n if n < UPPER_ARM else n + 1 - (n + 1) % 2 * 2 for n in range(PARTS)])


class Pool:
    def __init__(self, seed: int) -> None:
        self.scenes = np.zeros(_POOL, SCENE)
        self.drawn = 0
        self._generator = np.random.default_rng(seed)

    def renew(self, count: int) -> None:
        seed = int(self._generator.integers(2**62))
        self.scenes[(self.drawn + np.arange(count)) % _POOL] = draw_scenes(count, seed)
        self.drawn += count

    def batch(self) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """Views, joints and parts. Half are mirrored, and each has a new colour balance."""
        scenes = self.scenes[self._generator.integers(min(self.drawn, _POOL), size=_BATCH)]
        pictures, joints, parts = (scenes[name].copy() for name in ("picture", "joints", "parts"))
        half = _BATCH // 2
        joints[:half] = joints[:half, MIRRORED_JOINTS] * [-1, 1] + [SEEN - 1, 0]
        parts[:half] = _MIRRORED_PARTS[parts[:half, :, ::-1]]
        for picture in pictures[:half]:
            cv2.flip(picture, 1, picture)
        views = np.stack([expose(self._generator, picture) for picture in pictures])
        channels_first = torch.from_numpy(views).permute(0, 3, 1, 2).float()
        return channels_first, torch.from_numpy(joints), torch.from_numpy(parts).long()


def fit(model: Model, pool: Pool, steps: int) -> Iterator[float]:
    """Yields the mean loss of each round."""
    kernels = [each for each in model.layers.parameters() if each.ndim == 4][:-1]
    others = [each for each in model.layers.parameters() if all(each is not k for k in kernels)]
    momenta = [torch.zeros_like(kernel) for kernel in kernels]
    adam = torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=0, fused=True)
    for first in range(0, steps, ROUND):
        pool.renew(_FRESH_SCENES)
        total = 0.0
        for step in range(first, first + ROUND):
            views, joints, parts = pool.batch()
            loss = _loss(model(views), joints, parts)
            model.layers.zero_grad()
            loss.backward()
            rate = min((step + 1) / _WARM_UP_STEPS, 1, 1.4 * (1 - step / steps))
            adam.param_groups[0]["lr"] = _OTHER_RATE * rate
            adam.step()
            with torch.no_grad():
                for kernel, momentum in zip(kernels, momenta, strict=True):
                    _orthogonal_step(kernel, momentum, _KERNEL_RATE * rate)
            total += loss.item()
        yield total / ROUND


def _loss(maps: torch.Tensor, joints: torch.Tensor, parts: torch.Tensor) -> torch.Tensor:
    """Cross-entropy over the cells and "nobody". A joint out of view is at the nearest edge."""
    present = ~joints[..., :1].isnan()
    cells = ((joints.nan_to_num() + 0.5) / STRIDE - 0.5).clamp(0, CELLS - 1)
    bells = (-(((torch.arange(CELLS) - cells[..., None]) / _SPREAD_CELLS) ** 2) / 2).softmax(-1)
    wanted = (bells[:, :, 1, :, None] * bells[:, :, 0, None, :]).flatten(2) * present
    wanted = torch.cat([wanted, (~present).float()], dim=2)
    odds = functional.pad(maps[:, :JOINTS].contiguous().flatten(2), (0, 1))
    entropies = -(wanted * odds.log_softmax(2)).sum(2)
    parts_loss = functional.cross_entropy(maps[:, JOINTS:].contiguous(), parts)
    return (entropies * torch.tensor(_JOINT_WEIGHTS)).mean() + 2 * parts_loss


def _orthogonal_step(kernel: torch.Tensor, momentum: torch.Tensor, rate: float) -> None:
    """Muon: momentum, with its singular values brought near one by Newton-Schulz iteration."""
    momentum.lerp_(kernel.grad, 0.07)
    ahead = kernel.grad.lerp(momentum, 0.93).permute(0, 2, 3, 1)
    matrix = functional.normalize(ahead.flatten(), dim=0).reshape(len(kernel), -1).bfloat16()
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = torch.addmm(
            matrix, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445
        )
    kernel.mul_(1 - rate * _DECAY).sub_(matrix.reshape(ahead.shape).permute(0, 3, 1, 2), alpha=rate)
