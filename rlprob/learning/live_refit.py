"""The released path of `rlprob.fitting.live_refit`."""

from rlprob.fitting.live_refit import refit

if __name__ == "__main__":
    refit()
