"""sqlite-utils, without pandas.

It imports pandas whenever that is installed, as it is with the PyMC extra. That costs the overlay
a second and 60 MB, for a column type that we never store.
"""

from rlprob.imports import hidden

with hidden("pandas"):
    from sqlite_utils import Database

__all__ = ["Database"]
