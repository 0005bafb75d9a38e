"""The game's side of things: its socket, recordings, replays, ini, log and install."""
