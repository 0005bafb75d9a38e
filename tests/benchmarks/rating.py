"""The rating beside classic Elo, on simulated players of known skill.

python -m tests.benchmarks.rating
"""

from pathlib import Path

import numpy as np

from rlprob.fitting.rating import mean_modifier
from rlprob.rating.formulas import formula
from tests.rating.careers import KNOWLEDGE, Ladder
from tests.review.real import real_performances

SHARED = Path(__file__).parents[3] / "shared"
PLAYERS = 400


def main():
    real = real_performances(SHARED)
    print(f"Mean modifier over {len(real)} performances: {mean_modifier(formula(), real):+.2f}")
    ladder = Ladder(real, seed=2)
    for knowledge in KNOWLEDGE:
        misplaced = np.abs(ladder.errors(PLAYERS, 100, knowledge, misplaced=300)).mean(axis=1)
        settled = ladder.errors(PLAYERS, 500, knowledge, misplaced=0)[:, :, 250:]
        for name, early, late in zip(("classic", "performance"), misplaced, settled, strict=True):
            drifts = late.mean(axis=1)
            print(
                f"{knowledge:9} {name:12} error after 10, 25, 50, 100 matches: "
                f"{early[9]:.0f}, {early[24]:.0f}, {early[49]:.0f}, {early[99]:.0f}; "
                f"settled: error {np.abs(late).mean():.0f}, "
                f"inflation {drifts.mean():+.1f} ± {drifts.std() / PLAYERS**0.5:.1f}"
            )


if __name__ == "__main__":
    main()
