"""sqlite-utils, to build, upgrade or check the schema. Import this only then: it weighs 2.5 MB.

It imports pandas whenever that is installed, as it is with the PyMC extra. That would cost 60 MB
more, for a column type that we never store.
"""

from rlprob.imports import hidden

with hidden("pandas"):
    from sqlite_utils import Database as SchemaTool

__all__ = ["SchemaTool"]
