"""Train the tracker's network: `python -m renderer.tracking.training`."""

import argparse

import torch
from rich.progress import track

from renderer.tracking.network import WEIGHTS
from renderer.tracking.training.fitting import ROUND, Pool, fit
from renderer.tracking.training.model import Model

_FIRST_SCENES = 5000

parser = argparse.ArgumentParser(description=f"Train on drawn signers and replace {WEIGHTS.name}.")
parser.add_argument("--steps", type=int, default=20_000)
parser.add_argument("--seed", type=int, default=0)
options = parser.parse_args()
torch.manual_seed(options.seed)
model, pool = Model(), Pool(options.seed)
pool.renew(_FIRST_SCENES)
losses = list(track(fit(model, pool, options.steps), "Training", options.steps / ROUND))
model.export(WEIGHTS)
print(f"Wrote {WEIGHTS}, with a last loss of {losses[-1]:.3f}")
