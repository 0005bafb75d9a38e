"""The local page for streams and second screens."""
