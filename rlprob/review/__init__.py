"""The chess-style review of one match. No I/O."""
