"""Word classes for a language with no tagger, induced from the company that words keep."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from translator.stretches import Stretch
from translator.tokens import Role

_CLASSES = 32
_MAX_WORDS = 2000
_NEIGHBOURS = 150
_MIN_USES = 3
_DIMENSIONS = 30


def induce_classes(stretches: Sequence[Stretch]) -> dict[str, str]:
    """Ward's clustering of the words by the frequent words on either side of them."""
    uses = Counter(t.key for stretch in stretches for t in stretch.tokens if t.role is Role.WORD)
    words = [word for word, count in uses.most_common(_MAX_WORDS) if count >= _MIN_USES]
    if len(words) < 2 * _CLASSES:
        return {}
    from scipy.cluster.hierarchy import fcluster, linkage  # slow to import, and seldom needed

    number = {word: position for position, word in enumerate(words)}
    company = np.zeros((len(words), 2, _NEIGHBOURS + 2))
    for stretch in stretches:
        known = [number.get(key) for key in stretch.keys]
        near = [_NEIGHBOURS if n is None else min(n, _NEIGHBOURS) for n in known]
        for word, left, right in zip(known, [-1, *near], [*near[1:], -1], strict=False):
            if word is not None:
                company[word, 0, left] += 1
                company[word, 1, right] += 1
    shares = np.sqrt(company.reshape(len(words), -1) / company.sum(axis=(1, 2))[:, None])
    left_vectors, sizes, _ = np.linalg.svd(shares, full_matrices=False)
    points = (left_vectors * sizes)[:, :_DIMENSIONS]
    points /= np.linalg.norm(points, axis=1, keepdims=True) + 1e-9
    classes = fcluster(linkage(points, "ward"), _CLASSES, "maxclust")
    return {word: f"#{label}" for word, label in zip(words, classes.tolist(), strict=True)}
