"""A stand-in game and tracker, for the demo and the tests."""
