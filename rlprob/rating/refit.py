"""The released path of `rlprob.fitting.review_refit`."""

from rlprob.fitting.review_refit import main

if __name__ == "__main__":
    main()
