"""Looking players up on tracker.gg."""
