"""A live win-probability overlay for Rocket League."""

__version__ = "0.1.0"
