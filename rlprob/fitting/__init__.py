"""Refitting the shipped models from a corpus. The app never imports it."""
