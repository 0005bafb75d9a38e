"""The state machine that turns the game's messages into match events. No I/O."""
