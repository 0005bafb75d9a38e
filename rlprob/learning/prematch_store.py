"""Each account's pre-match models on disk, and what they have learned, in words."""

import hashlib
import logging
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import msgspec
from msgspec import Struct

from rlprob.errors import RlprobError
from rlprob.files import write_atomically
from rlprob.forecast.factors import FACTORS_VERSION
from rlprob.forecast.prematch import PRIOR, PrematchModel, Variant
from rlprob.history.summary import MatchFilter
from rlprob.home import Home
from rlprob.match.events import MODES, Mode
from rlprob.text import Text, say

if TYPE_CHECKING:
    from rlprob.history.store import History

FIRST_TESTED = 20  # matches before this only train
FEWEST_TO_CHOOSE = 48
CLEAR_GAIN = 2.0  # of summed log loss: the later results were e² ≈ 7 times as likely

VARIANT_NAMES: dict[str, Text] = {
    "mmr": say("MMR alone"),
    "mmr+bias": say("MMR and your track record"),
    "full": say("All factors"),
}

_LARGEST_FILE = 1 << 16

_log = logging.getLogger(__name__)

Method = Literal["laplace", "exact"]


class VariantScore(Struct, frozen=True):
    """`log_loss` is for one tested match; `gain` is over MMR alone, summed over all of them."""

    variant: Variant
    log_loss: float
    gain: float


class Trained(Struct, frozen=True, kw_only=True):
    version: Literal[1] = 1
    factors_version: int = FACTORS_VERSION
    revision: str = ""  # of the history that it saw
    trained_on: int = 0
    method: Method = "laplace"
    comparison: tuple[VariantScore, ...] = ()
    model: PrematchModel = PRIOR


class ModelReport(Struct, frozen=True, kw_only=True):
    """`matches` are the decided ranked ones. `trained_on` also counts the `abandoned`."""

    mode: Mode
    matches: int
    abandoned: int
    trained_on: int
    tested: int
    variant: Variant
    verdict: Text
    comparison: tuple[VariantScore, ...]
    model: PrematchModel
    method: Method
    up_to_date: bool
    problem: Text | None


def load_prematch_model(
    home: Home, account: str, mode: Mode, on_problem: Callable[[Text], None] | None = None
) -> PrematchModel:
    """Never fails: with no model, or a damaged one, this is the prior."""
    trained, problem = _load(home, account, mode)
    if problem and on_problem:
        on_problem(problem)
    return trained.model


def save_trained(home: Home, account: str, mode: Mode, trained: Trained) -> None:
    try:
        write_atomically(_path(home, account, mode), msgspec.json.encode(trained))
    except OSError as error:
        raise RlprobError(cannot_save(home)) from error


def cannot_save(home: Home) -> Text:
    return say(
        "What was learned could not be saved in {folder}. "
        "Free some disk space, or check that the folder can be written to.",
        folder=str(home.models),
    )


def stale_modes(home: Home, history: "History", account: str) -> list[Mode]:
    """The modes whose model has not seen the history as it is now."""
    loaded = {mode: _load(home, account, mode) for mode in MODES}
    return [
        mode
        for mode, (trained, problem) in loaded.items()
        if problem or trained.revision != history.revision(account, mode)
    ]


def training_matches(account: str, mode: Mode) -> MatchFilter:
    return MatchFilter(account=account, mode=mode, ranked=True, own_play=True)


def model_report(history: "History", account: str, mode: Mode) -> ModelReport:
    trained, problem = _load(history.home, account, mode)
    played = training_matches(account, mode)
    undecided = msgspec.structs.replace(played, result="undecided")
    return ModelReport(
        mode=mode,
        matches=history.count(played) - history.count(undecided),
        abandoned=sum(match.won is not None for match in history.summaries(undecided)),
        trained_on=trained.trained_on,
        tested=max(0, trained.trained_on - FIRST_TESTED),
        variant=trained.model.variant,
        verdict=problem or _verdict(trained),
        comparison=trained.comparison,
        model=trained.model,
        method=trained.method,
        up_to_date=not problem and trained.revision == history.revision(account, mode),
        problem=problem,
    )


def _verdict(trained: Trained) -> Text:
    if trained.trained_on < FEWEST_TO_CHOOSE:
        return say(
            "Uses the MMR gap alone until it has learned from {needed} ranked matches in this "
            "mode. It has {matches} so far.",
            needed=FEWEST_TO_CHOOSE,
            matches=trained.trained_on,
        )
    tested = trained.trained_on - FIRST_TESTED
    if trained.model.variant == "mmr":
        return say(
            "Uses the MMR gap alone: tested on {tested} later matches, nothing else predicted "
            "your results clearly better.",
            tested=tested,
        )
    if trained.model.variant == "full":
        return say(
            "Uses all the factors: tested on {tested} later matches, they predicted your results "
            "clearly better than a simpler model.",
            tested=tested,
        )
    return say(
        "Uses the MMR gap and your track record: you win {direction} often than MMR suggests, "
        "and that held on {tested} later matches.",
        direction=say("more") if trained.model.mean[1] > 0 else say("less"),
        tested=tested,
    )


def _path(home: Home, account: str, mode: Mode) -> Path:
    # An account id holds characters that Windows forbids in a file name.
    name = hashlib.sha256(account.encode(errors="replace")).hexdigest()[:16]
    return home.models / f"prematch-{name}-{mode}.json"


def _load(home: Home, account: str, mode: Mode) -> tuple[Trained, Text | None]:
    path = _path(home, account, mode)
    try:
        with path.open("rb") as file:
            trained = msgspec.json.decode(file.read(_LARGEST_FILE), type=Trained)
    except (FileNotFoundError, NotADirectoryError):
        return Trained(), None
    except (OSError, ValueError, msgspec.DecodeError, RecursionError) as error:
        _log.warning("Using the prior, as %s cannot be read: %s", path, error)
        return Trained(), say(
            "Your {mode} model's file cannot be read, so the forecast uses the MMR gap alone. "
            "It will be rebuilt after your next ranked match.",
            mode=mode,
        )
    return (trained if trained.factors_version == FACTORS_VERSION else Trained()), None
