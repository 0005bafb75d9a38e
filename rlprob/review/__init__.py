"""The chess-style review of a finished match."""
