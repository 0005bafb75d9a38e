"""The one error that reaches the player."""

from rlprob.text import Text


class RlprobError(Exception):
    """A fault that names its cause and remedy. Plain strings are for the command line only."""

    def __init__(self, message: Text | str) -> None:
        super().__init__(message)
        self.text = message if isinstance(message, Text) else Text("{error}", {"error": message})
