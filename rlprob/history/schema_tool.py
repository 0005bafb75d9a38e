"""sqlite-utils, which builds and upgrades the schema. Import this only then: it weighs 2.5 MB.

It imports pandas whenever that is installed, as it is with the PyMC extra. That would cost 60 MB
more, for a column type that we never store.
"""

import sys

_hidden = "pandas" not in sys.modules
if _hidden:
    sys.modules["pandas"] = None  # type: ignore[assignment]
try:
    from sqlite_utils import Database as SchemaTool
finally:
    if _hidden:
        del sys.modules["pandas"]

__all__ = ["SchemaTool"]
