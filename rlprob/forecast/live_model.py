"""The fitted parts of the live forecast, and their JSON form."""

from functools import cache
from importlib import resources
from typing import Literal

import msgspec
import numpy as np
from msgspec import Struct

from rlprob.forecast.chance import ChanceNet
from rlprob.forecast.refine import BASIC_TEMPO, Refinement, Tempo

SHIPPED_FILE = "live.json"
_DECIMALS = 4


class LiveModel(Struct, frozen=True, kw_only=True):
    """Only what its gates let through. With no parts it is the score-and-clock model."""

    version: Literal[1] = 1
    chances: ChanceNet | None = None
    refinement: Refinement | None = None
    tempo: Tempo = BASIC_TEMPO


@cache
def shipped_model() -> LiveModel:
    content = resources.files("rlprob.models").joinpath(SHIPPED_FILE).read_bytes()
    return msgspec.json.decode(content, type=LiveModel, dec_hook=decode_array)


def encode_array(array: object) -> object:
    return np.round(np.asarray(array, np.float64), _DECIMALS).tolist()


def decode_array(_: type, nested: object) -> object:
    with np.errstate(over="ignore"):
        array = np.array(nested, np.float32)
    if not np.isfinite(array).all():
        raise ValueError("not all finite numbers")
    return array
