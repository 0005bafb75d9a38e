"""sqlite-utils, without pandas.

It imports pandas whenever that is installed, as it is with the PyMC extra. That costs the overlay
a second and 60 MB, for a column type that we never store.
"""

import sys

_hidden = "pandas" not in sys.modules
if _hidden:
    sys.modules["pandas"] = None  # type: ignore[assignment]
try:
    from sqlite_utils import Database
finally:
    if _hidden:
        del sys.modules["pandas"]

__all__ = ["Database"]
