"""In a host, making everything that is drawn at random come out the same each time."""

import os
import random
from typing import Any

# It stands in for the system's randomness, which would differ from run to run.
ENTROPY = random.Random(0)
SEED_BITS = 64  # the size of the seed for a generator that was given none


def make_repeatable() -> None:
    """Seed `random`, and every generator that is made later without a seed."""
    seed_generator = random.Random.seed

    def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
        """Replace `Random.seed`, whose name for the seed is `a`."""
        if a is None:
            a = ENTROPY.getrandbits(SEED_BITS)
        seed_generator(generator, a, version)

    shared = vars(random)["_inst"]  # the generator behind `random.choice` and the rest
    random.Random.seed = seed  # type: ignore[assignment]
    random.seed = shared.seed
    os.urandom = ENTROPY.randbytes
    vars(random)["_urandom"] = ENTROPY.randbytes  # `secrets` and NumPy draw from this.
    random.seed(0)


def start_game(state: list[Any]) -> None:
    """Take the state of `random` that the referee has sent. It sends no seed."""
    version, numbers, next_gauss = state
    random.setstate((version, tuple(numbers), next_gauss))
    ENTROPY.seed(hash(tuple(numbers)))  # So it too differs from game to game.
