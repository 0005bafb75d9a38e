"""The game's socket: connection, framing and messages."""
