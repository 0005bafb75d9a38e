"""The two kinds of array: `Floats` for the networks and the ball, and `Array` for exact sums."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Array = NDArray[np.float64]
