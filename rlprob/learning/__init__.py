"""Training on the player's own matches."""
