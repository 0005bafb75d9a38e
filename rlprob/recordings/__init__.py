"""Matches in files: JSON Lines, `.replay`, and making them safe to share."""
