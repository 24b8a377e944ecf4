"""Seeded samples of distinct people."""

import numpy as np

from thetamart.digests import digest
from thetamart.irt.matrix import Indices


def draw(pool_size: int, sample_size: int, seed: int, pool_hash: str, replicate: int) -> Indices:
    """Ascending row numbers of a pool that is sorted by response pattern, so that ids play no part.

    Each row gets a random number and the lowest are taken. A replicate's smaller samples therefore lie
    inside its larger ones. NumPy keeps a bit generator's raw stream the same in every version.
    """
    lots = np.random.PCG64(int(digest(seed, pool_hash, replicate), 16)).random_raw(pool_size)
    return np.sort(np.argpartition(lots, sample_size - 1)[:sample_size])
