import numpy as np

from renderer.tracking.network import STRIDE, VIEW_PIXELS, heat_maps
from renderer.tracking.peaks import best_cells, centres, probabilities
from renderer.tracking.training.exposure import expose
from renderer.tracking.training.scenes import SEEN, draw_scenes


def test_a_seed_decides_the_scenes():
    first, again, other = (draw_scenes(4, seed).tobytes() for seed in (1, 1, 2))
    assert first == again != other


def test_the_stored_network_finds_the_joints_of_new_scenes():
    generator, errors = np.random.default_rng(0), []
    for scene in draw_scenes(60, seed=0):
        heat = heat_maps(expose(generator, scene["picture"]))
        cells, _ = centres(probabilities(heat), best_cells(heat))
        found, true = (cells + 0.5) * STRIDE - 0.5, scene["joints"]
        errors.append(np.linalg.norm(found - true.clip(0, SEEN - 1), axis=1) / VIEW_PIXELS)
    assert np.nanmedian(errors, axis=0).max() < 0.08
