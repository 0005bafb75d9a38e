"""The performance rating and its explanation."""
