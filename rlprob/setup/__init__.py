"""Finding the game's install, and its ini and log."""
