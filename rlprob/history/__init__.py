"""What was observed in each match, kept on this PC."""
